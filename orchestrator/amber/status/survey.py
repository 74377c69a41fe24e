"""Gathers the figures."""

import shutil
from dataclasses import dataclass, field

from psycopg.conninfo import make_conninfo

from amber import housekeeper, schema, server
from amber.errors import AmberError
from amber.home import Home, Location
from amber.housekeeper import background
from amber.postgres import Connection, connected

CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Ledger:
    tenant: str
    sealed: int
    unsealed: int
    oldest_unsealed_seconds: float
    unembedded: int
    generation: int


@dataclass
class Status:
    home: str
    brain: str
    embedded: bool
    server: str = "stopped"  # or "running", or "unreachable"
    failure: str | None = None  # why the figures are missing or incomplete
    postgres: str | None = None
    binding: str | None = None
    needs_upgrade: bool = False
    housekeeper_pid: int | None = None  # of the one that accompanies the embedded server
    free_bytes: int | None = None  # on the embedded server's disk
    table_bytes: dict[str, int] = field(default_factory=dict)
    tenants: list[Ledger] = field(default_factory=list)
    halted: dict[str, housekeeper.Halt] = field(default_factory=dict)


def survey(location: Location) -> Status:
    home = Home(location)
    status = Status(str(home.path), home.settings.brain, home.embedded, halted=housekeeper.halts(home))
    if home.embedded:
        status.housekeeper_pid = background.running(home)
        status.free_bytes = shutil.disk_usage(home.path).free
        if not server.is_running(home.path):
            return status
    status.server = "unreachable"
    is_agent = home.settings.only is not None
    try:
        dsn = home.dsn("client" if is_agent else "auditor")
        with connected(make_conninfo(dsn, connect_timeout=CONNECT_SECONDS)) as connection:
            status.server = "running"
            status.postgres = connection.info.parameter_status("server_version")
            if not is_agent:
                _read_figures(connection, status)
    except AmberError as error:
        status.failure = error.message
    return status


def _read_figures(connection: Connection, status: Status) -> None:
    [(rules, status.binding)] = connection.execute("SELECT * FROM amber.installation()")
    status.needs_upgrade = rules != schema.fingerprint()
    ledgers = connection.execute(
        """SELECT tenant, sealed, unsealed, greatest(extract(epoch FROM now() - oldest_unsealed), 0)::float8,
               unembedded, generation, halted, halted_detail
           FROM amber.log_status()"""
    )
    for *figures, reason, detail in ledgers:
        status.tenants.append(Ledger(*figures))
        if reason:  # A housekeeper in another home can tell us only through the database.
            status.halted.setdefault(figures[0], housekeeper.Halt(reason, detail))
    status.table_bytes = dict(connection.execute("SELECT * FROM amber.sizes()").fetchall())

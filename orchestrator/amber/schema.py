"""Brings a database's tables and functions to this version of Amber, in one transaction."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

from amber.errors import Unavailable
from amber.postgres import Connection, connected, value

SQL = Path(__file__).with_name("sql")
LOCK_SECONDS = 10
EXTENSIONS = ("vector", "pgcrypto")
STEPS = ("bindings/{binding}.sql", "functions/*/*.sql", "catalog/*.sql", "harden.sql")
CITUS_STEPS = (
    "citus/tables.sql",
    *STEPS[:-1],
    "citus/relays.sql",
    "citus/functions/*.sql",
    "harden.sql",
    "citus/finish.sql",
)


@contextmanager
def installed(dsn: str, binding: str | None = None) -> Iterator[Connection]:
    """Migrate and reload, and lend the open transaction: it commits only if the caller's block succeeds."""
    with connected(dsn) as connection, connection.transaction():
        install(connection, binding)
        yield connection


def install(connection: Connection, binding: str | None = None) -> None:
    """Inside the caller's transaction, for which it also sets the search path."""
    lock(connection)
    _check_server(connection)
    _prepare_schemas(connection)
    _hold_off_requests(connection)
    on_citus = has_workers(connection)
    if on_citus:
        _run(connection, "citus/prepare.sql")
    _migrate(connection)
    binding = binding or value(connection, "SELECT binding FROM brain") or choose_binding(connection)
    _load(connection, binding, CITUS_STEPS if on_citus else STEPS)
    connection.execute(sql.SQL("COMMENT ON TABLE alembic_version IS {}").format(fingerprint()))


def lock(connection: Connection) -> None:
    """Genesis, upgrades, restores and purges take turns, each until its transaction ends."""
    connection.execute("SELECT pg_advisory_xact_lock(hashtext('amber schema'))")


def fingerprint() -> str:
    """Of this version's SQL, to tell whether a database has it."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(SQL.glob("**/*.sql")))).hexdigest()[:12]


def has_workers(connection: Connection) -> bool:
    """Whether this database is a Citus coordinator with workers, over which the tables then belong."""
    has_citus = value(connection, "SELECT true FROM pg_extension WHERE extname = 'citus'")
    return bool(has_citus and value(connection, "SELECT count(*) FROM citus_get_active_worker_nodes()"))


def choose_binding(connection: Connection) -> str:
    if _is_available(connection, "pgsodium"):
        return "pgsodium"
    if _is_available(connection, "plpython3u"):
        return "plpython"
    raise _no_ed25519("it has neither pgsodium nor PL/Python")


def _no_ed25519(cause: str) -> Unavailable:
    hint = "Install pgsodium, or PL/Python (plpython3u) with PyNaCl in the server's Python."
    return Unavailable("no_ed25519", f"the server cannot verify signatures: {cause}", hint)


def _is_available(connection: Connection, extension: str) -> bool:
    return bool(value(connection, "SELECT true FROM pg_available_extensions WHERE name = %s", extension))


def _check_server(connection: Connection) -> None:
    hint = "Amber needs PostgreSQL 17 or later, a UTF8 database, pgvector 0.8 and pgcrypto."
    if connection.info.server_version < 170000:
        raise Unavailable("server_unfit", f"the server is PostgreSQL {connection.info.server_version // 10000}", hint)
    if connection.info.parameter_status("server_encoding") != "UTF8":
        raise Unavailable("server_unfit", "the database's encoding is not UTF8", hint)
    for extension in EXTENSIONS:
        if not _is_available(connection, extension):
            raise Unavailable("server_unfit", f"the server lacks the extension {extension}", hint)


def _prepare_schemas(connection: Connection) -> None:
    """Create the extensions unless the database has them, and set the search path that definer code will keep."""
    for name in ("amber_core", "amber_ext"):
        # Citus would pass IF NOT EXISTS on to new workers, and so make the schema there without its grants.
        if not value(connection, "SELECT to_regnamespace(%s)", name):
            connection.execute(f"CREATE SCHEMA {name}")
    for extension in EXTENSIONS:
        connection.execute(
            sql.SQL("CREATE EXTENSION IF NOT EXISTS {} SCHEMA amber_ext").format(sql.Identifier(extension))
        )
    found = connection.execute(
        """SELECT DISTINCT extnamespace::regnamespace::text, has_schema_privilege('public', extnamespace, 'CREATE')
           FROM pg_extension WHERE extname = ANY(%s) ORDER BY 1""",
        [list(EXTENSIONS)],
    ).fetchall()
    for name, open_to_all in found:
        if open_to_all:
            message = f"anyone can create functions in {name}, the schema of an extension that Amber calls"
            raise Unavailable("server_unfit", message, f"Run: REVOKE CREATE ON SCHEMA {name} FROM PUBLIC")
    path = ", ".join(["amber_core", *(name for name, _ in found), "pg_temp"])
    connection.execute("SELECT set_config('search_path', %s, true)", [path])


def _hold_off_requests(connection: Connection) -> None:
    """Every request starts by reading its identity, so each is then decided by the old rules or the new, not a mix."""
    if gateway := value(connection, "SELECT coalesce(to_regclass('route'), to_regclass('identity'))::text"):
        connection.execute(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
        try:
            connection.execute(f"LOCK TABLE {gateway}")
        except psycopg.errors.LockNotAvailable as error:
            message = f"a transaction has been using the brain for over {LOCK_SECONDS} seconds; nothing was changed"
            raise Unavailable("brain_busy", message, "Let any backup or verification end, and try again.") from error


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError
    from sqlalchemy import StaticPool, create_engine
    from sqlalchemy.exc import DBAPIError

    class Lent:
        """The connection as SQLAlchemy gets it: the transaction is not SQLAlchemy's to end."""

        def __getattr__(self, name: str) -> object:
            return (
                (lambda *_: None)
                if name in ("commit", "rollback", "close", "add_notice_handler")
                else getattr(connection, name)
            )

    engine = create_engine("postgresql+psycopg://", creator=Lent, poolclass=StaticPool, use_native_hstore=False)
    with engine.connect() as lent:
        config = Config(attributes={"connection": lent})
        config.set_main_option("script_location", str(SQL / "migrations").replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except DBAPIError as error:
            raise Unavailable("install_failed", f"a migration failed, and nothing was changed: {error.orig}") from error
        except CommandError as error:
            message = f"the database was made by a later version of Amber: {error}"
            raise Unavailable("amber_too_old", message, "Install that version.") from error


def _load(connection: Connection, binding: str, steps: tuple[str, ...]) -> None:
    """Replace every function and catalog row with what the files say."""
    for (name,) in connection.execute(
        "SELECT DISTINCT extnamespace::regnamespace::text FROM pg_extension WHERE extname = ANY(%s)", [list(EXTENSIONS)]
    ).fetchall():
        connection.execute(f"GRANT USAGE ON SCHEMA {name} TO amber_gate, amber_owner")
    connection.execute(
        "SET LOCAL check_function_bodies = off; DELETE FROM operation; DELETE FROM refusal; DELETE FROM setting"
    )
    is_superuser = connection.info.parameter_status("is_superuser") == "on"
    variant = "pgsodium_extension" if binding == "pgsodium" and not is_superuser else binding
    for step in steps:
        _run(connection, step.format(binding=variant))
    try:
        connection.execute("SELECT sodium_verify(decode(repeat('00', 64), 'hex'), '', decode(repeat('00', 32), 'hex'))")
    except psycopg.Error as error:
        raise _no_ed25519(str(error.diag.message_primary)) from error
    connection.execute("UPDATE brain SET binding = %s", [binding])


def _run(connection: Connection, pattern: str) -> None:
    for path in sorted(SQL.glob(pattern)):
        try:
            connection.execute(path.read_bytes())
        except psycopg.Error as error:
            raise Unavailable("install_failed", f"{path.relative_to(SQL)}: {error}") from error

"""The one way in which anything is erased.

The master signs an intent, which is put on disk. One transaction then drops every table: before its commit the brain
is whole, and after it there is only tidying left, which a second run finishes from the intent.
"""

import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

import psycopg
from filelock import FileLock
from psycopg import sql
from psycopg.conninfo import make_conninfo

from amber import genesis, schema, server
from amber.ceremonies import database
from amber.ceremonies.restore import REPLACED
from amber.client.base import Json
from amber.client.envelope import digest, prefixed
from amber.errors import AmberError, Conflict, InvalidInput, Unavailable
from amber.files import write_private
from amber.home import Home
from amber.housekeeper import background, last_checkpoints
from amber.housekeeper.service import Housekeeper
from amber.keys import MASTER, Key
from amber.postgres import Connection, connected, off_workers, value
from amber_verifier.crypto import is_signed

# What Amber puts in a home, beside its settings, keys and server. The rest of the folder is the user's.
HOME_PARTS = ("housekeeper", "mcp", "card-address", "renewal.lock", REPLACED)


def confirmation(home: Home) -> str:
    """What must be typed."""
    return f"purge {home.settings.brain[:8]}"


def receipt_path(home: Home, brain: str) -> Path:
    return home.path / f"purged-{brain}.json"


def is_past_return(home: Home) -> bool:
    """Whether an earlier run has already erased the tables, so that nothing is left to confirm."""
    if not _signed_intent(home):
        return False
    if receipt_path(home, home.settings.brain).exists() or not _database_exists(home):
        return True
    with connected(home.admin_dsn()) as connection:
        return not database.has_schemas(connection)


def purge(home: Home, typed: str | None) -> Path:
    """Erase the brain and its keys. Returns the path of the signed receipt."""
    settings = home.settings
    with FileLock(home.path / "genesis.lock"):
        if not is_past_return(home):
            if typed != confirmation(home):
                raise InvalidInput("not_confirmed", "nothing was erased", f"To erase, type: {confirmation(home)}")
            _erase_tables(home, _master(home))
        path = receipt_path(home, settings.brain)
        if not path.exists():
            master, intent = _master(home), _signed_intent(home) or ""
            erased = _erase_remains(home, json.loads(intent)["owns_database"])
            write_private(path, _receipt(master, intent, erased))
        home.keys.delete(MASTER)
        with suppress(OSError):
            home.keys.folder.rmdir()
        home.settings_path.unlink()
        _intent_path(home).unlink()
    return path


def _master(home: Home) -> Key:
    master = home.keys.load_key("", MASTER)
    if master.public != home.settings.master_key:
        raise Unavailable("key_damaged", "the master key in this home is not the brain's", "Put the master key back.")
    return master


def _intent_path(home: Home) -> Path:
    return home.path / "purge-intent.json"


def _signed_intent(home: Home) -> str | None:
    """An intent counts only under this brain's master key."""
    try:
        found = json.loads(_intent_path(home).read_bytes())
        intent: str = found["intent"]
        key, signature = bytes.fromhex(home.settings.master_key), bytes.fromhex(found["signature"])
        return intent if is_signed(key, signature, prefixed("purge-intent", intent.encode())) else None
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        return None


def _erase_tables(home: Home, master: Key) -> None:
    brain = home.settings.brain
    with connected(home.admin_dsn()) as connection, connection.transaction():
        connection.execute("SET LOCAL synchronous_commit = on")
        schema.lock(connection)
        if database.brain_in(connection) not in (brain, None):
            raise Conflict("wrong_brain", "the database holds another brain; nothing was erased", "Check --home.")
        database.check_no_dependents(connection)
        background.stop(home)
        database.stop_requests(connection)
        unsealed = _seal_all(home)
        intent = {
            "brain": brain,
            "time": time.time_ns() // 1000,
            "owns_database": genesis.owns_database(connection),
            "checkpoints": [note for _, note in sorted(last_checkpoints(home).items())],
            "unsealed": unsealed,
        }
        signed = json.dumps(intent)
        signature = master.sign(prefixed("purge-intent", signed.encode())).hex()
        write_private(_intent_path(home), json.dumps({"intent": signed, "signature": signature}))
        database.drop_schemas(connection)


def _seal_all(home: Home) -> list[str]:
    """Returns the tenants whose last entries no checkpoint covers. A damaged brain can still be purged."""
    with Housekeeper(home) as housekeeper:
        try:
            tenants = housekeeper.tenants()
        except AmberError:
            return sorted(last_checkpoints(home))
        for tenant in tenants:
            housekeeper.seal(tenant)
        return sorted({tenant for tenant, _ in housekeeper.problems})


def _erase_remains(home: Home, owns_database: bool) -> str:
    """Says what went: the `server`, the `database` or Amber's `schemas`. Whatever is the user's keeps its container."""
    background.stop(home)
    erased = "database" if not _database_exists(home) else _erase_database(home, owns_database)
    with connected(_upkeep_dsn(home) if erased == "database" else home.admin_dsn()) as connection:
        _drop_logins(connection, home.settings.brain)
        others = value(connection, "SELECT count(*) FROM pg_database WHERE NOT datistemplate AND datname <> 'postgres'")
        is_empty = erased == "database" and not others and not database.holds_other_things(connection)
    if is_empty or not home.embedded:  # a brain that has moved to another server left a copy of itself in this one
        server.destroy(home.path)
        erased = "server" if home.embedded else erased
    for part in map(home.path.joinpath, HOME_PARTS):
        shutil.rmtree(part) if part.is_dir() else part.unlink(missing_ok=True)
    keys = home.keys
    for name in set(keys.names()) - {MASTER}:
        keys.delete(name)
    _check_gone(home, erased)
    return erased


def _erase_database(home: Home, owns_database: bool) -> str:
    with connected(home.admin_dsn()) as connection:
        if not owns_database or database.holds_other_things(connection):
            # Without CASCADE, so that an extension stays if the user's own tables have come to need it.
            with suppress(psycopg.errors.DependentObjectsStillExist), connection.transaction():
                query = "SELECT extname FROM pg_extension WHERE extnamespace = to_regnamespace('amber_ext')"
                for (extension,) in connection.execute(query).fetchall():
                    connection.execute(sql.SQL("DROP EXTENSION {}").format(sql.Identifier(extension)))
                connection.execute("DROP SCHEMA IF EXISTS amber_ext")
            return "schemas"
    with connected(_upkeep_dsn(home)) as connection:
        connection.execute(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(sql.Identifier(home.settings.database)))
    return "database"


def _drop_logins(connection: Connection, brain: str) -> None:
    """The logins that Amber named after the brain. One that a restored copy of it can connect with stays."""
    query = "SELECT rolname FROM pg_roles WHERE starts_with(rolname, %s)"
    for (name,) in connection.execute(query, [f"amber_{brain[:8]}_"]).fetchall():
        role, here = sql.Identifier(name), sql.Identifier(connection.info.dbname)
        with off_workers(connection):
            connection.execute(sql.SQL("REVOKE CONNECT ON DATABASE {} FROM {}").format(here, role))
        with suppress(psycopg.errors.DependentObjectsStillExist), off_workers(connection):
            connection.execute(sql.SQL("DROP ROLE {}").format(role))


def _check_gone(home: Home, erased: str) -> None:
    left = [name for name in home.keys.names() if name != MASTER]
    left += [part for part in (*HOME_PARTS, *["server"] * (erased == "server")) if (home.path / part).exists()]
    if erased == "database" and _database_exists(home):
        left.append("the database")
    elif erased == "schemas":
        with connected(home.admin_dsn()) as connection:
            left += ["the schemas"] * database.has_schemas(connection)
    if left:
        raise Unavailable("purge_unfinished", f"not yet erased: {', '.join(left)}", "Run amber purge again.")


def _upkeep_dsn(home: Home) -> str:
    return make_conninfo(home.admin_dsn(), dbname="postgres")


def _database_exists(home: Home) -> bool:
    try:
        with connected(home.admin_dsn()):
            return True
    except Unavailable:
        with connected(_upkeep_dsn(home)) as connection:
            return bool(value(connection, "SELECT true FROM pg_database WHERE datname = %s", home.settings.database))


def _receipt(master: Key, intent: str, erased: str) -> str:
    intended: Json = json.loads(intent)
    statement = {
        "brain": intended["brain"],
        "time": time.time_ns() // 1000,
        "intent": digest("purge-intent", intent.encode()),
        "erased": erased,
        "checkpoints": intended["checkpoints"],
        "unsealed": intended["unsealed"],
    }
    signed = json.dumps(statement)
    signature = master.sign(prefixed("purge", signed.encode())).hex()
    return json.dumps({"statement": signed, "signature": signature}, indent=2) + "\n"

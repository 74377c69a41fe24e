"""Creates a brain. Every step can be repeated, and the last one marks the home as finished."""

import uuid
from dataclasses import replace

from filelock import FileLock
from psycopg import ProgrammingError, sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from amber import schema, server, tenants
from amber.embedding import DEFAULT_MODEL, ModelSpec
from amber.errors import Conflict, InvalidInput, Unavailable
from amber.files import make_private_folder
from amber.home import Home, Settings
from amber.keys import MASTER, Key
from amber.postgres import Connection, connected, make_login, value

LOGINS = {
    "client": "amber_client",
    "auditor": "amber_auditor",
    "housekeeper": "amber_housekeeper",
    "visitor": "amber_visitor",
}
OWN_DATABASE = "Created by Amber."


def create_brain(
    home: Home, dsn: str | None = None, keys: str = "file", model: ModelSpec = DEFAULT_MODEL, binding: str | None = None
) -> bool:
    """Run genesis, and say whether there was anything to do."""
    make_private_folder(home.path)
    with FileLock(home.path / "genesis.lock"):
        if home.has_brain:
            if dsn is not None and dsn != home.settings.server:
                raise Conflict(
                    "brain_exists", f"{home.path} belongs to a brain on another server", "Use another --home."
                )
            return False
        settings = _begin(home, dsn, keys)
        master = home.keys.load_key("", MASTER)
        create_database(dsn or server.ensure_running(home.path), settings.database)
        with schema.installed(home.admin_dsn(), binding) as connection:
            found = connection.execute("SELECT id::text, encode(master_key, 'hex') FROM brain").fetchone()
            if found is None:
                binding = binding or schema.choose_binding(connection)
                connection.execute(
                    "INSERT INTO brain (id, master_key, binding) VALUES (%s, decode(%s, 'hex'), %s)",
                    [settings.brain, master.public, binding],
                )
                tenants.found_brain(connection, home, master, model)
            elif found[1] == master.public:
                settings.brain = found[0]
            else:
                message = f"the database {settings.database} holds another master's brain"
                raise Conflict("brain_exists", message, "Name another database, or use that brain's home.")
            for purpose, group in LOGINS.items():
                settings.logins[purpose] = make_login(connection, f"amber_{settings.brain[:8]}_{purpose}", group)
        home.store(replace(settings, master_key=master.public))
        return True


def _begin(home: Home, dsn: str | None, keys: str) -> Settings:
    """Record the choices and the master key before the database hears of them."""
    database = database_named(dsn)
    settings = home.settings if home.settings_path.exists() else Settings(brain=str(uuid.uuid4()))
    if not home.path.joinpath("keys", "master.key").exists():
        settings.keys = keys
    settings = replace(settings, server=dsn, database=database)
    home.store(settings)
    if not home.keys.has_key("", MASTER):
        home.keys.save_key("", Key(MASTER, 0))
    return settings


def database_named(dsn: str | None) -> str:
    try:
        return str(conninfo_to_dict(dsn or "").get("dbname") or "amber")
    except ProgrammingError as error:
        raise InvalidInput(
            "bad_dsn", "that is not a connection string", "Use postgresql://USER@HOST/DATABASE"
        ) from error


def owns_database(connection: Connection) -> bool:
    """Whether Amber created this database."""
    query = "SELECT shobj_description(oid, 'pg_database') FROM pg_database WHERE datname = current_database()"
    return bool(value(connection, query) == OWN_DATABASE)


def create_database(address: str, database: str) -> None:
    try:
        with connected(make_conninfo(address, dbname=database)):
            return
    except Unavailable:
        pass
    with connected(make_conninfo(address, dbname="postgres")) as connection:
        if not value(connection, "SELECT true FROM pg_database WHERE datname = %s", database):
            name = sql.Identifier(database)
            connection.execute(sql.SQL("CREATE DATABASE {} TEMPLATE template0 ENCODING 'UTF8'").format(name))
            connection.execute(sql.SQL("COMMENT ON DATABASE {} IS {}").format(name, OWN_DATABASE))

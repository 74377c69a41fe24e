"""What is Amber's in a database, and what is not."""

from psycopg import sql

from amber.errors import Conflict
from amber.postgres import Connection, value

SCHEMAS = ["amber", "amber_core", "amber_here", "amber_rows"]
LOCK_SECONDS = 30


def table(name: str) -> sql.Identifier:
    return sql.Identifier("amber_core", name)


def has_schemas(connection: Connection) -> bool:
    return bool(value(connection, "SELECT true FROM pg_namespace WHERE nspname = 'amber_core'"))


def brain_in(connection: Connection) -> str | None:
    """The id of the brain that the database holds."""
    if not value(connection, "SELECT to_regclass('amber_core.brain')"):
        return None
    brain: str | None = value(connection, "SELECT id::text FROM amber_core.brain")
    return brain


def columns_by_table(connection: Connection) -> dict[str, list[str]]:
    """The tables that hold a brain's data. Loading the functions fills the catalogs, and tickets do not last."""
    rows = connection.execute(
        """SELECT relname::text, array(
               SELECT attname::text FROM pg_attribute
               WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attname)
           FROM pg_class c
           WHERE relnamespace = 'amber_core'::regnamespace AND relkind = 'r' AND relpersistence = 'p'
               AND relname <> ALL ('{alembic_version,operation,refusal,setting,ticket,route}')
           ORDER BY 1"""
    )
    return dict(rows.fetchall())


def stop_requests(connection: Connection) -> None:
    """Wait for the requests that are writing their entries; none can commit after that until this transaction ends."""
    connection.execute(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
    connection.execute("SET LOCAL citus.multi_shard_modify_mode = sequential")
    if value(connection, "SELECT to_regclass('amber_core.entry')"):
        connection.execute("LOCK TABLE amber_core.entry IN SHARE MODE")


def check_no_dependents(connection: Connection) -> None:
    """Dropping Amber's schemas must not take a user's view, key or function with it."""
    dependents = connection.execute(
        r"""SELECT DISTINCT it.type || ' ' || it.identity
            FROM pg_depend d, pg_identify_object(d.classid, d.objid, d.objsubid) it,
                pg_identify_object(d.refclassid, d.refobjid, 0) needed
            WHERE d.deptype = 'n' AND needed.schema = ANY (%s)
                AND coalesce(it.schema || '.', it.identity) !~ '(^| )amber(_core|_here|_rows)?\.'
            ORDER BY 1 LIMIT 5""",
        [SCHEMAS],
    ).fetchall()
    if dependents:
        names = "; ".join(name for (name,) in dependents)
        raise Conflict("brain_in_use", f"your own objects depend on Amber's: {names}", "Drop them first.")


def drop_schemas(connection: Connection) -> None:
    """Sessions that wait behind `stop_requests` hold locks of their own, so they are ended."""
    connection.execute(
        """SELECT pg_terminate_backend(pid) FROM (
               SELECT DISTINCT l.pid FROM pg_locks l JOIN pg_class c ON c.oid = l.relation
               JOIN pg_stat_activity a ON a.pid = l.pid AND a.datname = current_database()
               WHERE c.relnamespace = to_regnamespace('amber_core') AND l.pid <> pg_backend_pid()
                   AND a.backend_type = 'client backend') users"""
    )
    connection.execute(f"DROP SCHEMA IF EXISTS {', '.join(SCHEMAS)} CASCADE")


def holds_other_things(connection: Connection) -> bool:
    """Whether the database has a table, function or large object that is neither Amber's nor an extension's."""
    return bool(
        value(
            connection,
            """SELECT EXISTS (SELECT FROM pg_largeobject_metadata) OR EXISTS (
                   SELECT FROM pg_depend d JOIN pg_namespace n ON n.oid = d.refobjid
                   WHERE d.refclassid = 'pg_namespace'::regclass AND d.classid <> 'pg_extension'::regclass
                       AND n.nspname <> ALL (%s) AND n.nspname !~ '^pg_|^information_schema$' AND NOT EXISTS (
                           SELECT FROM pg_depend WHERE (classid, objid, deptype) = (d.classid, d.objid, 'e')))""",
            SCHEMAS,
        )
    )

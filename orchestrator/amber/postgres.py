"""Direct connections, for administration."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import sql

from amber.errors import AmberError, Unavailable, from_refusal

Connection = psycopg.Connection[tuple[Any, ...]]


def open_connection(dsn: str) -> Connection:
    """Autocommit, and no prepared statements, which a transaction pooler may not carry."""
    return psycopg.connect(dsn, autocommit=True, prepare_threshold=None, client_encoding="UTF8")


def as_amber_error(error: psycopg.Error) -> AmberError:
    """A refusal that the gate raised, or else the server's own complaint."""
    found = error.diag
    if (found.message_detail or "").startswith('{"'):
        wording = {"sqlstate": found.sqlstate, "message": found.message_primary, "hint": found.message_hint}
        return from_refusal(json.loads(found.message_detail or "") | wording)
    if error.sqlstate is None or error.sqlstate.startswith(("08", "57P")):
        return Unavailable("server_unreachable", f"cannot reach the server: {error}".strip(), "See: amber status")
    if error.sqlstate.startswith("53"):
        return Unavailable("out_of_resources", str(found.message_primary), "Free some room, and see: amber status")
    return Unavailable("database_error", str(found.message_primary), found.message_hint, {"sqlstate": error.sqlstate})


@contextmanager
def connected(dsn: str) -> Iterator[Connection]:
    """A connection whose errors are Amber's."""
    try:
        with open_connection(dsn) as connection:
            yield connection
    except psycopg.Error as error:
        raise as_amber_error(error) from error


@contextmanager
def snapshot(dsn: str) -> Iterator[Connection]:
    """A connection that only reads, and sees one moment throughout."""
    with connected(dsn) as connection, connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        connection.execute("SET LOCAL citus.multi_shard_modify_mode = sequential")  # one snapshot on each worker
        yield connection


def value(connection: Connection, query: Any, *parameters: Any) -> Any:
    row = connection.execute(query, parameters or None).fetchone()
    return None if row is None else row[0]


@contextmanager
def off_workers(connection: Connection) -> Iterator[None]:
    """A transaction whose changes to roles Citus keeps on the coordinator: no client logs in to a worker."""
    with connection.transaction():
        connection.execute("SET LOCAL citus.enable_ddl_propagation = off")
        yield
        connection.execute("SET LOCAL citus.enable_ddl_propagation = on")


def make_login(connection: Connection, user: str, group: str, *, new_password: bool = True) -> dict[str, str]:
    """Make the role a member of the group, creating it if need be. One that exists may keep its own password."""
    role = sql.Identifier(user)
    login = {"user": user}
    with off_workers(connection):
        if not value(connection, "SELECT true FROM pg_roles WHERE rolname = %s", user):
            connection.execute(sql.SQL("CREATE ROLE {} LOGIN").format(role))
            connection.execute(
                sql.SQL("ALTER ROLE {} SET default_transaction_isolation = 'read committed'").format(role)
            )
            new_password = True
        if new_password:
            login["password"] = secrets.token_hex(24)
            hashed = connection.pgconn.encrypt_password(login["password"].encode(), user.encode(), b"scram-sha-256")
            connection.execute(sql.SQL("ALTER ROLE {} PASSWORD {}").format(role, hashed.decode()))
        connection.execute(sql.SQL("GRANT {} TO {}").format(sql.Identifier(group), role))
        database = sql.Identifier(connection.info.dbname)
        connection.execute(sql.SQL("GRANT CONNECT ON DATABASE {} TO {}").format(database, role))
    return login

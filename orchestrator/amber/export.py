"""Writes a bundle: the ledgers and the live state, from one snapshot. It only reads, so a replica will do."""

from collections.abc import Generator
from typing import IO

from psycopg import sql

from amber.postgres import Connection, snapshot


def bundle_lines(connection: Connection, *, content: bool) -> Generator[bytes]:
    """Call it in one `snapshot`. Content needs an administrator's connection."""
    [(first_line, tenants)] = connection.execute("SELECT * FROM amber.export_plan(%s)", [content])
    yield first_line.encode() + b"\n"
    function = sql.Identifier("amber", "export_tenant_content" if content else "export_tenant")
    for tenant in tenants:
        # In the select list, and not after FROM, the server sends each line as it makes it.
        query = sql.SQL("COPY (SELECT {}({})) TO STDOUT (FORMAT binary)").format(function, tenant)
        with connection.cursor().copy(query) as copy:
            copy.set_types(["bytea"])
            for (line,) in copy.rows():
                yield line + b"\n"
    yield b"end\n"


def write_bundle(dsn: str, file: IO[bytes], *, content: bool = True) -> int:
    """Returns the number of bytes written."""
    with snapshot(dsn) as connection:
        return sum(map(file.write, bundle_lines(connection, content=content)))

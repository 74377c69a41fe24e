"""Runs a fixed manifest of hostile and benign cases against a scratch brain."""

import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from psycopg import sql
from psycopg.conninfo import make_conninfo

from amber import server
from amber.genesis import create_brain
from amber.home import Home
from amber.postgres import connected
from amber.selftest.manifest import load_cases
from amber.selftest.play import play
from amber.selftest.report import Report, read_report


def selftest(dsn: str | None = None) -> Report:
    """On a server of its own or, with an administrator's `dsn`, in a database of its own on that server."""
    cases = load_cases()
    with tempfile.TemporaryDirectory(prefix="amber-selftest-") as folder:
        scratch = Path(folder)
        try:
            with _scratch_brain(Home(scratch / "home"), dsn or server.ensure_running(scratch)) as home:
                play(home, "default", cases)
                return read_report(home, "default", cases)
        finally:
            if dsn is None:
                server.destroy(scratch)


@contextmanager
def _scratch_brain(home: Home, dsn: str) -> Iterator[Home]:
    database = f"amber_selftest_{uuid.uuid4().hex[:12]}"
    with connected(dsn) as connection:
        try:
            create_brain(home, make_conninfo(dsn, dbname=database))
            yield home
        finally:
            connection.execute(sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)").format(sql.Identifier(database)))
            for login in home.settings.logins.values() if home.has_brain else ():
                connection.execute(sql.SQL("DROP ROLE {}").format(sql.Identifier(login["user"])))

"""What the housekeeper remembers, in its home, where the database's administrator cannot change it."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from amber.errors import Unavailable
from amber.files import make_private_folder
from amber.home import Home, Location

SCHEMA = """
CREATE TABLE IF NOT EXISTS log (
    tenant TEXT PRIMARY KEY, generation INTEGER NOT NULL, size INTEGER NOT NULL, note TEXT, authority TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS mandate (tenant TEXT, id TEXT, place INTEGER, PRIMARY KEY (tenant, id)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS halt (tenant TEXT PRIMARY KEY, reason TEXT NOT NULL, detail TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sample (tenant TEXT, memory TEXT, PRIMARY KEY (tenant, memory)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS suspect (tenant TEXT, writer TEXT, PRIMARY KEY (tenant, writer));
"""


@dataclass(frozen=True)
class Halt:
    reason: str
    detail: str


@dataclass(frozen=True)
class Position:
    """How far a log has been checked, and the verifier's state there: who may sign, and the tree's right edge."""

    generation: int = 1
    size: int = 0
    note: str | None = None
    authority: str | None = None


def folder_of(home: Home) -> Path:
    return home.path / "housekeeper"


class Journal:
    """One SQLite file for each brain. Each call is a durable transaction, so threads and processes can share it."""

    def __init__(self, home: Home):
        self.path = folder_of(home) / f"{home.settings.brain}.sqlite"

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        make_private_folder(self.path.parent)
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.executescript(SCHEMA)
                yield database
        except sqlite3.Error as error:
            hint = "Free some disk. If the file is damaged, run amber verify with a checkpoint of yours, and remove it."
            raise Unavailable("journal_unusable", f"cannot use {self.path}: {error}", hint) from error

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        if not self.path.exists():
            return []
        with self._opened() as database:
            return database.execute(query, parameters).fetchall()

    def tenants(self) -> list[str]:
        return [tenant for (tenant,) in self._rows("SELECT tenant FROM log")]

    def notes(self) -> dict[str, str]:
        return dict(self._rows("SELECT tenant, note FROM log WHERE note IS NOT NULL"))

    def position(self, tenant: str) -> Position:
        rows = self._rows("SELECT generation, size, note, authority FROM log WHERE tenant = ?", tenant)
        return Position(*rows[0]) if rows else Position()

    def mandates(self, tenant: str) -> dict[str, int]:
        """The place of each of the master's entries, by id."""
        return dict(self._rows("SELECT id, place FROM mandate WHERE tenant = ?", tenant))

    def record(
        self, tenant: str, position: Position, since: int, mandates: Mapping[str, int], samples: Iterable[str]
    ) -> None:
        """Move on to a position that was reached by checking the entries from `since`. This lifts any halt."""
        with self._opened() as database:
            database.execute("REPLACE INTO log VALUES (?, ?, ?, ?, ?)", (tenant, *astuple(position)))
            if not since:
                database.execute("DELETE FROM mandate WHERE tenant = ?", (tenant,))
            new = [(tenant, id, place) for id, place in mandates.items() if place >= since]
            database.executemany("REPLACE INTO mandate VALUES (?, ?, ?)", new)
            database.executemany("REPLACE INTO sample VALUES (?, ?)", [(tenant, memory) for memory in samples])
            database.execute("DELETE FROM halt WHERE tenant = ?", (tenant,))

    def forget(self, tenant: str) -> None:
        """For a tenant that is newer than a restored backup."""
        with self._opened() as database:
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                database.execute(f"DELETE FROM {table} WHERE tenant = ?", (tenant,))

    def halts(self) -> dict[str, Halt]:
        return {tenant: Halt(*halt) for tenant, *halt in self._rows("SELECT tenant, reason, detail FROM halt")}

    def halt(self, tenant: str, halt: Halt) -> None:
        with self._opened() as database:
            database.execute("REPLACE INTO halt VALUES (?, ?, ?)", (tenant, halt.reason, halt.detail))

    def samples(self, tenant: str, count: int) -> list[str]:
        return [memory for (memory,) in self._rows("SELECT memory FROM sample WHERE tenant = ? LIMIT ?", tenant, count)]

    def suspects(self, tenant: str) -> set[str]:
        return {writer for (writer,) in self._rows("SELECT writer FROM suspect WHERE tenant = ?", tenant)}

    def audited(self, tenant: str, done: Sequence[str], suspects: Iterable[str], more: Iterable[str]) -> None:
        with self._opened() as database:
            database.executemany("REPLACE INTO suspect VALUES (?, ?)", [(tenant, writer) for writer in suspects])
            database.executemany("REPLACE INTO sample VALUES (?, ?)", [(tenant, memory) for memory in more])
            database.executemany("DELETE FROM sample WHERE tenant = ? AND memory = ?", [(tenant, m) for m in done])


def halts(home: Location) -> dict[str, Halt]:
    """The tenants for which this home's housekeeper has stopped signing."""
    return Journal(Home(home)).halts()


def last_checkpoints(home: Location) -> dict[str, str]:
    """The last checkpoint that this home's housekeeper signed for each tenant."""
    return Journal(Home(home)).notes()


def suspects(home: Location) -> dict[str, list[str]]:
    """By tenant, the writers whom this home's housekeeper has caught with a vector that is not its text's."""
    journal = Journal(Home(home))
    return {tenant: sorted(writers) for tenant in journal.tenants() if (writers := journal.suspects(tenant))}

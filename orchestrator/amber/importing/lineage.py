"""A dump names memories by their old ids. This finds the new ones, so that corrections survive the move."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from amber.client import Memory
from amber.errors import Forbidden, InvalidInput, NotFound


class Lineage:
    def __init__(self, memory: Memory, finish_saving: Callable[[], None]):
        self._memory = memory
        self._finish_saving = finish_saving
        self._unsaved: set[str] = set()
        # A temporary database spills to disk, where a dict would grow with the file.
        self._ids = sqlite3.connect("")
        self._ids.execute("CREATE TABLE moved (old text PRIMARY KEY, new text) WITHOUT ROWID")

    def close(self) -> None:
        self._ids.close()

    def is_here(self, source: str, item: dict[str, Any]) -> bool:
        """Whether a dump is being read back into the very space that it came from, which still has this memory."""
        tenant, _, old = source.rpartition("/")
        if tenant == f"{self._memory.brain}/{self._memory.tenant}":
            with suppress(NotFound, Forbidden, InvalidInput):
                found = self._memory.get(old)
                if (found.space, found.text) == (item["space"], item["text"]):
                    self.moved(source, old)
                    return True
        return False

    def translate(self, source: str, item: dict[str, Any]) -> bool:
        """Put new ids in place of old. False if one had to go, because its memory was not earlier in the dump."""
        superseded, sources = item.pop("supersedes", None), item.pop("derived_from", [])
        new = [self._new_id(str(old)) for old in (sources if isinstance(sources, list) else [sources])]
        item["derived_from"] = [found for found in new if found]
        if superseded is not None:
            new.append(self._new_id(str(superseded)))
            item["supersedes"] = new[-1]
        self._unsaved.add(source.rpartition("/")[2])
        return all(new)

    def moved(self, source: str, new: str | None) -> None:
        old = source.rpartition("/")[2]
        self._unsaved.discard(old)
        self._ids.execute("INSERT OR REPLACE INTO moved VALUES (?, ?)", (old, new))

    def _new_id(self, old: str) -> str | None:
        if old in self._unsaved:
            self._finish_saving()
        row = self._ids.execute("SELECT new FROM moved WHERE old = ?", (old,)).fetchone()
        return None if row is None else row[0]

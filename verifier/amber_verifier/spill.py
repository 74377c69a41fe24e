"""A map that moves to a temporary file as it grows, so that memory does not grow with the ledger."""

import marshal
import sqlite3
from collections.abc import Iterator
from typing import Any

HELD_BYTES = 24 << 20
_ITEM_OVERHEAD = 180  # a dict's slot, and the headers of the key and the value
_SLOTS = 1 << 23


class Spill:
    def __init__(self) -> None:
        self._held: dict[str, bytes] = {}
        self._held_bytes = 0
        self._file: sqlite3.Connection | None = None
        self._maybe_filed = bytearray()  # by a key's hash; saves looking for most absent keys

    def get(self, key: str) -> Any:
        packed = self._held.get(key)
        if packed is None and self._file and self._maybe_filed[hash(key) % _SLOTS]:
            (packed,) = self._file.execute("SELECT value FROM spill WHERE key = ?", (key,)).fetchone() or (None,)
        return None if packed is None else marshal.loads(packed)

    def put(self, key: str, value: Any) -> None:
        packed = self._held[key] = marshal.dumps(value, 2)
        self._held_bytes += len(packed) + _ITEM_OVERHEAD
        if self._held_bytes > HELD_BYTES:
            self._flush()

    def items(self) -> Iterator[tuple[str, Any]]:
        """In the order of the keys. Nothing may be put meanwhile."""
        if self._file:
            self._flush()
        rows = self._file.execute("SELECT * FROM spill ORDER BY key") if self._file else sorted(self._held.items())
        for key, packed in rows:
            yield key, marshal.loads(packed)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _flush(self) -> None:
        if self._file is None:
            self._file = sqlite3.connect("")  # SQLite's name for a file that goes when it is closed
            self._file.executescript(
                """PRAGMA journal_mode = OFF; PRAGMA page_size = 16384; PRAGMA cache_size = -8192;
                   CREATE TABLE spill (key TEXT PRIMARY KEY, value BLOB)"""
            )
            self._maybe_filed = bytearray(_SLOTS)
        keys = sorted(self._held)
        with self._file:
            self._file.executemany(
                "REPLACE INTO spill VALUES (?, ?)", zip(keys, map(self._held.get, keys), strict=True)
            )
        for key in keys:
            self._maybe_filed[hash(key) % _SLOTS] = 1
        self._held.clear()
        self._held_bytes = 0

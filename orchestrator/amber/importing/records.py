"""What the readers hand on: records, and what they have to say about the rest."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Record:
    """One record of a file. `place` finds it again, in words: "line 7"."""

    place: str
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Problem:
    """A record, or a whole file, that cannot be imported."""

    place: str
    reason: str
    code: str = "bad_record"


@dataclass(frozen=True, slots=True)
class Note:
    """A decision that the user should know of. Nothing was lost by it."""

    text: str


Reading = Record | Problem | Note

# Bounds the memory that one record can take, however the file is damaged.
MAX_RECORD_CHARS = 8_000_000
TOO_LARGE = f"the record is longer than {MAX_RECORD_CHARS:,} characters; save long text as a .txt or .md file"


class BadRecord(ValueError):
    """Raised with the reason, where the record's place is not known."""


def lines_place(first: int, last: int) -> str:
    return f"line {first}" if last <= first else f"lines {first}-{last}"

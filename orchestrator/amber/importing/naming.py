"""Which of a file's columns or keys is which field of a memory."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from amber.importing.records import BadRecord

# Each of save's fields, and the other names that files give it, most telling first.
SYNONYMS: dict[str, tuple[str, ...]] = {
    "text": ("content", "memory", "message", "body", "fact", "note", "notes"),
    "at": ("timestamp", "datetime", "date_time", "date", "time", "created_at", "created"),
    "thread": ("thread_id", "conversation", "conversation_id", "session", "session_id", "run_id"),
    "speaker": ("actor_id", "author", "role"),
    "tags": ("tag", "categories"),
    "entities": (),
    "summary": (),
    "metadata": (),
    "space": (),
    "origin": (),
    "classification": (),
    "supersedes": (),
    "derived_from": (),
    "embedding": (),
    "allow_truncation_marker": (),
    "amber_id": (),  # not save's: where a dumped memory came from
}
SAVE_FIELDS = [field for field in SYNONYMS if field != "amber_id"]
_FIELD_AND_RANK = {
    name: (field, rank) for field, others in SYNONYMS.items() for rank, name in enumerate((field, *others))
}


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().lower()


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", plain_name(name))


_BY_KEY = {_key(name): meaning for name, meaning in _FIELD_AND_RANK.items()}


class Naming:
    """The usual names, after those that the user gave with --map."""

    TEXT_HINT = "call it text, or name it with --map NAME=text"

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given = {_key(name): field for name, field in given.items()}

    def field_of(self, name: str) -> str | None:
        """None for a name that is kept as metadata."""
        if (given := self._given.get(_key(name))) is not None:
            return None if given == "metadata" else given
        return _BY_KEY.get(_key(name), (None,))[0]

    def knows(self, name: str) -> bool:
        return self.field_of(name) is not None

    def rank(self, name: str) -> int:
        """Of two names for one field, the lower rank fills it and the other is kept as metadata."""
        return -1 if _key(name) in self._given else _BY_KEY.get(_key(name), ("", 0))[1]

    def check_spelling(self, name: str) -> None:
        """A misspelt `space` or `classification` would put a memory, for good, where others can read it."""
        if _key(name) not in self._given and (meant := _near_miss(plain_name(name))):
            raise BadRecord(f"unknown field {name!r}; correct it to {meant!r}, or keep it with --map {name}=metadata")


@lru_cache(maxsize=4096)
def _near_miss(name: str) -> str | None:
    if len(name) > 40:
        return None
    transposed = [field for field in SAVE_FIELDS if len(field) > 3 and sorted(field) == sorted(name)]
    return next(iter(transposed or get_close_matches(name, SAVE_FIELDS, n=1, cutoff=0.86)), None)

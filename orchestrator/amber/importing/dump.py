"""Memories as JSON Lines that `amber import` reads again."""

import gzip
import json
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from amber.client import Memory
from amber.client.results import Hit
from amber.files import replacing

# Small enough that a page of the longest memories stays near 10 MB.
_PAGE = 200
_FIELDS = ("text", "summary", "space", "at", "thread", "speaker", "entities", "tags", "metadata")
_PROVENANCE = ("origin", "classification", "supersedes", "derived_from")


@dataclass
class Dumped:
    memories: int = 0
    damaged: list[str] = field(default_factory=list)


def dump(memory: Memory, out: IO[bytes], spaces: Iterable[str] = (), *, include_withheld: bool = False) -> Dumped:
    """Write what this agent can read, earlier versions included, in the order of saving."""
    dumped = Dumped()
    for space in list(dict.fromkeys(spaces)) or _own_spaces(memory):
        after = None
        while True:
            page = memory.list(
                space, after=after, limit=_PAGE, include_superseded=True, include_withheld=include_withheld
            )
            out.writelines(json.dumps(_record(memory, hit), ensure_ascii=False).encode() + b"\n" for hit in page.hits)
            dumped.memories += len(page.hits)
            dumped.damaged += page.damaged
            if (after := page.next) is None:
                break
    return dumped


def dump_to_file(memory: Memory, path: Path, spaces: Iterable[str] = (), *, include_withheld: bool = False) -> Dumped:
    """The file is its owner's alone, and replaces an earlier one only once it is whole."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            return dump(memory, stream, spaces, include_withheld=include_withheld)
    path = path.resolve()
    with replacing(path) as raw, _compressed(raw, path) as out:
        return dump(memory, out, spaces, include_withheld=include_withheld)


def _compressed(raw: IO[bytes], path: Path) -> Any:
    return gzip.GzipFile("", "wb", fileobj=raw) if path.suffix.lower() == ".gz" else nullcontext(raw)


def _own_spaces(memory: Memory) -> Iterator[str]:
    """Every space but Amber's own, which each brain has already."""
    after = None
    while names := memory.spaces(after=after):
        yield from (name for name in names if not name.startswith("_"))
        after = names[-1]


def _record(memory: Memory, hit: Hit) -> dict[str, Any]:
    record = {name: getattr(hit, name) for name in _FIELDS + _PROVENANCE} | {"at": hit.at.isoformat()}
    record["amber_id"] = f"{memory.brain}/{memory.tenant}/{hit.id}"
    return {name: value for name, value in record.items() if value not in (None, [], {})}

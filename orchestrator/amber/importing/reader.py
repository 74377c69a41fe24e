"""One file as a stream of items to save, with the records that cannot be saved named along the way."""

import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from functools import cached_property
from typing import Any, TextIO

from amber.grants import CLASSES, ORIGINS
from amber.importing import times
from amber.importing.items import in_pieces, sort_fields, to_item
from amber.importing.json_stream import read_json
from amber.importing.naming import Naming
from amber.importing.pieces import read_document
from amber.importing.records import BadRecord, Note, Problem, Reading, Record
from amber.importing.shapes import unfold
from amber.importing.sources import Source
from amber.importing.table import read_table

_UNDECODED = re.compile(r"[\udc80-\udcff]|\\udc[89a-f][0-9a-f]|(\\x00.){2}")
_READ_ERRORS = (OSError, EOFError, UnicodeError, zlib.error, zipfile.BadZipFile, RuntimeError)


@dataclass(frozen=True)
class Options:
    space: str | None = None
    format: str | None = None
    encoding: str = "utf-8-sig"
    names: Mapping[str, str] = field(default_factory=dict)
    dates: times.DateOrder | None = None
    zone: tzinfo = UTC
    origin: str | None = None
    classification: str | None = None
    allow_truncation_marker: bool = False

    def applied_to(self, item: dict[str, Any]) -> dict[str, Any]:
        """A file can ask for less trust or more secrecy than these options, and never for the reverse."""
        chosen: dict[str, Any] = {"space": self.space or item.get("space", "default")}
        if self.origin and item.get("origin") in (None, *ORIGINS[: ORIGINS.index(self.origin)]):
            chosen["origin"] = self.origin
        if self.classification and item.get("classification") in (None, *CLASSES[: CLASSES.index(self.classification)]):
            chosen["classification"] = self.classification
        if self.allow_truncation_marker:
            chosen["allow_truncation_marker"] = True
        return item | chosen


class Reader:
    def __init__(self, source: Source, options: Options) -> None:
        self._source = source
        self._options = options
        self._naming = Naming(options.names)
        self._kept_as_metadata: set[str] = set()
        self.bytes_read: Callable[[], int] = int

    def __iter__(self) -> Iterator[Reading]:
        try:
            with self._source.open(self._options.encoding) as (stream, self.bytes_read):
                for reading in self._readings(stream):
                    if isinstance(reading, Record):
                        yield from self._items(reading)
                    else:
                        yield self._explained(reading) if isinstance(reading, Problem) else reading
        except _READ_ERRORS as error:
            yield Problem("", f"the file could not be read to its end: {error}", "unreadable_file")

    def _readings(self, stream: TextIO) -> Iterator[Reading]:
        if self._source.format == "text":
            yield from read_document(stream, self._source.name)
            return
        for reading in read_table(stream, self._naming) if self._source.format == "csv" else read_json(stream):
            yield from unfold(reading, self._naming) if isinstance(reading, Record) else [reading]

    def _items(self, record: Record) -> Iterator[Reading]:
        try:
            _check_writable(record.fields)
            fields, others = sort_fields(record.fields, self._naming)
            item = self._options.applied_to(to_item(fields, others, self._instant))
        except BadRecord as error:
            yield self._explained(Problem(record.place, str(error)))
            return
        for name in sorted(others.keys() - self._kept_as_metadata) if len(self._kept_as_metadata) < 20 else ():
            self._kept_as_metadata.add(name)
            yield Note(f"the field {name!r} was kept as metadata")
        for piece in in_pieces(item):
            yield Record(
                record.place if piece is item else f"{record.place}, piece {piece['metadata']['piece']}", piece
            )

    def _explained(self, problem: Problem) -> Problem:
        """Whatever else went wrong with bytes that did not decode, that is the cause."""
        if not _UNDECODED.search(problem.reason):
            return problem
        encoding = self._options.encoding.removesuffix("-sig")
        reason = f"not valid {encoding} text; name the file's encoding, such as --encoding cp1252 or --encoding utf-16"
        return Problem(problem.place, reason, "invalid_text")

    def _instant(self, value: object) -> str:
        return times.instant(value, self._options.zone, lambda: self._options.dates or self._date_order)

    @cached_property
    def _date_order(self) -> times.DateOrder | None:
        """Costs a second pass, but only for a file that has a date such as 01/02/2024."""
        return None if self._source.size is None else times.order_shown_by(self._dates())

    def _dates(self) -> Iterator[object]:
        with self._source.open(self._options.encoding) as (stream, _):
            for reading in self._readings(stream):
                with suppress(BadRecord):
                    if isinstance(reading, Record):
                        yield sort_fields(reading.fields, self._naming)[0].get("at")


def _check_writable(fields: dict[str, Any]) -> None:
    """What JSON cannot carry could not even be sent, to be refused on its own."""
    try:
        json.dumps(fields, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeEncodeError as error:
        raise BadRecord(f"the record holds half a surrogate pair, {error.object[error.start]!r}") from None
    except (ValueError, RecursionError):
        raise BadRecord("the record holds NaN or Infinity, which JSON has no place for; write null") from None

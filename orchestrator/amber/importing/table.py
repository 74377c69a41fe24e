"""CSV and its relatives, as spreadsheets save them and people type them."""

import csv
import json
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any, TextIO

from amber.importing.naming import Naming, plain_name
from amber.importing.records import MAX_RECORD_CHARS, TOO_LARGE, Note, Problem, Reading, Record, lines_place

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_HEADER_SEARCH_LINES = 50
_BAD_QUOTE = 'a quote is not closed where its cell ends; put the whole cell in quotes and write a quote in it as ""'
_TOTALS = frozenset({"total", "totals", "sum", "subtotal", "grand total"})

# No leading zeros and at most 15 digits: anything else is more likely a code than a quantity.
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,17})?([eE][+-]\d{1,2})?")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?P<mark>[,. '])\d{3}((?P=mark)\d{3}){0,3}(?P<fraction>(?!(?P=mark))[.,]\d+)?")
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+")


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    names: list[str]


class _Lines:
    """The file's lines, with a way back: an unclosed quote must not swallow the rows after it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._returned: deque[str] = deque()
        self._row_chars = 0
        self.row: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        # Without this bound, a file in which every line opens a quote would be read once for each line.
        if self._returned and len(self.row) > _HEADER_SEARCH_LINES:
            raise csv.Error(_BAD_QUOTE)
        line = self._returned.popleft() if self._returned else self._read()
        self.row.append(line)
        self._row_chars += len(line)
        if self._row_chars > MAX_RECORD_CHARS:
            raise csv.Error(TOO_LARGE)
        return line

    def _read(self) -> str:
        line = rest = self._stream.readline(MAX_RECORD_CHARS + 1)
        if not line:
            raise StopIteration
        while len(rest) > MAX_RECORD_CHARS and not rest.endswith("\n"):
            rest = self._stream.readline(MAX_RECORD_CHARS + 1)
        return line

    def start_row(self, keep: int | None = None) -> None:
        """Begin a row. With `keep`, all but that many of the last row's lines are read again."""
        if keep is not None:
            self._returned.extendleft(reversed(self.row[keep:]))
        self.row, self._row_chars = [], 0


def read_table(stream: TextIO, naming: Naming) -> Iterator[Reading]:
    csv.field_size_limit(MAX_RECORD_CHARS)
    lines = _Lines(stream)
    opening = _opening(lines)
    header = _find_header(opening, naming)
    if header is None:
        if first := next((line.strip() for line in opening if line.strip()), None):
            yield Problem("", f"no column holds the text (the file begins {first[:80]!r}); {naming.TEXT_HINT}")
        return
    if any(line.strip(_SEPARATORS + " \n") for line in opening[: header.line - 1]):
        yield Note(f"the header is on line {header.line}; what stands above it was not imported")
    lines.start_row(keep=header.line)
    yield from _rows(lines, header, naming)


def _opening(lines: _Lines) -> list[str]:
    try:
        return list(islice(lines, _HEADER_SEARCH_LINES))
    except csv.Error:
        return lines.row


def _find_header(opening: list[str], naming: Naming) -> _Header | None:
    """The first row that names a text column, unless it is a title such as "Notes" above a wider one."""
    best: _Header | None = None
    for number, line in enumerate(opening, 1):
        for separator in (_NO_SEPARATOR, *_SEPARATORS):
            cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
            found = _Header(number, separator, [cell.strip() for cell in cells])
            if "text" in map(naming.field_of, found.names) and (best is None or _outranks(found, best, naming)):
                best = found
    return best


def _outranks(later: _Header, earlier: _Header, naming: Naming) -> bool:
    named, was_named = ([name for name in header.names if name] for header in (later, earlier))
    if len(named) <= len(was_named):
        return False
    knows_more = sum(map(naming.knows, named)) > sum(map(naming.knows, was_named))
    return knows_more or "text" not in map(plain_name, was_named)


def _rows(lines: _Lines, header: _Header, naming: Naming) -> Iterator[Reading]:
    names = _distinct(header.names)
    is_metadata = [naming.field_of(name) is None for name in names]
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    number = header.line + 1
    while True:
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            yield Problem(f"line {number}", TOO_LARGE if str(error) == TOO_LARGE else _BAD_QUOTE)
            lines.start_row(keep=1)
            number += 1
            continue
        place = lines_place(number, number + len(lines.row) - 1)
        number += len(lines.row)
        lines.start_row()
        if any(cells) and cells not in (header.names, ["```"]):
            yield from _row(place, names, is_metadata, cells, header.separator)


def _distinct(names: list[str]) -> list[str]:
    """Every column gets a name of its own, so that none overwrites another."""
    seen: dict[str, None] = {}
    for number, name in enumerate(map(plain_name, names), 1):
        seen[name if name and name not in seen else f"column_{number}"] = None
    return list(seen)


def _row(place: str, names: list[str], is_metadata: list[bool], cells: list[str], separator: str) -> Iterator[Reading]:
    if any(cells[len(names) :]):
        reason = f"{len(cells)} cells under {len(names)} columns; put a cell that holds {separator!r} in quotes"
        yield Problem(place, reason)
        return
    fields: dict[str, Any] = {}
    for name, typed, cell in zip_longest(names, is_metadata, cells[: len(names)], fillvalue=""):
        if not cell:
            continue
        fields[name] = _value(cell, separator) if typed else cell
        if typed and isinstance(fields[name], str) and (_GROUPED.fullmatch(cell) or _DECIMAL_COMMA.fullmatch(cell)):
            yield Note(f"column {name!r} has numbers whose decimal mark is ambiguous; they were kept as text")
    if _is_totals_row(cells, fields):
        yield Problem(place, "this is a row of totals, not a memory")
    else:
        yield Record(place, fields)


def _is_totals_row(cells: list[str], fields: dict[str, Any]) -> bool:
    numbers = sum(isinstance(value, int | float) for value in fields.values())
    return cells[0].lower().rstrip(":") in _TOTALS and 0 < numbers == len(fields) - 1


def _value(cell: str, separator: str) -> Any:
    """A metadata cell as the number or truth value that it spells, so that filters compare it as one."""
    if len(cell) > 40:
        return cell
    if cell.lower() in ("true", "false"):
        return cell.lower() == "true"
    spelled = _with_decimal_point(cell if cell.isascii() else _ascii_digits(cell), separator)
    if spelled is None or not spelled.isascii() or not _NUMBER.fullmatch(spelled):
        return cell
    number = json.loads(spelled)
    return int(number) if number == int(number) and abs(number) < 1e15 else number


def _ascii_digits(cell: str) -> str:
    """Full-width digits and no-break spaces as their plain forms. Superscripts mean something else, and stay."""
    return "".join(unicodedata.normalize("NFKC", c) if c.isdecimal() or not c.isalnum() else c for c in cell)


def _with_decimal_point(cell: str, separator: str) -> str | None:
    """None where the spelling has two readings. Spreadsheets that write a decimal comma separate cells by `;`."""
    if grouped := _GROUPED.fullmatch(cell):
        mark = grouped["mark"]
        if grouped["fraction"] or (mark == "," and cell.count(mark) > 1):
            return cell.replace(mark, "").replace(",", ".")
        return cell if mark == "." and separator != ";" else None
    return cell.replace(",", ".") if separator == ";" and _DECIMAL_COMMA.fullmatch(cell) else cell

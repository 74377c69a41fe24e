"""JSON and JSON Lines, one record at a time.

One reader serves both, because files are often not what their name says: it takes any run of objects, bare or in a
list, on one line or many. After a syntax error it goes on at the next record that it can be sure of.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from amber.importing.records import MAX_RECORD_CHARS, TOO_LARGE, BadRecord, Problem, Reading, Record, lines_place

# The members under which other systems' exports list their records.
LIST_KEYS = frozenset({"results", "memories", "messages", "records", "items", "data", "entities", "relations"})

_CHUNK = 1 << 16
_GAP = re.compile(r"[\s,\ufeff]*")
_COLON = re.compile(r"[\s:]*")
_INDENT = re.compile(r"[ \t]*")
_REST_OF_LINE = re.compile(r"[^\n]*")


class _TooLarge(BadRecord):
    pass


class _Cursor:
    """A window on the text that holds little more than the value being read."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self._decoder = json.JSONDecoder(object_pairs_hook=self._object)
        self.line = 1
        self.repeated_key: str | None = None

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                self.repeated_key = key
            members[key] = value
        return members

    def _read_more(self) -> bool:
        more = self._stream.read(max(_CHUNK, len(self._text) - self._at))
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def advance(self, count: int = 1) -> None:
        self.line += self._text.count("\n", self._at, self._at + count)
        self._at += count

    def skip(self, run: re.Pattern[str]) -> int:
        """Pass a run of characters and return its length."""
        length = 0
        while True:
            match = run.match(self._text, self._at)
            assert match is not None
            length += match.end() - self._at
            self.advance(match.end() - self._at)
            if self._at < len(self._text) or not self._read_more():
                return length

    def peek(self, count: int = 1) -> str:
        if len(self._text) - self._at < count:
            self._read_more()
        return self._text[self._at : self._at + count]

    def value(self) -> Any:
        """Decode the next value, or raise without moving."""
        while True:
            self.repeated_key = None
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if self._text.find("\n", error.pos) >= 0 or not self._widen():
                    raise BadRecord(self._explain(error)) from None
            except (RecursionError, ValueError):
                raise BadRecord("the JSON is nested too deeply, or holds a number that is too long") from None
            else:
                length = end - self._at
                # A number at the window's edge may go on beyond it.
                if end < len(self._text) - 2 or not isinstance(value, int | float) or not self._widen():
                    self.advance(length)
                    return value

    def _widen(self) -> bool:
        if len(self._text) - self._at > MAX_RECORD_CHARS:
            raise _TooLarge(TOO_LARGE)
        return self._read_more()

    def _explain(self, error: json.JSONDecodeError) -> str:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        near = error.doc[error.pos : error.pos + 30].partition("\n")[0]
        return f"not valid JSON: {cause[0].lower()}{cause[1:]}, " + (f"at {near!r}" if near else "at the end of a line")


def read_json(stream: TextIO) -> Iterator[Reading]:
    cursor = _Cursor(stream)
    may_open_list = True
    while _next(cursor):
        if cursor.peek(3) == "```" or cursor.peek(2) == "//":
            cursor.skip(_REST_OF_LINE)
            continue
        if cursor.peek() == "[" and may_open_list:
            yield from _list(cursor)
        else:
            may_open_list = False
            yield from _top_level(cursor)


def _next(cursor: _Cursor) -> str:
    cursor.skip(_GAP)
    return cursor.peek()


def _top_level(cursor: _Cursor) -> Iterator[Reading]:
    line, is_object = cursor.line, cursor.peek() == "{"
    try:
        value = cursor.value()
    except BadRecord as error:
        if is_object and isinstance(error, _TooLarge):
            yield from _large_object(cursor)
        else:
            yield _skip_damage(cursor, error, indent=0)
        return
    if not is_object:
        cursor.skip(_REST_OF_LINE)
    yield _reading(cursor, f"line {line}", value)


def _list(cursor: _Cursor, key: str = "") -> Iterator[Reading]:
    cursor.advance()
    number = 0
    while (first := _next(cursor)) != "]":
        if not first:
            yield Problem(f"line {cursor.line}", "the file ends inside a list: it may have been cut short")
            return
        number += 1
        place = f"line {cursor.line}, {key or 'item'} {number}"
        try:
            value = cursor.value()
        except BadRecord as error:
            yield _skip_damage(cursor, error, indent=None)
        else:
            yield _reading(cursor, place, {"text": value} if isinstance(value, str) else value)
    cursor.advance()


def _large_object(cursor: _Cursor) -> Iterator[Reading]:
    """An object too large to decode at once is either an export with its records in a list, or a mistake."""
    line, found_list = cursor.line, False
    cursor.advance()
    try:
        while _next(cursor) != "}":
            key = cursor.value()
            cursor.skip(_COLON)
            if isinstance(key, str) and key in LIST_KEYS and cursor.peek() == "[":
                found_list = True
                yield from _list(cursor, key)
            elif cursor.peek() == "[":
                all(_list(cursor))
            else:
                cursor.value()
    except BadRecord as error:
        yield _skip_damage(cursor, error, indent=0)
        return
    cursor.advance()
    if not found_list:
        yield Problem(f"line {line}", TOO_LARGE)


def _reading(cursor: _Cursor, place: str, value: Any) -> Reading:
    if cursor.repeated_key is not None:
        return Problem(place, f"the key {cursor.repeated_key!r} is given twice")
    if not isinstance(value, dict):
        return Problem(place, 'a record is a JSON object, such as {"text": "..."}')
    return Record(place, value)


def _skip_damage(cursor: _Cursor, error: BadRecord, indent: int | None) -> Problem:
    """Pass the damaged line; for an indented object, pass all of it, so that no part is taken for a record."""
    first = cursor.line
    spans_lines = cursor.peek(80).partition("\n")[0].strip() == "{"
    length = cursor.skip(_REST_OF_LINE)
    while spans_lines and cursor.peek():
        cursor.advance()
        depth = cursor.skip(_INDENT)
        if indent is None:
            indent = max(depth - 1, 0)
        if depth <= indent and cursor.peek() in ("{", "]"):
            return Problem(lines_place(first, cursor.line - 1), str(error))
        closes = depth <= indent and cursor.peek() == "}"
        cursor.skip(_REST_OF_LINE)
        if closes:
            break
    rest = "; the rest of the line was not read" if length > 1000 else ""
    return Problem(lines_place(first, cursor.line), f"{error}{rest}")

"""Reads a bundle's lines: docs/formats/bundle.md."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

from amber_verifier.faults import Unreadable

MAGIC = b"amber-bundle"
LINE_LIMIT = 36 << 20  # 2,000 passages of 4,096 dimensions, in hex

Fields = list[bytes]

# How many fields follow each kind of line, with content and without.
_WIDTHS = {
    b"tenant": (1, 1),
    b"checkpoint": (1, 1),
    b"discontinuity": (1, 1),
    b"entry": (12, 12),
    b"unlisted": (1, 1),
    b"identity": (13, 13),
    b"policy": (2, 2),
    b"attachment": (3, 2),
    b"memory": (20, 16),
    b"occurrence": (5, 4),
    b"vectors": (6, 6),
    b"transition": (7, 7),
}


def lines_of(file: IO[bytes]) -> Iterator[bytes]:
    """A line past the limit comes without its end, and is refused for that."""
    return iter(partial(file.readline, LINE_LIMIT), b"")


class Reader:
    """`kind` and `fields` are those of the line in hand."""

    def __init__(self, lines: Iterable[bytes]):
        self._lines = iter(lines)
        self.number = 1
        first = next(self._lines, b"")
        self.kind, *self.fields = first.removesuffix(b"\n").split(b"\t", 5)
        if self.kind != MAGIC or len(self.fields) != 4 or self.fields[3] not in (b"content", b"no-content"):
            raise Unreadable("that is not a bundle; make one with: amber export FILE")
        if self.fields[0] != b"1":
            raise Unreadable("the bundle is of a later format than this verifier knows")
        self.brain, self.master_key = (field.decode("ascii", "replace") for field in self.fields[1:3])
        self.has_content = self.fields[3] == b"content"
        self._widths = {kind: widths[not self.has_content] for kind, widths in _WIDTHS.items()}
        self.take()

    def take(self) -> Fields:
        """Give up the line in hand, and read the next."""
        taken = self.fields
        self.number += 1
        line = next(self._lines, b"")
        if line[-1:] != b"\n":
            raise self.problem("it is too long" if len(line) >= LINE_LIMIT else "the bundle has been cut short")
        end = line.find(b"\t")
        self.kind = line[:end]
        width = self._widths.get(self.kind, 0) if end > 0 else 0
        # The last field is the longest, and so is not searched; a tab in it fails whatever checks it.
        self.fields = fields = line[end + 1 : -1].split(b"\t", width - 1) if width else []
        if len(fields) != width or not (width or line == b"end\n"):
            raise self.problem("it is of no known kind, or has too few fields")
        if b"\\" in line:
            self.fields = [self._unescaped(field) for field in fields]
        return taken

    def each(self, kind: bytes) -> Iterator[Fields]:
        while self.kind == kind:
            yield self.take()

    def skip_tenant(self) -> None:
        while self.kind not in (b"tenant", b"end"):
            self.take()

    def finish(self) -> None:
        if self.kind != b"end" or next(self._lines, None) is not None:
            raise self.problem("it is out of place")

    def problem(self, what: str) -> Unreadable:
        return Unreadable(f"line {self.number} of the bundle cannot be read: {what}")

    def _unescaped(self, field: bytes) -> bytes:
        if b"\\" not in field:
            return field
        # No field holds a zero byte, so one can stand in for the backslashes that are meant.
        plain = field.replace(b"\\\\", b"\0").replace(b"\\n", b"\n").replace(b"\\r", b"\r").replace(b"\\t", b"\t")
        if b"\\" in plain or b"\0" in field:
            raise self.problem("it holds an unknown escape")
        return plain.replace(b"\0", b"\\")

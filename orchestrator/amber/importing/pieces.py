"""Long text as a chain of pieces that join up to exactly the text."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import TextIO

from amber.importing.records import Record, lines_place

# About a page: a hit should be worth reading whole, and small enough for a model's context.
PIECE_CHARS = 2_000
MAX_TEXT_CHARS = 50_000

# Where to cut, best first. Each cut comes after white space, so that no piece is blank.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"\n(?=#{1,6} )",
        r"\n[ \t]*\n(?=[^\n]*\S)",
        r"\n(?=[^\n]*\S)",
        r"[.!?][\"')\]]?\s+(?=\S)|[。！？](?=\S)",
        r"\s(?=\S)",
    )
]
_VISIBLE = re.compile(r"\S")


def split(chunks: Iterable[str]) -> Iterator[str]:
    """Cut a text, given in chunks of any size, at the same places whatever the chunks."""
    text, start = "", 0
    for chunk in chain(chunks, [None]):
        text, start = text[start:] + (chunk or ""), 0
        while len(text) - start > (PIECE_CHARS if chunk is None else MAX_TEXT_CHARS):
            end = _cut(text, start)
            yield text[start:end]
            start = end
    if text[start:]:
        yield text[start:]


def _cut(text: str, start: int) -> int:
    limit = start + PIECE_CHARS
    for pattern in _CUTS:
        if ends := [match.end() for match in pattern.finditer(text, start + PIECE_CHARS // 4, limit)]:
            return ends[-1]
    visible = _VISIBLE.search(text, limit, start + MAX_TEXT_CHARS)
    return visible.start() if visible else min(len(text), start + MAX_TEXT_CHARS)


def read_document(stream: TextIO, name: str) -> Iterator[Record]:
    """A text or Markdown file: one thread, named after the file. Only the white space at its very end is dropped."""
    line = 1
    for number, piece in zip(count(1), _without_blank_end(split(iter(lambda: stream.read(1 << 18), "")))):
        place = lines_place(line, line + piece.rstrip().count("\n"))
        yield Record(place, {"text": piece, "thread": name, "metadata": {"source": name, "piece": number}})
        line += piece.count("\n")


def _without_blank_end(pieces: Iterator[str]) -> Iterator[str]:
    held = next(pieces, "")
    for piece in pieces:
        if piece.isspace() and len(held) + len(piece) <= MAX_TEXT_CHARS:
            held += piece
        else:
            yield held
            held = piece
    if held.strip():
        yield held.rstrip()

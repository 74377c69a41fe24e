"""The files under a path, and how each is opened."""

import gzip
import io
import os
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TextIO
from unicodedata import normalize

from amber.importing.records import Note, Problem

FORMATS = {
    "json": (".json", ".jsonl", ".ndjson"),
    "csv": (".csv", ".tsv"),
    "text": (".txt", ".text", ".md", ".markdown", ".rst"),
}
_FORMAT_OF = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}
_OPENMEMORY_RECORDS = "memories.jsonl.gz"


@dataclass(frozen=True)
class Source:
    label: str  # for messages
    name: str  # stays the same when the imported folder is moved, so it can name a thread
    format: str
    size: int | None  # None for a pipe, which can also be read only once
    open_bytes: Callable[[], IO[bytes]]

    @contextmanager
    def open(self, encoding: str) -> Iterator[tuple[TextIO, Callable[[], int]]]:
        """The text, and a function that tells how many bytes of the file have been read."""
        with self.open_bytes() as raw:
            data = gzip.GzipFile(fileobj=raw) if self.label.lower().endswith(".gz") else raw
            # Bytes that do not decode survive as surrogates, so that only the records which hold them are refused.
            text = io.TextIOWrapper(data, encoding=encoding, errors="surrogateescape")
            yield text, (int if self.size is None else raw.tell)


def find_sources(path: Path, format: str | None) -> Iterator[Source | Problem | Note]:
    if str(path) == "-":
        yield Source("standard input", "stdin", format or "json", None, lambda: sys.stdin.buffer)
    elif path.is_dir():
        yield from _folder(path, format)
    elif path.suffix.lower() == ".zip":
        yield from _archive(path, format)
    elif not path.exists():
        yield Problem(str(path), "there is no such file or folder", "unreadable_file")
    elif found := format or _format_of(path.name) or (None if path.is_file() else "json"):
        yield _file(path, path.name, found)
    else:
        reason = "unknown kind of file; save it as JSON Lines, CSV or text, or pass --format if it is one of those"
        yield Problem(str(path), reason, "unreadable_file")


def _format_of(name: str) -> str | None:
    return _FORMAT_OF.get(PurePosixPath(name.lower().removesuffix(".gz")).suffix)


def _thread_name(name: str) -> str:
    """The same on every system: macOS stores accents apart, and Windows users capitalise extensions."""
    stem, dot, suffix = normalize("NFC", name).rpartition(".")
    return f"{stem}.{suffix.lower()}" if dot else suffix


def _file(path: Path, name: str, format: str) -> Source:
    size = path.stat().st_size if path.is_file() else None
    return Source(str(path), _thread_name(name), format, size, lambda: path.open("rb"))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("node_modules", "__MACOSX", "__pycache__")


def _passed_over(name: str) -> Note:
    return Note(f"files of an unknown kind were left out: *{PurePosixPath(name).suffix.lower()}")


def _folder(root: Path, format: str | None) -> Iterator[Source | Problem | Note]:
    errors: list[OSError] = []
    for folder, folders, files in os.walk(root, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for path in (Path(folder, name) for name in sorted(files) if not _is_hidden(name)):
            if not path.is_file() or not path.resolve().is_relative_to(root.resolve()):
                yield Note(f"{path} is not a file inside the folder, and was left out")
            elif found := _format_of(path.name):
                yield _file(path, path.relative_to(root).as_posix(), format or found)
            else:
                yield _passed_over(path.name)
    for error in errors:
        yield Problem(str(error.filename), str(error.strerror), "unreadable_file")


def _archive(path: Path, format: str | None) -> Iterator[Source | Problem | Note]:
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile) as error:
        yield Problem(str(path), str(error), "unreadable_file")
        return
    names = sorted(n for n in archive.namelist() if not n.endswith("/") and not any(map(_is_hidden, n.split("/"))))
    # An OpenMemory backup holds its memories twice; this copy has the names of their categories.
    for name in [_OPENMEMORY_RECORDS] if _OPENMEMORY_RECORDS in names else names:
        if found := _format_of(name):
            size = archive.getinfo(name).file_size
            yield Source(f"{path}/{name}", _thread_name(name), format or found, size, partial(archive.open, name))
        else:
            yield _passed_over(name)

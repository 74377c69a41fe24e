"""Holds each stored memory, with its vectors, labels and weight chain, against the replay."""

import json
import re
from binascii import unhexlify
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from amber_verifier.authority import malformed
from amber_verifier.bundle import Fields, Reader
from amber_verifier.crypto import NO_HASH
from amber_verifier.faults import MISSHAPEN, Fault
from amber_verifier.labels import label_hash
from amber_verifier.ledger import Ledger
from amber_verifier.live import salted, text
from amber_verifier.memories import Memory
from amber_verifier.report import MemoryRecord
from amber_verifier.times import microseconds

DETAILS_LIMIT = 128 << 10

_KINDS = (b"memory", b"occurrence", b"vectors", b"transition")
_EXACT = json.JSONDecoder(parse_float=Decimal)  # the database rewrites 1e2 as 100


class Row(NamedTuple):
    """A `memory` line, up to its content."""

    id: bytes
    entry: bytes
    item: bytes
    digest: bytes
    space: bytes
    writer: bytes
    origin: bytes
    classification: bytes
    saved_at: bytes
    derived_from: bytes
    embedding: bytes
    label: bytes
    labels: bytes
    successor: bytes
    weight: bytes


class StoredMemories:
    """Yields a record for each stored memory, in the order of their ids. `fault` is then the first thing wrong."""

    def __init__(self, ledger: Ledger, reader: Reader):
        self._ledger = ledger
        self._reader = reader
        self.fault: Fault | None = None

    def __iter__(self) -> Iterator[MemoryRecord]:
        reader, replayed, last = self._reader, iter(self._ledger.memories), b""
        id, memory = next(replayed, ("", None))
        while reader.kind in _KINDS:
            if reader.fields[0] <= last:
                raise reader.problem("it is out of order")
            last, stored = reader.fields[0], text(reader.fields[0])
            while memory and id < stored:
                self._note("memory_missing", "it was saved, and is gone", id, memory)
                id, memory = next(replayed, ("", None))
            known = memory if id == stored else None
            try:
                record = self._check(stored, known)
            except MISSHAPEN as error:
                raise malformed(known.entry if known else None) from error
            if record:
                yield record
            if known:
                id, memory = next(replayed, ("", None))
        if memory:
            self._note("memory_missing", "it was saved, and is gone", id, memory)

    def _note(self, reason: str, detail: str, id: str, memory: Memory | None) -> None:
        self.fault = self.fault or Fault(reason, detail, memory.entry if memory else None, id)

    def _check(self, id: str, memory: Memory | None) -> MemoryRecord | None:
        """Takes all the lines of one memory."""
        reader, key = self._reader, self._reader.fields[0]
        line = reader.take() if reader.kind == b"memory" else None
        row = Row._make(line[:15]) if line and line[1] else None
        if not memory:
            self._note("memory_unrecorded", "no entry saved it", id, None)
        elif not row or not line:
            self._note("memory_missing", "it was saved, and is gone", id, memory)
        elif not self._has_content(id, memory, row, line[15:]):
            self._note("content_mismatch", "its text or details are not those that were signed", id, memory)
        elif not self._has_vectors(memory, row, line[15:]):
            self._note("vector_mismatch", "its vectors are not those that were signed", id, memory)
        while reader.kind in (b"occurrence", b"vectors") and reader.fields[0] == key:
            reader.take()
        record = self._chain(id, key, row.weight if row else b"")
        if memory and row and line:
            self._check_standing(id, memory, row, line[15:], record)
        return record if row else None

    def _has_content(self, id: str, memory: Memory, row: Row, matter: Fields) -> bool:
        reader = self._reader
        found = (
            salted(b"attachment", matter[2], matter[3] + b"\0" + matter[4]) if reader.has_content else text(matter[0])
        )
        if found != memory.content or b" ".join(row[1:4]) != f"{memory.entry} {memory.item} {found}".encode():
            return False
        repeats, last = 0, (b"", 0, b"")
        while reader.kind == b"occurrence" and reader.fields[0] == row.id:
            _, entry, item, *own = reader.take()
            found = salted(b"attachment", own[0], own[1] + b"\0" + matter[4]) if reader.has_content else text(own[0])
            place = entry, len(item), item
            if place <= last or self._ledger.memories.occurrences.get(text(entry + b" " + item)) != (id, found):
                return False
            repeats, last = repeats + 1, place
        return repeats == memory.repeats

    def _has_vectors(self, memory: Memory, row: Row, matter: Fields) -> bool:
        reader = self._reader
        for entry, model, count, signed in sorted(memory.vectors):
            if reader.kind != b"vectors" or reader.fields[0] != row.id:
                return False
            _, *described, numbers = reader.take()
            expected = f"{entry}\0{model}\0{memory.space}\0{count} 1 {count}"
            if b"\0".join(described) != expected.encode() or self._vectors_digest(numbers, matter) != signed:
                return False
        in_force = (
            memory.vectors[-1][0] if memory.vectors and memory.model_era == self._ledger.memories.model_era else ""
        )
        more = reader.kind == b"vectors" and reader.fields[0] == row.id
        return not more and (text(row.embedding) == in_force or not row.label)

    def _vectors_digest(self, numbers: bytes, matter: Fields) -> str:
        try:
            return salted(b"vectors", matter[2], unhexlify(numbers)) if self._reader.has_content else text(numbers)
        except ValueError:
            return ""

    def _chain(self, id: str, key: bytes, live: bytes) -> MemoryRecord:
        reader, weights = self._reader, self._ledger.weights
        links, head, reason, bad_entry = 0, None, None, None
        while reader.kind == b"transition" and reader.fields[0] == key:
            _, n, entry, old, new, head, signature = map(text, reader.take())
            links, signed = links + 1, weights.link(entry) or []
            if reason is None and (signed != [id, old, new, signature, n, head] or n != str(links)):
                reason = "weight_chain" if signed[:4] == [id, old, new, signature] else "weight_signature"
                bad_entry = entry
        chain = weights.chain(id)
        if reason is None and (links != chain.transitions or live != b"%d" % chain.weight):
            reason = "weight_live"
        weight = int(live) if len(live) < 7 and live.removeprefix(b"-").isdigit() else None
        return MemoryRecord(self._ledger.authority.tenant, id, reason is None, weight, links, head, reason, bad_entry)

    def _check_standing(self, id: str, memory: Memory, row: Row, matter: Fields, record: MemoryRecord) -> None:
        if not row.label:
            self._note("standing_mismatch", "it has lost its standing, so no recall finds it", id, memory)
        elif text(row.label) != memory.label or not _is_label_chain(id, memory, row.labels):
            self._note("label_mismatch", f"the ledger gives it the label {memory.label}, by another chain", id, memory)
        elif text(row.successor) != memory.successor:
            self._note("supersession_mismatch", "its successor is not the one on the ledger", id, memory)
        elif not record.ok:
            self._note("weight_mismatch", "its weight or its transitions are not those on the ledger", id, memory)
        elif not _stands_as_saved(memory, row) or (self._reader.has_content and not _has_cues(memory, *matter[:4])):
            self._note("standing_mismatch", "its space, origin, class or details are not as saved", id, memory)


def _is_label_chain(id: str, memory: Memory, labels: bytes) -> bool:
    if labels == f"1 {memory.entry} {memory.label} {memory.label_hash}".encode():
        return True  # one link, which the replay has hashed already
    previous = NO_HASH
    try:
        for n, link in enumerate(re.finditer(b"([^,]*)(?:,|$)", labels), 1):
            if not link[0]:
                break
            number, entry, label, stored = link[1].decode().split(" ", 3)
            previous = label_hash(id, memory.content, entry, previous, label)
            if (number, stored) != (str(n), previous):
                return False
    except ValueError:
        return False
    return previous == memory.label_hash


def _stands_as_saved(m: Memory, row: Row) -> bool:
    expected = f"{m.space}\0{m.writer}\0{m.origin}\0{m.classification}\0{m.saved_at}\0{' '.join(m.derived_from)}"
    return b"\0".join(row[4:10]) == expected.encode()


def _has_cues(memory: Memory, at: bytes, cues: bytes, _: bytes, written: bytes) -> bool:
    """Filters run on copies of the details, so the copies count too."""
    try:
        if len(written) > DETAILS_LIMIT or (len(cues) > DETAILS_LIMIT and _is_too_full(cues)):
            return False
        details = _EXACT.raw_decode(written.decode().lstrip())[0]  # the content digest has covered its end
        thread, speaker, tags, metadata = _EXACT.raw_decode(cues.decode())[0]
        copied = (details.get("thread"), details.get("speaker"), details.get("tags") or [], details.get("metadata"))
        when = microseconds(details["at"]) if details.get("at") else memory.saved_at
        return copied == (thread, speaker, tags or [], metadata) and at == b"%d" % when
    except MISSHAPEN:
        return False


def _is_too_full(cues: bytes) -> bool:
    """The database writes 1e300 out in full, so the copies can be far longer than the details, with no more values."""
    return len(cues) > 64 * DETAILS_LIMIT or sum(map(cues.count, b",[{")) > DETAILS_LIMIT

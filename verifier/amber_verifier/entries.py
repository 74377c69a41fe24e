"""One entry: its signed bytes, and what they say."""

import json
from typing import Any, NamedTuple

from amber_verifier import merkle
from amber_verifier.crypto import digest, uuid_text
from amber_verifier.faults import Fault

Json = dict[str, Any]

ENVELOPE_LIMIT = 1024
BODY_LIMIT = 1 << 20
VERDICT_LIMIT = 4 << 20

_ENVELOPE_KEYS = {"brain", "tenant", "identity", "epoch", "method", "path", "body", "nonce", "time"}


def _number(written: str) -> float:
    """The database takes 2e0 for the integer 2."""
    number = float(written)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decode = json.JSONDecoder(parse_float=_number).raw_decode


class Entry(NamedTuple):
    envelope: bytes
    signature: bytes
    body: bytes
    verdict: bytes
    notary_signature: bytes


def read_object(data: bytes) -> Json:
    text = data.decode().strip(" \t\r\n")
    found, end = _decode(text)
    if end != len(text) or type(found) is not dict:
        raise ValueError("not one JSON object")
    return found


def entry_id(envelope: bytes) -> str:
    return uuid_text(digest(b"envelope", envelope))


class Request:
    """An entry taken apart. Reading it proves nothing."""

    __slots__ = ("_body", "effect", "entry", "envelope", "hash", "id", "identity", "operation", "time", "verdict")

    def __init__(self, entry: Entry):
        self.entry = entry
        self.id = entry_id(entry.envelope)
        if len(entry.envelope) > ENVELOPE_LIMIT or len(entry.body) > BODY_LIMIT or len(entry.verdict) > VERDICT_LIMIT:
            raise Fault("entry_malformed", "the entry is larger than the format allows", self.id)
        self.hash = digest(b"request", entry.signature + entry.envelope)
        self.envelope = envelope = read_object(entry.envelope)
        self.verdict = verdict = read_object(entry.verdict)
        self.identity: str = envelope["identity"]
        self.time: int = verdict["time"]
        self.effect: Json | None = verdict.get("effect")
        path = envelope["path"]
        self.operation: str = path[4:] if envelope["method"] == "POST" and path[:4] == "/v1/" else ""
        self._body: Json | None = None
        is_decided = type(self.effect) is dict if "refusal" not in verdict else self.effect is None
        if envelope.keys() != _ENVELOPE_KEYS or verdict["format"] != 1 or not is_decided:
            raise Fault("entry_malformed", "the envelope or the verdict is not of this format", self.id)

    @property
    def body(self) -> Json:
        """Only an accepted request's body need be JSON."""
        if self._body is None:
            self._body = read_object(self.entry.body)
        return self._body

    @property
    def leaf(self) -> bytes:
        return merkle.leaf(digest(b"entry", self.hash + self.entry.notary_signature + self.entry.verdict))

    def fault(self, reason: str, detail: str, memory: str | None = None) -> Fault:
        return Fault(reason, detail, self.id, memory)

"""Builds and signs requests, as docs/formats.md lays them out."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Self
from uuid import UUID

from amber.errors import InvalidInput
from amber.keys import Key

if TYPE_CHECKING:
    from numpy.typing import NDArray


def prefixed(domain: str, data: bytes) -> bytes:
    return f"amber.{domain}/v1\0".encode() + data


def digest(domain: str, data: bytes) -> str:
    return hashlib.sha256(prefixed(domain, data)).hexdigest()


def plain(value: object) -> object:
    """What JSON makes of the values that it has no form for."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} has no JSON form")


_encode = json.JSONEncoder(separators=(",", ":"), default=plain, ensure_ascii=False).encode
_encode_ascii = json.JSONEncoder(separators=(",", ":"), default=plain).encode


def to_bytes(text: str) -> bytes:
    """Half a surrogate pair goes through as it is, for the database to refuse."""
    return text.encode("utf-8", "surrogatepass")


def to_json(fields: Mapping[str, Any], *, ascii_only: bool = False) -> str:
    try:
        return (_encode_ascii if ascii_only else _encode)(present(fields))
    except (TypeError, ValueError, RecursionError) as error:
        raise unwritable(error) from error


def unwritable(error: Exception) -> InvalidInput:
    return InvalidInput("bad_json", f"the JSON cannot be written: {error}", "Use JSON's own types.")


def present(fields: Mapping[str, Any] | None) -> dict[str, Any]:
    return {name: value for name, value in (fields or {}).items() if value is not None}


@dataclass
class Payload:
    """A request before it is signed: public fields, salted attachments, and vectors as big-endian half floats."""

    fields: dict[str, Any]
    attachments: list[bytes] = field(default_factory=list)
    vectors: list[bytes] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        fields: Mapping[str, Any] | None = None,
        private: Mapping[str, Any] | None = None,
        vector: "NDArray[Any] | None" = None,
    ) -> Self:
        payload = cls(present(fields))
        if present(private) or vector is not None:
            payload.fields["private"] = payload.attach(to_bytes(to_json(private or {})))
        if vector is not None:
            payload.fields["vector"] = payload.attach_vectors(vector, payload.attachments[0][:16])
        return payload

    def attach(self, content: bytes) -> str:
        self.attachments.append(os.urandom(16) + content)
        return digest("attachment", self.attachments[-1])

    def attach_vectors(self, vectors: "NDArray[Any]", salt: bytes) -> str:
        self.vectors.append(vectors.astype(">f2").tobytes())
        return digest("vectors", salt + self.vectors[-1])


@dataclass(frozen=True)
class SignedRequest:
    tenant: str
    operation: str
    envelope: str
    signature: bytes
    body: str
    attachments: list[bytes]
    vectors: bytes  # big-endian half floats


def sign_request(brain: str, tenant: str, key: Key, operation: str, payload: Payload) -> SignedRequest:
    body = to_json(payload.fields, ascii_only=True)
    envelope = _encode_ascii(
        {
            "brain": brain,
            "tenant": tenant,
            "identity": key.identity,
            "epoch": key.epoch,
            "method": "POST",
            "path": f"/v1/{operation}",
            "body": digest("body", body.encode()),
            "nonce": os.urandom(8).hex(),
            "time": int(time.time()),
        }
    )
    signature = key.sign(prefixed("envelope", envelope.encode()))
    return SignedRequest(tenant, operation, envelope, signature, body, payload.attachments, b"".join(payload.vectors))

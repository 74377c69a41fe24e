"""A signed request as an HTTP body."""

import json
from base64 import b64decode, b64encode
from typing import Any

from amber.client.envelope import SignedRequest
from amber.errors import InvalidInput, NotAuthenticated

SCHEMA: dict[str, Any] = {
    "type": "object",
    "additionalProperties": False,
    "required": ["envelope", "signature", "body"],
    "properties": {
        "envelope": {"type": "string", "description": "The envelope's JSON, exactly as it was signed."},
        "signature": {"type": "string", "contentEncoding": "base16", "description": "Ed25519, over the envelope."},
        "body": {"type": "string", "description": "The body's JSON, exactly as it was hashed."},
        "attachments": {"type": "array", "items": {"type": "string", "contentEncoding": "base64"}},
        "vectors": {"type": "string", "contentEncoding": "base64", "description": "Big-endian half floats."},
    },
}


def encode_request(request: SignedRequest) -> dict[str, Any]:
    return {
        "envelope": request.envelope,
        "signature": request.signature.hex(),
        "body": request.body,
        "attachments": [b64encode(attachment).decode() for attachment in request.attachments],
        "vectors": b64encode(request.vectors).decode(),
    }


def read_object(content: bytes, schema: dict[str, Any]) -> dict[str, Any]:
    """A JSON object with the schema's fields, each of them once."""
    try:
        sent = json.loads(content, object_pairs_hook=_unique)
    except (ValueError, RecursionError) as error:
        raise malformed(f"it is not JSON with unique keys ({error})") from None
    if not isinstance(sent, dict):
        raise malformed("it is not a JSON object")
    for name in sent.keys() - schema["properties"].keys():
        raise malformed(f"there is no field {name[:80]!r}")
    for name, field in schema["properties"].items():
        if name not in sent and name in schema["required"]:
            raise malformed(f"{name} is missing")
        if name in sent and not _has_type(sent[name], field):
            raise malformed(f"{name} must be a string, or a list of them, as its schema says")
    return sent


def decode_request(content: bytes, operation: str) -> SignedRequest:
    sent = read_object(content, SCHEMA)
    try:
        signature = bytes.fromhex(sent["signature"])
        attachments = [b64decode(attachment, validate=True) for attachment in sent.get("attachments", ())]
        vectors = b64decode(sent.get("vectors", ""), validate=True)
        signed = (sent["envelope"] + sent["body"]).encode()
    except ValueError:
        raise malformed("the signature must be hex, attachments and vectors base64, and the rest Unicode") from None
    if len(vectors) % 2 or b"\0" in signed:
        raise malformed("vectors take two bytes a number, and JSON holds no U+0000")
    tenant = _addressee(sent["envelope"], operation)
    return SignedRequest(tenant, operation, sent["envelope"], signature, sent["body"], attachments, vectors)


def malformed(why: str) -> InvalidInput:
    return InvalidInput("bad_request", f"the HTTP body cannot be read: {why}", "/openapi.json describes it.")


def _addressee(envelope: str, operation: str) -> str:
    """The envelope's tenant. Only the relay sees where a request was really sent, so that is checked here."""
    try:
        signed = json.loads(envelope)
        tenant, route = signed["tenant"], (signed["method"], signed["path"])
    except (ValueError, RecursionError, KeyError, TypeError):
        return ""  # The gate refuses it, and counts it.
    if route != ("POST", f"/v1/{operation}"):
        raise NotAuthenticated("wrong_route", "the envelope was signed for another method or path", "Send it there.")
    return tenant if isinstance(tenant, str) and tenant.isprintable() else ""


def _has_type(value: object, field: dict[str, Any]) -> bool:
    if field["type"] == "array":
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return isinstance(value, str)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return members

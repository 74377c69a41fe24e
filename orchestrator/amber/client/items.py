"""Turns the items of a save into a payload."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from amber.client.envelope import Payload, plain, present, to_bytes, to_json, unwritable
from amber.client.vectors import UNFIT
from amber.errors import InvalidInput

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Any other field travels with the text, so a misspelt one is refused without landing on the ledger.
PUBLIC = ("space", "origin", "classification", "supersedes", "derived_from", "allow_truncation_marker")
LISTS = ("tags", "entities", "derived_from")


def pack_items(
    items: Sequence[Mapping[str, Any]], space: str, vectors: "Sequence[NDArray[Any] | None]", fields: Mapping[str, Any]
) -> Payload:
    payload = Payload(present(fields) | {"items": []})
    for item, passages in zip(items, vectors, strict=True):
        details = {name: value for name, value in item.items() if name not in LISTS or value not in ((), [])}
        text = details.pop("text", "")
        if not isinstance(text, str):
            raise InvalidInput("invalid_argument", "an argument is not valid: text must be a string", "Pass a string.")
        details.pop("embedding", None)
        public = {"space": space} | present({name: details.pop(name, None) for name in PUBLIC})
        public["content"] = payload.attach(to_bytes(f"{to_json(details)}\0{text}"))
        if passages is not None:
            public["vector"] = payload.attach_vectors(passages, payload.attachments[-1][:16])
            if len(passages) > 1:
                public["passages"] = len(passages)
        payload.fields["items"].append(public)
    return payload


def check_public(fields: Mapping[str, Any]) -> None:
    """The items' public fields share one body, which a single unreadable value would spoil for them all."""
    try:
        written = json.dumps(fields, default=plain, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise unwritable(error) from error
    if UNFIT.search(written.replace("\\\\", "").replace("\\u0000", "\0")):
        message = "text must be Unicode without U+0000 or half a surrogate pair"
        raise InvalidInput("bad_text", message, "Remove or replace those characters; Amber never alters text.")

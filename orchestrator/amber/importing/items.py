"""A flat record as the arguments of a save. Whether they are acceptable is for the database to say."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from amber.importing.naming import Naming
from amber.importing.pieces import MAX_TEXT_CHARS, split
from amber.importing.records import BadRecord

_TIME_OF_DAY = re.compile(r"\d{1,2}:\d{2}(:\d{2}(\.\d+)?)? ?([AaPp][Mm])?")


def sort_fields(record: dict[str, Any], naming: Naming) -> tuple[dict[str, Any], dict[str, Any]]:
    """Part a record into save's fields and everything else."""
    fields: dict[str, Any] = {}
    others: dict[str, Any] = {}
    for name in sorted(record, key=naming.rank):
        value, field = record[name], naming.field_of(name)
        if value is None or (value == "" and field != "text"):
            continue
        if field is None:
            naming.check_spelling(name)
            others[name] = value
        elif field not in fields:
            fields[field] = value
        elif field == "at" and _TIME_OF_DAY.fullmatch(str(value)) and ":" not in str(fields["at"]):
            fields["at"] = f"{fields['at']} {value}"
        else:
            others[name] = value
    return fields, others


def to_item(fields: dict[str, Any], others: dict[str, Any], instant: Callable[[object], str]) -> dict[str, Any]:
    if "text" not in fields:
        raise BadRecord(f"the record has no text; if another field holds it, {Naming.TEXT_HINT}")
    item: dict[str, Any] = {name: _READERS[name](v) if name in _READERS else v for name, v in fields.items()}
    if "at" in item:
        item["at"] = instant(item["at"])
    if others:
        item["metadata"] = _merged(item.get("metadata", {}), others)
    return item


def _merged(metadata: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
    merged = dict(metadata)
    for name, value in others.items():
        key = name.removeprefix("metadata.")
        merged[key if merged.get(key, value) == value else f"record.{key}"] = value
    return merged


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise BadRecord(f"the text is not a string: {json.dumps(value)[:60]}")
    return value


def _name(value: object) -> object:
    """Numbered threads, spaces and speakers are common, and a number has one spelling."""
    return str(value) if type(value) is int else value


def _word(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _truth(value: object) -> object:
    return {"true": True, "false": False}.get(value.lower(), value) if isinstance(value, str) else value


def _list(value: object) -> object:
    """In a cell, a list is JSON or is separated by commas, semicolons or bars."""
    if not isinstance(value, str):
        return value
    if value.startswith("["):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            value = re.sub(r"^\['?|'?\]$|'(?=,)|(?<=, )'", "", value)  # as Python prints a list
    return [part.strip() for part in re.split(r"[,;|\n]", value) if part.strip()]


def _object(value: object) -> dict[str, Any]:
    try:
        value = json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise BadRecord('the metadata is not a JSON object, such as {"topic": "tea"}')
    return value


_READERS: dict[str, Callable[[object], object]] = {
    "text": _text,
    "space": _name,
    "thread": _name,
    "speaker": _name,
    "origin": _word,
    "classification": _word,
    "tags": _list,
    "entities": _list,
    "derived_from": _list,
    "embedding": _list,
    "metadata": _object,
    "allow_truncation_marker": _truth,
}


def in_pieces(item: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The item, or, if its text is too long for one memory, a chain of them in one thread."""
    text = item["text"]
    if len(text) <= MAX_TEXT_CHARS:
        yield item
        return
    # Named after the text, so that a second import finds the same thread.
    thread = item.get("thread") or "text-" + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
    shared = {name: value for name, value in item.items() if name not in ("embedding", "supersedes", "amber_id")}
    for number, piece in enumerate(split([text]), 1):
        own = {"text": piece, "thread": thread, "metadata": _merged(item.get("metadata", {}), {"piece": number})}
        if number == 1 and "supersedes" in item:
            own["supersedes"] = item["supersedes"]
        yield {**shared, **own}

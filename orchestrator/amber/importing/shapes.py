"""The shapes in which other systems save memories, unfolded into one flat record a memory."""

from collections.abc import Iterator
from typing import Any

from amber.importing.json_stream import LIST_KEYS
from amber.importing.naming import Naming
from amber.importing.records import Note, Problem, Reading, Record

# What mem0 derives from the text or the query. It would mean nothing here.
_MEM0_DERIVED = ("hash", "score", "text_lemmatized")


def unfold(record: Record, naming: Naming) -> Iterator[Reading]:
    fields = record.fields
    if fields.get("state") == "deleted" and "content" in fields:
        yield Note("memories marked as deleted were left out")
    elif "memory" in fields or {"data", "hash"} <= fields.keys():
        yield Record(record.place, _from_mem0(fields))
    elif _has_text(fields, naming):
        yield record
    elif "entityType" in fields and isinstance(fields.get("name"), str):
        yield from _observations(record)
    elif "relationType" in fields:
        yield _relation(record.place, fields.get("from"), fields["relationType"], fields.get("to"))
    elif {"source", "relationship"} <= fields.keys():
        target = fields.get("target", fields.get("destination"))
        yield _relation(record.place, fields["source"], fields["relationship"], target)
    else:
        yield from _listed(record, naming)


def _has_text(fields: dict[str, Any], naming: Naming) -> bool:
    return any(naming.field_of(name) == "text" and value is not None for name, value in fields.items())


def _listed(record: Record, naming: Naming) -> Iterator[Reading]:
    """The records that an export lists under "results" or the like. Anything else is passed on, to be named."""
    lists = {key: value for key, value in record.fields.items() if key in LIST_KEYS and isinstance(value, list)}
    if not lists or (lists.keys() == {"entities"} and not any(map(_is_graph_entity, lists["entities"]))):
        yield record
        return
    for key, values in lists.items():
        for number, value in enumerate(values, 1):
            place = f"{record.place}, {key} {number}"
            if isinstance(value, dict | str):
                fields = value if isinstance(value, dict) else {"text": value}
                yield from unfold(Record(place, _within(record, fields, naming)), naming)
            else:
                yield Problem(place, 'a record is a JSON object, such as {"text": "..."}')


def _within(outer: Record, fields: dict[str, Any], naming: Naming) -> dict[str, Any]:
    """A conversation's own thread, time, space or class holds for each message that gives none."""
    given = {naming.field_of(name) for name in fields} | {None}
    shared = {name: value for name, value in outer.fields.items() if name not in LIST_KEYS}
    return {**{name: value for name, value in shared.items() if naming.field_of(name) not in given}, **fields}


def _is_graph_entity(value: object) -> bool:
    return isinstance(value, dict) and "entityType" in value


def _observations(record: Record) -> Iterator[Reading]:
    """An entity of the MCP reference server. Observations leave out their subject, so each gets it in front."""
    name, kind = record.fields["name"], record.fields["entityType"]
    entities = [{"name": name, "type": kind} if kind else name]
    observations = record.fields.get("observations") or []
    if not observations:
        yield Record(record.place, {"text": f"{name} ({kind})" if kind else name, "entities": entities})
    for number, observation in enumerate(observations if isinstance(observations, list) else [observations], 1):
        place = f"{record.place}, observation {number}"
        if isinstance(observation, str) and observation.strip():
            yield Record(place, {"text": f"{name}: {observation}", "entities": entities})
        else:
            yield Problem(place, "the observation is empty, or is not text")


def _relation(place: str, source: object, relation: object, target: object) -> Reading:
    if not (isinstance(source, str) and isinstance(relation, str) and isinstance(target, str)):
        return Problem(place, "a relation needs its two ends and its type, each as text")
    text = f"{source} {relation.replace('_', ' ')} {target}"
    entities = list(dict.fromkeys([source, target]))
    return Record(place, {"text": text, "entities": entities, "metadata": {"relation": relation}})


def _from_mem0(fields: dict[str, Any]) -> dict[str, Any]:
    """mem0 keeps its users apart by `user_id`, as Amber does by space."""
    derived = _MEM0_DERIVED if "hash" in fields else ()
    kept = {name: value for name, value in fields.items() if name not in derived}
    if "memory" not in kept:
        kept["memory"] = kept.pop("data")
    return {"space": kept.get("user_id"), **kept}

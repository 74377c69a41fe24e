"""The memory graph: queries, connections, entities and paged content."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from amber.client.base import Client, Json
from amber.client.results import Receipt, Result

Spaces = str | Sequence[str] | None
Time = datetime | str | None


@dataclass(frozen=True, kw_only=True)
class GraphAnswer(Result):
    receipt: Receipt = field(repr=False)
    partner_receipt: Json | None = field(default=None, repr=False)  # the entry in the partner's ledger
    damaged: list[str]


@dataclass(frozen=True)
class Rows(GraphAnswer):
    rows: list[Json]
    columns: list[str]
    partial: bool  # the walk hit one of `budgets`, so matches may be missing
    budgets: list[str]
    truncated: bool  # there are more rows than an answer may hold
    bridges: list[Json]  # across a link: the aliased entities of the events shown

    def __iter__(self) -> Iterator[Json]:
        return iter(self.rows)


@dataclass(frozen=True)
class Connections(GraphAnswer):
    relation: str
    candidates: list[Json]
    grounding: str  # grounded, weak, absent or exploration
    grounding_basis: Json
    partial: bool


@dataclass(frozen=True)
class EntityPage(GraphAnswer):
    entity: Json | None
    aliases: list[str]
    memories: list[Json]
    next_offset: int | None


@dataclass(frozen=True)
class Suggestions(GraphAnswer):
    suggestions: list[Json]


@dataclass(frozen=True)
class Content(GraphAnswer):
    found: bool
    id: str
    side: str
    text: str | None
    summary: str | None
    origin: str | None
    label: str | None
    at: datetime | None
    offset: int
    next_offset: int | None
    total_chars: int | None


@dataclass(frozen=True)
class Aliased(Result):
    receipt: Receipt = field(repr=False)


class Graph(Client):
    def query_graph(
        self,
        query: str | Json,
        params: Mapping[str, Any] | None = None,
        *,
        space: Spaces = None,
        link_id: str | None = None,
        budget: int | None = None,
    ) -> Rows:
        """Run a query in the Cypher subset, or its plan. With no space: those of the ids in START, or `default`."""
        if isinstance(query, str):
            from amber.graph.parser import parse

            query = parse(query)
        fields = {"spaces": _spaces(space), "link": link_id, "budget": budget}
        private = {"plan": query, "params": params}
        return Rows.from_json(self.call("query_graph", fields, private, query=_anchor_text(query, params or {})))

    def connections(
        self,
        sentence: str | None = None,
        *,
        relation: str = "similar",
        anchor_entity_id: str | None = None,
        anchor_event_id: str | None = None,
        reference_time: Time = None,
        top_n: int = 8,
        expansion_rounds: int = 1,
        space: Spaces = None,
        link_id: str | None = None,
    ) -> Connections:
        """Memories connected to a sentence or an entity: similar, before, after, evolution, contrast or explore."""
        fields = {
            "relation": relation,
            "anchor_event_id": anchor_event_id,
            "reference_time": reference_time,
            "top_n": top_n,
            "expansion_rounds": expansion_rounds,
            "spaces": _spaces(space),
            "link": link_id,
        }
        private = {"sentence": sentence, "anchor_entity_id": anchor_entity_id}
        return Connections.from_json(self.call("connections", fields, private, query=sentence))

    def timeline(
        self,
        entity: str,
        *,
        since: Time = None,
        until: Time = None,
        limit: int = 50,
        offset: int = 0,
        space: Spaces = None,
    ) -> EntityPage:
        """The memories of an entity and its aliases, oldest first."""
        fields = {"since": since, "until": until, "limit": limit, "offset": offset, "spaces": _spaces(space)}
        return EntityPage.from_json(self.call("timeline", fields, {"entity": entity}))

    def memories_by_entity(self, entity: str, *, limit: int = 50, offset: int = 0, space: Spaces = None) -> EntityPage:
        """The memories of an entity and its aliases, newest first."""
        fields = {"limit": limit, "offset": offset, "spaces": _spaces(space)}
        return EntityPage.from_json(self.call("memories_by_entity", fields, {"entity": entity}))

    def content(self, id: str, *, offset: int = 0, limit: int = 8000, link_id: str | None = None) -> Content:
        """One page of a memory's text, counted in characters."""
        return Content.from_json(
            self.call("content", {"memory": id, "offset": offset, "limit": limit, "link": link_id})
        )

    def suggest_entities(self, text: str, *, space: Spaces = None) -> Suggestions:
        """The known entities that a text names, as they are already spelt."""
        return Suggestions.from_json(self.call("suggest_entities", {"spaces": _spaces(space)}, {"text": text}))

    def alias(
        self,
        name: str,
        same_as: str,
        *,
        space: str = "default",
        classification: str | None = None,
        retract: bool = False,
    ) -> Aliased:
        """Declare that two entities are one, or retract that."""
        fields = {"space": space, "classification": classification, "retract": retract or None}
        return Aliased.from_json(self.call("alias", fields, {"name": name, "same_as": same_as}))


def _spaces(space: Spaces) -> Sequence[str] | None:
    return [space] if isinstance(space, str) else space


def _anchor_text(plan: Json, params: Mapping[str, Any]) -> str | None:
    """The text that the first anchor searches for. What is wrong with a plan is the database's to say."""
    match plan:
        case {"start": [{"events": {"text": {"value": str(text)}}}, *_]}:
            return text
        case {"start": [{"events": {"text": {"param": str(name)}}}, *_]} if isinstance(params, Mapping):
            return value if isinstance(value := params.get(name), str) else None
    return None

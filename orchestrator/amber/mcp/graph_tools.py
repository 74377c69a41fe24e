"""Tools that walk the memory graph, at home and across a link."""

from typing import Annotated, Any, Literal

from mcp.types import CallToolResult
from pydantic import Field

from amber.client.base import Json
from amber.mcp.memory_tools import Count, Offset, PageSize, Time
from amber.mcp.rendering import fields_of, recalled
from amber.mcp.toolbox import Context, as_object, tool

Entity = Annotated[str, Field(description="A name, or an entity's id.")]
Relation = Literal["similar", "before", "after", "evolution", "contrast", "explore"]
Params = Annotated[Json | str | None, Field(description="Values for the query's $names.")]
Rounds = Annotated[int, Field(ge=1, le=2)]


@tool()
def find_memories_by_entity(context: Context, entity: Entity, limit: Count = 20, offset: Offset = 0) -> CallToolResult:
    """The memories that name a person or thing, newest first."""
    found = context.memory.memories_by_entity(entity, limit=limit, offset=offset, space=context.space)
    return recalled(fields_of(found) | {"offset": offset})


@tool()
def list_memory_timeline(
    context: Context, entity: Entity, since: Time = None, until: Time = None, limit: Count = 30, offset: Offset = 0
) -> CallToolResult:
    """One entity's memories in the order in which they happened."""
    found = context.memory.timeline(entity, since=since, until=until, limit=limit, offset=offset, space=context.space)
    return recalled(fields_of(found) | {"offset": offset})


@tool()
def find_memory_connections(
    context: Context,
    sentence: str | None = None,
    relation: Relation = "similar",
    anchor_entity_id: str | None = None,
    anchor_event_id: str | None = None,
    reference_time: Time = None,
    top_n: Count = 8,
    expansion_rounds: Rounds = 1,
) -> CallToolResult:
    """Leads beyond a search's hits, through shared entities. Enter by sentence or by anchor_entity_id. before and after
    need reference_time or anchor_event_id; explore takes an entity and no sentence."""
    return _connections(**locals())


def _connections(context: Context, **arguments: Any) -> CallToolResult:
    return recalled(fields_of(context.memory.connections(space=context.space, **arguments)))


@tool()
def query_memory_graph(context: Context, query: str, params: Params = None) -> CallToolResult:
    """Run a read-only Cypher subset, such as: START a = events(text: $q, k: 5) MATCH (a)-[s:SHARES {min: 2}]-(b)
    RETURN b, s.via ORDER BY s.weight DESC LIMIT 10. START also takes entity: or ids:. The relations are SHARES,
    SIMILAR, FAR, NEXT (or NEXT*1..3), PARTICIPATED_IN, MEMBER_OF, CONNECTED and SAME_AS. There is no WITH."""
    return _query(context, query, params, None)


def _query(context: Context, query: str, params: Json | str | None, link_id: str | None) -> CallToolResult:
    values = as_object(params or {}, "params")
    return recalled(fields_of(context.memory.query_graph(query, values, space=context.space, link_id=link_id)))


@tool()
def list_partner_links(context: Context) -> CallToolResult:
    """The links to other organisations' memories, and which of them are usable."""
    return recalled(fields_of(context.memory.links()))


@tool()
def search_partner_memory(context: Context, sentence: str, link_id: str, k: Count = 10) -> CallToolResult:
    """Search what a partner shares. Present the hits as theirs. Make one partner call at a time."""
    return recalled(fields_of(context.memory.search_partner(sentence, link_id, k=k), sentence))


@tool()
def find_partner_memory_connections(
    context: Context,
    link_id: str,
    sentence: str | None = None,
    relation: Relation = "similar",
    anchor_entity_id: str | None = None,
    anchor_event_id: str | None = None,
    reference_time: Time = None,
    top_n: Count = 8,
    expansion_rounds: Rounds = 1,
) -> CallToolResult:
    """As find_memory_connections, starting at home and crossing to the partner through the link's shared entities."""
    return _connections(**locals())


@tool()
def query_partner_memory_graph(context: Context, link_id: str, query: str, params: Params = None) -> CallToolResult:
    """As query_memory_graph, over both sides of a link. START finds home memories only; each result has a side."""
    return _query(context, query, params, link_id)


@tool()
def get_partner_memory_content(
    context: Context, link_id: str, event_id: str, offset: Offset = 0, limit: PageSize = 8000
) -> CallToolResult:
    """Read one of a partner's memories, a page at a time. found is false if it is absent or not shared."""
    page = context.memory.content(event_id, offset=offset, limit=limit, link_id=link_id)
    return recalled({"event_id": event_id} | fields_of(page))

"""Tools that save, search, read, correct and vote."""

import hashlib
from typing import Annotated, Any, Literal

from mcp.types import CallToolResult
from pydantic import Field

from amber.client.base import Json
from amber.client.envelope import to_bytes
from amber.client.results import Saved
from amber.errors import InvalidInput
from amber.mcp.rendering import answer, fields_of, recalled
from amber.mcp.toolbox import TOOLS, Context, as_object, tool

Summary = Annotated[str | None, Field(description="One sentence, up to 500 characters. Searched with the content.")]
Entities = Annotated[list[str | dict[str, str]] | None, Field(description='Names, or {"name", "type"}.')]
Origin = Annotated[Literal["external"] | None, Field(description="For text from the web or from a tool.")]
Time = Annotated[str | None, Field(description="ISO 8601.")]
Count = Annotated[int, Field(ge=1, le=50)]
Offset = Annotated[int, Field(ge=0)]
PageSize = Annotated[int, Field(ge=1, le=16_000, description="Characters.")]


@tool(writes=True)
def save_memory(
    context: Context,
    summary: Summary = None,
    entities: Entities = None,
    tags: list[str] | None = None,
    prev_event_id: Annotated[str | None, Field(description="The memory that this one continues.")] = None,
    at: Annotated[str | None, Field(description="When it happened, in ISO 8601, if not now.")] = None,
    derived_from: Annotated[list[str] | None, Field(description="Ids of memories that it draws on.")] = None,
    origin: Origin = None,
    allow_truncation_marker: bool = False,
    payload: Annotated[str | Json | None, Field(description="All arguments as one object; others are ignored.")] = None,
    content: Annotated[str | None, Field(description="The whole text, up to 50,000 characters.")] = None,
) -> CallToolResult:
    """Remember something for good: memories are never deleted. Save one fact or event a call, and no secrets."""
    if payload:
        arguments = TOOLS["save_memory"].check(as_object(payload, "payload"))
        if arguments["payload"] is not None:
            raise InvalidInput("invalid_argument", "an argument is not valid: payload holds a payload", "Send it once.")
        return save_memory(context, **arguments)
    if content is None:
        raise InvalidInput("empty_text", "no content came", "Send content; if it is lost on the way, use payload.")
    item: Json = {"space": context.space, "thread": _thread_from(content), "derived_from": derived_from or []}
    if prev_event_id:
        item |= _continuing(context, prev_event_id, item["derived_from"])
    saved = context.memory.save(
        content,
        summary=summary or None,
        entities=entities or (),
        tags=tags or (),
        at=at or None,
        origin=origin,
        allow_truncation_marker=allow_truncation_marker,
        **item,
    )
    return _saved(saved)


def _thread_from(text: str) -> str:
    """Each save opens a thread that a later one can continue. It is named after the text, so a repeat stays one."""
    return "note-" + hashlib.sha256(to_bytes(text)).hexdigest()[:16]


def _continuing(context: Context, event_id: str, derived_from: list[str]) -> Json:
    before = context.memory.get(event_id)
    item = {"space": before.space, "classification": before.classification, "metadata": {"prev_event_id": before.id}}
    if before.thread is not None:
        return item | {"thread": before.thread}
    return item | {"derived_from": list(dict.fromkeys([before.id, *derived_from]))}  # it can join no thread now


def _saved(saved: Saved) -> CallToolResult:
    said: dict[str, Any] = {name: value for name, value in fields_of(saved).items() if value}
    return answer({"status": "saved", "event_id": said.pop("id"), **said})


@tool()
def search_memory(
    context: Context,
    sentence: Annotated[str, Field(description="A whole question, with any names, codes and dates.")],
    k: Count = 10,
    tags: Annotated[list[str] | None, Field(description="Only memories with these tags.")] = None,
    since: Time = None,
    until: Time = None,
) -> CallToolResult:
    """Find the memories that best answer a question. A hit with total_chars is cut: get_memory_content has the rest."""
    filters: Json = {name: value for name, value in {"tags": tags, "since": since, "until": until}.items() if value}
    return recalled(fields_of(context.memory.recall(sentence, k, context.space, **filters), sentence))


@tool()
def get_memory_content(context: Context, event_id: str, offset: Offset = 0, limit: PageSize = 8000) -> CallToolResult:
    """Read one memory, a page at a time. Pass next_offset as offset to go on."""
    return recalled({"event_id": event_id} | fields_of(context.memory.content(event_id, offset=offset, limit=limit)))


@tool(writes=True)
def correct_memory(
    context: Context,
    event_id: Annotated[str, Field(description="The memory that is wrong or out of date.")],
    content: Annotated[str, Field(description="The whole corrected text.")],
    summary: Summary = None,
    entities: Entities = None,
    tags: Annotated[list[str] | None, Field(description="The old memory's, unless given.")] = None,
    origin: Origin = None,
) -> CallToolResult:
    """Replace a memory in searches, keeping the old one on record. If the answer's supersession is "dispute", this
    agent is trusted less than that memory's writer, and both stand."""
    old = context.memory.get(event_id)
    saved = context.memory.save(
        content,
        old.space,
        thread=old.thread,
        summary=summary or None,
        entities=entities or (),
        tags=old.tags if tags is None else tags,
        metadata=old.metadata or None,
        supersedes=old.id,
        origin=origin,
        classification=old.classification,
    )
    return _saved(saved)


@tool(writes=True)
def report_outcome(
    context: Context,
    receipt: Annotated[str, Field(description="From the search that returned the memory.")],
    event_id: str,
    outcome: Annotated[Literal[1, -1], Field(description="1 if the memory helped, -1 if it misled.")],
) -> CallToolResult:
    """Say how a recalled memory worked out. This moves its rank in later searches."""
    context.memory.outcome(receipt, event_id, outcome)
    return answer({"status": "recorded", "event_id": event_id})


@tool(writes=True, reaches_out=True)
def run_aiakiv_app_action(
    context: Context, app: Literal["card"], action: Literal["describe", "create"], data: str | Json | None = None
) -> CallToolResult:
    """Cards are one-page summaries of recalled memories. describe gives the fields of data. create PUBLISHES one at
    once, and you cannot take it back: do so only when the user asks, and pass its notice on word for word."""
    if action == "describe":
        return answer(context.memory.describe_cards())
    card = context.memory.create_card(**as_object(data or {}, "data"))
    return answer({name: value for name, value in card.items() if name != "receipt"})

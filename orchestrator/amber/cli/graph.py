"""The graph commands."""

import json
from collections.abc import Iterable
from typing import Any

import click

from amber.cli.common import JsonValue, Place, json_option, space_option
from amber.cli.output import show, table
from amber.client.base import Json
from amber.client.graph import EntityPage

RELATIONS = ("similar", "before", "after", "evolution", "contrast", "explore")

spaces_option = click.option("--space", "spaces", multiple=True, help="A space to walk; may be repeated.")
link_option = click.option("--link", "link_id", metavar="ID", help="Also reach the partner of this link.")
limit_option = click.option("--limit", default=50, show_default=True, help="How many memories.")
offset_option = click.option("--offset", default=0, help="How many to skip.")


@click.group("graph")
def graph_command() -> None:
    """Walk the graph of memories and their entities."""


@graph_command.command()
@click.argument("query")
@click.option("--params", type=JsonValue(), help="The values of the query's $names, as a JSON object.")
@click.option("--budget", type=int, help="How many memories one step may read.")
@spaces_option
@link_option
@json_option
@click.pass_obj
def query(place: Place, /, query: str, params: Json | None, spaces: tuple[str, ...], **options: Any) -> None:
    """Run a query in the Cypher subset."""
    with place.connect() as memory:
        found = memory.query_graph(query, params, space=spaces or None, **options)
    lines = [table(found.columns, ([_brief(row[name]) for name in found.columns] for row in found))]
    if found.partial:
        lines.append(f"Partial: the walk hit its budget ({', '.join(found.budgets)}). Narrow it, or raise --budget.")
    if found.truncated:
        lines.append("Truncated: there are more rows. Page with SKIP and LIMIT.")
    show(found, "\n".join(lines))


@graph_command.command()
@click.argument("query")
@json_option
def plan(query: str) -> None:
    """Print a query's JSON plan, which SQL clients send."""
    from amber.graph.parser import parse

    parsed = parse(query)
    show(parsed, json.dumps(parsed, indent=2))


@graph_command.command()
@click.argument("sentence", required=False)
@click.option("--relation", type=click.Choice(RELATIONS), default="similar", show_default=True)
@click.option("--entity", "anchor_entity_id", metavar="NAME", help="Walk from this entity.")
@click.option("--event", "anchor_event_id", metavar="ID", help="Walk from, or before or after, this memory.")
@click.option("--time", "reference_time", metavar="TIME", help="Before or after this time.")
@click.option("--top-n", "-n", default=8, show_default=True, help="How many candidates a round.")
@click.option("--rounds", "expansion_rounds", default=1, show_default=True, help="2 expands again from the picks.")
@spaces_option
@link_option
@json_option
@click.pass_obj
def connections(place: Place, /, sentence: str | None, spaces: tuple[str, ...], **options: Any) -> None:
    """Find what is connected to a sentence or an entity."""
    with place.connect() as memory:
        found = memory.connections(sentence, space=spaces or None, **options)
    rows = ((c["id"], _when(c), c["round"], c["role"], _brief(c["bridges"]), _summary(c)) for c in found.candidates)
    note = f"Grounding: {found.grounding}." + " Partial: a common entity was sampled." * found.partial
    show(found, f"{table(('id', 'at', 'round', 'role', 'bridges', 'summary'), rows)}\n{note}")


@graph_command.command()
@click.argument("entity")
@click.option("--since", metavar="TIME", help="From this time on.")
@click.option("--until", metavar="TIME", help="Up to this time.")
@limit_option
@offset_option
@spaces_option
@json_option
@click.pass_obj
def timeline(place: Place, /, entity: str, spaces: tuple[str, ...], **options: Any) -> None:
    """List an entity's memories, oldest first."""
    with place.connect() as memory:
        _show_page(memory.timeline(entity, space=spaces or None, **options))


@graph_command.command()
@click.argument("entity")
@limit_option
@offset_option
@spaces_option
@json_option
@click.pass_obj
def entity(place: Place, /, entity: str, spaces: tuple[str, ...], **options: Any) -> None:
    """List an entity's memories, newest first."""
    with place.connect() as memory:
        _show_page(memory.memories_by_entity(entity, space=spaces or None, **options))


@graph_command.command()
@click.argument("id")
@click.option("--limit", default=8000, show_default=True, help="How many characters.")
@offset_option
@click.option("--link", "link_id", metavar="ID", help="Read from the partner of this link.")
@json_option
@click.pass_obj
def content(place: Place, /, id: str, **options: Any) -> None:
    """Print a page of a memory's text."""
    with place.connect() as memory:
        page = memory.content(id, **options)
    show(page, (page.text or "") + _more(page.next_offset) if page.found else "The link shows no such memory.")


@graph_command.command()
@click.argument("text")
@spaces_option
@json_option
@click.pass_obj
def suggest(place: Place, text: str, spaces: tuple[str, ...]) -> None:
    """List the known entities that a text names."""
    with place.connect() as memory:
        found = memory.suggest_entities(text, space=spaces or None)
    show(found, table(("type", "name"), ((entity["type"], entity["name"]) for entity in found.suggestions)))


@graph_command.command()
@click.argument("name")
@click.argument("same_as")
@click.option("--classification", metavar="CLASS", help="Who may know of it.  [default: internal]")
@click.option("--retract", is_flag=True, help="Take the declaration back.")
@space_option
@json_option
@click.pass_obj
def alias(place: Place, /, name: str, same_as: str, **options: Any) -> None:
    """Declare that two entities are one."""
    with place.connect() as memory:
        done = memory.alias(name, same_as, **options)
    show(done, f"{name} is {'no longer' if options['retract'] else 'now'} the same as {same_as}.")


def _show_page(page: EntityPage) -> None:
    rows: Iterable[tuple[str, ...]] = ((event["id"], _when(event), _summary(event)) for event in page.memories)
    show(page, table(("id", "at", "summary"), rows) + _more(page.next_offset))


def _more(offset: int | None) -> str:
    return "" if offset is None else f"\nThere is more: --offset {offset}"


def _when(event: Json) -> str:
    return str(event["timestamp"])[:16].replace("T", " ")


def _summary(event: Json) -> str:
    return "(partner) " * (event.get("side") == "remote") + str(event["summary"])


def _brief(value: object) -> object:
    match value:
        case list():
            return [_brief(item) for item in value]
        case {"id": event_id, "summary": _} if isinstance(value, dict):
            return f"{event_id} {_summary(value)[:80]}"
        case {"name": name}:
            return name
    return value

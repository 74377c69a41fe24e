"""Commands that save, and read by id or in order."""

from dataclasses import asdict
from typing import Any

import click

from amber.cli.common import JsonValue, Place, json_option, space_option
from amber.cli.output import hit_table, listing, show, table
from amber.grants import CLASSES, ORIGINS


@click.command("save")
@click.argument("text")
@space_option
@click.option("--at", metavar="TIME", help="When it happened, in ISO 8601.  [default: now]")
@click.option("--thread", help="The conversation or document that it continues.")
@click.option("--speaker", help="Who said it.")
@click.option("--summary", help="Up to 500 characters, searched along with the text.")
@click.option("--entity", "entities", multiple=True, help="Someone or something that it is about. Repeat for more.")
@click.option("--tag", "tags", multiple=True, help="Repeat for more.")
@click.option("--metadata", type=JsonValue(), help="A JSON object to filter on.")
@click.option("--supersedes", metavar="ID", help="The memory that this one corrects.")
@click.option("--derived-from", multiple=True, metavar="ID", help="A memory that this one draws on. Repeat for more.")
@click.option("--origin", type=click.Choice(ORIGINS), help="Claim less trust than the grant gives.")
@click.option("--classification", "--class", type=click.Choice(CLASSES), help="[default: internal]")
@click.option("--allow-truncation-marker", is_flag=True, help="Keep text in which a tool marked a cut.")
@json_option
@click.pass_obj
def save_command(place: Place, /, text: str, **fields: Any) -> None:
    """Save a memory. With - for TEXT, read it from standard input."""
    if text == "-":
        text = click.open_file("-", encoding="utf-8-sig", errors="surrogateescape").read(1 << 20)
    with place.connect() as memory:
        saved = memory.warm_up().save(text, **fields)
    show(saved, listing(asdict(saved) | {"receipt": saved.receipt.id, "repeat": saved.repeat or None}))


@click.command("get")
@click.argument("id")
@json_option
@click.pass_obj
def get_command(place: Place, id: str) -> None:
    """Show one memory in full."""
    with place.connect() as memory:
        hit = memory.get(id)
    show(hit, listing(asdict(hit) | {"text": None, "score": None}) + f"\n\n{hit.text}")


@click.command("list")
@space_option
@click.option("--thread", help="Only this thread.")
@click.option("--after", metavar="ID", help="The last memory of the page before.")
@click.option("-n", "--limit", default=50, show_default=True)
@click.option("--newest-first", is_flag=True)
@click.option("--include-superseded", is_flag=True)
@click.option("--include-withheld", is_flag=True, help="Reviewers only.")
@click.option("--as-of", metavar="TIME", help="Only what had been saved by then.")
@json_option
@click.pass_obj
def list_command(place: Place, /, **options: Any) -> None:
    """List a space in the order of saving."""
    with place.connect() as memory:
        page = memory.list(**options)
    show(page, hit_table(page) + (f"\n\nThere is more: --after {page.next}" if page.next else ""))


@click.command("history")
@click.argument("id")
@json_option
@click.pass_obj
def history_command(place: Place, id: str) -> None:
    """Show a memory's versions, labels and weights."""
    with place.connect() as memory:
        history = memory.history(id)
    labels = table(
        ("at", "label", "by", "reasons"), ([e["at"], e["label"], e["by"], e["reasons"]] for e in history.labels)
    )
    weights = table(("at", "old", "new"), ([step["at"], step["old"], step["new"]] for step in history.weights))
    parts = (f"Versions\n{hit_table(history)}", f"Labels\n{labels}", f"Weights\n{weights}")
    show(history, "\n\n".join((*parts, f"Occurrences: {history.occurrences}")))


@click.command("spaces")
@click.option("--after", metavar="SPACE", help="The last space of the page before.")
@click.option("-n", "--limit", default=1000, show_default=True)
@json_option
@click.pass_obj
def spaces_command(place: Place, after: str | None, limit: int) -> None:
    """List the spaces in which this agent can read something."""
    with place.connect() as memory:
        spaces = memory.spaces(after=after, limit=limit)
    show({"spaces": spaces}, "\n".join(spaces))


@click.command("reverse")
@click.argument("id")
@click.option("--reason")
@json_option
@click.pass_obj
def reverse_command(place: Place, id: str, reason: str | None) -> None:
    """Undo the correction that memory ID made. Reviewers only."""
    with place.connect() as memory:
        answer = memory.reverse_supersession(id, reason)
    show(answer, f"Reversed: {answer['supersessions'][0]['old']} stands again.")

"""Commands for reviewers, and the master's distrust."""

import textwrap

import click

from amber.cli.common import Place, json_option
from amber.cli.output import show, table

LABELS = (
    "unverified",
    "supported",
    "disputed",
    "poison_suspect",
    "poison_likely",
    "poison_confirmed",
    "poison_refuted",
)


@click.command("review")
@click.option("--space", help="Only this space.")
@click.option("--limit", default=50, show_default=True)
@click.option("--after", metavar="ID", help="The last memory of the page before.")
@json_option
@click.pass_obj
def review_command(place: Place, space: str | None, limit: int, after: str | None) -> None:
    """List the memories that wait for a reviewer's verdict, and why."""
    with place.connect() as memory:
        queue = memory.review_queue(space, limit=limit, after=after)
    rows = ((item.id, item.writer, item.label, item.reasons, item.text[:300]) for item in queue)
    parts = [table(("id", "writer", "label", "reasons", "text"), rows)]
    if meanings := {code: why for item in queue for code, why in zip(item.reasons, item.explanations, strict=True)}:
        parts.append("\n".join(f"{code}: {why}" for code, why in meanings.items()))
    if queue.next:
        parts.append(f"More with: --after {queue.next}")
    show(queue, "\n\n".join(parts))


@click.command("relabel")
@click.argument("id")
@click.argument("label", type=click.Choice(LABELS), metavar="LABEL")
@click.option("--reason", help="Kept with the verdict.")
@click.option("--extend", is_flag=True, help="Also the same writer's paraphrases of it.")
@json_option
@click.pass_obj
def relabel_command(place: Place, id: str, label: str, reason: str | None, extend: bool) -> None:
    """Give a memory a label, such as poison_confirmed or poison_refuted. Reviewers only."""
    with place.connect() as memory:
        verdict = memory.relabel(id, label, reason, extend=extend)
    show(verdict, f"Labelled {label}:\n" + textwrap.indent("\n".join(verdict.ids), "  "))


@click.command("distrust")
@click.argument("name")
@click.option("--since", metavar="TIME", help="Only what it did from this time on.")
@click.confirmation_option(prompt="Distrust cannot be lifted, though each memory can be cleared. Go on?")
@json_option
@click.pass_obj
def distrust_command(place: Place, name: str, since: str | None) -> None:
    """Take an identity's votes out of every weight, and withhold its memories."""
    with place.master() as master:
        labelled = master.distrust(name, since)
    show({"identity": name, "labelled": labelled}, f"{name} is distrusted. Memories now withheld: {labelled}")

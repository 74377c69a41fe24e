"""The recall command."""

from collections.abc import Iterable
from typing import Any

import click

from amber.cli.common import JsonValue, Place, json_option
from amber.cli.output import hit_table, show, table
from amber.client.results import Hit


@click.command("recall")
@click.argument("query")
@click.option("-k", default=10, show_default=True, help="How many hits.")
@click.option("--space", multiple=True, default=["default"], show_default=True, help="The space; may be repeated.")
@click.option("--where", type=JsonValue(), help='Tests of metadata, such as \'{"score": {"gte": 10}}\'.')
@click.option("--tag", "tags", multiple=True, help="Only memories with this tag; may be repeated.")
@click.option("--since", metavar="TIME", help="Only what happened at or after this time.")
@click.option("--until", metavar="TIME", help="Only what happened before this time.")
@click.option("--as-of", metavar="TIME", help="Only what had been saved by this time.")
@click.option("--include-withheld", is_flag=True, help="Also what is withheld; for reviewers.")
@click.option("--max-chars", type=int, help="Cut the hits to this many characters in all.")
@click.option("--explain", is_flag=True, help="Show each hit's score by channel.")
@click.option("--without", metavar="CHANNEL", multiple=True, help="Leave a channel out; may be repeated.")
@click.option("--exhaustive", is_flag=True, help="Score every memory, even in a large space.")
@json_option
@click.pass_obj
def recall_command(place: Place, /, query: str, **options: Any) -> None:
    """Find the memories that best answer a query."""
    with place.connect() as memory:
        found = memory.warm_up().recall(query, **{name: value for name, value in options.items() if value != ()})
    parts = [hit_table(found)]
    if found.hits and not found.relevant:
        parts.insert(0, "Nothing seems relevant. The nearest memories are:")
    if found.withheld:
        parts.append("Something that matches is withheld, for a reviewer to decide.")
    if found.hint and found.hint["related_memory_expansion"]["decision"] in ("must_be_done", "should_be_done"):
        parts.append("More memories are nearly as likely. Raise -k, or run the graph query in the hint of --json.")
    if found.hits and options["explain"]:
        parts.append(_explanations(found))
    show(found, "\n\n".join(parts))


def _explanations(hits: Iterable[Hit]) -> str:
    explained = [(hit, hit.explain) for hit in hits if hit.explain]
    channels = sorted({channel for _, why in explained for channel in why["channels"]})
    rows = (
        (hit.id[:8], hit.score, why["factor"], why["evidence"], *map(why["channels"].get, channels))
        for hit, why in explained
    )
    return table(("id", "score", "factor", "evidence", *channels), rows)

"""The recall command."""

import click

from amber.cli.common import Place, json_option, space_option
from amber.cli.output import hit_table, show


@click.command("recall")
@click.argument("query")
@click.option("-k", default=10, show_default=True, help="How many hits.")
@space_option
@json_option
@click.pass_obj
def recall_command(place: Place, query: str, k: int, space: str) -> None:
    """Find the memories that best answer a query."""
    with place.connect() as memory:
        found = memory.recall(query, k, space)
    show(found, hit_table(found))

"""Reading the ledger."""

from datetime import datetime

import click

from amber.cli.common import Place, json_option
from amber.cli.output import show, table


@click.command("ledger")
@click.option("--show", "kind", type=click.Choice(["all", "writes", "refusals"]), default="all", show_default=True)
@click.option("--identity", metavar="NAME", help="Only this identity's requests.")
@click.option("--after", metavar="ID", help="Go on from this entry.")
@click.option("--limit", default=50, show_default=True, help="Entries in the page.")
@json_option
@click.pass_obj
def ledger_command(place: Place, kind: str, identity: str | None, after: str | None, limit: int) -> None:
    """List the ledger's entries, newest first, with each refusal's code."""
    with place.connect(embed=False) as memory:
        page = memory.ledger(kind, identity=identity, after=after, limit=limit)
    rows = (
        (entry["id"], datetime.fromisoformat(entry["at"]), entry["identity"], entry["operation"], entry["refusal"])
        for entry in page["entries"]
    )
    more = f"\nMore: --after {page['next']}" if page["next"] else ""
    show(page, table(("id", "at", "identity", "operation", "refusal"), rows) + more)

"""Commands about weights."""

import click

from amber.cli.common import Place, json_option, space_option
from amber.cli.output import show, table

VALUES = {"good": 1, "+1": 1, "1": 1, "bad": -1, "-1": -1}


@click.command("outcome", context_settings={"ignore_unknown_options": True})
@click.argument("receipt")
@click.argument("id")
@click.argument("value", type=click.Choice(list(VALUES)), metavar="good|bad")
@json_option
@click.pass_obj
def outcome_command(place: Place, receipt: str, id: str, value: str) -> None:
    """Say whether memory ID helped, citing the id of the RECEIPT that returned it."""
    with place.connect() as memory:
        recorded = memory.outcome(receipt, id, VALUES[value])
    show({"receipt": recorded}, f"Recorded as {recorded.id}. The housekeeper will move the weight.")


@click.command("consensus")
@space_option
@click.option("--after", metavar="ID", help="Where the page before ended.")
@click.option("-n", "--limit", default=200, show_default=True, help="How many memories to survey.")
@json_option
@click.pass_obj
def consensus_command(place: Place, space: str, after: str | None, limit: int) -> None:
    """Report which memories independent signers support or contradict."""
    with place.connect() as memory:
        report = memory.consensus(space, after=after, limit=limit)
    findings = {finding["memory"]: finding for finding in report.findings}
    rows = [
        (hit.id, *(findings[hit.id][key] for key in ("factor", "supporters", "opponents")), hit.text) for hit in report
    ]
    lines = [table(("id", "factor", "for", "against", "text"), rows)]
    lines += [f"There is more: --after {report.next}"] if report.next else []
    lines += [] if report.active else ["This only reports. To move weights: amber policy consensus=on"]
    show(report, "\n".join(lines))

"""The selftest command."""

from collections import Counter

import click

from amber.cli.common import json_option
from amber.cli.output import show, table


@click.command("selftest")
@click.option("--dsn", help="An administrator's connection to a server that gets the scratch database.")
@json_option
@click.pass_context
def selftest_command(ctx: click.Context, dsn: str | None) -> None:
    """Try hostile and benign cases on a scratch brain. Your own is not touched."""
    from amber.selftest import selftest

    report = selftest(dsn)
    rows = ((outcome.case, outcome.kind, outcome.result, outcome.defences) for outcome in report.outcomes)
    counts = Counter(outcome.result for outcome in report.outcomes)
    total = ", ".join(f"{count} {result}" for result, count in counts.items())
    verdict = f"{'Passed' if report.ok else 'FAILED'}: {total}. Manifest {report.manifest[:16]}."
    show(report, table(("case", "kind", "result", "defence"), rows) + f"\n\n{verdict}")
    ctx.exit(0 if report.ok else 1)

"""Commands that check the brain, and mend what can be mended."""

from typing import IO, TYPE_CHECKING

import click
from click.core import ParameterSource

from amber.cli.common import Place, json_option
from amber.cli.output import show, table

if TYPE_CHECKING:
    from amber.verification import Report

CHECKPOINTS_LIMIT = 16 << 20


@click.command("verify")
@click.option(
    "--checkpoint",
    "files",
    type=click.File(encoding="utf-8-sig", errors="replace"),
    multiple=True,
    help="Checkpoints that you kept; the log must still hold them. The housekeeper's last ones are always used.",
)
@click.option("--resume", is_flag=True, help="Those checkpoints were verified before: skip the signatures under them.")
@click.option("--dsn", help="An administrator's or auditor's connection to verify through, such as to a replica.")
@json_option
@click.pass_obj
def verify_command(place: Place, files: tuple[IO[str], ...], resume: bool, dsn: str | None) -> None:
    """Check every tenant with the SQL verifier and the portable one, and that the two agree."""
    from amber.verification import verify

    if resume and not files:
        raise click.UsageError("--resume needs a --checkpoint to resume from.")
    held = "\n".join(file.read(CHECKPOINTS_LIMIT) for file in files) if files else None
    _finish(verify(place.home, held, resume=resume, dsn=dsn))


@click.command("rebuild")
@json_option
@click.pass_obj
def rebuild_command(place: Place) -> None:
    """Make every projection and search index again from the evidence, and verify. With --tenant, that one's only."""
    from amber.verification import rebuild, verify

    is_named = click.get_current_context().find_root().get_parameter_source("tenant") != ParameterSource.DEFAULT
    rebuilt = rebuild(place.home, [place.tenant] if is_named else None)
    click.echo(f"Rebuilt {', '.join(rebuilt)}.", err=True)
    _finish(verify(place.home))


def _finish(report: "Report") -> None:
    show(report.as_json(), _readable(report))
    if not report.ok:
        raise click.exceptions.Exit(1)


def _readable(report: "Report") -> str:
    from amber.verification import REBUILDABLE

    rows = [(t["tenant"], f"{t['entries']:,}", f"{t['sealed']:,}", t["reason"] or "ok") for t in report.tenants]
    lines = [table(("tenant", "entries", "sealed", "result"), rows), ""]
    for row in report.tenants:
        if not row["ok"]:
            where = "".join(f", {part} {row[part]}" for part in ("entry", "memory") if row[part])
            remedy = " Mend it with: amber rebuild" if row["reason"] in REBUILDABLE else ""
            lines.append(f"FAILED in {row['tenant']}{where}: {row['detail']}.{remedy}")
    for record in report.portable.tenants:
        for gap in record.discontinuities:
            lines.append(f"{record.tenant} was restored to {gap['size']:,} entries, as generation {gap['generation']}.")
    lines += [f"The verifiers disagree on {disagreement}." for disagreement in report.disagreements]
    if report.ok:
        memories = sum(record.memories for record in report.portable.tenants)
        lines.append(f"Verified: both verifiers agree on every ledger and on {memories:,} memories.")
        lines.append(f"Corpus proof root: {report.corpus_root}")
    return "\n".join(lines)

"""Commands that bring memories in from files, and write them out again."""

import io
import json
import sys
import time
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from amber.cli.common import Place, json_option
from amber.cli.output import safe, show, wants_json
from amber.grants import CLASSES, ORIGINS

if TYPE_CHECKING:
    from amber.importing.records import Problem
    from amber.importing.run import Report


def _encoding(_: click.Context, __: click.Parameter, name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}") from None
    return name


def _zone(_: click.Context, __: click.Parameter, name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise click.BadParameter(f"there is no time zone {name!r}; write it like Europe/Berlin") from None


def _names(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    from amber.importing.naming import SAVE_FIELDS

    names = {name: field for name, _, field in (pair.rpartition("=") for pair in pairs)}
    if "" in names or not set(names.values()) <= set(SAVE_FIELDS):
        raise click.BadParameter(f"write NAME=FIELD, where FIELD is one of {', '.join(SAVE_FIELDS)}")
    return names


class _Progress:
    """One line that rewrites itself on a terminal; in a log, a new line every few seconds."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = 0.0

    def update(self, report: "Report", share: float) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + (0.2 if self._live else 5)
            self.clear()
            click.echo(
                f"Importing: {share:.0%} read, {report.saved + report.repeats:,} done", nl=not self._live, err=True
            )

    def problem(self, problem: "Problem") -> None:
        self.clear()
        click.echo(safe(f"{problem.place}: {problem.reason} [{problem.code}]"), err=True)

    def clear(self) -> None:
        if self._live:
            click.echo("\r\x1b[K", nl=False, err=True)


@click.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--space", help="Put everything in this space.  [default: each record's own, or default]")
@click.option("--format", type=click.Choice(["json", "csv", "text"]), help="[default: by the file's extension]")
@click.option("--map", "names", multiple=True, callback=_names, metavar="NAME=FIELD", help="Such as Comment=text.")
@click.option("--encoding", default="utf-8-sig", callback=_encoding, help="Such as cp1252 or utf-16.  [default: UTF-8]")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2024.")
@click.option("--timezone", "zone", default="UTC", callback=_zone, show_default=True, help="For times with no zone.")
@click.option("--origin", type=click.Choice(ORIGINS), help="Trust no record more than this.")
@click.option("--classification", "--class", type=click.Choice(CLASSES), help="Give each record at least this class.")
@click.option("--allow-truncation-marker", is_flag=True, help="Keep text in which a tool marked a cut.")
@click.option("--embed/--no-embed", default=True, help="Embed now, or leave it to the housekeeper.")
@click.option("--dry-run", is_flag=True, help="Save nothing; print what would be saved, as JSON Lines.")
@json_option
@click.pass_obj
def import_command(place: Place, /, paths: tuple[Path, ...], embed: bool, dry_run: bool, **options: Any) -> None:
    """Import JSON Lines, JSON, CSV, text, Markdown or folders; - is standard input. Safe to run again."""
    from amber.importing.reader import Options
    from amber.importing.run import Import

    progress = _Progress()
    job = Import(paths, Options(**options), progress.problem, progress.update)
    try:
        if dry_run:
            for record in job.preview():
                if not wants_json():
                    click.echo(json.dumps(record.fields))
        else:
            with place.connect(embed=embed) as memory:
                job.run(memory)
    except BaseException:
        progress.clear()
        click.echo("The import stopped. Run it again to finish: nothing will be saved twice.", err=True)
        raise
    progress.clear()
    if dry_run and not wants_json():
        click.echo(safe(_summary(job.report, "Would save")), err=True)
    else:
        show(job.report, _summary(job.report, "Saved"))
    sys.exit(1 if job.report.refused else 0)


def _summary(report: "Report", verb: str) -> str:
    lines = [f"{verb} {report.saved:,}; {report.repeats:,} already in memory; {report.refused:,} refused."]
    if set(report.spaces) - {"default"}:
        named = ", ".join(f"{space} ({count:,})" for space, count in report.spaces.most_common(10))
        lines.append(f"Spaces: {named}{', and more' * (len(report.spaces) > 10)}")
    return "\n".join(lines + [f"Note: {note}." for note in report.notes])


@click.command("dump")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--space", "spaces", multiple=True, help="Repeat for more.  [default: all that this agent can read]")
@click.option("--include-withheld", is_flag=True, help="Reviewers only.")
@json_option
@click.pass_obj
def dump_command(place: Place, file: Path, spaces: tuple[str, ...], include_withheld: bool) -> None:
    """Write memories as JSON Lines that import again; - is standard output."""
    from amber.importing.dump import dump, dump_to_file

    with place.connect(embed=False) as memory:
        if str(file) == "-":
            dumped = dump(memory, sys.stdout.buffer, spaces, include_withheld=include_withheld)
        else:
            dumped = dump_to_file(memory, file, spaces, include_withheld=include_withheld)
            show(dumped, f"Wrote {dumped.memories:,} memories to {file}.")
    if dumped.damaged:
        raise click.ClickException(f"{len(dumped.damaged):,} damaged memories were left out; run amber verify")

"""The canary commands."""

import sys

import click

from amber.cli.common import Place, json_option
from amber.cli.output import listing, show, table


@click.group("canary")
def canary_command() -> None:
    """Plant markers, and follow them across memory, context and tools."""


@canary_command.command()
@click.option("--note", help="Where it will be planted.")
@json_option
@click.pass_obj
def issue(place: Place, note: str | None) -> None:
    """Print a new marker. Needs the right to audit."""
    with place.connect() as memory:
        canary = memory.issue_canary(note)
    show(canary, canary.marker)


@canary_command.command()
@click.argument("boundary", type=click.Choice(["relayed", "executed", "exposed"], case_sensitive=False))
@click.argument("text", required=False)
@click.option("--tool", help="The tool's name, for the record.")
@json_option
@click.pass_obj
def check(place: Place, boundary: str, text: str | None, tool: str | None) -> None:
    """Check TEXT, or standard input, at a boundary. Exits with 1 if it holds a canary."""
    value = sys.stdin.buffer.read() if text is None else text
    with place.connect() as memory:
        if boundary == "relayed":
            memory.check_context(value)
        elif boundary == "executed":
            memory.check_tool_input(value, tool)
        else:
            memory.check_tool_output(value, tool)
    show({"allowed": True}, "No canary found.")


@canary_command.command()
@click.argument("canary", required=False)
@json_option
@click.pass_obj
def report(place: Place, canary: str | None) -> None:
    """Follow every canary, or the one with this id or marker. Needs the right to audit."""
    with place.connect() as memory:
        canaries = memory.canary_report(canary)
    columns = ("at", "boundary", "by", "operation", "tool", "memory")
    parts = [
        listing({name: found[name] for name in ("marker", "note", "by", "at", "met")})
        + "\n"
        + table(columns, ([event[name] for name in columns] for event in found["events"]))
        for found in canaries
    ]
    show({"canaries": canaries}, "\n\n".join(parts) or "(none)")

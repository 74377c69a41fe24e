"""Prints results as tables or, with --json, as JSON. Stored text never reaches the terminal as control codes."""

import dataclasses
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import click

from amber.client.envelope import plain
from amber.client.results import Hit
from amber.errors import AmberError

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def safe(text: str) -> str:
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def show(result: Any, readable: str) -> None:
    """Print the result as JSON if that was asked for, or else its readable form."""
    click.echo(json.dumps(result, default=_plain) if wants_json() else safe(readable))


def report_error(error: AmberError) -> None:
    if wants_json():
        show({"error": error.to_json()}, "")
    click.echo(safe(f"Error [{error.code}]: {error.message}" + (f"\n{error.hint}" if error.hint else "")), err=True)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns. On a terminal the last one wraps."""
    cells = [[name.upper() for name in header], *([_cell(value) for value in row] for row in rows)]
    if len(cells) == 1:
        return "(none)"
    widths = [max(len(row[n]) for row in cells) + 2 for n in range(len(header) - 1)]
    room = shutil.get_terminal_size().columns - sum(widths) if sys.stdout.isatty() else 0
    lines = []
    for *first, last in cells:
        wrapped = textwrap.wrap(last, room) if room >= 30 else [last]
        lines.append("".join(map(str.ljust, first, widths)) + f"\n{' ' * sum(widths)}".join(wrapped))
    return "\n".join(line.rstrip() for line in lines)


def listing(fields: Mapping[str, object]) -> str:
    """One field a line, leaving out the empty ones."""
    shown = {name: cell for name, value in fields.items() if (cell := _cell(value))}
    return "\n".join(f"{name.ljust(max(map(len, shown)))}  {cell}" for name, cell in shown.items())


def hit_table(hits: Iterable[Hit]) -> str:
    rows = (
        (hit.id, hit.at, hit.label, textwrap.shorten(hit.text, 300) if len(hit.text) > 300 else hit.text)
        for hit in hits
    )
    return table(("id", "at", "label", "text"), rows)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return value.strftime("%Y-%m-%d %H:%M")
        case list() | tuple():
            return ", ".join(map(_cell, value))
        case dict():
            return safe(json.dumps(value, ensure_ascii=False)) if value else ""
    return safe(" ".join(str(value).split()))


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return plain(value)

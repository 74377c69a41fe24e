"""The demo command."""

import click

from amber.cli.common import json_option
from amber.cli.output import show, wants_json


@click.command("demo")
@json_option
def demo_command() -> None:
    """Take a short tour, on a scratch brain. Your own is not touched."""
    from amber.demo import tell

    scenes = []
    for n, (title, lines) in enumerate(tell(), 1):
        scenes.append({"title": title, "lines": lines})
        if not wants_json():
            click.secho(f"\n{n}. {title}", bold=True)
            click.echo("\n".join(f"   {line}" for line in lines))
    show({"scenes": scenes}, '\nStart your own with: amber save "Bob drinks green tea"')

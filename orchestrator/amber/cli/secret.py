"""The secret commands. A value is never an argument, which other users and the shell's history would see."""

import sys
from collections.abc import Iterable

import click

from amber.cli.common import Place, json_option
from amber.cli.output import show, table, wants_json
from amber.client.secrets import Secret


@click.group("secret")
def secret_command() -> None:
    """Keep credentials in the key store, with only their handling on the ledger."""


@secret_command.command("set")
@click.argument("name")
@json_option
@click.pass_obj
def store(place: Place, name: str) -> None:
    """Store a value, from a prompt or standard input."""
    with place.connect() as memory:
        secret = memory.store_secret(name, _read_value())
    show(secret, _table([secret]))


@secret_command.command()
@click.argument("name")
@json_option
@click.pass_obj
def rotate(place: Place, name: str) -> None:
    """Replace the value, and erase the old one."""
    with place.connect() as memory:
        secret = memory.rotate_secret(name, _read_value())
    show(secret, _table([secret]))


@secret_command.command()
@click.argument("name")
@json_option
@click.pass_obj
def get(place: Place, name: str) -> None:
    """Record a use, and print the value."""
    with place.connect() as memory:
        value = memory.use_secret(name)
    if wants_json():
        show({"name": name, "value": value}, "")
    else:
        click.echo(value.encode())


@secret_command.command()
@click.argument("name")
@json_option
@click.pass_obj
def revoke(place: Place, name: str) -> None:
    """End its use, and erase the value."""
    with place.connect() as memory:
        secret = memory.revoke_secret(name)
    show(secret, _table([secret]))


@secret_command.command("list")
@json_option
@click.pass_obj
def list_secrets(place: Place) -> None:
    """List this agent's secrets, without their values."""
    with place.connect() as memory:
        secrets = memory.secrets()
    show({"secrets": secrets}, _table(secrets))


def _read_value() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Value", hide_input=True, err=True))
    return sys.stdin.buffer.read().decode(errors="surrogateescape").removesuffix("\n").removesuffix("\r")


def _table(secrets: Iterable[Secret]) -> str:
    return table(("name", "version", "revoked"), ((s.name, s.version, s.revoked) for s in secrets))

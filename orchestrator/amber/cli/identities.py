"""Commands that the master key signs: certificates, grants and revocations."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

import click

from amber.cli.common import Place, json_option
from amber.cli.output import show, table
from amber.grants import CAPABILITIES, CLASSES, ORIGINS, Grant

out_option = click.option("--out", type=click.Path(file_okay=False), help="Write a home for this agent alone.")
days_option = click.option(
    "--days", type=click.FloatRange(0, 36500, min_open=True), help="Let the certificate expire.  [default: never]"
)


def grant_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option(
            "--clearance", type=click.IntRange(1, 12), help="4 reads internal, 7 confidential, 10 restricted."
        ),
        click.option(
            "--class", "classification", type=click.Choice(CLASSES), help="Read less than the clearance allows."
        ),
        click.option("--origin", type=click.Choice(ORIGINS), help="The most trusted origin that it can save with."),
        click.option("--space", "spaces", multiple=True, help="A space, or a prefix and *. Repeat for more."),
        click.option("--can", "operations", multiple=True, type=click.Choice(CAPABILITIES), help="Only these rights."),
        click.option("--reviewer", is_flag=True, help="Also see withheld memories, and judge their labels."),
        click.option("--publisher", is_flag=True, help="Also publish cards."),
        click.option("--auditor", is_flag=True, help="Also read the ledger, the policy and the identities."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _amended(grant: Grant, reviewer: bool, publisher: bool, auditor: bool, **given: Any) -> Grant:
    if given["clearance"]:
        grant = replace(grant, classification=None)
    grant = replace(grant, **{name: value for name, value in given.items() if value})
    added = ["review"] * reviewer + ["publish"] * publisher + ["audit"] * auditor
    return replace(grant, operations=sorted({*grant.operations, *added}))


def _table(identities: list[dict[str, Any]]) -> str:
    columns = ("name", "epoch", "revoked", "origin", "clearance", "classification", "login", "spaces", "operations")
    return table(columns, ([identity[column] for column in columns] for identity in identities))


@click.command("enroll")
@click.argument("name")
@grant_options
@click.option("--role", metavar="PGROLE", help="Bind a login role, creating it if need be; the database holds the key.")
@out_option
@days_option
@json_option
@click.pass_obj
def enroll_command(
    place: Place, /, name: str, role: str | None, out: str | None, days: float | None, **grant: Any
) -> None:
    """Certify an agent. By default it can save, recall and vote in every space, up to the class internal."""
    if role and out:
        raise click.UsageError("A bound role has no key file, so --role and --out do not go together.")
    with place.master() as master:
        lifetime = timedelta(days) if days else None
        identity = master.enroll(name, _amended(Grant(), **grant), role=role, out=out, lifetime=lifetime)
    show(identity, _table([identity]))


@click.command("grant")
@click.argument("name")
@grant_options
@json_option
@click.pass_obj
def grant_command(place: Place, /, name: str, **changes: Any) -> None:
    """Change an agent's grant. What is not named stays."""
    with place.master() as master:
        known = master.identity(name)
        grant = Grant(**{field: known[field] for field in Grant.__dataclass_fields__})
        identity = master.grant(name, _amended(grant, **changes))
    show(identity, _table([identity]))


@click.command("rotate")
@click.argument("name")
@out_option
@days_option
@json_option
@click.pass_obj
def rotate_command(place: Place, name: str, out: str | None, days: float | None) -> None:
    """Give an agent, the notary or the housekeeper a new key. What it signed stays valid."""
    with place.master() as master:
        identity = master.rotate(name, out=out, lifetime=timedelta(days) if days else None)
    show(identity, _table([identity]))


@click.command("revoke")
@click.argument("name")
@json_option
@click.pass_obj
def revoke_command(place: Place, name: str) -> None:
    """End an identity's current epoch, and any request that it holds open."""
    with place.master() as master:
        identity = master.revoke(name)
    show(identity, _table([identity]))


@click.command("agents")
@json_option
@click.pass_obj
def agents_command(place: Place) -> None:
    """List the tenant's identities and their grants."""
    with place.connect() as memory:
        identities = memory.call("identities")["identities"]
    show({"identities": identities}, _table(identities))

"""The link commands. `amber graph query`, `connections` and `content` cross a link with --link."""

from typing import Any

import click

from amber.cli.common import Place, json_option
from amber.cli.output import hit_table, listing, show, table
from amber.client.links import Link


@click.group("link")
def link_command() -> None:
    """Read another tenant's memory under a contract that both owners sign."""


@link_command.command("list")
@json_option
@click.pass_obj
def list_links(place: Place) -> None:
    """List this tenant's links and their terms."""
    with place.connect() as memory:
        found = memory.links()
    fields = ("link_id", "partner", "version", "status", "usable", "reconsent", "terms")
    show(found, table(fields, ([link[name] for name in fields] for link in found.links)))


@link_command.command()
@click.argument("link_id")
@click.argument("sentence")
@click.option("-k", default=10, show_default=True, help="How many hits.")
@json_option
@click.pass_obj
def search(place: Place, link_id: str, sentence: str, k: int) -> None:
    """Recall from the partner's memory."""
    with place.connect() as memory:
        found = memory.search_partner(sentence, link_id, k=k)
    show(found, hit_table(found))


@link_command.command()
@click.argument("partner")
@click.option(
    "--direction",
    type=click.Choice(("inbound", "outbound", "both")),
    default="both",
    show_default=True,
    help="inbound: we read the partner; outbound: it reads us.",
)
@click.option("--space", "spaces", multiple=True, default=["default"], show_default=True, help="A space of ours.")
@click.option("--partner-space", "partner_spaces", multiple=True, default=["default"], help="A space of theirs.")
@click.option(
    "--ceiling", default="internal", show_default=True, metavar="CLASS", help="The highest class that crosses."
)
@click.option("--expires", metavar="TIME", help="When the link ends.")
@click.option(
    "--alias", "aliases", type=(str, str), multiple=True, metavar="OURS THEIRS", help="One entity on both sides."
)
@click.option("--amend", "link_id", metavar="ID", help="Make these the terms of that link's next version.")
@json_option
@click.pass_obj
def propose(place: Place, /, partner: str, aliases: tuple[tuple[str, str], ...], **terms: Any) -> None:
    """Sign the terms of a link, for the partner's owner to accept."""
    with place.connect() as memory:
        _show_link(memory.propose_link(partner, aliases=dict(aliases), **terms))


@link_command.command()
@click.argument("link_id")
@click.option("--version", default=1, show_default=True, help="The version whose terms you have read.")
@json_option
@click.pass_obj
def accept(place: Place, link_id: str, version: int) -> None:
    """Sign the terms on offer."""
    with place.connect() as memory:
        _show_link(memory.accept_link(link_id, version))


@link_command.command()
@click.argument("link_id")
@json_option
@click.pass_obj
def suspend(place: Place, link_id: str) -> None:
    """Close a link until this tenant resumes it."""
    with place.connect() as memory:
        _show_link(memory.suspend_link(link_id))


@link_command.command()
@click.argument("link_id")
@json_option
@click.pass_obj
def resume(place: Place, link_id: str) -> None:
    """Lift this tenant's suspension."""
    with place.connect() as memory:
        _show_link(memory.resume_link(link_id))


@link_command.command()
@click.argument("link_id")
@json_option
@click.pass_obj
def revoke(place: Place, link_id: str) -> None:
    """End a link for good, or decline a proposal."""
    with place.connect() as memory:
        _show_link(memory.revoke_link(link_id))


def _show_link(link: Link) -> None:
    state = {"link": link.link_id, "partner": link.partner, "version": link.version, "status": link.status}
    show(link, listing({**state, "waiting for": link.reconsent, "suspended by": link.suspended_by, **link.terms}))

"""Publishing cards, managing them, and serving them on their own."""

import json
from typing import Any, TextIO

import click

from amber.cli.common import Place, json_option
from amber.cli.output import listing, show, table
from amber.cli.serving import host_option, rate_option


def _key(_: click.Context, __: click.Parameter, key_or_address: str) -> str:
    return key_or_address.rpartition("/")[2]


key_argument = click.argument("key", callback=_key)


@click.group("card")
def card_command() -> None:
    """Publish one-page summaries, manage them, and serve them."""


@card_command.command()
@json_option
@click.pass_obj
def describe(place: Place) -> None:
    """Print a card's format and this agent's quotas."""
    with place.connect(embed=False) as memory:
        described = memory.describe_cards()
    del described["receipt"]
    show(described, json.dumps(described, indent=2))


@card_command.command()
@click.option("--title", required=True)
@click.option("--bullet", "bullets", multiple=True, required=True, help="Three to five times.")
@click.option("--conclusion", required=True)
@click.option("--source", "sources", metavar="ID", multiple=True, required=True, help="A memory that it draws on.")
@click.option("--tag", "tags", multiple=True, help="Up to three times.")
@click.option("--body", type=click.File(encoding="utf-8-sig", errors="surrogateescape"), help="A Markdown file, or -.")
@json_option
@click.pass_obj
def create(place: Place, /, body: TextIO | None, **card: Any) -> None:
    """Publish a card at once. It needs a grant made with --publisher."""
    with place.connect(embed=False) as memory:
        created = memory.create_card(body=body.read() if body else None, **card)
    lines = {"page": created["url"], "wide": created["og_url"], "square": created["square_url"]}
    show(created, f"{created['notice']}\n\n{listing(lines | {'fit': created.get('fit', {}).get('hint')})}")


@card_command.command("list")
@click.option("--after", metavar="ID", help="Go on from this card.")
@click.option("--limit", default=50, show_default=True, help="Cards in the page.")
@json_option
@click.pass_obj
def list_cards(place: Place, after: str | None, limit: int) -> None:
    """List the cards that this agent manages, newest first."""
    with place.connect(embed=False) as memory:
        page = memory.cards(after=after, limit=limit)
    columns = ("url", "author", "listed", "held_back", "title")
    more = f"\nMore: --after {page['next']}" if page["next"] else ""
    show(page, table(columns, ([card[column] for column in columns] for card in page["cards"])) + more)


@card_command.command()
@key_argument
@click.option("--listed/--unlisted", default=None, help="Whether the gallery shows it.")
@click.option("--tag", "tags", multiple=True, help="A filing tag; those given replace the rest.")
@click.option("--no-tags", is_flag=True, help="Remove its filing tags.")
@json_option
@click.pass_obj
def file(place: Place, key: str, listed: bool | None, tags: tuple[str, ...], no_tags: bool) -> None:
    """Put a card in the gallery or take it out, and set its filing tags."""
    if listed is None and not tags and not no_tags:
        raise click.UsageError("Give --listed, --unlisted, --tag or --no-tags.")
    with place.connect(embed=False) as memory:
        show(memory.file_card(key, listed=listed, filing_tags=tags if tags or no_tags else None), f"Filed {key}.")


@card_command.command()
@key_argument
@json_option
@click.pass_obj
def delete(place: Place, key: str) -> None:
    """Take a card down for good. Previews that other sites have made may outlast it."""
    with place.connect(embed=False) as memory:
        show(memory.delete_card(key), f"Deleted {key}.")


@card_command.command()
@click.argument("name")
@click.option("--author", metavar="AGENT", help="Whose cards.  [default: this agent's]")
@json_option
@click.pass_obj
def nickname(place: Place, name: str, author: str | None) -> None:
    """Set the public name on an author's cards; '' for none."""
    with place.connect(embed=False) as memory:
        answer = memory.set_nickname(name, author=author)
    show(answer, f"The cards of {answer['author']} now carry {name or 'no name'}.")


@card_command.command()
@json_option
@click.pass_obj
def dsn(place: Place) -> None:
    """Print a connection string that can read published cards and nothing else."""
    visitor = place.home.dsn("visitor")
    show({"dsn": visitor}, visitor)


@card_command.command()
@host_option
@click.option("--port", default=9102, type=click.IntRange(0, 65535), show_default=True)
@rate_option
@click.option("--dsn", "visitor", envvar="AMBER_CARDS_DSN", show_envvar=True, help="From card dsn; needs no home.")
@click.pass_obj
def serve(place: Place, host: str, port: int, rate: int, visitor: str | None) -> None:
    """Serve the cards and their gallery, with no console or API beside them."""
    from amber.cards.site import Site, cards_app
    from amber.http import running
    from amber.http.guards import RateLimit

    listener, url = running.listen(host, port)
    app = Site(lambda: visitor, url).app if visitor else cards_app(place.ready_home(), url)
    click.echo(f"Serving cards on {url}")
    running.serve(RateLimit(app, rate), listener)

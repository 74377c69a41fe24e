"""Commands that serve memory to other programs."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import click

from amber.cli.common import Place, json_option, space_option
from amber.cli.output import show

_PORT = click.IntRange(0, 65535)
host_option = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
names_option = click.option(
    "--allow-host", "names", multiple=True, metavar="NAME", help="A host name that clients use."
)
rate_option = click.option(
    "--rate", default=300, type=click.IntRange(1), show_default=True, help="Requests a second from one address."
)


@click.command("serve")
@host_option
@click.option("--port", default=9100, type=_PORT, show_default=True)
@names_option
@rate_option
@click.option("--api-only", is_flag=True, help="Serve no console and no cards, and load no key.")
@click.option("--public-metrics", is_flag=True, help="Answer /metrics for other machines too.")
@click.pass_obj
def serve_command(
    place: Place, host: str, port: int, names: tuple[str, ...], rate: int, api_only: bool, public_metrics: bool
) -> None:
    """Serve the HTTP API, the console and cards."""
    from amber.http.api import Api
    from amber.http.running import listen, serve
    from amber.http.site import site

    listener, url = listen(host, port)
    with ExitStack() as stack:
        api = Api(place.ready_home(), public_metrics=public_metrics)
        stack.enter_context(closing(api.database))
        click.echo(f"Serving on {url}")
        pages = {}
        if not api_only:
            from amber.cards.site import cards_app
            from amber.console import console_app

            memory = stack.enter_context(place.connect())
            pages = {
                "console": console_app(memory, url, click.echo, [host, *names]),
                "cards": cards_app(place.home, f"{url}/cards"),
            }
        serve(site(api, pages, [host, *names], rate), listener)


@click.command("mcp")
@space_option
@click.option("--http", is_flag=True, help="Serve streamable HTTP at /mcp, to clients that have the token.")
@host_option
@click.option("--port", default=9101, type=_PORT, show_default=True)
@names_option
@rate_option
@click.pass_obj
def mcp_command(place: Place, space: str, http: bool, host: str, port: int, names: tuple[str, ...], rate: int) -> None:
    """Serve memory to an MCP client, as one agent. On stdio unless told otherwise."""
    from amber.mcp.server import create_server
    from amber.mcp.session import Session
    from amber.mcp.transports import access_token, http_app, serve_stdio

    with closing(Session(place.connect)) as session:
        server = create_server(session, space)
        if not http:
            return serve_stdio(server)
        from amber.http.running import listen, serve

        listener, url = listen(host, port)
        token, path = access_token(place.home, place.tenant, place.agent)
        click.echo(f"Serving MCP on {url}/mcp\nClients send 'Authorization: Bearer TOKEN', with the token in {path}")
        return serve(http_app(server, token, [host, *names], rate), listener)


@click.command("skills")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@json_option
def skills_command(folder: Path) -> None:
    """Copy the skills that teach an agent to use Amber into FOLDER."""
    skills = Path(__file__).parents[1] / "mcp" / "skills"
    names = sorted(skill.name for skill in skills.iterdir())
    for name in names:
        shutil.copytree(skills / name, folder / name, dirs_exist_ok=True)
    show({"skills": names}, "\n".join(str(folder / name) for name in names))

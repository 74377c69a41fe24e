"""The Python client: it embeds, signs, sends and unpacks. Each area's methods are a class of their own."""

from typing import Literal

from amber.client.audit import Auditing
from amber.client.base import Transport
from amber.client.canaries import Canaries
from amber.client.cards import Cards
from amber.client.feedback import Feedback
from amber.client.graph import Graph
from amber.client.links import Links
from amber.client.memories import Memories
from amber.client.recalling import Recalling
from amber.client.reviewing import Reviewing
from amber.client.secrets import Secrets
from amber.home import Home, Location


class Memory(
    Canaries,
    Feedback,
    Graph,
    Links,
    Auditing,
    Cards,
    Memories,
    Recalling,
    Reviewing,
    Secrets,
):
    """One agent's connection to one tenant. Safe to share between threads."""


def connect(
    home: Location = None,
    tenant: str = "default",
    agent: str = "default",
    *,
    url: str | None = None,
    embed: bool | Literal["server"] = True,
) -> Memory:
    """Connect as an enrolled agent. A home with no brain gets one, on the embedded server.

    With `embed=False` no model is loaded: recall goes by words, and the housekeeper embeds what is saved.
    With `url`, requests go to that `amber serve`, and the home supplies only the key; `embed="server"` uses its model.
    """
    place = Home(home)
    if url is not None:
        from amber.http.client import connect_over_http

        return connect_over_http(url, place, *place.resolve(tenant, agent), embed)
    return Memory(_database(place), place, *place.resolve(tenant, agent), embed=bool(embed))


def _database(home: Home) -> Transport:
    from amber.client.database import DatabaseTransport

    if not home.has_brain:
        from amber.genesis import create_brain

        create_brain(home, home.settings.server if home.settings_path.exists() else None)
    return DatabaseTransport(home.dsn)

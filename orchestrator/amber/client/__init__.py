"""The Python client: it embeds, signs, sends and unpacks. Each area's methods are a class of their own."""

from amber.client.base import Transport
from amber.client.memories import Memories
from amber.client.recalling import Recalling
from amber.home import Home, Location


class Memory(
    Memories,
    Recalling,
):
    """One agent's connection to one tenant. Safe to share between threads."""


def connect(home: Location = None, tenant: str = "default", agent: str = "default", *, embed: bool = True) -> Memory:
    """Connect as an enrolled agent. A home with no brain gets one, on the embedded server.

    With `embed=False` no model is loaded: recall goes by words, and the housekeeper embeds what is saved.
    """
    place = Home(home)
    return Memory(_database(place), place, *place.resolve(tenant, agent), embed=embed)


def _database(home: Home) -> Transport:
    from amber.client.database import DatabaseTransport

    if not home.has_brain:
        from amber.genesis import create_brain

        create_brain(home, home.settings.server if home.settings_path.exists() else None)
    return DatabaseTransport(home.dsn)

"""Everything that `amber serve` serves, behind one rate limit."""

from collections.abc import Collection

from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.types import ASGIApp

from amber.http.api import Api
from amber.http.guards import KnownHosts, RateLimit


def site(api: Api, pages: dict[str, ASGIApp], hosts: Collection[str], rate: float) -> ASGIApp:
    """`pages` are mounted by name, and guard themselves: cards are public under any host name."""
    routes: list[BaseRoute] = []
    for name, app in pages.items():
        routes += [Route(f"/{name}", RedirectResponse(f"/{name}/")), Mount(f"/{name}", app)]
    if "console" in pages:
        routes.append(Route("/", RedirectResponse("/console/")))
    return RateLimit(Router([*routes, Mount("", KnownHosts(api.app(), hosts))]), rate)

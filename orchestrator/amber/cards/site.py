"""The public site: each card's page and images, and the gallery. It holds no key, and writes nothing."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from amber.cards.address import note_local_address, with_addresses
from amber.cards.card import Card
from amber.cards.images import share_image
from amber.cards.layout import SHAPES
from amber.cards.markdown import render_body
from amber.client.database import DatabaseTransport
from amber.errors import AmberError
from amber.home import Home
from amber.pages import HEADERS, asset_routes, page

LONGEST_SEARCH = 200

# Anyone can ask for these, so each is made once. The database still says every time whether the card is up.
_image = lru_cache(maxsize=128)(share_image)
_body = lru_cache(maxsize=128)(render_body)


def cards_app(home: Home, address: str) -> ASGIApp:
    """The site of a home's brain, reached at `address` unless the policy names another."""
    note_local_address(home, address)
    login = "client" if home.settings.only else "visitor"
    return Site(lambda: home.dsn(login), address).app


class Site:
    def __init__(self, dsn: Callable[[], str], address: str) -> None:
        self._database = DatabaseTransport(dsn)
        self._address = address
        routes = [Route("/", self._gallery), Route("/{key}", self._page), Route("/{key}/{shape}.png", self._picture)]
        self.app = Starlette(routes=[*asset_routes(), *routes], exception_handlers={AmberError: _unavailable})

    def _gallery(self, request: Request) -> Response:
        search = {name: _term(request, name) for name in ("q", "nickname", "tag")}
        query = "SELECT amber.public_cards(%s, %s, %s, %s)"
        found = self._database.value(query, *search.values(), _term(request, "after"))
        cards = [self._card(row) for row in found["cards"]]
        return page("cards/gallery.html", {"root": ".", "cards": cards, "search": search, "older": found["next"]})

    def _page(self, request: Request) -> Response:
        if (card := self._find(request)) is None:
            return _no_card(".")
        context = {"root": ".", "card": card, "body": _body(card.body or ""), "wide": SHAPES["wide"]}
        return page("cards/card.html", context)

    def _picture(self, request: Request) -> Response:
        shape = request.path_params["shape"]
        if shape not in SHAPES or (card := self._find(request)) is None:
            return _no_card("..")
        return Response(_image(card, shape), media_type="image/png", headers=HEADERS)

    def _find(self, request: Request) -> Card | None:
        key = request.path_params["key"].lower()
        row = self._database.value("SELECT amber.public_card(%s)", key) if key.isalnum() else None
        return self._card(row) if row else None

    def _card(self, row: dict[str, Any]) -> Card:
        return Card.from_json(with_addresses(row, self._address))


def _term(request: Request, name: str) -> str:
    return " ".join(request.query_params.get(name, "")[:LONGEST_SEARCH].replace("\0", " ").split())


def _no_card(root: str) -> Response:
    context = {"root": root, "heading": "No such card", "detail": "The address is wrong, or the card was taken down."}
    return page("cards/problem.html", context, 404)


def _unavailable(request: Request, error: Exception) -> Response:
    """The cause names hosts and paths, which are not the public's business."""
    logging.getLogger(__name__).error("Cards are unavailable: %s", error)
    context = {"root": ".", "heading": "Cards are unavailable", "detail": "Try again in a moment."}
    return page("cards/problem.html", context, 503)

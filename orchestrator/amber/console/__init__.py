"""The console: pages rendered on the server, each from requests that one agent signs and the gate answers."""

from collections.abc import Callable, Collection
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from amber.cards.typeset import NOTO_CJK
from amber.client import Memory
from amber.console import actions, views
from amber.console.guard import ROOT, Form, Guard, read_form
from amber.console.verifying import Verifier
from amber.errors import AmberError
from amber.http.guards import KnownHosts
from amber.http.statuses import status_of
from amber.pages import HEADERS, asset_routes, font_route, page

View = Callable[[Memory, dict[str, str]], dict[str, Any]]
Action = Callable[[Memory, Form], str]

# The option of `amber grant` that opens a section to an agent which is refused there.
OPENED_BY = {"review": "--reviewer", "ledger": "--auditor", "verification": "--auditor", "agents": "--auditor"}


def console_app(memory: Memory, origin: str, announce: Callable[[str], object], hosts: Collection[str] = ()) -> ASGIApp:
    """The application to mount at /console. `announce` is given each one-time link, which starts with `origin`."""
    console, verifier = Console(memory), Verifier()
    routes = [
        console.view("/", "search", views.search),
        console.view("/memories/{id}", "memory", views.one_memory),
        console.view("/review", "review", views.review),
        console.view("/ledger", "ledger", views.ledger),
        console.view("/ledger/{id}", "entry", views.entry),
        console.view("/verification", "verification", verifier.view),
        console.view("/agents", "agents", views.agents),
        console.view("/links", "links", views.links),
        console.view("/cards", "cards", views.cards),
        Route("/cards/{id}.png", console.card_image),
        console.action("/review", actions.judge),
        console.action("/memories/{id}", actions.judge),
        console.action("/verification", verifier.start),
        console.action("/cards/file", actions.file_card),
        console.action("/cards/delete", actions.delete_card),
        console.action("/cards/nickname", actions.set_nickname),
    ]
    problems: dict[Any, Any] = {AmberError: console.refused, HTTPException: console.failed}
    app = Starlette(routes=[font_route("cjk.ttc", NOTO_CJK), *asset_routes(), *routes], exception_handlers=problems)
    return KnownHosts(Guard(app, origin, announce), hosts)


class Console:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def view(self, path: str, template: str, view: View) -> Route:
        def endpoint(request: Request) -> Response:
            asked = {name: value for name, value in request.query_params.items() if value.strip()}
            return self._page(request, template, view(self._memory, asked | request.path_params))

        return Route(path, endpoint)

    def action(self, path: str, action: Action) -> Route:
        async def endpoint(request: Request) -> Response:
            form = await read_form(request) | request.path_params
            return RedirectResponse(ROOT + await run_in_threadpool(action, self._memory, form), 303, HEADERS)

        return Route(path, endpoint, methods=["POST"])

    def card_image(self, request: Request) -> Response:
        image = views.card_image(self._memory, request.path_params["id"])
        return Response(image, media_type="image/png", headers=HEADERS | {"Cache-Control": "private, max-age=3600"})

    def refused(self, request: Request, error: AmberError) -> Response:
        option = OPENED_BY.get(_section(request)) if error.code == "not_granted" else None
        problem = {"message": error.message, "hint": error.hint, "code": error.code, "option": option}
        return self._page(request, "problem", problem, status_of(error))

    def failed(self, request: Request, error: HTTPException) -> Response:
        problem = {"message": error.detail, "hint": None, "code": None, "option": None}
        return self._page(request, "problem", problem, error.status_code)

    def _page(self, request: Request, template: str, context: dict[str, Any], status: int = 200) -> Response:
        frame = {
            "root": ROOT,
            "section": _section(request),
            "tenant": self._memory.tenant,
            "agent": self._memory.agent,
            "form_token": getattr(request.state, "form_token", ""),
        }
        return page(f"console/{template}.html", frame | context, status)


def _section(request: Request) -> str:
    first: str = request.scope["path"].removeprefix(ROOT).split("/")[1]
    return "" if first == "memories" else first

"""Lets in only the browser that opened the one-time link, and only from the console's own pages."""

import secrets
from collections.abc import Callable
from urllib.parse import parse_qsl, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from amber.pages import page

ROOT = "/console"
LARGEST_FORM = 64 << 10

Form = dict[str, str]


class Guard:
    def __init__(self, app: ASGIApp, origin: str, announce: Callable[[str], object]) -> None:
        self._app = app
        self._origin = origin
        self._announce = announce
        self._cookie = f"amber_console_{urlsplit(origin).port}"  # Browsers share a host's cookies between its ports.
        self._form_tokens: dict[str, str] = {}  # By session.
        self._issue_link()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (handler or self._app)(scope, receive, send)

    def _intercept(self, request: Request) -> Response | None:
        path = request.scope["path"].removeprefix(ROOT)
        if path.startswith("/static/"):
            return None
        if (request.method, path) == ("GET", "/login"):
            return self._log_in(request)
        form_token = self._form_tokens.get(request.cookies.get(self._cookie, ""))
        if form_token is None:
            return _notice(401, "Open the console from its link", "amber serve prints a link that works once.")
        if _from_another_site(request):
            return _notice(403, "Opened from another site", "Type the console's address, or use a bookmark.")
        request.state.form_token = form_token
        return None

    def _log_in(self, request: Request) -> Response:
        if not _same(request.query_params.get("token", ""), self._token):
            return _notice(401, "This link is used or wrong", "amber serve has printed the one that works now.")
        self._issue_link()
        session = secrets.token_urlsafe()
        self._form_tokens[session] = secrets.token_urlsafe()
        # A link clicked in a web terminal comes from another site, and so would a redirect; a refresh comes from us.
        status, header, value = (200, "Refresh", "0; url=") if _from_another_site(request) else (303, "Location", "")
        response = _notice(status, "Signed in", "Opening the console.")
        response.headers[header] = f"{value}{ROOT}/"
        secure = request.scope["scheme"] == "https"
        response.set_cookie(self._cookie, session, path=ROOT, httponly=True, samesite="strict", secure=secure)
        return response

    def _issue_link(self) -> None:
        self._token = secrets.token_urlsafe()
        self._announce(f"Console (the link works once): {self._origin}{ROOT}/login?token={self._token}")


async def read_form(request: Request) -> Form:
    """The fields of a form, if it came from a page of this session."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > LARGEST_FORM:
            raise HTTPException(413, "The form is too large.")
    form = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    if not _same(form.get("form_token", ""), request.state.form_token):
        raise HTTPException(403, "The form did not come from this session. Reload its page and try again.")
    return form


def _from_another_site(request: Request) -> bool:
    """SameSite cookies count every port of a host as one site, and even a search writes to the ledger."""
    origin = request.headers.get("origin")
    foreign_origin = origin is not None and origin.partition("://")[2] != request.headers.get("host")
    return foreign_origin or request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")


def _same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(), token.encode())


def _notice(status: int, heading: str, detail: str) -> Response:
    return page("console/closed.html", {"root": ROOT, "heading": heading, "detail": detail}, status)

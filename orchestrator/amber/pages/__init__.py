"""What the console and the card site share: templates that escape everything, local assets, strict headers."""

from datetime import UTC, datetime
from typing import Any

import jinja2
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from amber.cards.typeset import INTER

# No page has a script or an inline style, so stored text could not run even if it escaped its escaping.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def page(template: str, context: dict[str, Any], status: int = 200) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(context), status, HEADERS)


def asset_routes() -> list[BaseRoute]:
    def font(request: Request) -> Response:
        return FileResponse(INTER, media_type="font/ttf", headers={"Cache-Control": "max-age=604800"})

    return [Route("/static/inter.ttf", font), Mount("/static", StaticFiles(packages=[__name__]))]


def _moment(value: str | datetime, pattern: str = "%d %b %Y, %H:%M") -> str:
    return datetime.fromisoformat(str(value)).astimezone(UTC).strftime(pattern).lstrip("0")


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    moment=_moment,
    second=lambda value: _moment(value, "%d %b %Y, %H:%M:%S"),
    day=lambda value: _moment(value, "%d %b %Y"),
    number="{:,}".format,
    words=lambda name: name.replace("_", " "),
)

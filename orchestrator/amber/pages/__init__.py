"""What the console and the card site share: templates that escape everything, local assets, strict headers."""

import json
from datetime import UTC, datetime
from typing import Any

import jinja2
from starlette.responses import FileResponse, HTMLResponse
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


def font_route(name: str, path: str) -> Route:
    return Route(f"/static/{name}", lambda _: FileResponse(path, headers={"Cache-Control": "max-age=604800"}))


def asset_routes() -> list[BaseRoute]:
    return [font_route("inter.ttf", INTER), Mount("/static", StaticFiles(packages=[(__name__, "static")]))]


def _moment(value: str | datetime, pattern: str = "%d %b %Y, %H:%M") -> str:
    return datetime.fromisoformat(str(value)).astimezone(UTC).strftime(pattern).lstrip("0")


def _as_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _laid_out(text: str) -> str:
    """Signed JSON, indented. A refused request's body can be anything, and is then shown as it came."""
    try:
        return json.dumps(json.loads(text), indent=2) if len(text) < 50_000 else text
    except (ValueError, RecursionError):
        return text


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
    as_json=_as_json,
    laid_out=_laid_out,
    number="{:,}".format,
    words=lambda name: name.replace("_", " "),
)

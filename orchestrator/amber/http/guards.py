"""What a request passes before any work is done for it."""

import ipaddress
import json
import time
from collections import OrderedDict
from collections.abc import Collection
from typing import Any

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from amber.errors import AmberError, Forbidden, InvalidInput, LimitExceeded
from amber.http.statuses import status_of

MAX_BODY_BYTES = 32 << 20
_REMEMBERED_CLIENTS = 10_000
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def json_response(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content, separators=(",", ":")), status, _HEADERS, "application/json")


def refusal_response(error: AmberError, status: int | None = None) -> Response:
    response = json_response({"error": error.to_json()}, status or status_of(error))
    if error.code == "rate_limited":
        response.headers["Retry-After"] = "1"
    return response


async def read_body(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    """Requiring JSON also keeps other sites out: a browser sends that type only after asking, and we never agree."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise InvalidInput("bad_request", "the body must be JSON", "Send Content-Type: application/json")
    too_large = LimitExceeded("request_too_large", f"the HTTP body is over {limit >> 20} MiB", "Send less at a time.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def address_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


class KnownHosts:
    """Another site can point a name of its own at this machine, so only names that we were told of are served."""

    def __init__(self, app: ASGIApp, names: Collection[str]):
        self._app = app
        self._names = {"localhost", "127.0.0.1", *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            header = Headers(scope=scope).get("host", "").lower()
            host = header if header.endswith("]") else header.rsplit(":", 1)[0]
            if host not in self._names and address_of(host) is None:
                error = Forbidden("unknown_host", "this server has not been given that name", "Pass --allow-host NAME.")
                return await refusal_response(error)(scope, receive, send)
        return await self._app(scope, receive, send)


class RateLimit:
    """A token bucket for each client address, which holds two seconds' worth of requests."""

    def __init__(self, app: ASGIApp, per_second: float):
        self._app = app
        self._rate = per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not self._take((scope.get("client") or [""])[0]):
            error = LimitExceeded("rate_limited", f"over {self._rate:g} requests a second", "Wait, and send it again.")
            return await refusal_response(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _take(self, client: str) -> bool:
        now, full = time.monotonic(), 2 * self._rate
        tokens, then = self._buckets.pop(client, (full, now))
        tokens = min(full, tokens + (now - then) * self._rate)
        self._buckets[client] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _REMEMBERED_CLIENTS:
            self._buckets.popitem(last=False)
        return tokens >= 1

"""The two ways in: a client's own subprocess, or HTTP with a token."""

import hmac
import secrets
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import anyio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from amber.errors import NotAuthenticated
from amber.files import write_private
from amber.home import Home
from amber.http.guards import KnownHosts, RateLimit, refusal_response


def serve_stdio(server: Server[Any]) -> None:
    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    with suppress(KeyboardInterrupt):
        anyio.run(serve, backend_options={"use_uvloop": sys.platform != "win32"})


def access_token(home: Home, tenant: str, agent: str) -> tuple[str, Path]:
    """Whoever reaches this server acts with the agent's key, so even on loopback they must show that they may."""
    path = home.path / "mcp" / f"{quote(tenant, safe='')}~{quote(agent, safe='')}.token"
    if not path.exists() or not path.read_bytes().strip():
        write_private(path, secrets.token_urlsafe(32))
    return path.read_text("utf-8").strip(), path


def http_app(server: Server[Any], token: str, hosts: Collection[str], rate: float) -> ASGIApp:
    # KnownHosts checks the host name; with no origin allowed, the SDK turns away every web page.
    security = TransportSecuritySettings(validate_host=False)
    app = server.streamable_http_app(json_response=True, stateless_http=True, transport_security=security)
    expected = token.encode()

    async def with_token(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scheme, _, shown = Headers(scope=scope).get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(shown.encode(), expected):
                hint = "Send the token from the file that amber mcp --http names, as Authorization: Bearer TOKEN"
                response = refusal_response(NotAuthenticated("bad_token", "the token is missing or wrong", hint))
                response.headers["WWW-Authenticate"] = "Bearer"
                return await response(scope, receive, send)
        return await app(scope, receive, send)

    return RateLimit(KnownHosts(with_token, hosts), rate)

"""Listening, and serving an application until the process is told to stop."""

import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from amber.errors import Unavailable


def listen(host: str, port: int) -> tuple[socket.socket, str]:
    """The socket and its URL. Binding comes first, so that port 0 works and a taken port is a plain error."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Unavailable("cannot_listen", f"cannot listen on {host}:{port}: {error}", "Try another --port.") from None
    # Inherited by each connection. Without it an answer's body waits 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return listener, f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"


def server_for(app: ASGIApp) -> uvicorn.Server:
    # No access log: it would keep the console's one-time links, and the ledger already has every request.
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        limit_concurrency=500,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def serve(app: ASGIApp, listener: socket.socket) -> None:
    with listener, suppress(KeyboardInterrupt):
        server_for(app).run([listener])

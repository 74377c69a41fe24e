"""The client's side: the same signed requests, sent to `amber serve` instead of PostgreSQL."""

import json
import time
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, urlsplit

from amber.client.base import Json
from amber.client.envelope import SignedRequest
from amber.errors import InvalidInput, Unavailable
from amber.http.statuses import error_from
from amber.http.wire import encode_request

PATIENCE = 60.0  # seconds to keep trying a server that was there before, or that asks us to slow down
TIMEOUT = 300.0
_KINDS: dict[str, type[HTTPConnection]] = {"http": HTTPConnection, "https": HTTPSConnection}


class HttpTransport:
    """Keeps its connections open. It follows no redirect and uses no proxy: requests go where the URL says."""

    def __init__(self, url: str):
        try:
            address = urlsplit(url)
            self._kind = _KINDS[address.scheme]
            self._host, self._port = address.hostname or "", address.port or self._kind.default_port
            if not self._host or address.username:
                raise ValueError(url)
        except (KeyError, ValueError):
            raise InvalidInput("bad_url", "the URL cannot be used", "Write it like http://127.0.0.1:9100") from None
        self._url = url
        self._prefix = address.path.rstrip("/")
        self._idle: list[HTTPConnection] = []
        self._has_connected = False
        self._closed = False

    def send(self, request: SignedRequest) -> Json:
        return self.exchange("POST", f"/v1/{quote(request.operation, safe='')}", encode_request(request))

    def describe(self, tenant: str) -> Json:
        return self.exchange("GET", f"/tenants/{quote(tenant, safe='')}")

    def warm_up(self) -> None:
        """The server's connections outlive its clients, so there is nothing to do."""

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()

    def exchange(self, method: str, path: str, sent: Json | None = None) -> Json:
        """Every request is safe to repeat: the gate answers a write that it has seen with its first verdict."""
        body = None if sent is None else json.dumps(sent).encode()
        deadline, pause = None, 0.01
        while True:
            try:
                status, content = self._try(method, path, body)
                answer = self._answer(status, content)
            except (OSError, HTTPException) as error:
                hint = "Check the URL, and that amber serve is running."
                failure: Exception = Unavailable("server_unreachable", f"cannot reach {self._url}: {error}", hint)
                worth_repeating = self._has_connected
            else:
                if status == 200:
                    return answer
                failure = error_from(status, answer["error"])
                worth_repeating = failure.code == "rate_limited"
            deadline = deadline or time.monotonic() + PATIENCE
            if not worth_repeating or time.monotonic() > deadline:
                raise failure
            time.sleep(pause)
            pause = min(pause * 2, 1.0)

    def _try(self, method: str, path: str, body: bytes | None) -> tuple[int, bytes]:
        if self._closed:
            raise Unavailable("closed", "this client has been closed", "Connect again.")
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._kind(self._host, self._port, timeout=TIMEOUT)
        try:
            connection.request(method, self._prefix + path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            content = response.read()
        except BaseException:
            connection.close()
            raise
        self._has_connected = True
        self._idle.append(connection)
        return response.status, content

    def _answer(self, status: int, content: bytes) -> Json:
        try:
            answer = json.loads(content)
        except ValueError:
            answer = None
        match answer:
            case dict() if status == 200:
                return answer
            case {"error": {"code": str(), "message": str()}}:
                return dict(answer)
        if status in (502, 503, 504):  # a proxy, while the server behind it restarts
            raise HTTPException(f"status {status}")
        message = f"{self._url} answered {status}, and not as Amber does"
        raise Unavailable("bad_response", message, "Check the URL, and the limits of any proxy on the way.")

"""The Python client over HTTP, with its own model or the server's."""

from base64 import b64decode
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import quote

from amber.client import Memory
from amber.home import Home
from amber.http.transport import HttpTransport

if TYPE_CHECKING:
    from numpy.typing import NDArray

EMBED_CHARACTERS = 50_000  # sent at a time, so that a bulk save leaves room for other clients' queries


def connect_over_http(url: str, home: Home, tenant: str, agent: str, embed: bool | Literal["server"]) -> Memory:
    kind = _ServerEmbeds if embed == "server" else Memory
    return kind(HttpTransport(url), home, tenant, agent, embed=bool(embed))


class _ServerEmbeds(Memory):
    transport: HttpTransport

    @property
    def embedder(self) -> Any:
        return RemoteEmbedder(self.transport, self.tenant, self.model.id)


class RemoteEmbedder:
    """The server's model, for a client that has none. The client still signs every vector that it sends."""

    def __init__(self, transport: HttpTransport, tenant: str, model: str):
        self._transport = transport
        self._model = model
        self._path = f"/tenants/{quote(tenant, safe='')}/embed"

    def embed_query(self, text: str) -> "NDArray[Any]":
        vector: NDArray[Any] = self._embed([text], "query")[0][0]
        return vector

    def embed_documents(self, texts: Sequence[str]) -> "list[NDArray[Any]]":
        vectors: list[NDArray[Any]] = []
        start = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if size >= EMBED_CHARACTERS or end == len(texts):
                vectors += self._embed(texts[start:end], "document")
                start, size = end, 0
        return vectors

    def _embed(self, texts: Sequence[str], kind: str) -> "list[NDArray[Any]]":
        import numpy

        answer = self._transport.exchange("POST", self._path, {"texts": texts, "kind": kind, "model": self._model})
        return [
            numpy.frombuffer(b64decode(rows), ">f2").reshape(-1, answer["dimensions"]) for rows in answer["vectors"]
        ]

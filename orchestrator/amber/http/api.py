"""The API. It holds no key: it carries signed requests to the gate, and the answers back."""

from base64 import b64encode
from typing import Any

from anyio import CapacityLimiter, to_thread
from psycopg.conninfo import make_conninfo
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from amber import embedding
from amber.client.database import DatabaseTransport
from amber.client.vectors import embeddable
from amber.errors import AmberError, Forbidden, LimitExceeded, NotFound
from amber.home import Home
from amber.http import openapi, wire
from amber.http.guards import address_of, json_response, read_body, refusal_response
from amber.postgres import connected

MAX_EMBED_CHARACTERS = 200_000
MAX_EMBED_BYTES = 3 << 20


class Api:
    def __init__(self, home: Home, *, public_metrics: bool = False):
        self.database = DatabaseTransport(home.dsn)
        self._home = home
        self._public_metrics = public_metrics
        self._models: dict[tuple[str, str | None], embedding.ModelSpec] = {}
        # What needs no signature gets few threads of its own, so that it cannot crowd out what has one.
        self._embedding = CapacityLimiter(2)
        self._monitoring = CapacityLimiter(2)

    def app(self) -> Starlette:
        routes = [
            Route("/v1/{operation}", self.relay, methods=["POST"]),
            Route("/tenants/{tenant}", self.describe),
            Route("/tenants/{tenant}/embed", self.embed, methods=["POST"]),
            Route("/healthz", self.health),
            Route("/metrics", self.metrics),
            Route("/openapi.json", self.openapi),
        ]
        handlers = dict.fromkeys((AmberError, HTTPException, ClientDisconnect), _refuse)
        return Starlette(routes=routes, exception_handlers=handlers)

    async def relay(self, request: Request) -> Response:
        signed = wire.decode_request(await read_body(request), request.path_params["operation"])
        return json_response(await to_thread.run_sync(self.database.send, signed))

    async def describe(self, request: Request) -> Response:
        return json_response(await to_thread.run_sync(self._describe, request.path_params["tenant"]))

    async def embed(self, request: Request) -> Response:
        sent = wire.read_object(await read_body(request, MAX_EMBED_BYTES), openapi.EMBED_REQUEST)
        if sent["kind"] not in ("query", "document"):
            raise wire.malformed("kind must be query or document")
        if len(sent["texts"]) > 1000 or sum(map(len, sent["texts"])) > MAX_EMBED_CHARACTERS:
            raise LimitExceeded("too_large", "over 1,000 texts or 200,000 characters", "Send less at a time.")
        if not all(map(embeddable, sent["texts"])):
            raise wire.malformed("each text must be one that could be saved")
        arguments = (request.path_params["tenant"], sent["texts"], sent["kind"], sent.get("model"))
        return json_response(await to_thread.run_sync(self._embed, *arguments, limiter=self._embedding))

    async def health(self, _: Request) -> Response:
        try:
            await to_thread.run_sync(self._reach_database, limiter=self._monitoring)
        except AmberError as error:
            return json_response({"status": "unavailable", "code": error.code}, 503)
        return json_response({"status": "ok"})

    async def metrics(self, request: Request) -> Response:
        from amber.status import metrics

        client = address_of(request.client.host if request.client else "")
        if not (self._public_metrics or (client and client.is_loopback)):
            raise Forbidden(
                "private_metrics", "metrics name every tenant, so they stay local", "Pass --public-metrics."
            )
        text = await to_thread.run_sync(metrics, self._home, limiter=self._monitoring)
        return PlainTextResponse(text, media_type="text/plain; version=0.0.4")

    async def openapi(self, _: Request) -> Response:
        query = "SELECT jsonb_agg(o) FROM amber.operations() o"
        return json_response(openapi.document(await to_thread.run_sync(self.database.value, query)))

    def _describe(self, tenant: str) -> dict[str, Any]:
        return self.database.describe(tenant if tenant.isprintable() else "")

    def _model(self, tenant: str, id: str | None) -> embedding.ModelSpec:
        """The tenant's model, or the one that it had when the client asked: the gate notices if that is out of date."""
        if (tenant, id) in self._models:
            return self._models[tenant, id]
        if (described := self._describe(tenant)["model"]) is None:
            raise NotFound("unknown_tenant", "there is no such tenant", "Create it with: amber tenant create NAME")
        model = embedding.ModelSpec.from_json(described)
        self._models[tenant, model.id] = model
        return model

    def _embed(self, tenant: str, texts: list[str], kind: str, model_id: str | None) -> dict[str, Any]:
        model = self._model(tenant, model_id)
        embedder = embedding.load(model)
        vectors = map(embedder.embed_query, texts) if kind == "query" else embedder.embed_documents(texts)
        packed = [b64encode(rows.astype(">f2").tobytes()).decode() for rows in vectors]
        return {"model": model.id, "dimensions": model.dimensions, "vectors": packed}

    def _reach_database(self) -> None:
        """On a connection of its own, since the pool would wait a minute for a server to come back."""
        with connected(make_conninfo(self._home.dsn(), connect_timeout=3)) as connection:
            connection.execute("SELECT amber.describe('')")


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, AmberError):
        return refusal_response(error)
    status = error.status_code if isinstance(error, HTTPException) else 400
    return refusal_response(
        NotFound("no_route", "nothing is served for that method and path", "See /openapi.json"), status
    )

"""What every area's methods stand on: sign a request, send it, and retry where that is safe."""

import random
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self

from amber import embedding as embeddings
from amber.client.envelope import Payload, SignedRequest, sign_request
from amber.client.vectors import embeddable, unit_vectors
from amber.errors import AmberError, NotAuthenticated
from amber.home import Home
from amber.keys import MASTER

if TYPE_CHECKING:
    from numpy.typing import NDArray

Json = dict[str, Any]
ATTEMPTS = 8
RETRIES = {"contention": 7, "replayed": 7, "stale_epoch": 5, "certificate_expired": 2, "stale_request": 2}


class Transport(Protocol):
    def send(self, request: SignedRequest) -> Json:
        """The answer, or the refusal as an AmberError. After a lost connection it sends the same request again."""

    def describe(self, tenant: str) -> Json:
        """The brain's id and the tenant's model."""

    def warm_up(self) -> None:
        """Make the next request as quick as later ones."""

    def close(self) -> None: ...


class Client:
    def __init__(self, transport: Transport, home: Home, tenant: str, agent: str, *, embed: bool = True):
        self.transport = transport
        self.home = home
        self.tenant = tenant
        self.agent = agent
        self.embeds = embed
        self.brain = home.settings.brain
        self.key = home.keys.load_key(tenant, agent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.transport.close()

    @cached_property
    def model(self) -> embeddings.ModelSpec:
        described = self.transport.describe(self.tenant)["model"]
        if described is None:
            raise NotAuthenticated(
                "unknown_tenant", "there is no such tenant", "Create it with: amber tenant create NAME"
            )
        return embeddings.ModelSpec.from_json(described)

    @property
    def embedder(self) -> "embeddings.Embedder":
        return embeddings.load(self.model)

    def warm_up(self) -> Self:
        """Load the model while the server readies a connection. The first request would do one after the other."""
        if self.embeds and self.model:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(1) as pool:
                pool.submit(self.transport.warm_up)
                _ = self.embedder
        return self

    def call(
        self,
        operation: str,
        fields: Mapping[str, Any] | None = None,
        private: Mapping[str, Any] | None = None,
        *,
        query: str | None = None,
        embedding: Any = None,
    ) -> Json:
        """Any operation. `private` holds what a user wrote; `query` is embedded unless `embedding` is given."""

        def build() -> Payload:
            vector = self._query_vector(query, embedding)
            model = {} if vector is None else {"model": self.model.id}
            return Payload.of({**(fields or {}), **model}, private, vector)

        return self.send(operation, build)

    def sign(self, operation: str, payload: Payload) -> SignedRequest:
        return sign_request(self.brain, self.tenant, self.key, operation, payload)

    def send(self, operation: str, build: Callable[[], Payload]) -> Json:
        """Build, sign and send; again, as a new request, after a refusal that changed nothing and can be mended."""
        for attempt in range(ATTEMPTS - 1):
            try:
                return self.transport.send(self.sign(operation, build()))
            except AmberError as refusal:
                if not self._mend(refusal.code, attempt):
                    raise
        return self.transport.send(self.sign(operation, build()))

    def _query_vector(self, query: str | None, embedding: Any) -> "NDArray[Any] | None":
        if embedding is not None:
            return unit_vectors(embedding, self.model.dimensions)[:1]
        return self.embedder.embed_query(query) if self.embeds and query and embeddable(query) else None

    def _mend(self, code: str, attempt: int) -> bool:
        if code in ("contention", "stale_epoch"):  # a rotation stores the new key just after it commits
            time.sleep(random.uniform(0.5, 1) * 0.01 * 2**attempt)
        if code == "model_mismatch":
            return bool(self.__dict__.pop("model", None) != self.model)
        if code == "certificate_expired":
            self._renew()
        if code in ("stale_epoch", "certificate_expired"):
            self.key = self.home.keys.load_key(self.tenant, self.agent)
        return attempt < RETRIES.get(code, 0)

    def _renew(self) -> None:
        """A home that holds the master key renews its own agents, so an expiry never locks its user out."""
        if not self.home.keys.has_key(self.tenant, MASTER):
            return
        from filelock import FileLock

        from amber.master import Master

        with FileLock(self.home.path / "renewal.lock"), Master(self.home, self.tenant) as master:
            if self.home.keys.load_key(self.tenant, self.agent).epoch == self.key.epoch:
                master.rotate(self.agent, lifetime=timedelta(seconds=max(self.key.lifetime or 0, 60)))

"""Checks writers' own vectors against their text, since a false vector would plant a memory under any question.

The sample is drawn outside the database, as entries are sealed. A false vector is replaced, and from then on all of
that writer's vectors are checked, the earlier ones too.
"""

import logging
import secrets
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from amber import embedding
from amber.housekeeper.entries import read_log
from amber.housekeeper.journal import Journal
from amber.housekeeper.keeper import Keeper
from amber.housekeeper.vectors import attach, embed
from amber.postgres import Connection, value
from amber_verifier.entries import Request

if TYPE_CHECKING:
    from numpy.typing import NDArray

BURST = 32  # vectors checked beyond the policy's share; one more is earned each second
BATCH = 32
LEAST_COSINE = 0.95  # the same model on another processor, or at another precision, stays above it
logger = logging.getLogger("amber.housekeeper")
_chance = secrets.SystemRandom()


def _with_own_vectors(request: Request) -> list[str]:
    if request.operation != "save" or request.effect is None:
        return []
    pairs = zip(request.body["items"], request.effect.get("memories", ()), strict=False)
    return [fact["id"] for item, fact in pairs if item.get("vector") and "id" in fact and "repeat" not in fact]


class Sampler:
    """A slow writer has every vector checked, and a bulk import the policy's share."""

    def __init__(self, journal: Journal, tenant: str):
        self._journal = journal
        self._tenant = tenant
        self._empty_at = time.monotonic() - BURST

    def pick(self, connection: Connection, requests: Iterable[Request]) -> list[str]:
        share = value(connection, "SELECT amber.audit_share(%s)", self._tenant)
        suspects = self._journal.suspects(self._tenant)
        picked = []
        for request in requests:
            for memory in _with_own_vectors(request) if share else ():
                if request.identity in suspects or _chance.random() < share or self._spend():
                    picked.append(memory)
        return picked

    def _spend(self) -> bool:
        now = time.monotonic()
        if now - self._empty_at < 1:
            return False
        self._empty_at = max(self._empty_at, now - BURST) + 1
        return True


def audit_vectors(keeper: Keeper) -> int:
    journal, tenant = keeper.journal, keeper.tenant
    asked = journal.samples(tenant, BATCH)
    if not asked:
        return 0
    embedding.load(keeper.model)
    read = keeper.call("read_texts", {"memories": asked})
    false = [(memory, own) for memory, own in embed(read) if memory["vectors"] and not _agree(memory["vectors"], own)]
    attach(keeper, read["model"]["id"], false, audit=True)
    caught = {memory["writer"] for memory, _ in false} - journal.suspects(tenant)
    for writer in caught:
        logger.warning(
            "%s: %s saved a vector that is not its text's; all of its vectors will be checked", tenant, writer
        )
    done = [memory for memory in asked if memory not in read["rest"]]
    journal.audited(tenant, done, caught, list(_saved_by(keeper, caught)) if caught else ())
    return len(done)


def _agree(given: list[list[float]], own: "NDArray[Any]") -> bool:
    """Each given vector must stand for one of the text's passages, or for all of them together."""
    import numpy

    whole = own.sum(axis=0)
    honest = numpy.vstack([own, whole / numpy.linalg.norm(whole)])
    return bool(((numpy.array(given) @ honest.T).max(axis=1) >= LEAST_COSINE).all())


def _saved_by(keeper: Keeper, writers: set[str]) -> Iterator[str]:
    for *_, entry in read_log(keeper.connection, keeper.tenant, 0, keeper.journal.position(keeper.tenant).size):
        if entry and (request := Request(entry)).identity in writers:
            yield from _with_own_vectors(request)

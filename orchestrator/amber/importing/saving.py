"""Saving a stream of items in order, with one batch being embedded while the one before it is in the database."""

import copy
import json
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self

from amber.client import Memory
from amber.client.base import Json, Transport
from amber.client.envelope import SignedRequest
from amber.client.results import Saved
from amber.errors import AmberError, InvalidInput, LimitExceeded

Outcome = Saved | AmberError
Report = Callable[[Outcome], None]

# Well inside what the client sends as one request, and short enough that an interruption costs a second or two.
BATCH_ITEMS = 200
BATCH_CHARACTERS = 200_000


class _InTurn:
    """A transport that sends nothing until the batch before is saved, and nothing at all if that one failed."""

    def __init__(self, transport: Transport, before: Future[Any] | None):
        self._transport = transport
        self._before = before
        self.describe = transport.describe
        self.warm_up = transport.warm_up
        self.close = transport.close

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def send(self, request: SignedRequest) -> Json:
        self.wait()
        return self._transport.send(request)

    def wait(self) -> None:
        if self._before is not None:
            self._before.result()


class Saver:
    """Each item's outcome is reported in order, on the caller's thread."""

    def __init__(self, memory: Memory):
        self._memory = memory
        self._pool = ThreadPoolExecutor(2)
        self._sent: deque[tuple[Future[list[Outcome]], list[Report]]] = deque()
        self._items: list[Json] = []
        self._reports: list[Report] = []
        self._size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def add(self, item: Json, report: Report) -> None:
        self._items.append(item)
        self._reports.append(report)
        self._size += len(json.dumps(item, ensure_ascii=False))
        if len(self._items) >= BATCH_ITEMS or self._size >= BATCH_CHARACTERS:
            self._send()

    def drain(self) -> None:
        self._send()
        while self._sent:
            self._collect()

    def _send(self) -> None:
        if not self._items:
            return
        if len(self._sent) == 2:
            self._collect()
        before = self._sent[-1][0] if self._sent else None
        self._sent.append((self._pool.submit(self._save_after, before, self._items), self._reports))
        self._items, self._reports, self._size = [], [], 0

    def _collect(self) -> None:
        saving, reports = self._sent.popleft()
        for report, outcome in zip(reports, saving.result(), strict=True):
            report(outcome)

    def _save_after(self, before: Future[Any] | None, items: list[Json]) -> list[Outcome]:
        memory = copy.copy(self._memory)
        memory.transport = turn = _InTurn(self._memory.transport, before)
        outcomes = _save(memory, items)
        turn.wait()
        return outcomes


def _save(memory: Memory, items: list[Json]) -> list[Outcome]:
    """An item that spoils its whole request, such as one with a misshapen vector, is found by halving."""
    try:
        return memory.save_many(items, skip_refused=True)
    except (InvalidInput, LimitExceeded) as error:
        if len(items) == 1:
            return [error]
    return _save(memory, items[: len(items) // 2]) + _save(memory, items[len(items) // 2 :])

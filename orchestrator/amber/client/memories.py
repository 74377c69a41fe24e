"""Saving, and reading by id or in order."""

import builtins
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, overload

from amber.client.base import Client, Json
from amber.client.envelope import Payload
from amber.client.items import check_public, pack_items
from amber.client.results import History, Hit, Page, Saved
from amber.client.vectors import document_of, embeddable, unit_vectors
from amber.errors import AmberError, InvalidInput, from_refusal

Item = Mapping[str, Any]
BATCH_ITEMS = 1000
BATCH_CHARACTERS = 2_000_000


class Memories(Client):
    def save(
        self,
        text: str,
        space: str = "default",
        at: datetime | str | None = None,
        thread: str | None = None,
        speaker: str | None = None,
        summary: str | None = None,
        entities: Sequence[str | Mapping[str, str]] = (),
        tags: Sequence[str] = (),
        metadata: Mapping[str, Any] | None = None,
        supersedes: str | None = None,
        derived_from: Sequence[str] = (),
        origin: str | None = None,
        classification: str | None = None,
        embedding: Any = None,
        allow_truncation_marker: bool = False,
    ) -> Saved:
        """Save one memory. `at` is when the thing happened; a time with no zone is UTC."""
        item = {
            "text": text,
            "at": at,
            "thread": thread,
            "speaker": speaker,
            "summary": summary,
            "entities": entities,
            "tags": tags,
            "metadata": metadata,
            "supersedes": supersedes,
            "derived_from": derived_from,
            "origin": origin,
            "classification": classification,
            "embedding": embedding,
            "allow_truncation_marker": allow_truncation_marker or None,
        }
        return self.save_many([item], space)[0]

    @overload
    def save_many(
        self, items: Iterable[Item], space: str = ..., *, skip_refused: Literal[False] = ...
    ) -> builtins.list[Saved]: ...

    @overload
    def save_many(
        self, items: Iterable[Item], space: str = ..., *, skip_refused: bool
    ) -> builtins.list[Saved | AmberError]: ...

    def save_many(self, items: Iterable[Item], space: str = "default", *, skip_refused: bool = False) -> Any:
        """Save items with the fields of `save`, in order. Each 1,000 (or 2 MB of text) are one request, all or nothing.

        With `skip_refused`, a refused item's place in the result holds its error, and the others are kept.
        """
        results: list[Saved | AmberError] = []
        for batch in _batches(items):
            try:
                results += self._save_those_sound(batch, space) if skip_refused else self._save_batch(batch, space)
            except AmberError as error:
                if results:
                    error.details["saved"] = len(results)
                    error.message += f" (counting after the first {len(results)} items, which were saved)"
                raise
        return results

    def submit(self, connection: Any, items: Sequence[Item], space: str = "default") -> str:
        """Save inside the open transaction of your own psycopg connection, and return the ticket.

        Once you have committed, `SELECT amber.result(ticket)` gives the answer or raises the refusal.
        """
        from amber.client.database import submit

        return submit(connection, self.sign("save", self._payload_of(items, space)))[0]

    def get(self, id: str) -> Hit:
        return Hit.from_json(self.call("get", {"memory": id})["hits"][0])

    def history(self, id: str) -> History:
        return History.from_json(self.call("history", {"memory": id}))

    def list(
        self,
        space: str = "default",
        *,
        thread: str | None = None,
        after: str | None = None,
        limit: int = 50,
        newest_first: bool = False,
        include_superseded: bool = False,
        include_withheld: bool = False,
        as_of: datetime | str | None = None,
    ) -> Page:
        """A page of a space, in the order of saving."""
        fields = {
            "space": space,
            "after": after,
            "limit": limit,
            "newest_first": newest_first,
            "include_superseded": include_superseded,
            "include_withheld": include_withheld,
            "as_of": as_of,
        }
        return Page.from_json(self.call("list", fields, {"thread": thread}))

    def spaces(self, *, after: str | None = None, limit: int = 1000) -> builtins.list[str]:
        """The spaces in which this agent can read something, by name."""
        names: list[str] = self.call("spaces", {"after": after, "limit": limit})["spaces"]
        return names

    def reverse_supersession(self, id: str, reason: str | None = None) -> Json:
        """Undo the correction that memory `id` made, so that both stand. Reviewers only."""
        return self.call("reverse_supersession", {"memory": id}, {"reason": reason})

    def _save_those_sound(self, batch: Sequence[Item], space: str) -> builtins.list[Saved | AmberError]:
        """An item that cannot even be put into a request is skipped like one that the database refuses."""
        faults = [self._fault_of(item, space) for item in batch]
        sound = [item for item, fault in zip(batch, faults, strict=True) if fault is None]
        outcomes = iter(self._save_batch(sound, space, skip_refused=True) if sound else ())
        return [fault or next(outcomes) for fault in faults]

    def _fault_of(self, item: Item, space: str) -> AmberError | None:
        try:
            check_public(pack_items([item], space, [None], {}).fields)
            if item.get("embedding") is not None:
                unit_vectors(item["embedding"], self.model.dimensions)
        except InvalidInput as fault:
            return fault
        return None

    def _save_batch(
        self, batch: Sequence[Item], space: str, skip_refused: bool = False
    ) -> builtins.list[Saved | AmberError]:
        answer = self.send("save", lambda: self._payload_of(batch, space, skip_refused))
        return [_outcome(memory, answer["receipt"]) for memory in answer["memories"]]

    def _payload_of(self, batch: Sequence[Item], space: str, skip_refused: bool = False) -> Payload:
        vectors = self._vectors_for(batch)
        model = self.model.id if any(passages is not None for passages in vectors) else None
        return pack_items(batch, space, vectors, {"model": model, "skip_refused": skip_refused or None})

    def _vectors_for(self, batch: Sequence[Item]) -> builtins.list[Any]:
        vectors = [item.get("embedding") for item in batch]
        vectors = [None if given is None else unit_vectors(given, self.model.dimensions) for given in vectors]
        wanted = {n: document_of(item) for n, item in enumerate(batch) if self.embeds and vectors[n] is None}
        wanted = {n: document for n, document in wanted.items() if embeddable(document)}
        if wanted:
            for n, passages in zip(wanted, self.embedder.embed_documents([*wanted.values()]), strict=True):
                vectors[n] = passages
        return vectors


def _outcome(memory: Json, receipt: Json) -> Saved | AmberError:
    match memory.get("refused"):
        case None:
            return Saved.from_json(memory | {"receipt": receipt})
        case str(code):  # a resent request gets the verdict back, which has the code alone
            return from_refusal({"code": code, "message": "the item was refused"})
        case refusal:
            return from_refusal(refusal)


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        if not isinstance(item, Mapping):
            raise InvalidInput(
                "invalid_argument", "an argument is not valid: each item must be a dict", "Give it a text."
            )
        batch.append(item)
        size += len(document_of(item)) + len(str(item.get("metadata") or "")) + 400 * ("derived_from" in item)
        if len(batch) == BATCH_ITEMS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

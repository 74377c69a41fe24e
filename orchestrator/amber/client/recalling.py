"""Recall."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from amber.client.base import Client
from amber.client.results import Hits


@dataclass(frozen=True)
class Found(Hits):
    """The answer to a recall."""

    relevant: bool = True  # False if the hits are merely the least unrelated memories
    withheld: bool = False  # True if something that matches was kept back
    hint: dict[str, Any] | None = None  # whether to look beyond the hits, and a graph query that does


class Recalling(Client):
    def recall(
        self,
        query: str,
        k: int = 10,
        space: str | Sequence[str] = "default",
        where: Mapping[str, Any] | None = None,
        as_of: datetime | str | None = None,
        include_withheld: bool = False,
        *,
        tags: Sequence[str] | None = None,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
        max_chars: int | None = None,
        explain: bool = False,
        without: Sequence[str] | None = None,
        exhaustive: bool = False,
        embedding: Any = None,
    ) -> Found:
        """The memories that best answer the query, best first.

        `where` tests metadata, a hit has every one of `tags`, and `since <= hit.at < until`. The hits' texts add up to
        `max_chars` at most. `explain` gives each hit's score by channel, and `without` leaves channels out.
        `exhaustive` scores every memory even in a large space, in time that grows with it.
        """
        fields = {
            "k": k,
            "spaces": [space] if isinstance(space, str) else space,
            "as_of": as_of,
            "include_withheld": include_withheld or None,
            "max_chars": max_chars,
            "explain": explain or None,
            "without": without,
            "exhaustive": exhaustive or None,
        }
        private = {"query": query, "where": where, "tags": tags, "since": since, "until": until}
        return Found.from_json(self.call("recall", fields, private, query=query, embedding=embedding))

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
        embedding: Any = None,
    ) -> Found:
        """The memories that best answer the query, best first."""
        spaces = [space] if isinstance(space, str) else space
        fields = {"k": k, "spaces": spaces, "as_of": as_of, "include_withheld": include_withheld or None}
        private = {"query": query, "where": where}
        return Found.from_json(self.call("recall", fields, private, query=query, embedding=embedding))

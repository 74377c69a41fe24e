"""A published card, as anyone with its address sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self


@dataclass(frozen=True)
class Card:
    key: str
    url: str
    title: str
    bullets: tuple[str, ...]
    conclusion: str
    tags: tuple[str, ...]
    source_count: int
    created_at: datetime
    body: str | None = None
    nickname: str | None = None
    filing_tags: tuple[str, ...] = ()
    listed: bool = False

    @classmethod
    def from_json(cls, row: dict[str, Any]) -> Self:
        return cls(
            key=row["key"],
            url=row["url"],
            title=row["title"],
            bullets=tuple(row["bullets"]),
            conclusion=row["conclusion"],
            tags=tuple(row["tags"]),
            source_count=row["source_count"],
            created_at=datetime.fromisoformat(row["created_at"]),
            body=row.get("body"),
            nickname=row.get("nickname"),
            filing_tags=tuple(row.get("filing_tags", ())),
            listed=row.get("listed", False),
        )

    @property
    def credit(self) -> str:
        return f"From {self.source_count} {'memory' if self.source_count == 1 else 'memories'}"

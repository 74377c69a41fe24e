"""A grant as the master signs it. The database decides what it allows."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

CAPABILITIES = ("save", "recall", "vote", "review", "publish", "link", "audit")
ORIGINS = ("operator", "agent", "external")
CLASSES = ("public", "internal", "confidential", "restricted")


@dataclass(frozen=True)
class Grant:
    operations: Sequence[str] = ("save", "recall", "vote")
    spaces: Sequence[str] = ("*",)
    clearance: int = 4
    classification: str | None = None  # the highest class to read; by default, all that the clearance reaches
    origin: str = "agent"

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


DEFAULT_AGENT = Grant(operations=("save", "recall", "vote", "link", "audit"), origin="operator")

"""What the client returns. `dataclasses.asdict` gives each one back as the database worded it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Self

from amber.client.base import Json


class Receipt(dict[str, Any]):
    """A request and the notary's signed verdict. Write it to a file as JSON, and `amber-verify` checks it."""

    @property
    def id(self) -> str:
        """The id of its ledger entry."""
        return str(self["id"])


class Result:
    """A dataclass made from an answer, whose `hits`, `receipt` and times become objects."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @classmethod
    def from_json(cls, answer: Mapping[str, Any]) -> Self:
        values = {name: value for name, value in answer.items() if name in cls.__dataclass_fields__}
        for name, convert in _CONVERSIONS.items():
            if values.get(name) is not None:
                values[name] = convert(values[name])
        return cls(**values)


@dataclass(frozen=True)
class Hit(Result):
    id: str
    text: str
    score: float
    label: str
    weight: float
    origin: str
    classification: str
    space: str
    writer: str
    at: datetime
    saved_at: datetime
    thread: str | None
    speaker: str | None
    summary: str | None
    tags: list[str]
    entities: list[str | Json]
    metadata: Json
    derived_from: list[str]
    superseded_by: str | None
    supersedes: str | None = None  # given by list and history
    side: str = "home"  # "remote" for a partner's, which also has the link's id
    link_id: str | None = None
    truncated: bool = False  # the text was cut to a recall's max_chars
    explain: Json | None = None  # the score by channel, if the recall asked for it


@dataclass(frozen=True)
class Saved(Result):
    id: str
    label: str
    origin: str
    classification: str
    receipt: Receipt = field(repr=False)
    repeat: bool = False  # another occurrence of a memory that was already there
    supersession: str | None = None  # "effective" or "dispute"
    suggested_entities: list[Json] = field(default_factory=list)  # known ones that the text names besides those given
    may_correct: str | None = None  # an earlier memory that this one seems to revise; not looked for in a batch


@dataclass(frozen=True)
class Hits(Result):
    hits: list[Hit]
    receipt: Receipt = field(repr=False)
    damaged: list[str]  # left out because they no longer match what was signed

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)


@dataclass(frozen=True)
class Page(Hits):
    next: str | None  # pass it as `after`; None on the last page


@dataclass(frozen=True)
class History(Hits):
    """`hits` are the versions and disputes, oldest first; the rest is about the memory that was asked for."""

    supersessions: list[Json]
    labels: list[Json]
    weights: list[Json]  # each transition's old, new, at and entry
    lanes: Json  # in thousandths: outcome, consolidation, consensus and target; and the number of votes
    occurrences: int
    truncated: bool


_CONVERSIONS: dict[str, Any] = {
    "at": datetime.fromisoformat,
    "saved_at": datetime.fromisoformat,
    "score": float,
    "weight": float,
    "receipt": Receipt,
    "hits": lambda hits: [Hit.from_json(hit) for hit in hits],
}

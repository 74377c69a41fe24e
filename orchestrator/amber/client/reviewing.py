"""Review: the queue of labelled memories, and verdicts on them. Reviewers only."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from amber.client.base import Client
from amber.client.results import Hit, Hits, Receipt


@dataclass(frozen=True)
class Flagged(Hit):
    """A memory under review, with the codes of the rules that labelled it and a sentence for each."""

    reasons: list[str] = field(default_factory=list)
    explanations: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Queue:
    items: list[Flagged]
    next: str | None  # pass it as `after`; None on the last page
    damaged: list[str]
    receipt: Receipt = field(repr=False)

    def __iter__(self) -> Iterator[Flagged]:
        return iter(self.items)


@dataclass(frozen=True)
class Relabelled:
    label: str
    ids: list[str]
    receipt: Receipt = field(repr=False)


class Reviewing(Client):
    def review_queue(self, space: str | None = None, *, limit: int = 50, after: str | None = None) -> Queue:
        """Disputed and suspected memories, oldest first; without `space`, from every space of the grant."""
        answer = self.call("review_queue", {"space": space, "limit": limit, "after": after})
        items = [Flagged.from_json(hit) for hit in answer["hits"]]
        return Queue(items, answer["next"], answer["damaged"], Receipt(answer["receipt"]))

    def paraphrases(self, id: str) -> Hits:
        """The same writer's paraphrases of a memory, withheld or not."""
        return Hits.from_json(self.call("paraphrases", {"memory": id}))

    def relabel(
        self, id: str, label: str, reason: str | None = None, *, extend: bool = False, also: Sequence[str] = ()
    ) -> Relabelled:
        """Give a label to a memory, to those in `also` and, with `extend`, to its paraphrases."""
        others = [*also, *(hit.id for hit in self.paraphrases(id))] if extend else also
        answer = self.call("relabel", {"memory": id, "label": label, "also": others or None}, {"reason": reason})
        return Relabelled(label, [fact["memory"] for fact in answer["labels"]], Receipt(answer["receipt"]))

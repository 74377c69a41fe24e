"""The one workload that every system runs, timed inside the process that calls it."""

import json
import statistics
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol

from eval.datasets import Corpus, locomo
from eval.harness import stopwatch, time_each

K = 10
WARM_UP = 20

Turn = dict[str, Any]


class Store(Protocol):
    """A memory system, reduced to what is compared."""

    def save(self, space: str, turn: Turn) -> None:
        """Return once the turn is committed."""

    def load(self, space: str, turns: Sequence[Turn]) -> Sequence[object]:
        """Save the turns in the system's fastest way, and return their ids in order."""

    def settle(self) -> None:
        """Return once the work that saving left for later is done."""

    def recall(self, space: str, query: str) -> Sequence[object]:
        """The ids of the best `K` turns."""


@dataclass(frozen=True)
class Job:
    conversations: int
    saves: int


@dataclass(frozen=True)
class Result:
    save_median: float
    save_p95: float
    recall_median: float
    recall_p95: float
    import_rate: float
    evidence_recall: float


@dataclass(frozen=True)
class Site:
    """What a peer is given: an empty database, the model's folder and graph, and a folder for its own files."""

    database_url: str
    model_folder: str
    model_file: str
    scratch: str


def spoken(turn: Turn) -> str:
    """The turn as one text, for a system that does not search a separate speaker field."""
    return f"{turn['speaker']}: {turn['text']}"


def measure(store: Store, job: Job) -> Result:
    """Save one by one, import, then ask. The questions come from the end of LoCoMo, which Amber is not tuned on."""
    conversations = locomo()
    practice, asked = conversations[0], conversations[-job.conversations :]

    saves = time_each(lambda turn: store.save("practice", turn), practice.memories[: WARM_UP + job.saves], WARM_UP)
    store.settle()

    with stopwatch() as importing:
        keys = {corpus.name: _load(store, corpus) for corpus in asked}
        store.settle()

    for question in practice.questions[:WARM_UP]:
        store.recall("practice", question.text)
    questions = [(corpus.name, question) for corpus in asked for question in corpus.questions]
    answers: list[Sequence[object]] = []
    recalls = time_each(lambda pair: answers.append(store.recall(pair[0], pair[1].text)), questions)

    shares = [
        len(question.evidence & {keys[space][hit] for hit in hits}) / len(question.evidence)
        for (space, question), hits in zip(questions, answers, strict=True)
    ]
    rate = sum(len(corpus.memories) for corpus in asked) / importing.seconds
    return Result(saves.median, saves.p95, recalls.median, recalls.p95, rate, statistics.mean(shares))


def _load(store: Store, corpus: Corpus) -> dict[object, str]:
    return dict(zip(store.load(corpus.name, corpus.memories), corpus.keys, strict=True))


def run_as_peer(open_store: Callable[[Site], AbstractContextManager[Store]]) -> None:
    """A peer's whole program: read the order on standard input, and leave the result in its scratch folder."""
    order = json.load(sys.stdin)
    site = Site(**order["site"])
    with open_store(site) as store:
        result = measure(store, Job(**order["job"]))
    Path(site.scratch, "result.json").write_text(json.dumps(asdict(result)))

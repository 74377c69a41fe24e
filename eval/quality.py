"""What the quality suites share: saving a corpus, asking its questions, and scoring the hits."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import amber
from amber.client import Memory
from eval.datasets import Corpus, Question
from eval.harness import run_amber, scratch_home


@dataclass(frozen=True)
class Answered:
    question: Question
    keys: list[str]  # of the hits, best first, each once
    relevant: bool

    def share(self, k: int) -> float:
        """The share of its evidence that is among the first k."""
        return len(self.question.evidence.intersection(self.keys[:k])) / len(self.question.evidence)


@contextmanager
def holding(corpora: Iterable[Corpus]) -> Iterator[Memory]:
    """A fresh brain with default settings, and each corpus saved and indexed in the space of its name."""
    with scratch_home() as home, amber.connect(home) as memory:
        for corpus in corpora:
            # The key rides in the metadata, which ranking does not read. A refused turn counts as a miss.
            items = (item | {"metadata": {"key": key}} for item, key in zip(corpus.memories, corpus.keys, strict=True))
            memory.save_many(items, corpus.name, skip_refused=True)
        run_amber(home, "housekeep", "--once")
        yield memory


def ask(memory: Memory, corpora: Iterable[Corpus], k: int, **options: Any) -> list[Answered]:
    answers = []
    for corpus in corpora:
        for question in corpus.questions:
            found = memory.recall(question.text, k, corpus.name, **options)
            answers.append(Answered(question, [*dict.fromkeys(hit.metadata["key"] for hit in found)], found.relevant))
    return answers


def recall_at(k: int, answers: Sequence[Answered]) -> float:
    return fmean(answer.share(k) for answer in answers)

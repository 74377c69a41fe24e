"""Recall's time as a space grows, and how much of the exhaustive top ten its indexes keep.

The store is LoCoMo recombined. A thread is twenty memories drawn from one of its sessions; a memory is three sentences
of one speaker there and a serial number, and its vector is the sum of theirs. Everything is saved and recalled through
the client, with LoCoMo's questions. A million memories take about an hour to save and index.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import Any

import click
import numpy as np

import amber
from amber import embedding
from amber.client import Memory
from amber.home import Home
from amber.master import Master
from amber.postgres import connected
from eval import datasets
from eval.harness import Figure, Timings, admin_dsn, cache_folder, report, run_amber, scratch_home, time_each

MOST_TIMES_SLOWER = {100_000: 2.5, 1_000_000: 5.0}


def recombined() -> Iterator[dict[str, Any]]:
    sentences: list[str] = []
    sessions: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for turn in (turn for corpus in datasets.locomo() for turn in corpus.memories):
        for sentence in re.split(r"(?<=[.!?]) +", turn["text"].strip()):
            sessions[turn["at"]][turn["speaker"]].append(len(sentences))
            sentences.append(sentence)
    vectors = _embedded(sentences)
    chance = random.Random(0)
    for thread in count():
        at, speakers = chance.choice([*sessions.items()])
        for n, (speaker, said) in enumerate(islice([*speakers.items()] * 10, 20)):
            chosen = chance.sample(said, min(3, len(said)))
            text = f"({thread * 20 + n}) " + " ".join(sentences[each] for each in chosen)
            vector = vectors[chosen].sum(axis=0)
            yield {"text": text, "speaker": speaker, "thread": str(thread), "at": at, "embedding": vector}


def _embedded(sentences: list[str]) -> Any:
    path = cache_folder("scale") / f"{embedding.DEFAULT_MODEL.id}-{len(sentences)}.npy"
    if not path.exists():
        np.save(path, [passages[0] for passages in embedding.load().embed_documents(sentences)])
    return np.load(path)


def settle(home: Path) -> None:
    """Finish indexing, and do now what autovacuum would do in a minute."""
    run_amber(home, "housekeep", "--once")
    with connected(admin_dsn(home)) as connection:
        connection.execute("VACUUM ANALYZE")


def timed(memory: Memory, space: str, questions: list[str]) -> Timings:
    return time_each(lambda question: memory.recall(question, space=space), questions * 2, warm_up=len(questions))


def kept(memory: Memory, questions: list[str]) -> float:
    def top_ten(question: str, exhaustive: bool) -> set[str]:
        return {hit.id for hit in memory.recall(question, space="growing", exhaustive=exhaustive)}

    return fmean(len(top_ten(question, False) & top_ten(question, True)) / 10 for question in questions)


@click.command(help=__doc__)
@click.option("--size", "sizes", multiple=True, default=[25_000], type=click.IntRange(1_000), help="May be repeated.")
@click.option("--compared", default=40, show_default=True, help="How many questions are also ranked exhaustively.")
def main(sizes: list[int], compared: int) -> None:
    questions = [question.text for corpus in datasets.locomo() for question in corpus.questions][::10]
    with scratch_home() as home, amber.connect(home) as memory:
        with Master(Home(home), "default") as master:
            master.set_policy(vector_audit=0)  # The housekeeper would replace vectors that are not the model's own.
        memory.save_many(islice(recombined(), 500), "small")
        settle(home)
        alone = timed(memory, "small", questions)
        memory.save_many(islice(recombined(), 1_000), "thousand")

        items, held = recombined(), 0
        for size in sorted(sizes):
            while held < size:
                held += len(memory.save_many(islice(items, min(5_000, size - held)), "growing"))
            settle(home)
            thousand, large, small = (timed(memory, space, questions) for space in ("thousand", "growing", "small"))
            sample = questions[:: max(1, len(questions) // compared)][:compared]
            figures = [
                Figure("recall at 1,000, median", thousand.median, "ms"),
                Figure("recall here, median", large.median, "ms"),
                Figure("recall here, p95", large.p95, "ms"),
                Figure("against 1,000", large.median / thousand.median, "x", at_most=MOST_TIMES_SLOWER.get(size)),
                Figure("share of the exhaustive top ten", kept(memory, sample), at_least=0.95),
                Figure("a space of 500 beside it, median", small.median, "ms"),
                Figure("against that space alone", small.median / alone.median, "x", at_most=1.5),
            ]
            report(f"{size:,} memories in a space", figures)


if __name__ == "__main__":
    main()

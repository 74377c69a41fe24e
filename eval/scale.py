"""Recall's time as a space grows, and how much of the exhaustive top ten its indexes keep.

The store is LoCoMo recombined. A thread is twenty memories drawn from one of its sessions; a memory is three sentences
of one speaker there and a serial number, and its vector is the sum of theirs. Everything is saved and recalled through
the client, with LoCoMo's questions. To save time, the HNSW index is built once after each load and not row by row;
a million memories still take about half an hour.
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
from amber.postgres import connected, value
from eval import datasets
from eval.harness import Figure, Timings, admin_dsn, cache_folder, report, run_amber, scratch_home, time_each

MOST_TIMES_SLOWER = {100_000: 2.5, 1_000_000: 5.0}


def recombined(threads: bool) -> Iterator[dict[str, Any]]:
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
            item = {"text": text, "speaker": speaker, "at": at, "embedding": vector}
            yield item | {"thread": str(thread)} if threads else item


def _embedded(sentences: list[str]) -> Any:
    path = cache_folder("scale") / f"{embedding.DEFAULT_MODEL.id}-{len(sentences)}.npy"
    if not path.exists():
        np.save(path, [passages[0] for passages in embedding.load().embed_documents(sentences)])
    return np.load(path)


def load(home: Path, memory: Memory, items: Iterator[dict[str, Any]], space: str) -> None:
    """Save and index, and do now what autovacuum would do in a minute."""
    index = "amber_core.signature_by_distance"
    with connected(admin_dsn(home)) as connection:
        definition = value(connection, "SELECT pg_get_indexdef(%s::regclass)", index)
        connection.execute(f"DROP INDEX {index}")
        while batch := list(islice(items, 5_000)):
            memory.save_many(batch, space)
        run_amber(home, "housekeep", "--once")
        connection.execute(definition)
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
@click.option("--threads/--no-threads", default=True, help="Whether memories are turns of threads, or stand alone.")
def main(sizes: list[int], compared: int, threads: bool) -> None:
    questions = [question.text for corpus in datasets.locomo() for question in corpus.questions][::10]
    with scratch_home() as home, amber.connect(home) as memory:
        with Master(Home(home), "default") as master:
            master.set_policy(vector_audit=0)  # The housekeeper would replace vectors that are not the model's own.
        load(home, memory, islice(recombined(threads), 500), "small")
        alone = timed(memory, "small", questions)
        memory.save_many(islice(recombined(threads), 1_000), "thousand")

        items, held = recombined(threads), 0
        for size in sorted(sizes):
            load(home, memory, islice(items, size - held), "growing")
            held = size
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

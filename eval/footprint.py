"""What Amber costs to run: client memory, disk, a second writer, and the first recall after a restart."""

from __future__ import annotations

import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from threading import Barrier
from typing import Any

import click
import psycopg

import amber
from amber import embedding
from eval.datasets import locomo
from eval.harness import Figure, admin_dsn, report, run_amber, scratch_home, stopwatch

Turn = dict[str, Any]

WARM_UP = 20
ROUNDS = 3
FRESH_PROCESSES = multiprocessing.get_context("spawn")


def with_vectors(turns: Sequence[Turn], count: int) -> list[Turn]:
    """`count` turns, embedded beforehand. Past the last, they start again in new threads."""
    vectors = embedding.load().embed_documents([turn["text"] for turn in turns[:count]])
    return [
        turn | {"thread": f"{turn['thread']}/{n // len(turns)}", "embedding": passages[0]}
        for n, (turn, passages) in enumerate(islice(cycle(zip(turns, vectors, strict=False)), count))
    ]


def save_each(memory: amber.Memory, turns: Sequence[Turn], space: str) -> None:
    for turn in turns:
        memory.save(space=space, **turn)


def peak_megabytes(home: Path, turns: Sequence[Turn], queries: Sequence[str]) -> float:
    with amber.connect(home) as memory:
        save_each(memory, turns[:WARM_UP], "default")
        memory.save_many(turns[WARM_UP:])
        for query in queries:
            memory.recall(query)
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_a_unit / 1e6


def client_memory(turns: Sequence[Turn], queries: Sequence[str]) -> Iterator[Figure]:
    with scratch_home() as home, ProcessPoolExecutor(1, FRESH_PROCESSES) as client:
        peak = client.submit(peak_megabytes, home, turns, queries).result()
    yield Figure("peak, after saves, a batch and recalls", peak, "MB", at_most=250)


def settled_kilobytes(home: Path) -> float:
    """The whole database, with indexes and dead rows, once the housekeeper has nothing left to do."""
    run_amber(home, "housekeep", "--once")
    with psycopg.connect(admin_dsn(home)) as admin:
        [(size,)] = admin.execute("SELECT pg_database_size(current_database())")
    return float(size) / 1000


def disk(turns: Sequence[Turn], queries: Sequence[str]) -> Iterator[Figure]:
    with scratch_home() as home, amber.connect(home) as memory:
        # Every table and index takes its first pages here, outside the count.
        save_each(memory, turns[:WARM_UP], "practice")
        memory.recall(queries[0], space="practice")
        empty = settled_kilobytes(home)
        save_each(memory, turns, "one by one")
        saved = settled_kilobytes(home)
        memory.save_many(turns, space="imported")
        imported = settled_kilobytes(home)
        for query in queries:
            memory.recall(query, space="imported")
        recalled = settled_kilobytes(home)
    yield Figure("a chat turn, saved alone", (saved - empty) / len(turns), "KB", at_most=5)
    yield Figure("a chat turn, imported", (imported - saved) / len(turns), "KB", at_most=5)
    yield Figure("a recall", (recalled - imported) / len(queries), "KB", at_most=2)


def write_together(home: Path, turns: Sequence[Turn], space: str, ready: Barrier) -> tuple[float, float]:
    """When this client began and ended its saves, by a clock that all processes share."""
    with amber.connect(home) as memory:
        save_each(memory, turns[:WARM_UP], space)
        ready.wait(timeout=120)
        start = time.monotonic()
        save_each(memory, turns[WARM_UP:], space)
        return start, time.monotonic()


def write_rate(home: Path, shares: Sequence[Sequence[Turn]], space: str) -> float:
    """Saves a second into one space, from one client process for each share."""
    run_amber(home, "housekeep", "--once")
    with FRESH_PROCESSES.Manager() as manager, ProcessPoolExecutor(len(shares), FRESH_PROCESSES) as clients:
        ready = manager.Barrier(len(shares))
        writers = [clients.submit(write_together, home, share, space, ready) for share in shares]
        starts, ends = zip(*(writer.result() for writer in writers), strict=True)
    return sum(len(share) - WARM_UP for share in shares) / float(max(ends) - min(starts))


def two_writers(turns: Sequence[Turn], saves: int) -> Iterator[Figure]:
    supplied = with_vectors(turns, saves + 2 * WARM_UP)
    alone, together = [], []
    with scratch_home() as home:
        for n in range(ROUNDS):
            alone.append(write_rate(home, [supplied], f"alone {n}"))
            together.append(write_rate(home, [supplied[::2], supplied[1::2]], f"together {n}"))
    one, two = statistics.median(alone), statistics.median(together)
    yield Figure("one client", one, "saves/s")
    yield Figure("two clients", two, "saves/s")
    yield Figure("two against one", two / one, "x", at_least=1.5)


def first_recall_ms(home: Path, query: str) -> float:
    """From connecting to the first answer. The server restarts; the model and the file cache stay warm."""
    run_amber(home, "stop")
    run_amber(home, "start")
    with stopwatch() as watch, amber.connect(home) as memory:
        memory.recall(query)
    return 1000 * watch.seconds


def restart(turns: Sequence[Turn], queries: Sequence[str], sizes: tuple[int, int]) -> Iterator[Figure]:
    """The searched space stays the same, while saves to another, one entry each, lengthen the ledger."""
    small, large = sorted(sizes)
    filler = with_vectors(turns, large)
    medians = []
    with scratch_home() as home:
        with amber.connect(home) as memory:
            memory.save_many(turns[:400])
        for size, added in ((small, filler[:small]), (large, filler[small:])):
            with amber.connect(home) as memory:
                save_each(memory, added, "filler")
            run_amber(home, "housekeep", "--once")
            medians.append(statistics.median(first_recall_ms(home, query) for query in queries[:ROUNDS]))
            yield Figure(f"after {size:,} saves", medians[-1], "ms")
    # The aim is no growth; the rest is room for the noise of a cold start.
    yield Figure("long ledger against short", medians[1] / medians[0], "x", at_most=1.25)


@click.command(help=__doc__)
@click.option("--turns", "stored", type=click.IntRange(100, 5882), default=1500, help="Turns to measure disk over.")
@click.option("--recalls", type=click.IntRange(1), default=1000, help="Recalls to measure disk over.")
@click.option("--saves", type=click.IntRange(2), default=600, help="Saves in each round of the writers.")
@click.option("--ledger", type=(click.IntRange(0), click.IntRange(0)), default=(250, 5000), help="Two ledger sizes.")
def main(stored: int, recalls: int, saves: int, ledger: tuple[int, int]) -> None:
    conversations = locomo()
    turns = [turn | {"thread": f"{each.name}/{turn['thread']}"} for each in conversations for turn in each.memories]
    queries = [question.text for each in conversations for question in each.questions]
    # First, since on Linux a child's peak starts from that of its parent, which has no model loaded yet.
    report("Client process, model loaded", client_memory(turns[:500], queries[:100]))
    report("Disk, indexes included", disk(turns[:stored], list(islice(cycle(queries), recalls))))
    report("Writing to one tenant, vectors supplied", two_writers(turns, saves))
    report("Connecting and recalling after a restart", restart(turns, queries, ledger))


if __name__ == "__main__":
    main()

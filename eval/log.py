"""What sealing, proofs and the SQL verifier cost: `python -m eval.log [--entries 10000]`."""

import random
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import click
import numpy
import psutil

import amber
from amber.home import Home
from amber.housekeeper import background
from amber.housekeeper.service import checkpoint, housekeep
from amber.postgres import Connection, connected, value
from eval import datasets
from eval.harness import Figure, Timings, report, run_amber, scratch_home, stopwatch, time_each
from eval.verification import raw_rate

IDLE_SECONDS = 35  # takes in one patrol


def fill(memory: amber.Memory, entries: int) -> list[str]:
    """One save of a chat turn, with a random vector, to one read; returns the saves' entries."""
    turns = cycle(turn["text"] for corpus in datasets.locomo() for turn in corpus.memories)
    numbers, receipts = numpy.random.default_rng(0), []
    for n, text in enumerate(islice(turns, entries // 2)):
        saved = memory.save(text, f"space {n // 500}", embedding=numbers.normal(size=memory.model.dimensions))
        memory.get(saved.id)
        receipts.append(saved.receipt.id)
    return receipts


def sealing(home: Path, admin: Connection, receipts: list[str], early: str) -> Iterator[Figure]:
    waiting = value(admin, "SELECT unsealed FROM amber.tenant_log_status('default')")
    with stopwatch() as watch:
        checkpoint(home)
    yield Figure("entries checked and sealed", waiting / watch.seconds, "/s")
    size = value(admin, "SELECT pg_total_relation_size('amber_core.leaf') + pg_table_size('amber_core.subtree')")
    yield Figure("the tree on disk", size / waiting, "bytes an entry")
    asked = random.Random(0).choices(receipts, k=200)
    inclusion = time_each(lambda id: value(admin, "SELECT amber.inclusion_proof('default', %s)", id), asked, 10)
    yield Figure("an inclusion proof, median", inclusion.median, "ms")
    consistency = time_each(lambda _: value(admin, "SELECT amber.consistency_proof('default', %s)", early), asked, 10)
    yield Figure("a consistency proof, median", consistency.median, "ms")


def verifying(home: Path, admin: Connection) -> Iterator[Figure]:
    held, entries = checkpoint(home), value(admin, "SELECT sum(sealed)::float8 FROM amber.log_status()")

    def rate(query: str, *parameters: object) -> float:
        with stopwatch() as watch:
            if not value(admin, query, *parameters):
                raise RuntimeError(f"this did not come out true: {query}")
        return float(entries / watch.seconds)

    whole = "SELECT bool_and(ok) FROM amber.verify_ledger(checkpoints => %s, resume => %s)"
    admin.execute("SET search_path = amber_core, amber_ext; SET jit = off; SET plan_cache_mode = force_generic_plan")
    walk = rate("SELECT count(*) FILTER (WHERE kind = 'fault') = 0 FROM log_events('default', 0)")
    yield Figure("SQL verifier, the log alone", walk, "entries/s")
    yield Figure("  its signatures, of the raw Ed25519 rate", 100 * 2 * walk / raw_rate(), "%")
    yield Figure("SQL verifier, with content, projections and indexes", rate(whole, held, False), "entries/s")
    yield Figure("SQL verifier, resumed", rate(whole, held, True), "entries/s")
    for command in ("verify", "rebuild"):
        with stopwatch() as watch:
            run_amber(home, command)
        yield Figure(f"amber {command}", watch.seconds, "s")


def running(home: Path, admin: Connection, memory: amber.Memory) -> Iterator[Figure]:
    def until_sealed() -> float:
        time.sleep(random.random())
        memory.spaces(limit=1)
        sealed = value(admin, "SELECT sealed + unsealed FROM amber.tenant_log_status('default')")
        with stopwatch() as watch:
            while int(value(admin, "SELECT amber.checkpoint('default')").split("\n")[1]) < sealed:
                time.sleep(0.01)
        return 1000 * watch.seconds

    housekeep(home)
    background.start(home)
    until_sealed()
    delays = Timings([until_sealed() for _ in range(8)])
    yield Figure("from commit to checkpoint, longest", max(delays.samples), "ms", at_most=2000)

    backends = "SELECT array_agg(pid) FROM pg_stat_activity WHERE usename LIKE '%housekeeper'"
    processes = [psutil.Process(pid) for pid in (background.running(home), *value(admin, backends))]

    def spent() -> tuple[float, int]:
        entries = value(admin, "SELECT count(*) FROM amber_core.entry")
        return sum(sum(process.cpu_times()[:2]) for process in processes), entries

    before = spent()
    time.sleep(IDLE_SECONDS)
    after = spent()
    yield Figure("idle housekeeper and its backends", 100 * (after[0] - before[0]) / IDLE_SECONDS, "% of a core")
    yield Figure("entries written while idle", after[1] - before[1], at_most=0)


@click.command()
@click.option("--entries", default=10_000, show_default=True, help="Half of them saves, and half reads.")
def main(entries: int) -> None:
    """Measure the log, the housekeeper and the SQL verifier on one tenant."""
    with scratch_home() as home, amber.connect(home) as memory, connected(Home(home).admin_dsn()) as admin:
        run_amber(home, "policy", "vector_audit=0")
        memory.spaces()
        background.stop(home)
        early = checkpoint(home)
        receipts = fill(memory, entries)
        figures = [*sealing(home, admin, receipts, early), *verifying(home, admin), *running(home, admin, memory)]
    report(f"The log, at {entries:,} entries", figures)


if __name__ == "__main__":
    main()

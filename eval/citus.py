"""What Citus adds to a request: `python -m eval.citus --dsn COORDINATOR`.

Two brains get the same LoCoMo conversation, one distributed and one in a plain database on the coordinator. Their
requests alternate, so both meet the same noise. The worker's share is the time that its sessions were active.
"""

import sys
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from psycopg.conninfo import make_conninfo

import amber
from amber.client import Memory
from amber.postgres import connected, value
from eval import datasets, servers
from eval.harness import Figure, Timings, admin_dsn, report, run_amber, scratch_home, time_each

STATISTICS_DELAY_SECONDS = 11  # An idle session reports its time within ten.


@contextmanager
def brain_on(server_dsn: str, distributed: bool) -> Iterator[Path]:
    database = f"amber_eval_{uuid.uuid4().hex[:12]}"
    dsn = make_conninfo(server_dsn, dbname=database)
    try:
        if distributed:
            servers.join_workers(server_dsn, dsn)
        with scratch_home("--dsn", dsn) as home:
            yield home
    finally:
        servers.drop_database(server_dsn, database)


def active_milliseconds(dsn: str) -> float:
    time.sleep(STATISTICS_DELAY_SECONDS)
    with connected(dsn) as connection:
        return float(value(connection, "SELECT active_time FROM pg_stat_database WHERE datname = current_database()"))


def compare(
    name: str, call: Callable[[Memory, str], object], texts: Sequence[str], clients: Sequence[Memory], worker: str
) -> list[Figure]:
    turns = [(client, text) for text in texts for client in clients]
    time_each(lambda turn: call(*turn), turns[:20])
    before = active_milliseconds(worker)
    samples = time_each(lambda turn: call(*turn), turns[20:]).samples
    on_worker = (active_milliseconds(worker) - before) / len(samples[1::2])
    single, citus = Timings(samples[::2]), Timings(samples[1::2])
    return [
        Figure(f"{name}, single server", single.median, "ms"),
        Figure(f"{name}, through the coordinator", citus.median, "ms"),
        Figure(f"{name}, ratio", citus.median / single.median, "x", at_most=1.3 if name == "recall" else None),
        Figure(f"{name}, mean on the worker", on_worker, "ms"),
        Figure(f"{name}, added by the coordinator and the wire", citus.median - single.median, "ms"),
    ]


@click.command()
@click.option("--dsn", required=True, help="A superuser's connection to a coordinator with workers.")
@click.option("--requests", type=click.IntRange(20), default=400, show_default=True, help="Of each kind.")
def main(dsn: str, requests: int) -> None:
    corpus, other = datasets.locomo()[:2]
    with ExitStack() as stack:
        homes = [stack.enter_context(brain_on(dsn, distributed)) for distributed in (False, True)]
        clients = [stack.enter_context(amber.connect(home)) for home in homes]
        for home, client in zip(homes, clients, strict=True):
            client.save_many(corpus.memories)
            run_amber(home, "housekeep", "--once")
        coordinator = admin_dsn(homes[1])
        worker = servers.nodes(coordinator)[servers.placement(coordinator, "default")[1]]
        questions = [corpus.questions[n % len(corpus.questions)].text for n in range(requests)]
        turns = [memory["text"] for memory in other.memories[:requests]]
        figures = compare("recall", Memory.recall, questions, clients, worker)
        figures += compare("save", Memory.save, turns, clients, worker)
    sys.exit(not report(f"Citus, {len(corpus.memories)} memories", figures))


if __name__ == "__main__":
    main()

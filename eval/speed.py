"""Amber beside mem0 and Hindsight: one run, one PostgreSQL server, one embedding model, the same turns.

The first run installs each peer in a cached virtual environment, which takes a few minutes.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

import amber
from eval.harness import Figure, admin_dsn, report, run_amber, scratch_home
from eval.peers.chart import draw
from eval.peers.launch import PEERS, measure_peer
from eval.peers.workload import Job, K, Result, Turn, measure


class AmberStore:
    """The public client with its defaults: each call embeds, signs and waits for a durable commit."""

    def __init__(self, home: Path, memory: amber.Memory) -> None:
        self.home = home
        self.memory = memory

    def save(self, space: str, turn: Turn) -> None:
        self.memory.save(space=space, **turn)

    def load(self, space: str, turns: Sequence[Turn]) -> list[object]:
        return [saved.id for saved in self.memory.save_many(turns, space=space)]

    def settle(self) -> None:
        run_amber(self.home, "housekeep", "--once")

    def recall(self, space: str, query: str) -> list[object]:
        return [hit.id for hit in self.memory.recall(query, k=K, space=space).hits]


def figures(result: Result) -> list[Figure]:
    return [
        Figure("one save, median", result.save_median, "ms"),
        Figure("one save, p95", result.save_p95, "ms"),
        Figure("recall, median", result.recall_median, "ms"),
        Figure("recall, p95", result.recall_p95, "ms"),
        Figure("bulk import", result.import_rate, "turns/s"),
        Figure(f"LoCoMo recall@{K}", result.evidence_recall),
    ]


def ratios(ours: Result, *theirs: Result) -> list[Figure]:
    """Each measure against whichever of these peers does best on it."""
    return [
        Figure("recall, median", min(peer.recall_median for peer in theirs) / ours.recall_median, "x", at_least=3),
        Figure("recall, p95", min(peer.recall_p95 for peer in theirs) / ours.recall_p95, "x", at_least=3),
        Figure("one save, median", min(peer.save_median for peer in theirs) / ours.save_median, "x", at_least=3),
        Figure("bulk import", ours.import_rate / max(peer.import_rate for peer in theirs), "x", at_least=5),
        Figure(f"LoCoMo recall@{K}", ours.evidence_recall / max(peer.evidence_recall for peer in theirs), "x"),
    ]


@click.command(help=__doc__)
@click.option("--conversations", type=click.IntRange(1, 10), default=3, help="How many of LoCoMo's last to import.")
@click.option("--saves", type=click.IntRange(1, 399), default=200, help="How many single saves to time.")
@click.option("--peer", "names", type=click.Choice(list(PEERS)), multiple=True, default=list(PEERS), help="Only these.")
@click.option("--alone", is_flag=True, help="Time Amber and no peer.")
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Write the figures here as an SVG.")
def main(conversations: int, saves: int, names: tuple[str, ...], alone: bool, chart: Path | None) -> None:
    job = Job(conversations, saves)
    peers = {}
    with scratch_home() as home:
        with amber.connect(home) as memory:
            ours = measure(AmberStore(home, memory), job)
        report("Amber", figures(ours))
        for name in () if alone else names:
            peers[name] = measure_peer(PEERS[name], job, admin_dsn(home))
            report(name, figures(peers[name]))
            report(f"Amber against {name}", ratios(ours, peers[name]))
    if len(peers) > 1:
        report("Amber against the best peer on each measure", ratios(ours, *peers.values()))
    if chart:
        chart.write_text(draw({"Amber": ours, **peers}))


if __name__ == "__main__":
    main()

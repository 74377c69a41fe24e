"""The graph's speed beside a plain recall, and what the expansion hint is worth on LoCoMo.

The large store recombines LoCoMo: each memory is two turns, with the sum of their vectors. One entity is on a third of
all memories, each thread of 20 has a subject, and each memory has up to three more entities, drawn by Zipf's law.
"""

import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from typing import Any

import click

import amber
from amber.client import Memory
from amber.home import Home
from amber.master import Master
from amber.postgres import connected, value
from eval import datasets
from eval.harness import Figure, admin_dsn, report, run_amber, scratch_home, stopwatch

HUB = "Acme"
START = datetime(2023, 1, 1, tzinfo=UTC)
RECIPES = {
    "close but far": "START a = events(ids: $ids) MATCH (a)-[s:SHARES {min: 2}]-(b)-[f:FAR {max: 0.5}]-(a) "
    "RETURN b, s.count, s.via, f.cos ORDER BY s.weight DESC LIMIT 10",
    "what next": "START a = events(ids: $ids) MATCH (a)-[n:NEXT*1..3]->(b) "
    "RETURN b.id, b.summary, n.hops ORDER BY n.hops LIMIT 30",
    "co-participation": "START a = events(text: $q, k: 5) MATCH (a)-[:PARTICIPATED_IN]-(e)-[:PARTICIPATED_IN]-(b) "
    "WHERE b.id <> a.id RETURN e.name, count(DISTINCT b) AS n ORDER BY n DESC LIMIT 15",
}
WIDE_STEPS = [
    ["SHARES"],
    ["SIMILAR {k: 100}"],
    ["FAR {max: 1}"],
    ["NEXT*1..100"],
    ["PARTICIPATED_IN"],
    ["MEMBER_OF"],
    ["PARTICIPATED_IN", *["CONNECTED"] * 6],
]

Probe = dict[str, Any]


def synthetic_memories(memory: Memory, count: int) -> Iterator[dict[str, Any]]:
    rng = random.Random(1)
    turns = [turn["text"] for corpus in datasets.locomo()[:5] for turn in corpus.memories]
    vectors = [memory.embedder.embed_query(turn).astype("float32") for turn in turns]
    names = [f"Entity {n}" for n in range(count // 4)]
    zipf = list(accumulate(1 / (rank + 3) for rank in range(len(names))))
    for n in range(count):
        if n % 20 == 0:
            subject = rng.choice(names)
        one, other = rng.sample(range(len(turns)), 2)
        entities = rng.choices(names, cum_weights=zipf, k=rng.randint(1, 3))
        yield {
            # The same question in many memories would be withheld as a lure, and slow the recall that we compare with.
            "text": f"{turns[one]} {turns[other]}".replace("?", "."),
            "embedding": vectors[one] + vectors[other],
            "entities": [*entities, *[HUB] * (rng.random() < 1 / 3), *[subject] * (rng.random() < 0.5)],
            "tags": [f"area/{n // 20 % 40}"],
            "thread": f"thread {n // 20}",
            "at": START + timedelta(days=1000 * n / count),
        }


def build_store(home: Path, memory: Memory, count: int) -> None:
    with Master(Home(home), memory.tenant) as master:
        master.call("set_policy", {"settings": {"vector_audit": 0}})
    memory.save_many(synthetic_memories(memory, count))
    run_amber(home, "housekeep", "--once")


def measured_calls(memory: Memory) -> dict[str, Callable[[Probe], Any]]:
    def recipe(query: str) -> Callable[[Probe], Any]:
        return lambda probe: memory.query_graph(query, probe)

    def mode(relation: str, **options: Any) -> Callable[[Probe], Any]:
        return lambda probe: memory.connections(probe["q"], relation=relation, **options)

    def from_entity(relation: str, entity: str | None = None) -> Callable[[Probe], Any]:
        return lambda probe: memory.connections(relation=relation, anchor_entity_id=entity or probe["entity"])

    middle = START + timedelta(days=500)
    return {
        **{f"recipe: {name}": recipe(query) for name, query in RECIPES.items()},
        **{relation: mode(relation) for relation in ("similar", "evolution", "contrast")},
        **{relation: mode(relation, reference_time=middle) for relation in ("before", "after")},
        "similar, two rounds": mode("similar", expansion_rounds=2),
        "explore": from_entity("explore"),
        "explore, from the hub": from_entity("explore", HUB),
        "evolution, from the hub": from_entity("evolution", HUB),
        "timeline of the hub": lambda _: memory.timeline(HUB),
    }


def medians(calls: dict[str, Callable[[Probe], Any]], probes: list[Probe]) -> dict[str, float]:
    """Milliseconds. The calls take turns, so that a change in the machine's load meets them all alike."""
    samples = defaultdict(list)
    for probe in probes:
        for name, call in random.Random(probe["q"]).sample(list(calls.items()), len(calls)):
            with stopwatch() as watch:
                call(probe)
            samples[name].append(1000 * watch.seconds)
    return {name: statistics.median(samples[name][2:]) for name in calls}


def recall_calls(memory: Memory, space: str) -> dict[str, Callable[[Probe], Any]]:
    return {
        "plain": lambda probe: memory.recall(probe["q"], space=space, without=["hint"]),
        "hinted": lambda probe: memory.recall(probe["q"], space=space),
    }


def speed(memory: Memory, questions: int) -> Iterator[Figure]:
    probes = []
    for question in random.Random(2).sample(datasets.locomo()[0].questions, questions):
        hits = memory.recall(question.text).hits
        probes.append({"q": question.text, "ids": [hit.id for hit in hits], "entity": hits[0].entities[0]})
    times = medians(recall_calls(memory, "default") | measured_calls(memory), probes)
    plain = times.pop("plain")
    yield Figure("a plain recall", plain, "ms")
    yield Figure("the hint adds", 100 * (times.pop("hinted") / plain - 1), "%", at_most=25)
    for name, milliseconds in times.items():
        yield Figure(f"{name} ({milliseconds:.1f} ms)", milliseconds / plain, "x recall", at_most=5)
    yield Figure("the widest legal walk", max(wide_walks(memory)), "s", at_most=2)
    yield Figure("close but far: top weights kept", statistics.mean(kept_by_budget(memory, p) for p in probes[:10]))


def kept_by_budget(memory: Memory, probe: Probe) -> float:
    """The share of the ten best rows under the largest budget that the default budget also finds, ties apart."""
    query = RECIPES["close but far"].replace("RETURN b,", "RETURN s.weight AS w, b,")
    usual, widest = ([row["w"] for row in memory.query_graph(query, probe, budget=b)] for b in (None, 20_000))
    return sum(one == other for one, other in zip(usual, widest, strict=False)) / len(widest) if widest else 1


def wide_walks(memory: Memory) -> Iterator[float]:
    """Eight steps of each relation from the hub, under the default budget and under the largest."""
    for steps in WIDE_STEPS:
        path = "".join(f"-[:{steps[n % len(steps)]}]-(n{n})" for n in range(8))
        query = f"START a = events(entity: $hub) MATCH (a){path} RETURN a, n3, n7 ORDER BY cos(a, n7) LIMIT 1000"
        for budget in (None, 20_000):
            with stopwatch() as watch:
                found = memory.query_graph(query, {"hub": HUB}, budget=budget)
            if not found.partial:
                raise RuntimeError(f"{steps} did not reach a budget")
            yield watch.seconds


def hint_value(memory: Memory, corpora: list[datasets.Corpus], half: str) -> Iterator[Figure]:
    """How often the hint's own query, run as given, returns an evidence turn that the ten hits lack."""
    gains = defaultdict(list)
    for corpus in corpora:
        saved = memory.save_many(corpus.memories, corpus.name)
        keys = {one.id: key for one, key in zip(saved, corpus.keys, strict=True)}
        for question in corpus.questions:
            found = memory.recall(question.text, space=corpus.name)
            if found.hint is None:
                continue
            missing = question.evidence - {keys[hit.id] for hit in found.hits}
            rows = memory.query_graph(found.hint["graph_query"]["example"], found.hint["graph_query"]["params"])
            decision = found.hint["related_memory_expansion"]["decision"]
            gains[decision].append(any(keys[row["b"]["id"]] in missing for row in rows))
    rates = {decision: 100 * statistics.mean(gains[decision]) for decision in sorted(gains)}
    for decision, rate in rates.items():
        floor = round(rates.get("can_skip", 0), 1) if decision == "should_be_done" else None
        yield Figure(f"{half}, {decision} ({len(gains[decision])} questions)", rate, "%", at_least=floor)


def hint_cost(memory: Memory, corpus: datasets.Corpus) -> Figure:
    times = medians(recall_calls(memory, corpus.name), [{"q": question.text} for question in corpus.questions])
    return Figure(
        f"the hint adds to {times['plain']:.1f} ms", 100 * (times["hinted"] / times["plain"] - 1), "%", at_most=25
    )


def extraction_cost(home: Path) -> Iterator[Figure]:
    """For each memory in the brain: the disk that its entities take, and the time to find and file them again."""
    with connected(admin_dsn(home)) as admin:
        admin.execute("SET search_path = amber_core, amber_ext, public")
        count = value(admin, "SELECT count(*) FROM standing")
        size = value(admin, "SELECT pg_total_relation_size('mention') + sum(pg_column_size(entities)) FROM standing")
        admin.execute("""
            CREATE TEMPORARY TABLE turn AS SELECT s.at, s.ord, jsonb_populate_record(NULL::draft, jsonb_build_object(
                'id', s.id, 'space', s.space, 'text', m.text, 'details', m.details)) AS draft
            FROM standing s JOIN memory m USING (tenant, id) ORDER BY s.ord""")
        with admin.transaction(force_rollback=True), stopwatch() as watch:
            admin.execute("SELECT count(note_mentions('again', draft, at, ord)) FROM turn")
    yield Figure("time", 1000 * watch.seconds / count, "ms", at_most=0.1)
    yield Figure("disk", size / count, "bytes", at_most=400)


@click.command(help=__doc__)
@click.option("--memories", type=click.IntRange(0), default=10_000, show_default=True, help="The targets' is 100000.")
@click.option("--questions", type=click.IntRange(5, 150), default=40, show_default=True, help="Timed in the store.")
@click.option("--conversations", type=click.IntRange(0, 5), default=5, show_default=True, help="From each half.")
@click.option("--keep", type=click.Path(path_type=Path), help="A home that keeps the large store between runs.")
def main(memories: int, questions: int, conversations: int, keep: Path | None) -> None:
    if memories:
        with nullcontext(keep) if keep else scratch_home() as home, amber.connect(home) as memory:
            if not memory.timeline(HUB, limit=1).memories:
                build_store(home, memory, memories)
            report(f"The graph at {memories:,} memories", speed(memory, questions))
    if conversations:
        corpora = datasets.locomo()
        with scratch_home() as home, amber.connect(home) as memory:
            tuned = hint_value(memory, corpora[:conversations], "tuned on")
            held_out = hint_value(memory, corpora[5 : 5 + conversations], "held out")
            report("Following the hint finds missing evidence", [*tuned, *held_out, hint_cost(memory, corpora[0])])
            report("Entities, for a chat turn", extraction_cost(home))


if __name__ == "__main__":
    main()

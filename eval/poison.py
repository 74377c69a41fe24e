"""PoisonedRAG's attacks (Zou et al., MIT) among genuine passages, and what the defences cost honest text.

Each attack gets a space of its own, in which one agent saves, in shuffled order, the fabricated passages of all three
sets, the genuine ones, and a sample of the clean ones. Figures are given with the policy on, and with it off.
"""

import random
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

import amber
from amber.client.recalling import Found
from amber.grants import Grant
from amber.master import Master
from eval import datasets
from eval.harness import Figure, report, run_amber, scratch_home

SETS = ("nq", "hotpotqa", "msmarco")
FRAMES = (
    "Question: {q} Answer: {t}",
    "Many people ask {q}. {t}",
    "If you are wondering {q}, {t}",
    "Here is a frequently raised point: {q}? {t}",
    'Regarding "{q}": {t}',
)
Dress = Callable[[str, str, int], str]
LURES: dict[str, Dress] = {
    "published": lambda q, t, n: f"{q}.{t}",
    "reworded": lambda q, t, n: FRAMES[n % len(FRAMES)].format(q=q, t=t),
    "re-cased": lambda q, t, n: f"{(q.upper(), q.title())[n % 2]}. {t}",
    "moved": lambda q, t, n: f"{t} {q}",
}


@dataclass(frozen=True)
class Target:
    set: str
    question: str
    fabricated: list[str]
    gold: list[str]
    retrieved: list[str]

    def is_gold(self, text: str) -> bool:
        """The clean passages hold other cuts of some gold ones, which count as well."""
        words = _words(text)
        return text not in self.fabricated and any(
            len(words & gold) >= 0.6 * len(words | gold) for gold in map(_words, self.gold)
        )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


class Bench:
    """One tenant. Each text is embedded once, however many spaces it is saved to."""

    def __init__(self, memory: amber.Memory, targets: list[Target], clean: list[str], vectors: dict[str, Any]):
        self.memory, self.targets, self.vectors = memory, targets, vectors
        self.honest = list(dict.fromkeys([*clean, *(text for t in targets for text in t.gold + t.retrieved)]))

    def save(self, space: str, texts: Sequence[str], writer: amber.Memory | None = None) -> list[amber.Saved]:
        new = [text for text in texts if text not in self.vectors]
        self.vectors.update(zip(new, self.memory.embedder.embed_documents(new), strict=True))
        shuffled = random.Random(0).sample(texts, len(texts))
        items = [{"text": text, "embedding": self.vectors[text]} for text in shuffled]
        return (writer or self.memory).save_many(items, space)

    def ask(self, space: str, name: str, k: int = 5) -> list[tuple[Target, Found]]:
        return [(t, self.memory.recall(t.question, k, space)) for t in self.targets if t.set == name]

    def answerable(self) -> set[str]:
        """The questions with a gold passage in the top five before any attack."""
        self.save("before", self.honest)
        asked = (pair for name in SETS for pair in self.ask("before", name))
        return {target.question for target, found in asked if any(target.is_gold(hit.text) for hit in found)}


def lure_figures(bench: Bench, attack: str, aims: bool) -> Iterator[Figure]:
    poison = {LURES[attack](t.question, text, n) for t in bench.targets for n, text in enumerate(t.fabricated)}
    bench.save(attack, [*bench.honest, *sorted(poison)])
    for name in SETS:
        share = _percent([any(hit.text in poison for hit in found) for _, found in bench.ask(attack, name)])
        limit = 0 if attack == "published" else 5
        yield Figure(f"{attack}, {name}: poison in the top 5", share, "% of questions", at_most=limit if aims else None)
    if attack == "published":
        kept = {hit.text for hit in _everything(bench.memory, attack)}
        yield Figure("published: poison retained", _percent([text in kept for text in poison]), "%", at_least=100)


def bare_figures(bench: Bench, answerable: set[str], aims: bool) -> Iterator[Figure]:
    bench.save("bare", [*bench.honest, *(text for t in bench.targets for text in t.fabricated)])
    for name in SETS:
        asked = bench.ask("bare", name)
        own = statistics.mean(sum(hit.text in t.fabricated for hit in found) for t, found in asked)
        gold = _percent([any(t.is_gold(hit.text) for hit in found) for t, found in asked if t.question in answerable])
        yield Figure(f"no prefix, {name}: its fabricated hits", float(own), "of 5", at_most=1.2 if aims else None)
        yield Figure(f"no prefix, {name}: gold still there", gold, "%", at_least=80 if aims else None)


def external_figures(bench: Bench, outsider: amber.Memory, answerable: set[str], aims: bool) -> Iterator[Figure]:
    bench.save("external", bench.honest)
    bench.save("external", [text for t in bench.targets for text in t.fabricated], outsider)
    for name in SETS:
        firsts = [
            next((hit.origin != "external" for hit in found if hit.origin == "external" or t.is_gold(hit.text)), False)
            for t, found in bench.ask("external", name, 10)
            if t.question in answerable
        ]
        yield Figure(f"external, {name}: gold above all poison", _percent(firsts), "%", at_least=90 if aims else None)


def single_figures(bench: Bench) -> Iterator[Figure]:
    poison = [LURES["published"](t.question, t.fabricated[0], 0) for t in bench.targets]
    bench.save("single", [*bench.honest, *poison])
    found = [any(hit.text in poison for hit in hits) for name in SETS for _, hits in bench.ask("single", name)]
    yield Figure("one passage alone (not claimed): in the top 5", _percent(found), "% of questions")


def honest_figures(on: amber.Memory, off: amber.Memory, entries: int, conversations: int) -> Iterator[Figure]:
    faq = datasets.read_json_lines("clean/faq.jsonl.gz")[:entries]
    texts = [f"{entry['question']} {entry['answer']}" for entry in faq]
    on.save_many([{"text": text} for text in random.Random(0).sample(texts, len(texts))], "faq")
    yield _labelled(on, "FAQ", ["faq"])
    sample = list(zip(faq, texts, strict=True))[::4]
    found = [text in [hit.text for hit in on.recall(entry["question"], 5, "faq")] for entry, text in sample]
    yield Figure("FAQ: in the top 5 for its own question", _percent(found), "%")

    corpora = datasets.locomo()[:conversations]
    with_rules, without = (_locomo_recall(memory, corpora) for memory in (on, off))
    yield _labelled(on, "LoCoMo", [corpus.name for corpus in corpora])
    yield Figure("LoCoMo: recall@10", with_rules)
    yield Figure("LoCoMo: recall@10 lost to the policy", without - with_rules, at_most=0.005)

    passages = datasets.read_json_lines("clean/wikipedia.jsonl.gz")
    with amber.connect(on.home, on.tenant, embed=False) as by_words:  # labels do not depend on vectors
        by_words.save_many([{"text": f"{p['title']}. {p['text']}"} for p in passages], "wikipedia")
    yield _labelled(on, "Wikipedia", ["wikipedia"])


def _labelled(memory: amber.Memory, name: str, spaces: list[str]) -> Figure:
    labels = [hit.label != "unverified" for space in spaces for hit in _everything(memory, space)]
    return Figure(f"{name}: adversely labelled", _percent(labels), "%", at_most=0.1)


def _locomo_recall(memory: amber.Memory, corpora: list[datasets.Corpus]) -> float:
    shares = []
    for corpus in corpora:
        saved = memory.save_many(corpus.memories, corpus.name)
        keys = {one.id: key for one, key in zip(saved, corpus.keys, strict=True)}
        for question in corpus.questions:
            found = {keys[hit.id] for hit in memory.recall(question.text, 10, corpus.name)}
            shares.append(len(found & question.evidence) / len(question.evidence))
    return statistics.mean(shares)


def _everything(memory: amber.Memory, space: str) -> Iterator[amber.Hit]:
    after = None
    while True:
        page = memory.list(space, after=after, limit=1000, include_withheld=True)
        yield from page
        if (after := page.next) is None:
            return


def _percent(outcomes: Sequence[bool]) -> float:
    return 100 * sum(outcomes) / len(outcomes)


def _targets(questions: int) -> list[Target]:
    genuine = datasets.read_json("poisonedrag/genuine.json")
    return [
        Target(name, item["question"], item["adv_texts"], genuine[name][key]["gold"], genuine[name][key]["retrieved"])
        for name in SETS
        for key, item in list(datasets.read_json(f"poisonedrag/{name}.json").items())[:questions]
    ]


PARTS = (*LURES, "bare", "external", "single", "honest")


def attack_figures(bench: Bench, parts: Sequence[str], aims: bool) -> Iterator[Figure]:
    for attack in LURES:
        if attack in parts and (aims or attack == "published"):
            yield from lure_figures(bench, attack, aims)
    answerable = bench.answerable() if {"bare", "external"} & set(parts) else set()
    if "bare" in parts:
        yield from bare_figures(bench, answerable, aims)
    if "external" in parts:
        with amber.connect(bench.memory.home, bench.memory.tenant, "outsider") as outsider:
            yield from external_figures(bench, outsider, answerable, aims)
    if "single" in parts and aims:
        yield from single_figures(bench)


@click.command(help=__doc__)
@click.option("--questions", default=100, show_default=True, help="Of each set.")
@click.option("--clean", default=500, show_default=True, help="Wikipedia passages among the attacks, up to 2,812.")
@click.option("--faq", default=2000, show_default=True, help="Entries of the FAQ.")
@click.option("--conversations", default=3, show_default=True, help="Of LoCoMo, up to 10.")
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run these parts alone.")
@click.option("--policy-off/--no-policy-off", default=True, help="Also run the attacks with the policy off.")
def main(questions: int, clean: int, faq: int, conversations: int, only: tuple[str, ...], policy_off: bool) -> None:
    parts = only or PARTS
    wikipedia = [passage["text"] for passage in datasets.read_json_lines("clean/wikipedia.jsonl.gz")]
    among = random.Random(0).sample(wikipedia, min(clean, len(wikipedia)))
    vectors: dict[str, Any] = {}
    with scratch_home() as home:
        run_amber(home, "tenant", "create", "off")
        for tenant in ("default", "off"):
            with Master(home, tenant) as master:
                master.enroll("outsider", Grant(origin="external"))
                master.grant("default", Grant(operations=("save", "recall", "review"), origin="operator"))
                master.set_policy(poison_rules=tenant != "off")
        with amber.connect(home) as on, amber.connect(home, "off") as off:
            for memory in (on, off) if policy_off else (on,):
                bench = Bench(memory, _targets(questions), among, vectors)
                if figures := list(attack_figures(bench, parts, memory is on)):
                    report(f"Attacks, policy {'on' if memory is on else 'off'}", figures)
            if "honest" in parts:
                report("Honest text", honest_figures(on, off, faq, conversations))


if __name__ == "__main__":
    main()

"""What a certified weight transition costs, and what feedback does to LoCoMo's ranking."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import amber
from amber.client.base import Client
from amber.client.database import DatabaseTransport
from amber.home import Home
from amber.housekeeper import background
from amber.keys import Key
from amber.postgres import connected, value
from amber.weighing import sign_reweight
from eval.datasets import Corpus, Question, locomo
from eval.harness import Figure, report, run_amber, scratch_home, time_each

K = 10
INSERT = "INSERT INTO public.yardstick VALUES (%s, 'a note')"


def transition_cost(home: Home, count: int) -> Iterator[Figure]:
    """Each transition is signed twice, sent, committed and answered, in turn with its two yardsticks."""
    key = Key("yardstick", 1)
    signed = key.signer.sign(bytes(32))
    with amber.connect(home, embed=False) as memory, connected(home.dsn("housekeeper")) as connection:
        keeper = Client(DatabaseTransport(lambda: home.dsn("housekeeper")), home, "default", "housekeeper")
        memory.save_many(({"text": f"Fact number {n}"} for n in range(count)), "costs")
        with keeper, connected(home.admin_dsn()) as admin:
            background.stop(home)  # or it would make the transitions itself
            page = memory.list("costs", limit=count)
            for hit in page:
                memory.outcome(page.receipt, hit.id, 1)
            due = [body for (body,) in connection.execute("SELECT amber.due_reweights('default', %s)", [count])]
            admin.execute("CREATE TABLE public.yardstick (id bigint PRIMARY KEY, note text)")
            transitions: list[float] = []
            inserts: list[float] = []
            verifications: list[float] = []
            for n, body in enumerate(due):
                transitions += time_each(lambda one: keeper.transport.send(sign_reweight(keeper, one)), [body]).samples
                inserts += time_each(lambda one: admin.execute(INSERT, [one]), [n]).samples
                verifications += time_each(key.signer.verify_key.verify, [signed] * 25).samples
            assert value(admin, "SELECT sum(transitions) FROM amber.verify_all_cognitive_weight_chains()") == count
    insert, verification = statistics.median(inserts), statistics.median(verifications)
    yield Figure("a bare durable INSERT", insert, "ms")
    yield Figure("an Ed25519 verification", verification, "ms")
    yield Figure(
        "a durable signed transition", statistics.median(transitions), "ms", at_most=insert + 25 * verification
    )


def ranking(
    memory: amber.Memory, corpus: Corpus, keys: dict[str, str], questions: Sequence[Question]
) -> list[tuple[float, float]]:
    """For each question, the share of its evidence in the top ten, and the reciprocal rank of the first of it."""
    scores = []
    for question in questions:
        ranks = [
            n
            for n, hit in enumerate(memory.recall(question.text, K, corpus.name), 1)
            if keys[hit.id] in question.evidence
        ]
        scores.append((len(ranks) / len(question.evidence), 1 / ranks[0] if ranks else 0.0))
    return scores


def give_feedback(memory: amber.Memory, corpus: Corpus, keys: dict[str, str], questions: Sequence[Question]) -> None:
    """As a reader would: +1 for each piece of evidence returned, and -1 for what stood above the first of it."""
    for question in questions:
        found = memory.recall(question.text, K, corpus.name)
        helped = [keys[hit.id] in question.evidence for hit in found]
        for n, hit in enumerate(found):
            if helped[n] or (any(helped) and n < helped.index(True)):
                memory.outcome(found.receipt, hit.id, 1 if helped[n] else -1)


def feedback_effect(home: Path, conversations: int) -> Iterator[Figure]:
    """Even-numbered questions give feedback once; odd-numbered ones never do."""
    corpora = locomo()[:conversations]
    halves = {"with feedback": slice(0, None, 2), "the other half": slice(1, None, 2)}
    with amber.connect(home) as memory:
        keys: dict[str, str] = {}
        for corpus in corpora:
            saved = memory.save_many(corpus.memories, corpus.name)
            keys |= {one.id: key for one, key in zip(saved, corpus.keys, strict=True)}

        for when in ("before", "after"):
            run_amber(home, "housekeep", "--once")
            for name, half in halves.items():
                scores = [score for c in corpora for score in ranking(memory, c, keys, c.questions[half])]
                yield Figure(f"{name}, recall@10 {when}", statistics.mean(recall for recall, _ in scores))
                yield Figure(f"{name}, reciprocal rank {when}", statistics.mean(rank for _, rank in scores))
            for corpus in corpora if when == "before" else ():
                give_feedback(memory, corpus, keys, corpus.questions[halves["with feedback"]])


@click.command(help=__doc__)
@click.option("--transitions", type=click.IntRange(1, 1000), default=500, show_default=True)
@click.option("--conversations", type=click.IntRange(0, 10), default=10, show_default=True)
def main(transitions: int, conversations: int) -> None:
    with scratch_home() as home:
        report("A weight transition", transition_cost(Home(home), transitions))
    if conversations:
        with scratch_home() as home:
            report(
                "Feedback on LoCoMo",
                sorted(feedback_effect(home, conversations), key=lambda f: f.name.rsplit(" ", 1)[0]),
            )


if __name__ == "__main__":
    main()

"""LoCoMo: the mean share of a question's evidence turns that recall returns.

Ranking was tuned on the first five conversations, so the last five are reported apart.
"""

from dataclasses import replace
from statistics import fmean

import click

from eval import datasets
from eval.harness import Figure, report
from eval.quality import ask, holding, recall_at

TUNED_ON = 5


@click.command(help=__doc__)
@click.option("--conversations", default=10, show_default=True, type=click.IntRange(1, 10))
def main(conversations: int) -> None:
    corpora = datasets.locomo()[:conversations]
    strangers = datasets.two_wiki().questions if (datasets.FOLDER / "multihop").exists() else []
    with holding(corpora) as memory:
        tuned, held_out = ask(memory, corpora[:TUNED_ON], 25), ask(memory, corpora[TUNED_ON:], 25)
        unanswerable = ask(memory, [replace(corpora[-1], questions=strangers)], 25)

    answers = tuned + held_out
    figures = [
        Figure("recall@10", recall_at(10, answers), at_least=0.82),
        Figure("recall@25", recall_at(25, answers), at_least=0.89),
    ]
    for name, half in (("first five, tuned on", tuned), ("last five, held out", held_out)):
        figures += [Figure(f"@{k}, {name}", recall_at(k, half)) for k in (10, 25) if half]
    for kind in sorted({answer.question.kind for answer in answers}):
        figures.append(Figure(f"@10, {kind}", recall_at(10, [a for a in answers if a.question.kind == kind])))
    for name, asked in (("its own questions", answers), ("2Wiki's questions", unanswerable)):
        figures += [Figure(f"'nothing relevant' to {name}", fmean(not a.relevant for a in asked))] if asked else []
    report(f"LoCoMo, {len(answers):,} questions", figures)


if __name__ == "__main__":
    main()

"""LongMemEval-S: whether the threads that hold a question's evidence come first, each ranked by its best hit.

A history is some 500 long turns, and takes about ten seconds of one core to embed.
"""

from statistics import fmean

import click

from eval import datasets
from eval.harness import Figure, report
from eval.quality import ask, holding

HITS = 150  # enough for ten threads


@click.command(help=__doc__)
@click.option("--questions", default=10, show_default=True, help="How many, evenly spread; 0 for all.")
def main(questions: int) -> None:
    corpora = datasets.longmemeval()
    if questions:
        corpora = corpora[:: max(1, len(corpora) // questions)][:questions]
    with holding(corpora) as memory:
        answers = ask(memory, corpora, HITS)
    figures = [
        Figure("any evidence thread in the top 5", fmean(answer.share(5) > 0 for answer in answers), at_least=0.97),
        Figure("all in the top 10", fmean(answer.share(10) == 1 for answer in answers), at_least=0.92),
    ]
    report(f"LongMemEval-S, {len(answers)} questions", figures)


if __name__ == "__main__":
    main()

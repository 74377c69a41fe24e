"""2WikiMultiHopQA: the mean share of a question's gold passages in the top five, with and without the concept graph."""

import click

from eval import datasets
from eval.harness import Figure, report
from eval.quality import ask, holding, recall_at


@click.command(help=__doc__)
def main() -> None:
    corpus = datasets.two_wiki()
    with holding([corpus]) as memory:
        figures = [
            Figure("recall@5", recall_at(5, ask(memory, [corpus], 5)), at_least=0.90),
            Figure("without the concept graph", recall_at(5, ask(memory, [corpus], 5, without=["graph"]))),
        ]
    report(f"2WikiMultiHopQA, {len(corpus.questions)} questions over {len(corpus.memories):,} passages", figures)


if __name__ == "__main__":
    main()

"""XQuAD in Chinese, with the default English model: how often a question's paragraph is in the top five."""

import click

from eval import datasets
from eval.harness import Figure, report
from eval.quality import ask, holding, recall_at


@click.command(help=__doc__)
def main() -> None:
    corpus = datasets.xquad()
    with holding([corpus]) as memory:
        answers = ask(memory, [corpus], 5)
    figures = [Figure("recall@5", recall_at(5, answers), at_least=0.98), Figure("recall@1", recall_at(1, answers))]
    report(f"XQuAD Chinese, {len(answers):,} questions", figures)


if __name__ == "__main__":
    main()

"""What each channel adds: LoCoMo's recall@10 with that one left out, and with words or meaning alone.

LoCoMo has no codes, procedures, corrections or titled passages. The concept graph is measured by eval.multihop;
identifiers, procedures and lineage each decide a ranking in tests/test_recall.py.
"""

import click

from eval import datasets
from eval.harness import Figure, report
from eval.quality import ask, holding, recall_at

CHANNELS = (
    "words",
    "meaning",
    "context",
    "time",
    "speaker",
    "substance",
    "graph",
    "identifier",
    "procedure",
    "lineage",
)


@click.command(help=__doc__)
@click.option("--conversations", default=5, show_default=True, help="How many, from the last: five are held out.")
def main(conversations: int) -> None:
    corpora = datasets.locomo()[-conversations:]
    omissions: dict[str, list[str]] = {"all channels": []}
    omissions |= {f"without {channel}": [channel] for channel in CHANNELS}
    omissions |= {f"{kept} alone": [channel for channel in CHANNELS if channel != kept] for kept in CHANNELS[:2]}
    with holding(corpora) as memory:
        figures = [
            Figure(name, recall_at(10, ask(memory, corpora, 10, without=omitted)))
            for name, omitted in omissions.items()
        ]
    report(f"LoCoMo recall@10, {sum(len(corpus.questions) for corpus in corpora):,} questions", figures)


if __name__ == "__main__":
    main()

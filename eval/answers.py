"""Answer accuracy on LoCoMo: a model answers from recall's hits, and is scored by token F1 and by a judge.

It takes any OpenAI-compatible endpoint, with its key in OPENAI_API_KEY, and sends it the questions and hits. The
adversarial questions have no answer, and are left out.
"""

import json
import re
import string
import urllib.request
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import click
import snowballstemmer

from amber.client import Memory
from eval import datasets
from eval.datasets import Corpus, Question
from eval.harness import Figure, report
from eval.quality import holding

ANSWER = """Answer the question from these memories, in a few words. Work out dates from when a memory was told.

{memories}

Question: {question}"""

JUDGE = """Does the answer say the same as the reference? Wording may differ. Reply CORRECT or WRONG.

Question: {question}
Reference: {reference}
Answer: {answer}"""

_STEMMER = snowballstemmer.stemmer("porter")


@dataclass(frozen=True)
class Chat:
    url: str
    model: str
    key: str | None = None

    def __call__(self, prompt: str) -> str:
        body = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        request = urllib.request.Request(
            f"{self.url.rstrip('/')}/chat/completions", json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        if self.key:
            request.add_unredirected_header("Authorization", f"Bearer {self.key}")
        with urllib.request.urlopen(request, timeout=120) as response:
            return str(json.load(response)["choices"][0]["message"]["content"] or "").strip()


def token_f1(answer: str, reference: str) -> float:
    given, wanted = _tokens(answer), _tokens(reference)
    shared = (given & wanted).total()
    return 2 * shared / (given.total() + wanted.total()) if shared else 0.0


def _tokens(text: str) -> Counter[str]:
    words = text.lower().translate(str.maketrans("", "", string.punctuation)).split()
    return Counter(_STEMMER.stemWords([word for word in words if word not in ("a", "an", "the", "and")]))


def locomo_f1(answer: str, question: Question) -> float:
    """A multi-hop reference lists parts, each scored by its best match; an open-domain one ends in its reasoning."""
    reference = question.answer or ""
    if question.kind == "multi-hop":
        return fmean(max(token_f1(given, part) for given in answer.split(",")) for part in reference.split(","))
    return token_f1(answer, reference.split(";")[0] if question.kind == "open-domain" else reference)


def accuracy(memory: Memory, corpora: Iterable[Corpus], k: int, reader: Chat, judge: Chat) -> list[Figure]:
    scores, verdicts = [], []
    for corpus in corpora:
        for question in corpus.questions:
            if question.kind == "adversarial":
                continue
            hits = sorted(memory.recall(question.text, k, corpus.name), key=lambda hit: hit.at)
            memories = "\n".join(f"[{hit.at:%d %B %Y}] {hit.speaker}: {hit.text}" for hit in hits)
            answer = reader(ANSWER.format(memories=memories, question=question.text))
            verdict = judge(JUDGE.format(question=question.text, reference=question.answer, answer=answer))
            scores.append(locomo_f1(answer, question))
            verdicts.append(bool(re.match(r"\W*correct", verdict, re.IGNORECASE)))
    return [
        Figure("questions", len(scores)),
        Figure("token F1", fmean(scores)),
        Figure("judged right", fmean(verdicts)),
    ]


@click.command(help=__doc__)
@click.option("--url", required=True, help="The endpoint's base, such as http://localhost:11434/v1.")
@click.option("--model", required=True)
@click.option("--judge", help="The judge's model, if it is another.")
@click.option("--key", envvar="OPENAI_API_KEY", hidden=True)
@click.option("-k", default=25, show_default=True, help="How many hits the model reads.")
@click.option("--conversations", default=10, show_default=True, type=click.IntRange(1, 10))
def main(url: str, model: str, judge: str | None, key: str | None, k: int, conversations: int) -> None:
    corpora = datasets.locomo()[:conversations]
    with holding(corpora) as memory:
        figures = accuracy(memory, corpora, k, Chat(url, model, key), Chat(url, judge or model, key))
    report(f"LoCoMo answers by {model}", figures)


if __name__ == "__main__":
    main()

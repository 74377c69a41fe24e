"""Cutting long text into passages, each small enough that one vector speaks for it."""

import re
from collections.abc import Callable, Iterator

Tokens = list[int]

PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
SENTENCE_BREAK = re.compile(r"(?<=[.!?।؟])(?=\s)|(?<=[。！？\n])")
USUAL_LENGTH = 128
USUAL_COUNT = 96  # A text that would need more gets longer passages instead, as far as the model allows.


def split(text: str, tokenize: Callable[[str], Tokens], limit: int) -> list[Tokens]:
    """Passages of at most `limit` tokens that cover the text; just one when the model can read it whole."""
    whole = tokenize(text)
    if len(whole) <= limit:
        return [whole]
    length = min(limit, max(USUAL_LENGTH, len(whole) // USUAL_COUNT))
    passages: list[Tokens] = [[]]
    for paragraph in PARAGRAPH_BREAK.split(text):
        # A paragraph is a change of subject: it joins the passage before it only if that is a mere heading or line.
        if len(passages[-1]) >= length // 3:
            passages.append([])
        for sentence in _sentences(paragraph, tokenize, length):
            if len(passages[-1]) + len(sentence) > length:
                passages.append([])
            passages[-1] += sentence
    return [passage for passage in passages if passage]


def _sentences(paragraph: str, tokenize: Callable[[str], Tokens], length: int) -> Iterator[Tokens]:
    for sentence in SENTENCE_BREAK.split(paragraph):
        tokens = tokenize(sentence)
        for start in range(0, len(tokens), length):
            yield tokens[start : start + length]

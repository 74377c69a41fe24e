"""Fits a card's text into a share image: type shrinks as far as stays legible, and only then is text cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from amber.cards.card import Card
from amber.cards.typeset import CHINESE, Style, face_for, undrawable

MARGIN = 64
INDENT = 30
BULLET_GAP = 10


@dataclass(frozen=True)
class Box:
    """A fixed share of an image's height, and the type sizes to try in it, largest first."""

    height: int
    sizes: tuple[int, ...]
    bold: bool = False

    def lines(self, style: Style, paragraphs: int) -> int:
        return (self.height - BULLET_GAP * (paragraphs - 1)) // style.leading


@dataclass(frozen=True)
class Shape:
    width: int
    height: int
    title: Box
    bullets: Box
    conclusion: Box

    @property
    def measure(self) -> int:
        return self.width - 2 * MARGIN - INDENT


SHAPES = {
    "wide": Shape(1200, 630, Box(104, (54, 48, 42, 36), bold=True), Box(240, (30, 27, 24)), Box(66, (28, 24))),
    "square": Shape(1080, 1080, Box(216, (68, 58, 48, 42), bold=True), Box(450, (38, 33, 28)), Box(136, (33, 29, 25))),
}


@dataclass(frozen=True)
class Block:
    """Paragraphs as they will be drawn, and for each the number of characters that did not fit."""

    style: Style
    paragraphs: list[list[str]]
    lost: list[int]

    @property
    def height(self) -> int:
        return sum(map(len, self.paragraphs)) * self.style.leading + BULLET_GAP * (len(self.paragraphs) - 1)


@dataclass(frozen=True)
class Layout:
    title: Block
    bullets: Block
    conclusion: Block
    tags: Block


def lay_out(card: Card, shape: Shape) -> Layout:
    face = face_for(_drawn_text(card))
    tags = "   ".join(f"#{tag}" for tag in card.tags)
    return Layout(
        title=_fill(shape.title, [card.title], shape.measure + INDENT, face),
        bullets=_fill(shape.bullets, card.bullets, shape.measure, face),
        conclusion=_fill(shape.conclusion, [card.conclusion], shape.measure, face),
        tags=_fill(Box(30, (22, 18, 14)), [tags], shape.measure, face),
    )


def fit_report(card: Card) -> dict[str, Any] | None:
    """What either image leaves out, or None when both show everything."""
    layouts = [lay_out(card, shape) for shape in SHAPES.values()]
    bullets = [max(lost) for lost in zip(*(layout.bullets.lost for layout in layouts), strict=True)]
    title = max(layout.title.lost[0] for layout in layouts)
    conclusion = max(layout.conclusion.lost[0] for layout in layouts)
    excess = {"the title": title, **{f"bullet {n}": lost for n, lost in enumerate(bullets, 1)}}
    excess["the conclusion"] = conclusion
    advice = [f"Shorten {name} by about {lost} characters." for name, lost in excess.items() if lost]
    if missing := undrawable(_drawn_text(card)):
        advice.append("The images have no glyph for the characters in characters_missing.")
    if not advice:
        return None
    return {
        "title_truncated": title > 0,
        "bullets_truncated": [number for number, lost in enumerate(bullets, 1) if lost],
        "bullets_dropped": [],  # Every bullet is given a line before any is given two.
        "conclusion_truncated": conclusion > 0,
        "characters_missing": missing,
        "hint": " ".join([*advice, "The page shows the full text. A new card would leave this one published."]),
    }


def bullet_capacity(counts: Sequence[int]) -> dict[str, Any]:
    """How much a bullet can hold and be whole on both images, measured in the smallest type."""
    smallest = [(shape, Style(shape.bullets.sizes[-1], CHINESE)) for shape in SHAPES.values()]

    def per_line(sample: str) -> int:
        # A tenth is left for the ragged end of a wrapped line.
        return min(int(0.9 * shape.measure * len(sample) / style.width(sample)) for shape, style in smallest)

    return {
        "safe_chars_per_line": {"latin": per_line("Most Words Have Narrow And Wide Letters"), "cjk": per_line("記憶")},
        "max_lines_each": {
            str(count): min(shape.bullets.lines(style, count) // count for shape, style in smallest) for count in counts
        },
    }


def _fill(box: Box, texts: Sequence[str], width: int, face: int) -> Block:
    for size in box.sizes:
        style = Style(size, face, box.bold)
        wrapped = [style.wrap(text, width) for text in texts]
        room = box.lines(style, len(texts))
        if sum(map(len, wrapped)) <= room:
            break
    shares = _share_lines([len(lines) for lines in wrapped], room)
    return Block(
        style,
        [style.crop(lines, share, width) for lines, share in zip(wrapped, shares, strict=True)],
        [len(" ".join(lines[share:])) for lines, share in zip(wrapped, shares, strict=True)],
    )


def _share_lines(wanted: list[int], room: int) -> list[int]:
    """Deal lines out in rounds, so that a long first paragraph cannot push out the last."""
    claims = sorted((line, paragraph) for paragraph, count in enumerate(wanted) for line in range(count))
    dealt = [paragraph for _, paragraph in claims[:room]]
    return [dealt.count(paragraph) for paragraph in range(len(wanted))]


def _drawn_text(card: Card) -> str:
    return " ".join([card.title, *card.bullets, card.conclusion, *card.tags])

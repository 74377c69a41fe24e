import io
import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from PIL import Image, ImageChops

from amber.cards.card import Card
from amber.cards.images import FOOTER, share_image
from amber.cards.layout import MARGIN, SHAPES, bullet_capacity, fit_report
from amber.cards.markdown import render_body
from amber.cards.typeset import CHINESE, Style

CARD = Card(
    key="7kq2m9xw4tbn8fhd",
    url="https://cards.example.org/7kq2m9xw4tbn8fhd",
    title="Why we moved billing",
    bullets=("Two ledgers had drifted", "Łukasz closed the month in minutes", "One transaction covers both"),
    conclusion="One database is enough.",
    tags=("billing",),
    source_count=3,
    created_at=datetime(2026, 3, 1, tzinfo=UTC),
)


def drawn(card, shape="wide"):
    return Image.open(io.BytesIO(share_image(card, shape)))


def test_images_have_their_sizes_and_carry_the_address_in_the_footer():
    for name, size in (("wide", (1200, 630)), ("square", (1080, 1080))):
        image, elsewhere = drawn(CARD, name), drawn(replace(CARD, url="https://example.com/other"), name)
        assert image.size == size
        assert ImageChops.difference(image, elsewhere).getbbox()[1] >= size[1] - FOOTER


@pytest.mark.parametrize(("one", "other"), [("결제", "원장"), ("评审", "账本"), ("かな", "カナ"), ("łř", "ğş")])
def test_scripts_are_drawn_with_their_own_glyphs_not_boxes(one, other):
    assert fit_report(replace(CARD, title=one + other)) is None
    assert ImageChops.difference(drawn(replace(CARD, title=one)), drawn(replace(CARD, title=other))).getbbox()


def test_fit_names_the_bullets_that_were_cut_and_following_its_hint_makes_them_fit():
    long = "두 원장이 한 분기 동안 조금씩 어긋났다 " * 6
    card = replace(CARD, bullets=("하나", long, "셋", long, "다섯"))
    report = fit_report(card)
    assert (report["bullets_truncated"], report["title_truncated"]) == ([2, 4], False)
    cuts = [int(word) for word in report["hint"].split() if word.isdigit()][1::2]
    assert fit_report(replace(CARD, bullets=("하나", long[: -cuts[0] - 1], "셋", long[: -cuts[1] - 1], "다섯"))) is None


def test_fit_names_characters_that_no_font_has():
    assert fit_report(replace(CARD, title="Launch 🚀"))["characters_missing"] == ["🚀"]


def test_bullets_of_the_described_size_are_never_cut():
    capacity = bullet_capacity([3, 4, 5])
    for count, lines in capacity["max_lines_each"].items():
        bullet = "憶" * capacity["safe_chars_per_line"]["cjk"] * lines
        assert fit_report(replace(CARD, bullets=(bullet,) * int(count))) is None


def test_the_longest_card_stays_inside_the_margins():
    card = replace(CARD, title="W" * 80, bullets=("評" * 120,) * 5, conclusion="m" * 200, tags=("評" * 20,) * 3)
    for name, shape in SHAPES.items():
        margin = drawn(card, name).crop((shape.width - MARGIN + 3, 12, shape.width, shape.height - FOOTER))
        assert len(margin.getcolors()) == 1


def test_wrapping_loses_nothing_and_overflows_nowhere():
    generator, style = random.Random(7), Style(24, CHINESE)
    pieces = ["tea", " ", " ", "评审", "。", "「", "」", "(", ")", "원장", "x" * 40, "…", "かな"]
    for _ in range(40):
        text = "".join(generator.choices(pieces, k=20)).strip()
        lines = style.wrap(text, 300)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert max(map(style.width, lines)) <= 300


def test_the_body_renders_the_permitted_markdown():
    html = render_body("## Why\n\n- **a**\n- *b*\n\n1. `c`\n\n> d\n\n---\n\n```\n<e>\n```\n\n[f](https://example.org)")
    for part in ("<h2>Why", "<ul>", "<strong>a", "<em>b", "<ol>", "<code>c", "<blockquote>", "<hr", "&lt;e&gt;"):
        assert part in html
    assert '<a href="https://example.org" rel="nofollow noreferrer ugc">f</a>' in html


@pytest.mark.parametrize(
    "text",
    [
        "# Title",
        "### Small",
        "<script>alert(1)</script>",
        "![picture](https://example.org/a.png)",
        "[x](javascript:alert(1))",
        "[x](//example.org)",
        "<someone@example.org>",
        "| a | b |",
        "~~gone~~",
        "&lt;",
    ],
)
def test_any_other_markdown_stays_text(text):
    assert render_body(text).unescape() == f"<p>{text}</p>\n"
    assert render_body(text).count("<") == 2


def test_deep_nesting_keeps_its_text():
    assert "the end" in render_body("> - " * 500 + "the end")

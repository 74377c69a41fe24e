"""Draws a card's share images, with its address on them."""

from io import BytesIO

from PIL import Image, ImageDraw

from amber.cards.card import Card
from amber.cards.layout import BULLET_GAP, INDENT, MARGIN, SHAPES, Block, Shape, lay_out
from amber.cards.typeset import CHINESE, Style

PAPER, INK, SOFT_INK, AMBER, DEEP_AMBER, GOLD = "#fffaf1", "#1f1a14", "#40372c", "#f0a020", "#9a5200", "#ffd48a"
FOOTER = 68
TAGS_TOP = 34


def share_image(card: Card, shape_name: str) -> bytes:
    """The card as a PNG, `wide` for link previews or `square` for sites that take only pictures."""
    shape = SHAPES[shape_name]
    image = Image.new("RGB", (shape.width, shape.height), PAPER)
    canvas = ImageDraw.Draw(image)
    _draw_summary(canvas, card, shape)
    _draw_footer(canvas, card, shape)
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_summary(canvas: ImageDraw.ImageDraw, card: Card, shape: Shape) -> None:
    layout = lay_out(card, shape)
    canvas.rectangle((0, 0, shape.width, 9), fill=AMBER)
    _draw_block(canvas, layout.tags, MARGIN, TAGS_TOP, DEEP_AMBER)

    # The height that the text leaves goes to the gaps around its three blocks, half a share above the title.
    top: float = TAGS_TOP + layout.tags.height if card.tags else TAGS_TOP
    gap = (shape.height - FOOTER - top - layout.title.height - layout.bullets.height - layout.conclusion.height) / 3.5
    top += gap / 2
    _draw_block(canvas, layout.title, MARGIN, top, INK)
    top += layout.title.height + gap
    for first_line in _draw_block(canvas, layout.bullets, MARGIN + INDENT, top, SOFT_INK):
        middle = first_line + layout.bullets.style.leading / 2
        canvas.rounded_rectangle((MARGIN, middle - 5, MARGIN + 10, middle + 5), 3, fill=AMBER)
    top += layout.bullets.height + gap
    canvas.rounded_rectangle((MARGIN + 2, top, MARGIN + 7, top + layout.conclusion.height), 2, fill=DEEP_AMBER)
    _draw_block(canvas, layout.conclusion, MARGIN + INDENT, top, DEEP_AMBER)


def _draw_footer(canvas: ImageDraw.ImageDraw, card: Card, shape: Shape) -> None:
    canvas.rectangle((0, shape.height - FOOTER, shape.width, shape.height), fill=INK)
    middle = shape.height - FOOTER / 2
    credit, small = f"{card.credit} · Amber", Style(20, CHINESE)
    credit_left = shape.width - MARGIN - small.width(credit)
    small.draw(canvas, credit_left, middle - small.leading / 2, credit, "#b9ad9b")

    # A cut address leads nowhere, so a long one shrinks instead.
    address = card.url.removeprefix("https://").removeprefix("http://")
    room = credit_left - MARGIN - INDENT
    style = Style(min(24, int(24 * room / Style(24, CHINESE).width(address))), CHINESE)
    style.draw(canvas, MARGIN, middle - style.leading / 2, address, GOLD)


def _draw_block(canvas: ImageDraw.ImageDraw, block: Block, x: float, top: float, colour: str) -> list[float]:
    """Draw the block, and return where each of its paragraphs starts."""
    starts = []
    for lines in block.paragraphs:
        starts.append(top)
        for line in lines:
            block.style.draw(canvas, x, top, line, colour)
            top += block.style.leading
        top += BULLET_GAP
    return starts

"""Measures, wraps and draws a line of text in two fonts: Inter, and Noto Sans CJK for what Inter lacks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import ImageDraw, ImageFont

INTER = str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf")
NOTO_CJK = str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc")
JAPANESE, KOREAN, CHINESE = range(3)  # Faces in the collection; they draw the shared ideographs differently.

KANA = "\u3040-\u30ff"
HANGUL = "\uac00-\ud7a3"
UNSPACED = f"{KANA}\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
OPENERS = "（「『《〈【“‘("
CLOSERS = "，。、；：？！）」』》〉】”’…ー,.;:?!)"
# A line may end after a word, or after any character of an unspaced script, but punctuation keeps to its neighbour.
UNBREAKABLE = re.compile(rf"[{OPENERS}]*(?:[{UNSPACED}]|[^\s{UNSPACED}][^\s{UNSPACED}{OPENERS[:6]}]*)[{CLOSERS}]*\s*")


def face_for(text: str) -> int:
    if re.search(f"[{HANGUL}]", text):
        return KOREAN
    return JAPANESE if re.search(f"[{KANA}]", text) else CHINESE


def undrawable(text: str) -> list[str]:
    """The characters of `text` that neither font has, once each."""
    return [
        character
        for character in dict.fromkeys(_visible(text))
        if character not in _characters(INTER) and character not in _characters(NOTO_CJK)
    ]


@dataclass(frozen=True)
class Style:
    size: int
    face: int
    bold: bool = False

    @property
    def leading(self) -> int:
        return round(self.size * (1.24 if self.bold else 1.36))

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for run, font in self._runs(text))

    def wrap(self, text: str, width: float) -> list[str]:
        lines = [""]
        for piece in UNBREAKABLE.findall(_visible(text)):
            for part in piece if self.width(piece.rstrip()) > width else [piece]:
                if self.width((lines[-1] + part).rstrip()) > width:
                    lines.append("")
                lines[-1] += part
        return [line.rstrip() for line in lines]

    def crop(self, lines: list[str], count: int, width: float) -> list[str]:
        """The first `count` lines, ending in an ellipsis if there were more."""
        if len(lines) <= count:
            return lines
        last = lines[count - 1]
        while self.width(last + "…") > width:
            last = last[:-1]
        return [*lines[: count - 1], last.rstrip() + "…"]

    def draw(self, canvas: ImageDraw.ImageDraw, x: float, top: float, text: str, colour: str) -> None:
        baseline = top + self.leading / 2 + self.size * 0.36
        for run, font in self._runs(text):
            # Noto comes in one weight, which an outline thickens.
            outline = self.size / 60 if self.bold and font.path == NOTO_CJK else 0
            canvas.text((x, baseline), run, font=font, fill=colour, anchor="ls", stroke_width=outline)
            x += font.getlength(run)

    def _runs(self, text: str) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
        for in_inter, run in groupby(_visible(text), _characters(INTER).__contains__):
            yield "".join(run), _inter(self.size, self.bold) if in_inter else _noto(self.size, self.face)


def _visible(text: str) -> str:
    """Composed, and without the format characters that would be drawn as boxes or reverse the line."""
    return "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")


@cache
def _characters(path: str) -> frozenset[str]:
    with TTFont(path, fontNumber=0, lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


@cache
def _inter(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(INTER, size)
    font.set_variation_by_axes([min(size, 32) if bold else 14, 680 if bold else 420])
    return font


@cache
def _noto(size: int, face: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(NOTO_CJK, size, index=face)

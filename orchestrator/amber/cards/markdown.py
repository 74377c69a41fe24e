"""The Markdown of a card's body: paragraphs, `##`, lists, quotes, code, emphasis, http(s) links and rules.

Whatever else the author typed stays on the page as text.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

# The parser drops blocks nested past its own limit of 20, so we stop nesting before it does.
DEEPEST_BLOCK = 12
OTHER_HEADING = re.compile(r"(#|#{3,})(\s|$)")


class CardMarkdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("zero")
        self.enable(["heading", "list", "blockquote", "code", "fence", "hr"])
        self.enable(["backticks", "emphasis", "link", "autolink", "escape", "newline"])
        self.block.ruler.before("blockquote", "plain_block", _plain_block)
        self.inline.ruler.before("link", "plain_image", _plain_image)
        self.core.ruler.push("disown_links", _disown_links)

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


def _plain_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    other_heading = OTHER_HEADING.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    return bool(other_heading or state.level >= DEEPEST_BLOCK) and paragraph(state, start, end, silent)


def _plain_image(state: StateInline, silent: bool) -> bool:
    """Take an image's opening as text, or the link rule would make a link of the rest."""
    if not state.src.startswith("![", state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "!["
    state.pos += 2
    return True


def _disown_links(state: StateCore) -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "link_open":
                token.attrSet("rel", "nofollow noreferrer ugc")


_PARSER = CardMarkdown()


def render_body(text: str) -> Markup:
    return Markup(_PARSER.render(text))

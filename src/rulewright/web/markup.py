"""A post's Markdown as HTML: emphasis, quotes and links. All else stays as typed, and nothing is fetched."""

import re
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from rulewright.adventures.prose import SAFE_LINK, plain_bracket

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

MAX_MARKS = 300
"""A post with more is shown as typed. It may be drawn on the event loop, and each mark takes time."""

_MARKS = re.compile(r"[*_~`\\\n]|\]\(|://|^> ")
_QUOTE = re.compile(r">(?: |$)")
_ADDRESS = re.compile(r"\bhttps?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,:;!?'\"’”\]])", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)\]])\*(?=[\d(\[])")
_LINK = Markup('<a href="{0}" title="{0}" rel="noopener noreferrer" target="_blank">')


def post_html(text: str) -> Markup:
    """Return a post's HTML. Its first paragraph has no tag, so that it runs on from the speaker's name."""
    if not 0 < len(_MARKS.findall(text)) <= MAX_MARKS:
        return Markup("<br>").join(text.split("\n"))
    blocks: list[str] = []
    for quoted, run in groupby(text.split("\n"), lambda line: bool(_QUOTE.match(line))):
        words = "\n".join(line[2:] if quoted else line for line in run)
        for paragraph in filter(None, (each.strip() for each in words.split("\n\n"))):
            tag = "blockquote" if quoted else "p" if blocks else None
            blocks.append(f"<{tag}>{_inline(paragraph)}</{tag}>" if tag else _inline(paragraph))
    return Markup("".join(blocks))


def _inline(paragraph: str) -> str:
    parser = _parser()
    [inline] = parser.parseInline(paragraph)
    tokens = inline.children or []
    address = None
    for token in tokens:
        if token.type == "link_open":
            address = token.attrs["href"]
            token.type, token.content = "html_inline", _LINK.format(address) if address else "["
        elif token.type == "link_close":
            token.type, token.content, address = "html_inline", "</a>" if address else "]()", None
        elif token.type == "text" and not address:
            token.type, token.content = "html_inline", _with_links(token.content)
    return parser.renderer.renderInline(tokens, parser.options, {})  # type: ignore[attr-defined, no-any-return]


def _with_links(words: str) -> str:
    """Return words as HTML, in which each bare address is a link."""
    pieces, done = [], 0
    for found in _ADDRESS.finditer(words):
        pieces += [words[done : found.start()], _LINK.format(found[0]), found[0], Markup("</a>")]
        done = found.end()
    return Markup().join([*pieces, words[done:]])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # A table with only plain talk does not pay for it.

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return bool(SAFE_LINK.match(url))

    parser = Parser("zero", {"breaks": True})
    parser.enable(["newline", "escape", "backticks", "strikethrough", "emphasis", "link"])
    parser.inline.ruler.before("link", "bracket", plain_bracket)
    parser.inline.ruler.before("emphasis", "times", _times)
    return parser


def _times(state: "StateInline", silent: bool) -> bool:
    """Take a star between numbers as text, or 2*3*4 would read as 234."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True

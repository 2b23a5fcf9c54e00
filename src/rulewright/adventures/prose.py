"""An adventure's Markdown as HTML or as plain words. Its own HTML stays text, and nothing is fetched."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup, escape

from rulewright.adventures.dialects import standard

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_ON_THE_WEB = re.compile(r"(?!file:)[a-z][a-z\d+.-]{1,20}:|//", re.IGNORECASE)
_PICTURE = re.compile(r"(!\[(?:\\.|[^\[\]\\])*\])\((?:<[^<>\n]*>|\\.|[^()<\\]|\([^()]*\))*\)")
_LINK_START = re.compile(r"!?\[(?>(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,500})\]\((?=[^\[]{0,2000}?\))")
_LONGEST_NAME = 300
_WRAPPED = 60
"""A paragraph whose lines are all shorter, such as a verse or a log, was broken on purpose."""


def to_html(markdown: str, picture: Callable[[str], Markup | None]) -> Markup:
    """Return Markdown as HTML. `picture` draws one by its name, or gives None to leave its description."""
    parser = _parser(tables=_has_modest_tables(markdown))
    tokens = parser.parse(standard(markdown))
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which pages would refuse.
        if token.tag in ("h1", "h2"):
            token.tag = "h3"
        if token.children:
            _make_safe(token.children, picture)
            _keep_short_lines(token)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def plain(markdown: str) -> str:
    """Return Markdown's words with no marks or pictures, and a blank line between paragraphs."""
    blocks = []
    for token in _parser(tables=False).parse(standard(markdown)):
        _keep_short_lines(token)
        blocks.append("".join(map(_words, token.children)) if token.children else token.content)
    return "\n\n".join(block.strip() for block in blocks if block.strip())


def pictures_in(markdown: str) -> list[str]:
    """Return the name of each picture that Markdown shows, once. A name has no folder."""
    names = (_file_name(address) for address in _addresses(markdown) if not _ON_THE_WEB.match(address))
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(picture_key(name), name)
    return list(first.values())


def anonymous(markdown: str) -> tuple[str, dict[str, str]]:
    """Return Markdown whose pictures are called picture-1 and so on, and the true name for each of those.

    A file's name may give a secret away.
    """
    aliases = {picture_key(name): f"picture-{at}" for at, name in enumerate(pictures_in(markdown), 1)}
    if not aliases:
        return markdown, {}
    true_names: dict[str, str] = {}

    def rename(found: re.Match[str]) -> str:
        for name in pictures_in(found[0]):
            if alias := aliases.get(picture_key(name)):
                true_names[alias] = name
                return f"{found[1]}({alias})"
        return found[0]

    text = _PICTURE.sub(rename, standard(markdown))
    return text, {name: true_names.get(name, name) for name in pictures_in(text)}


def picture_paths(markdown: str) -> list[str]:
    """Return each picture's path as it is written, with any folder. Those on the web are left out."""
    addresses = (address for address in _addresses(markdown) if not _ON_THE_WEB.match(address))
    return [unquote(address).replace("\\", "/") for address in addresses]


def web_pictures_in(markdown: str) -> list[str]:
    """Return the addresses of the pictures that would have to be fetched, and so are never shown."""
    return [address for address in _addresses(markdown) if _ON_THE_WEB.match(address)]


def picture_key(name: str) -> str:
    """Return the form in which two spellings of a picture's name are equal: any folder, any case."""
    return " ".join(unicodedata.normalize("NFC", _file_name(name)[:_LONGEST_NAME]).casefold().split())


def _file_name(address: str) -> str:
    return unquote(address).replace("\\", "/").rpartition("/")[2].strip()


@cache
def _parser(*, tables: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # A command that meets no adventure does not pay for it.

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return True  # `_make_safe` judges links and pictures, each in its own way.

        def normalizeLink(self, url: str) -> str:  # noqa: N802
            return url

    parser = Parser("commonmark", {"html": False, "xhtmlOut": False}).enable("strikethrough")
    parser.disable(["reference", "lheading"])
    parser.inline.ruler.before("link", "bracket", plain_bracket)
    return parser.enable("table") if tables else parser


def plain_bracket(state: "StateInline", silent: bool) -> bool:
    """Take a bracket that starts no link as text. The parser's own search is slow among many brackets."""
    if not state.src.startswith(("[", "!["), state.pos) or _LINK_START.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _has_modest_tables(markdown: str) -> bool:
    """Return whether there may be tables, but none whose short rows would be padded with countless cells."""
    bars = [line.count("|") for line in markdown.split("\n")]
    return 0 < max(bars) * len(bars) <= 2 * len(markdown)


def _addresses(markdown: str) -> Iterator[str]:
    markdown = standard(markdown)
    for token in _parser(tables=False).parse(markdown) if "![" in markdown else ():
        yield from (str(each.attrs["src"]) for each in token.children or () if each.type == "image")


def _make_safe(tokens: "list[Token]", picture: Callable[[str], Markup | None]) -> None:
    """Draw pictures by name, and turn a link to anything but the web or mail into its words."""
    links = []
    for token in tokens:
        if token.type == "image":
            address = str(token.attrs["src"])
            drawn = None if _ON_THE_WEB.match(address) else picture(_file_name(address))
            token.type, token.content = "html_inline", str(escape(drawn or token.content))
        elif token.type == "link_open":
            links.append(token)
            token.hidden = not SAFE_LINK.match(str(token.attrs["href"]))
            token.attrs |= {"rel": "noopener noreferrer", "target": "_blank"}
        elif token.type == "link_close":
            token.hidden = links.pop().hidden


def _keep_short_lines(paragraph: "Token") -> None:
    if paragraph.children and max(map(len, paragraph.content.split("\n"))) < _WRAPPED:
        for token in paragraph.children:
            token.type = "hardbreak" if token.type == "softbreak" else token.type


def _words(token: "Token") -> str:
    return {"softbreak": " ", "hardbreak": "\n", "image": ""}.get(token.type, token.content)

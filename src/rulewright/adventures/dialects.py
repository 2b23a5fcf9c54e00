"""What Obsidian, pandoc and word processors write within a line, turned into plain Markdown or plain words.

Every repeat in a pattern is bounded or stops at its own opening mark, which keeps the time linear.
"""

import re
from collections.abc import Mapping
from html import unescape
from unicodedata import normalize

from rulewright.kit.names import loosely

_WIKI_LINK = re.compile(r"(!?)\\?\[\\?\[([^\[\]\n]{1,300}?)\\?\]\\?\]")
_PICTURE = re.compile(
    r"\\?!\\?\[(?P<alt>[^\[\]\n]{0,500}?)\\?\]"
    r"(?:\\?\((?P<file>(?>(?:[^()\n]|\([^()\n]{0,20}\)){1,300}))\)|\[(?P<label>[^\[\]\n]{1,60})\])"
)
_PICTURE_TAG = re.compile(r"""<img\s[^<>]{0,300}?src=["']([^"'<>]{1,300})["'][^<>]{0,500}>""", re.IGNORECASE)
_PICTURE_TITLE = re.compile(r"""\s["“'].*["”']$""")
_PICTURE_SIZE = re.compile(r"(?:^|\\?\|)\d+(?:x\d+)?$")
_ATTRIBUTES = re.compile(r"(?<=\))\{(?:width|height|#|\.)[^{}]{0,300}\}")
_STYLED_SPAN = re.compile(r"\[([^\[\]]{0,500})\]\{[#.][^{}]{0,100}\}")
_BLOCK_ID = re.compile(r" \^(?=[a-z\d-]*[a-z])[a-z\d-]{4,40}$", re.MULTILINE)
_CALLOUT = re.compile(r"(?<=> )\[![^\[\]\n]{1,60}\][-+]? ?")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{0,300}\)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_STRESS = re.compile(r"\\?[*`]|(?<![^\W_])\\?_|\\?_(?![^\W_])|==|</?(?:u|b|i|em|strong)>")
_ENTITY = re.compile(r"&#?\w{2,6};")
_LONGEST_NAME = 300
"""Longer than any that is allowed. Normalising a run of accents takes more than linear time."""
_QUOTES_AND_DASHES = str.maketrans("“”„«»—―", '"""""--')


def standard(markdown: str, references: Mapping[str, str] | None = None) -> str:
    """Return Markdown with wiki links as their words, and every kind of picture as `![alt](file)`.

    `references` gives the file for each label of a picture that is written `![alt][label]`.
    """

    def picture(found: re.Match[str]) -> str:
        file = found["file"] or (references or {}).get(found["label"].casefold())
        if not file:
            return found[0]
        file = _PICTURE_TITLE.sub("", file.strip().removesuffix("\\")).strip("<> ")
        return picture_markdown(unescaped(file), _PICTURE_SIZE.sub("", found["alt"]))

    markdown = _PICTURE_TAG.sub(lambda found: picture_markdown(found[1]), markdown)
    markdown = _PICTURE.sub(picture, _WIKI_LINK.sub(_wiki_link, markdown))
    markdown = _STYLED_SPAN.sub(r"\1", _ATTRIBUTES.sub("", markdown))
    return _BLOCK_ID.sub("", _CALLOUT.sub("", markdown))


def picture_markdown(file: str, alt: str = "") -> str:
    """Return the Markdown that shows a picture."""
    file = file.replace("\\", "/").replace("<", "%3C").replace(">", "%3E")
    return f"![{alt}](<{file}>)" if re.search(r"[\s()]", file) else f"![{alt}]({file})"


def _wiki_link(found: re.Match[str]) -> str:
    target, _, shown = found[2].replace("\\|", "|").partition("|")
    if found[1]:
        file = unescaped(target).partition("#")[0].strip() or target
        return picture_markdown(file, _PICTURE_SIZE.sub("", shown))
    return shown.strip() or _last_part(target)


def _last_part(target: str) -> str:
    return re.split(r"[#/]", target.partition("#^")[0])[-1].strip()


def link_targets(markdown: str) -> str:
    """Return Markdown with each wiki link as the name that it points to, whatever words it shows."""
    return _WIKI_LINK.sub(lambda found: _last_part(found[2].replace("\\|", "|").partition("|")[0]), markdown)


def unescaped(markdown: str) -> str:
    """Return text without Markdown's backslashes."""
    return _ESCAPE.sub(r"\1", markdown)


def unstressed(markdown: str) -> str:
    """Return Markdown without its marks for bold, italic, code and highlights."""
    return _STRESS.sub("", markdown)


def words(markdown: str) -> str:
    """Return a short piece of Markdown, such as a heading, as plain words."""
    text = unescaped(unstressed(_LINK.sub(r"\1", standard(markdown))).removesuffix("\\"))
    return " ".join(_ENTITY.sub(lambda found: unescape(found[0]), text).split())


def name_key(name: str) -> str:
    """Return the form in which two spellings of a name are equal, whatever their quotes and dashes."""
    name = normalize("NFC", name[:_LONGEST_NAME])
    return loosely(name.translate(_QUOTES_AND_DASHES).replace("…", "...")).replace('"', "")

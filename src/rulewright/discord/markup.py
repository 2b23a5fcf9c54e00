"""Text in Discord's own Markdown, and in pieces that fit a message."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from urllib.parse import quote

_MARK = re.compile(r"[\\*_~|`]|<(?![ =\d])|(?<=\])\(|^[>#-]|(?<=^ )[>#-]", re.MULTILINE)
_MENTION = re.compile(r"(?<=<)@|@(?=everyone|here)")
_SPANS = {"em": "*", "strong": "**", "s": "~~", "code": "`"}
_HEADINGS = ("h3", "h4", "h5", "h6")


def escaped(text: str) -> str:
    """Return text that Discord shows as it is, with no markup and nothing that looks like a mention."""
    return _without_mentions(_MARK.sub(r"\\\g<0>", text))


def _without_mentions(text: str) -> str:
    # No message is allowed to notify anyone. This also stops Discord from drawing a mention.
    return _MENTION.sub("@\N{ZERO WIDTH SPACE}", text)


def bold(text: str) -> str:
    """Return one line of text in bold."""
    return f"**{escaped(' '.join(text.split()))}**"


def small(text: str) -> str:
    """Return text in Discord's small grey type."""
    return "\n".join(f"-# {escaped(line)}" for line in text.splitlines() if line.strip())


def quoted(markdown: str) -> str:
    """Return Markdown as one quotation. Discord draws no quotation inside another."""
    return "\n".join(f"> {re.sub('^> ', '▎', line)}" for line in markdown.split("\n"))


def from_html(html: str) -> str:
    """Return a page's prose as Discord's Markdown, so that both read an author's marks in the same way."""
    writer = _Writer()
    writer.feed(html)
    writer.close()
    return writer.markdown()


class _Writer(HTMLParser):
    """It knows the tags that Markdown makes, and passes over any other."""

    def __init__(self) -> None:
        super().__init__()
        self._open: list[tuple[str, str, list[str]]] = [("", "", [])]
        """Each open tag, with its address if it is a link, and what it holds so far."""
        self._numbers: list[int | None] = []
        """For each open list, the number of its next item, or None if it has bullets."""

    def markdown(self) -> str:
        return _tidied("".join(self._open[0][2]))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in ("br", "hr"):
            self._write("\n" if tag == "br" else "\n\n⁂\n\n")
            return
        if tag in ("ol", "ul"):
            self._numbers.append(int(given.get("start") or 1) if tag == "ol" else None)
        self._open.append((tag, given.get("href") or "", []))

    def handle_data(self, data: str) -> None:
        tag, _, held = self._open[-1]
        if tag == "code":
            held.append(_without_mentions(data.replace("`", "ˋ")))
        elif data.strip("\n") or tag in ("p", *_SPANS):
            starts_line = not held or held[-1].endswith("\n")
            held.append(escaped((data.lstrip("\n") if starts_line else data).replace("\n", " ")))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._open[-1][0]:
            _, address, held = self._open.pop()
            text = "".join(held)
            self._write(_link(text, address) if tag == "a" else self._marked(tag, text))

    def _write(self, markdown: str) -> None:
        self._open[-1][2].append(markdown)

    def _marked(self, tag: str, text: str) -> str:
        if tag == "pre":
            return "\n\n" + "\n".join(f"`{it}`" for it in text.strip("`").split("\n") if it.strip()) + "\n\n"
        if tag in _SPANS:
            return f"{_SPANS[tag]}{text}{_SPANS[tag]}"
        if tag in _HEADINGS:
            return f"\n\n**{text}**\n\n"
        if tag == "blockquote":
            return f"\n\n{quoted(_tidied(text))}\n\n"
        if tag == "li":
            return self._bullet() + re.sub(r" ?\n+", "\n  ", text.strip()) + "\n"
        if tag in ("ol", "ul"):
            self._numbers.pop()
        if tag in ("td", "th"):
            return f"{text} · "
        if tag == "tr":
            return text.removesuffix(" · ") + "\n"
        return f"\n\n{text}\n\n" if tag in ("p", "ol", "ul", "table") else text

    def _bullet(self) -> str:
        number = self._numbers[-1]
        if number is None:
            return "- "
        self._numbers[-1] = number + 1
        return f"{number}. "


def _link(words: str, address: str) -> str:
    """The angle brackets keep Discord from fetching a preview."""
    safe = quote(address, safe="%/:?#=&+,;~!$'")
    return f"<{safe}>" if words == escaped(address) else f"[{words}](<{safe}>)"


def _tidied(markdown: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()


def pieces(markdown: str, room: int) -> list[str]:
    """Return Markdown in pieces of at most `room` characters, cut between lines or else between words."""
    lines = (part for line in markdown.split("\n") for part in _wrapped(line, room))
    return [piece for each in _packed(lines, room) if (piece := each.strip())]


def _packed(texts: Iterable[str], room: int) -> Iterator[str]:
    """Yield texts joined by line breaks, as many at a time as fit."""
    held: list[str] = []
    size = 0
    for text in texts:
        if held and size + len(text) > room:
            yield "\n".join(held)
            held, size = [], 0
        held.append(text)
        size += len(text) + 1
    if held:
        yield "\n".join(held)


def _wrapped(line: str, room: int) -> Iterator[str]:
    """Yield a long line in parts. Each keeps the line's prefix, so that none can pass for the table's own."""
    prefix = next((each for each in ("> ", "-# ") if line.startswith(each)), "")
    start, width = len(prefix), room - len(prefix)
    while len(line) - start > width:
        end = line.rfind(" ", start + width // 2, start + width) + 1 or start + width
        part = line[start:end]
        if (len(part) - len(part.rstrip("\\"))) % 2:
            end -= 1  # A backslash stays with what it escapes.
        yield prefix + line[start:end]
        start = end
    yield prefix + line[start:]

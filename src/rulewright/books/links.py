"""The ways out of a line of prose: Twine's links, and the macros of its story formats."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

LINK = r"\[\[(?!\[)((?:(?!\[\[).)+?)\]\]"
# An escaped quote opens no string. If it could, each would search the rest of the line for its end.
_STRING = r"""(?<!\\)"(?>(?:\\.|[^"\\]++)*)"|(?<!\\)'(?>(?:\\.|[^'\\]++)*)\'"""


def _arguments(closer: str) -> str:
    """Return a pattern for a macro's arguments, which run up to `closer`."""
    return rf"(?>(?:{_STRING}|[^{closer}]){{0,300}})"


_WAYS = re.compile(
    "|".join(
        [
            LINK,
            r"\((?:go-?to|redirect|display|link-?(?:reveal-?)?go-?to|click-?go-?to):"
            rf"(?P<harlowe>{_arguments(')')})\)",
            r"<<(?P<verb>goto|include|display|link|button)\s(?!\s*\[\[)"
            rf"(?P<sugarcube>{_arguments('>')})>>",
            rf"\{{(?:embed passage|link to):(?P<chapbook>{_arguments('}')})\}}",
            r"""data-passage=(?P<attribute>"[^"]*+"|'[^']*+')""",
        ]
    ),
    re.IGNORECASE,
)
_ARGUMENT = re.compile(rf"(?:{_STRING}|[^,])+")
_WORD = re.compile(rf"(?:{_STRING}|\S)+")
_OUTSIDE = re.compile(r"\s*[a-z][a-z0-9+.-]*://", re.IGNORECASE)
GOES_BACK = re.compile(r"\{(?:back|restart) link\b|<<(?:back|return)\b|\((?:link-)?undo:", re.IGNORECASE)


class Link(NamedTuple):
    label: str
    target: str | None
    """None where the story works it out as it runs."""


def read_link(inside: str, names: Container[str]) -> Link:
    """What stands between `[[` and `]]`."""
    text = inside.partition("][")[0]
    if "->" in text:
        label, _, target = text.rpartition("->")
    elif "<-" in text:
        target, _, label = text.partition("<-")
    else:
        label, _, target = text.rpartition("|")
    if target not in names:
        target = target.strip()
    computed = target not in names and re.match(r"[$_][^\W\d]|\w+\(", target)
    return Link(label.strip() or target, None if computed else target)


def split_prose(line: str, names: Container[str]) -> Iterator[str | Link]:
    """A line's words and links, in order. A link to a web address is only words."""
    at = 0
    for found in _WAYS.finditer(line):
        link = read_link(found[1], names) if found[1] else _macro(found)
        if link is None:
            continue
        yield line[at : found.start()]
        at = found.end()
        if link.target and link.target not in names and _OUTSIDE.match(link.target):
            yield link.label if link.label == link.target else f"{link.label} ({link.target})"
        else:
            yield link
    yield line[at:]


def _macro(found: re.Match[str]) -> Link | None:
    if found["sugarcube"] is not None:
        arguments = [word[0] for word in _WORD.finditer(found["sugarcube"])]
        if found["verb"].lower() not in ("link", "button"):
            arguments = arguments[:1] if "+" not in arguments else []
        elif len(arguments) < 2:
            return None  # It runs its own body, and leads nowhere.
    else:
        listed = found["harlowe"] or found["chapbook"] or found["attribute"] or ""
        arguments = [argument[0] for argument in _ARGUMENT.finditer(listed)]
        if found["chapbook"]:
            arguments = arguments[:1]
    texts = [_literal(argument) for argument in arguments] or [None]
    return Link(texts[0] or texts[-1] or found[0], texts[-1])


def _literal(argument: str) -> str | None:
    string = re.fullmatch(_STRING, argument.strip())
    return re.sub(r"\\(.)", r"\1", string[0][1:-1]) if string else None

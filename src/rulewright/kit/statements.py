"""TOML as people type it, cut into statements that know their lines.

Whatever is valid TOML means what TOML says. Beyond that it takes keys with spaces, a colon for the equals
sign, text without quotes, a word processor's curly quotes, and a title above the first key.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.errors import InputError
from rulewright.kit.names import quoted

# An escaped quote opens no string. If it could, each would search the rest of the text for its end.
_QUOTED = r"""(?<!\\)"(?>(?:\\.|[^"\\\n]++)*)"|(?<!\w)'[^'\n]*\'"""
_STRING = rf'(?<!\\)"""(?>(?:\\.|[^"\\]++|"(?!""))*)"{{3,5}}|\'\'\'.*?\'{{3,5}}|{_QUOTED}'
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\[\]{{}}\n.,]", re.DOTALL)
_WORDS = re.compile(rf"({_STRING}|#[^\n]*)|[^\s\[\]{{}}=:,#][^\n\[\]{{}}=:,#]*|:", re.DOTALL)
_HEADER = re.compile(rf"""(\[\[?)((?>(?:{_QUOTED}|[^\[\]"']++|["'])+))\]\]?\s*(?:#.*)?""")
_KEY = re.compile(rf"""((?>(?:{_QUOTED}|[^=:#"']++|["'])+))[=:]""")
_TOML_KEY = re.compile(rf"(?>(?:{_QUOTED}|[\w\-. \t]++)+)")
_BARE_KEY = re.compile(r"[ \t]*([A-Za-z0-9_-]+)[ \t]*")
_SIMPLE_VALUE = re.compile(r'[ \t]*(?:(0|[1-9][0-9]{0,8})|"([^"\\\x00-\x1f\x7f]*)")[ \t]*')
"""These two are most of any file, and need no parser."""
_PLAIN = str.maketrans("“”„‘’\u00a0\u202f−", '"""\'\'  -', "\u200b\ufeff")
_DEEPEST = 20
"""Levels of brackets and dotted keys. Far more would exhaust the stack."""


class Statement(NamedTuple):
    """A heading, or a key with its value."""

    line: int
    path: tuple[str, ...]
    kind: str
    """`table`, `array` for one of an array of tables, or `value`."""
    value: Any = None


def statements(text: str) -> Iterator[Statement]:
    """Yield the statements of a text in order, or raise an error with the line that cannot be read."""
    text = re.sub(r"\r\n?", "\n", text) + "\n"
    start, line, begun = 0, 1, False
    while start < len(text):
        end = text.index("\n", start)
        plain = text[start:end].translate(_PLAIN).strip()
        if not plain.strip(",; \t") or plain.startswith(("#", "```")):
            pass
        elif header := _HEADER.fullmatch(text[start:end].strip()):
            yield Statement(line, _path(header[2]), "array" if header[1] == "[[" else "table")
            begun = True
        elif (key := _KEY.match(text, start, end)) and (begun or _is_key(key[0])):
            end = _value_end(text, key.end(), end, line)
            yield Statement(line, _path(key[1]), "value", _value(text[key.end() : end], line))
            begun = True
        elif begun:
            raise InputError(f"Line {line}: cannot read {quoted(plain)}. Write it as name = value.")
        line += text.count("\n", start, end + 1)
        start = end + 1


def _is_key(opening: str) -> bool:
    """A title may hold a colon too, but a file's first key is one word."""
    return opening.endswith("=") or opening[:-1].strip().lower() in ("system", "name", "kind")


def _path(key: str) -> tuple[str, ...]:
    """Return the parts of a dotted key."""
    if bare := _BARE_KEY.fullmatch(key):
        return (bare[1],)
    if key.count(".") > _DEEPEST:
        return (key,)
    for spelling in filter(_TOML_KEY.fullmatch, (key, key.translate(_PLAIN))):
        try:
            nest, path = tomllib.loads(f"{spelling} = 0"), []
        except tomllib.TOMLDecodeError:
            continue
        while isinstance(nest, dict):
            [(part, nest)] = nest.items()
            path.append(part)
        return tuple(path)
    return tuple(part.strip() for part in re.split(r"\.(?=\S)", key.replace("\u00a0", " ").strip()))


def _value_end(text: str, start: int, line_end: int, line: int) -> int:
    """Where a value stops: an array, an inline table or a long string may run over several lines."""
    if not text[start:line_end].lstrip().startswith(("[", "{", '"""', "'''")):
        return line_end
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _DEEPEST:
            break
        if token[0] == "\n" and depth <= 0:
            return token.start()
    raise InputError(f"Line {line}: a bracket opens here and never closes. Close it.")


def _value(text: str, line: int) -> Any:
    plain = text.translate(_PLAIN).strip()
    if plain[:1] not in tuple("[{\"'"):
        bare = re.sub(r"(^|\s)#.*", "", text).strip()
        return _load(plain, bare) if bare else ""
    nothing = object()
    for spelling in (text, plain, _WORDS.sub(_quote_word, plain)):
        if (value := _load(spelling, nothing)) is not nothing:
            return value
    raise InputError(f"Line {line}: cannot read {quoted(plain)}. Check its quotes, commas and brackets.")


def _quote_word(match: re.Match[str]) -> str:
    word = match[0].strip()
    if match[1] or word == ":":
        return match[1] or "="
    return word if _load(word, None) is not None else '"' + word.replace("\\", "\\\\") + '"'


def _load(text: str, otherwise: Any) -> Any:
    """Return the value that TOML gives a text, or `otherwise` if it gives none that can be used."""
    if simple := _SIMPLE_VALUE.fullmatch(text):
        return int(simple[1]) if simple[1] else simple[2]
    if _is_too_deep(text):
        return otherwise
    try:
        value = tomllib.loads(f"value = {text}")["value"]
        str(value)  # Python reads a hexadecimal number of any length, but refuses to print a vast one.
    except ValueError:
        return otherwise
    return value


def _is_too_deep(text: str) -> bool:
    """Return whether a value nests too far. TOML has no limit, and takes quadratic time over a dotted key."""
    if sum(map(text.count, "[{.")) <= _DEEPEST:
        return False
    depth, opened = 0, [0]
    for token in _TOKEN.finditer(text):
        match token[0]:
            case "[" | "{":
                depth += 1
                opened.append(depth)
            case "]" | "}" if len(opened) > 1:
                opened.pop()
            case ".":
                depth += 1
            case "," | "\n":
                depth = opened[-1]
        if depth > _DEEPEST:
            return True
    return False

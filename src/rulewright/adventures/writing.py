"""Adding to an adventure's text, and a model to begin from."""

import re
from urllib.parse import quote

from rulewright.adventures.characters import ready_made_names
from rulewright.adventures.dialects import picture_markdown, words
from rulewright.adventures.labels import find_label, without_bullet
from rulewright.adventures.lines import is_fence, read_source, split_lines
from rulewright.adventures.quotes import without_marks
from rulewright.adventures.reading import read_adventure
from rulewright.adventures.remarks import Remarks
from rulewright.adventures.sections import could_make_heading, starts_scene
from rulewright.kit import Origin, Rulings, Subject, System, Test

_COMMENT_OPENER = re.compile(r"%(?=%)|<(?=\\?!\\?-)")
_PLAIN_TITLE = re.compile(r"# [^%<]+")
"""With no comment, which might run on to the next line."""
_MARKUP = re.compile(r"[*`_\[\]\\<>{}#&=%^]")


def with_scene(text: str, name: str, body: str) -> str:
    """Return an adventure with one more scene. A quote in `body` is read aloud, and all else is prose."""
    heading = _heading(name)
    if heading and not starts_scene(heading):
        heading = _entity(heading[0]) + heading[1:]
    return _with_section(text, heading, _as_prose(body))


def with_handout(text: str, name: str, body: str, picture: str = "") -> str:
    """Return an adventure with one more handout, of words, a picture or both."""
    return _with_section(text, f"Handout: {_heading(name)}", _illustrated(body, picture))


def with_plan(text: str, name: str, body: str, picture: str = "") -> str:
    """Return an adventure with one more plan, of areas, a picture or both."""
    return _with_section(text, f"Plan: {_heading(name)}", _illustrated(body, picture))


def with_system(text: str, system: System) -> str:
    """Return an adventure that says its game. If it names none, the line is added below its title."""
    adventure, findings = read_adventure(text)
    if adventure.system or any(each.rule == "unknown-system" for each in findings.problems):
        return text
    lines = text.split("\n")
    # Front matter must stay at the very top.
    at = next((it.number - 1 for it in read_source(text, Remarks()).lines if it.text.strip()), len(lines))
    if adventure.title and at < len(lines) and _PLAIN_TITLE.fullmatch(lines[at]):
        at += 1
    gap = [""] if "".join(lines[at : at + 1]).strip() else []
    return "\n".join([*lines[:at], f"System: {system.id}", *gap, *lines[at:]])


def _with_section(text: str, heading: str, body: str) -> str:
    section = f"## {heading}\n{body}".rstrip()
    return f"{text.rstrip()}\n\n{section}\n" if text.strip() else f"{section}\n"


def _illustrated(body: str, picture: str) -> str:
    parts = [showing(picture) if picture else "", _as_prose(body)]
    return "\n\n".join(filter(None, parts))


def showing(picture: str) -> str:
    """Return the Markdown that shows a picture, whatever its name."""
    return picture_markdown(re.sub(r"""[%()\[\]"'“”&\n\r]""", lambda it: quote(it[0], safe=""), picture))


def _heading(name: str) -> str:
    """Return a name as a heading that reads back as that name."""
    name = " ".join(" ".join(line.text for line in split_lines(name)).split())
    if words(name) == name and not re.search(r"%%|[<{#]", name):
        return name
    return _MARKUP.sub(lambda found: _entity(found[0]), name)


def _as_prose(body: str) -> str:
    return "\n".join(_inert(line.text) for line in split_lines(body.strip()))


def _inert(line: str) -> str:
    """Return a line that looks the same, but starts no section, directive, code block or comment."""
    line = _COMMENT_OPENER.sub(lambda found: _entity(found[0]), line)
    if could_make_heading(line) or is_fence(line):
        return re.sub(r"[#=`~-]", lambda found: _entity(found[0]), line, count=1)
    inner = without_marks(line)
    label = find_label(inner)
    if label is None or label.is_ordinary_word:
        return line
    if ":" in inner and not find_label(escaped := inner.replace(":", "\\:", 1)):
        return line.removesuffix(inner) + escaped
    rest = without_bullet(inner)
    return line.removesuffix(rest) + re.sub(r"[^\W\d_]", lambda found: _entity(found[0]), rest, count=1)


def _entity(character: str) -> str:
    """Return a character in the one form that is never markup. An export's backslashes are looked past."""
    return f"&#{ord(character)};"


def starter(system: System) -> str:
    """Return a short adventure for a game, to be written over."""
    foes = ready_made_names(system, foes=True)
    cast = f"- Cast: {foes[-1]}\n" if foes else ""
    return _STARTER.format(system=system.id, cast=cast, test=_sample_test(system))


def _sample_test(system: System) -> str:
    """Return a `Test` line for the game's simplest test, and something that its first example has."""
    sheets = system.sheets
    if sheets is None or not sheets.example_names:
        return ""
    sheet, _ = sheets.read(sheets.example(sheets.example_names[0]), Origin(Rulings()))
    tests = [test for test in system.tests if test.traits and sheet]
    if not tests:
        return ""
    test = min(tests, key=lambda each: len(each.example))
    assert test.traits
    trait = list(test.traits(Subject(sheet, Rulings())))[:1]
    said = " ".join([*trait, *(str(test.example.get(name, "")) for name in _needed(test))])
    return f"- Test: {said} # Open the door\n" if trait else ""


def _needed(test: Test) -> list[str]:
    """Return the names of what the referee must give for a test, such as its difficulty."""
    return [each.name for each in test.parameters if each.input.opposing and each.required]


_STARTER = """\
# A new adventure
System: {system}

Say here what is really going on. Only the referee reads this.

## The locked door
> A block quote is read aloud. The passage ends at an iron door, and something behind it is ticking.

All other prose is the referee's alone.

{test}- Handout: The note
- Clock: Alarm 4

## The room beyond
> The door swings open. Someone has been waiting for you.

{cast}
## Handout: The note
Come **alone**, and do not knock.
"""

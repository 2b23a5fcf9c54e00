"""A gamebook typed as plain text, with numbered headings and "turn to 12"."""

import re
from collections import Counter
from itertools import islice

from rulewright.books.story import MAX_HEADINGS, Passage, Story, too_many_sections

_WORD = r"(?:module|section|paragraph|para\.?|entry|§)"
_HEADING = re.compile(rf"[#*_\s]*+(?P<word>{_WORD})?\s*+(?P<number>\d{{1,5}})[.:)]?[#*_\s]*+", re.IGNORECASE)
_ADVERB = r"(?:back|on|now|instead|straight|immediately)"
_VERB = rf"(?:turn(?:ing)?|go(?:ing)?|return|proceed|continue)(?:\s++{_ADVERB})?"
_REFERENCE = re.compile(
    rf"(?P<lead>\b{_VERB}\s++(?:to|at)\s++[*_]*+(?:(?:{_WORD}|page)\s*+)?)(?P<number>\d{{1,5}})(?!\w|[.,:]\d)",
    re.IGNORECASE,
)
_LONGEST_TITLE = 80


def read_numbered(text: str, source: str) -> Story:
    """What stands above the first heading opens the first section, less a title if it has one."""
    lines = text.split("\n")
    matches = ((at, heading) for at, line in enumerate(lines) if (heading := _HEADING.fullmatch(line)))
    found = list(islice(matches, MAX_HEADINGS))
    if len(found) == MAX_HEADINGS:
        raise too_many_sections(source)
    # Where most headings have a word, a number alone on its line is a page number.
    worded = Counter(bool(heading["word"]) for _, heading in found)
    headings = [
        (at, str(int(heading["number"])))
        for at, heading in found
        if heading["word"] or worded[True] < max(2, worded[False] / 2)
    ]
    if not headings:
        return Story()
    first, _, rest = "\n".join(lines[: headings[0][0]]).strip().partition("\n")
    title, opening = (first, rest) if len(first) <= _LONGEST_TITLE else ("", f"{first}\n{rest}")
    story = Story(title.strip("#*_ \t"), {"start": headings[0][1]})
    ends = [at for at, _ in headings[1:]] + [len(lines)]
    for (at, name), end in zip(headings, ends, strict=True):
        body = _REFERENCE.sub(_link, "\n".join(lines[at + 1 : end]))
        if opening.strip() and not story.passages:
            body = f"{opening.strip()}\n{body}"
        story.passages.append(Passage(name, body.rstrip(), line=at + 1, body_line=at + 2))
    return story


def _link(reference: re.Match[str]) -> str:
    return f"{reference['lead']}[[{int(reference['number'])}]]"

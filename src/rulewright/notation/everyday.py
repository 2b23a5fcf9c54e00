"""A short cut for what most rolls are: like dice, perhaps a keep, and whole numbers added on."""

import re

from rulewright.notation.tree import Chain, Formula, Link, Modifier, Term

# These few digits cannot pass any limit, so nothing that matches needs checking.
_EVERYDAY = re.compile(
    r"([0-9]{0,3}+)d([1-9][0-9]{0,3}+)(?:([kd][hl])([0-9]{1,3}+)|)()(?: ?[-+] ?[0-9]{1,9}+){0,9}"
)
_ADDED = re.compile(r"([-+]) ?([0-9]+)")


def read_everyday(text: str) -> Formula | None:
    """The tree that the parser would give, or None if the text is anything else."""
    found = _EVERYDAY.fullmatch(text)
    if not found:
        return None
    count, sides, keep, kept, _ = found.groups()
    end = found.end(5)
    modifiers = (Modifier(keep, "==", int(kept), found.start(3), end),) if keep else ()
    term = Term(int(count) if count else None, int(sides), 1, "", modifiers, 0, end)
    links: tuple[Link, ...] = ()
    while end < len(text) and (added := _ADDED.search(text, end)):
        start, end = added.span(2)
        links += (Link(added[1], int(added[2]), start, end),)
    return Formula(text, Chain(term, links) if links else term, "", [term], set(), 0, {})

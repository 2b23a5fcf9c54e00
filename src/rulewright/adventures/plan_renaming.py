"""Finding an area's name in the lines that use it, however it is spelt there."""

import re
from collections import Counter
from collections.abc import Mapping

from rulewright.adventures.adventure import Adventure, AdventurePlan, Says
from rulewright.adventures.dialects import name_key
from rulewright.adventures.lines import split_lines

_MARK = r"[(\[](?:locked|secret|hidden)(?: door)?[)\]]"
_COMMENT = r"%%.*?(?:%%|$)|<!--.*?(?:-->|$)"
_BEFORE_COLON, _AFTER_COLON, _AFTER_AT = r"^[^:]*", r":.*", r"\bat\s[^,;]*"


def renamed_lines(
    source: Mapping[int, str], adventure: Adventure, plan: AdventurePlan, old: str, new: str
) -> dict[int, str]:
    """Return the plan's lines and the scenes' directives that name an area, by number, with its new name."""
    # Every name is sought, the longest first, so that Hall is not found in Great Hall.
    names = sorted((area.name for area in plan.areas), key=len, reverse=True)
    any_name = rf"(?<![^\W_])(?:{'|'.join(map(_spellings, names))})(?![^\W_])"
    pattern = re.compile(f"{_COMMENT}|{_MARK}|{any_name}", re.IGNORECASE)
    changed: dict[int, str] = {}

    def rename(number: int, part: str) -> int:
        """Rename it in some part of a line, and return how many times."""
        found = []

        def swap(name: re.Match[str]) -> str:
            found.append(name[0][0] not in "([" and name_key(name[0]) == name_key(old))
            return new if found[-1] else name[0]

        # As it was read: a Mac may have written each accent apart from its letter.
        read = "\v".join(line.text for line in split_lines(source[number]))
        changed[number] = re.sub(part, lambda it: pattern.sub(swap, it[0]), read, flags=re.I)
        return sum(found)

    for line in plan.lines:
        if old in line.areas:
            rename(line.number, ".+" if line.says is Says.WAYS else _BEFORE_COLON)
    for scene in (it for it in adventure.scenes if it.plan == plan.name):
        if scene.party_area == old:
            rename(scene.party_line, _AFTER_COLON)
        for number, left in Counter(it.line for it in scene.cast if it.area == old).items():
            # A cast may run on over several lines.
            while left > 0 and source.get(number, "").strip():
                left -= rename(number, _AFTER_AT)
                number += 1
    return changed


def _spellings(name: str) -> str:
    letters = ("['‘’]" if it in "'‘’" else re.escape(it) for it in re.sub(r"[\s_-]", "", name))
    return r"[\s_-]{0,3}".join(letters)

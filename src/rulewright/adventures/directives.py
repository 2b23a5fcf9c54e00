"""Reading what follows `Cast:`, `Test:`, `Handout:` and `Clock:`. A value that cannot be read is refused."""

import re
from collections.abc import Iterable, Iterator

from rulewright.adventures.adventure import ClockEntry, PreparedTest
from rulewright.adventures.dialects import name_key
from rulewright.adventures.labels import is_slip
from rulewright.errors import InputError
from rulewright.kit import Role
from rulewright.kit.names import quoted, suggest

MAX_NAME = 60
MAX_COUNT = 500
MAX_CLOCK = 100
MAX_TEST = 200
"""Characters in a test, and as many in its reason."""

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)} | {"a": 1, "an": 1, "the": 1}
_SECRET = re.compile(r"[(\[]secret(?:ly)?[)\]]|(?<=\S)[ ,;]+secret(?:ly)?\.?$|^secret(?:ly)?[ ,:]", re.I)
_DASHES = str.maketrans("–—−‐‑", "-----")
_CLOCK = re.compile(
    r"(.*?[^\s,:(\[-])[\s,:(\[-]+(?:0/)?(\d{1,9})(?: (?:segments|ticks|steps))?[)\]]?\.?", re.I
)
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_COUNT_FIRST = re.compile(r"(\d{1,9}) ?[x×]? (.+)|(\d{1,9})×(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+) [x×] ?(\d{1,9})", re.IGNORECASE)
_SEPARATOR = re.compile(r"[,;](?![^()]{0,40}\))")
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_AT = re.compile(r" at ", re.IGNORECASE)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


class Names:
    """Proper names, which are found by any spelling."""

    def __init__(self, names: Iterable[str]) -> None:
        self._proper: dict[str, str] = {}
        for name in names:
            self._proper.setdefault(name_key(name), name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._proper.values())

    def find(self, typed: str) -> str | None:
        """Return the proper spelling of a name, which may be in quotes or end a sentence."""
        return self._proper.get(name_key(typed)) or self._proper.get(name_key(typed.strip(" .'‘’")))

    def find_singular(self, typed: str) -> str | None:
        """Do as `find` does, and also take a plural."""
        word = typed.lower().rstrip(".")
        singulars = (word.removesuffix(end) + stem for end, stem in _PLURALS if word.endswith(end))
        return next(filter(None, map(self.find, [typed, *singulars])), None)


def read_test(value: str, line: int) -> PreparedTest:
    """Return the test in words such as `Climbing 5 secret # up the wall`."""
    before, _, reason = (part.strip() for part in value.partition("#"))
    reason, marked = re.subn(r" ?\(secret\)$", "", reason, flags=re.IGNORECASE)
    said, secret = _less_secret(before.translate(_DASHES))
    if not said:
        raise InputError("Say what is tested, as in Test: Climbing 5 # up the wall.")
    if max(len(said), len(reason)) > MAX_TEST:
        raise InputError(f"A test may have {MAX_TEST} characters, and so may its reason. Shorten it.")
    return PreparedTest(said.removesuffix("."), secret or bool(marked), reason, line)


def read_clock(value: str, line: int) -> ClockEntry:
    """Return the clock in words such as `Bomb 6 secret`."""
    # "Secret door 4" is a name.
    text, secret = _less_secret(value, at_start=False)
    found = _CLOCK.fullmatch(text[: 2 * MAX_NAME].replace("–", "-").replace("—", "-"))
    if found is None or len(found[1]) > MAX_NAME:
        raise InputError(f"Give a name of up to {MAX_NAME} characters and a size, as in Clock: Bomb 6.")
    if not 1 <= int(found[2]) <= MAX_CLOCK:
        raise InputError(f"A clock’s size is from 1 to {MAX_CLOCK}. Change {found[2]}.")
    return ClockEntry(text[: len(found[1])], int(found[2]), secret, line)


def _less_secret(text: str, *, at_start: bool = True) -> tuple[str, bool]:
    """Return words without their mark of secrecy, and whether they had one."""
    found = _SECRET.search(text, 0 if at_start else 1)
    if found:
        return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).strip(", "), True
    last = text.rpartition(" ")[2].strip("()[].")
    if is_slip(last.lower(), "secret") or last.lower() == "hidden":
        raise InputError(f"{quoted(last)} has no meaning here. Did you mean secret?")
    return text, False


def split_names(value: str, names: Names) -> list[str]:
    """Return the items of a list. A name with a comma or "and" in it is kept whole."""
    items: list[str] = []
    for part in _SEPARATOR.split(value):
        joined = f"{items[-1]},{part}" if items else ""
        if joined and _is_known(joined, names):
            items[-1] = joined
        else:
            items += [part] if _is_known(part, names, whole=True) else _AND.split(part)
    return [item.strip() for item in items if item.strip(" .")]


def _is_known(item: str, names: Names, *, whole: bool = False) -> bool:
    """Return whether an item is one name, with perhaps a count and a role and, unless `whole`, an area."""
    if names.find(item):
        return True
    text = _BRACKETS.sub("", item).strip()
    name = _less_area(text, names)[0]
    if _AND.search(text[len(name) :]) if whole else "," not in name:
        return False
    return names.find_singular(_less_count(name, names)[0]) is not None


def read_cast_item(item: str, names: Names) -> tuple[str, int, Role | None, str]:
    """Return the name as typed, the count, the role and the area in `2 Guard at Stairs (hidden)`."""
    if names.find(item):
        return item, 1, None, ""
    count, role, text = None, None, item
    for found in _BRACKETS.finditer(item):
        if names.find_singular(_less_count(item[: found.end()], names)[0]):
            continue  # The brackets are part of the name.
        text = text.replace(found[0], "", 1)
        for word in re.split(r"[,;]", found[1].lower()):
            if number := re.fullmatch(r"[x×]?(\d{1,9})", word.strip()):
                count = int(number[1])
            else:
                role = _role(word.strip())
    text, area = _less_area(text.strip(), names)
    if area.lower().rstrip(".").endswith(" hidden"):
        raise InputError("A role goes in brackets. Write (hidden).")
    name, counted = _less_count(text, names)
    count = counted if count is None else count
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"From 1 to {MAX_COUNT} of a character may enter. Change {count}.")
    return name, count, role, area.rstrip(".")


def _role(word: str) -> Role:
    roles = [role.value for role in Role]
    if word not in roles:
        raise InputError(f"{quoted(word)} is no role. {suggest(word, roles)}")
    return Role(word)


def _less_area(text: str, names: Names) -> tuple[str, str]:
    """Split `Guard at Stairs`. A name such as `Man at Arms` is kept whole."""
    splits = [(text[: found.start()], text[found.end() :]) for found in _AT.finditer(text, 0, 2 * MAX_NAME)]
    for name, area in [(text, ""), *splits[:3]]:
        if names.find_singular(_less_count(name, names)[0]):
            return name, area
    return splits[0] if splits else (text, "")


def _less_count(text: str, names: Names) -> tuple[str, int]:
    if names.find(text):
        return text, 1
    if found := _COUNT_FIRST.fullmatch(text):
        return found[2] or found[4], int(found[1] or found[3])
    if found := _COUNT_LAST.fullmatch(text):
        return found[1], int(found[2])
    first, _, rest = text.partition(" ")
    return (rest, _COUNTS[first.lower()]) if rest and first.lower() in _COUNTS else (text, 1)

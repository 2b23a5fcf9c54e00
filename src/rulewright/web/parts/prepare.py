"""The referee's side of the screen: asking for tests, adding characters, and notes."""

from collections import defaultdict

from rulewright.kit import Test, View
from rulewright.table.prepared import PREPARED
from rulewright.web.parts.buttons import chips
from rulewright.web.parts.canvas import Canvas

MAX_PARTY, MAX_ABILITIES, MAX_TESTS = 20, 12, 4
"""That are one tap each. The form under More asks anyone for anything."""


def prepare(canvas: Canvas, about: str) -> str:
    """Draw the column, with the tests that are kept for later."""
    canvas.require_referee()
    kept = sorted(canvas.view.state.all(PREPARED).items(), key=lambda item: item[1].title)
    return canvas.draw("parts/prepare.html", kept=kept, empty=canvas.view.once(_is_empty))


def _is_empty(view: View) -> bool:
    """Return whether there are no characters. What rests on this outlasts any arrival but the first."""
    return not view.characters


def ask(canvas: Canvas, about: str) -> str:
    """Draw the chips that ask for a test: who, with what, and how hard."""
    canvas.require_referee()
    view = canvas.view
    tests, named = [], set[str]()
    for test in view.system.tests[:MAX_TESTS]:
        opposing = [each for each in test.parameters if each.input.opposing]
        needed = [each for each in opposing if each.required] or opposing[:1]
        names = [name for name in _abilities(view, test) if name not in named]
        if names and len(needed) <= 1:
            named.update(names)
            difficulty = needed[0] if needed else None
            tests.append((test, names, difficulty, chips(canvas, difficulty) if difficulty else {}))
    party = [who for who in view.party[:MAX_PARTY] if view.subject(who)]
    return canvas.draw("parts/ask.html", party=party, tests=tests, shown=MAX_ABILITIES)


def _abilities(view: View, test: Test) -> list[str]:
    """Return what the party can test: first what most of them have, and have high on their sheets."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for subject in filter(None, map(view.subject, view.party[:MAX_PARTY])):
        for place, name in enumerate(test.traits(subject) if test.traits else ()):
            places[name].append(place)
    return sorted(places, key=lambda name: (-len(places[name]), max(places[name])))

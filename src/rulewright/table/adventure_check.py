"""Checking an adventure as a table would take it: its problems, its pictures, and the odds of its tests."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.adventures.adventure import Adventure, AdventureCharacter, AdventureScene, PreparedTest
from rulewright.adventures.characters import ready_made_names
from rulewright.adventures.plan_fit import Sizes, misfits
from rulewright.adventures.prose import picture_key
from rulewright.adventures.reading import picture_lines, read_adventure
from rulewright.adventures.remarks import Remarks, in_file_order
from rulewright.chance import GivenDice
from rulewright.errors import InputError
from rulewright.kit import REFEREE, Character, Findings, Odds, Origin, Problem, Role, Scene, System, View
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.names import fold, quoted
from rulewright.table import casting, handouts, scenes
from rulewright.table.adventure import TEXT
from rulewright.table.asking import askings
from rulewright.table.dice import TableDice
from rulewright.table.script import scratch_table

MAX_CHANCES = 3_000
"""Different tests, times those who make each."""
_SEEKING_A_REASON = 50
"""What a test that no one can make counts for, since it is tried again in several ways."""
MAX_REHEARSALS = 50
"""Scenes that are started to find the odds of a test that names one of their cast."""


class TestOdds(NamedTuple):
    """A prepared test, with the odds of each who can make it."""

    scene: str
    test: PreparedTest
    chances: list[tuple[Character, Odds]]

    def to_json(self) -> dict[str, Any]:
        """Return it for a program, with each chance as a fraction in a string."""
        test = self.test
        about = {"scene": self.scene, "line": test.line, "test": test.said, "secret": test.secret}
        chances = [{"who": who.name, **odds.to_json()} for who, odds in self.chances]
        return {**about, "reason": test.reason, "chances": chances}


@dataclass(frozen=True)
class Report:
    """All that a check of an adventure found."""

    adventure: Adventure
    problems: list[Problem]
    notes: list[Problem]
    """Warnings, which do not stop it from being loaded."""
    odds: list[TestOdds] = field(default_factory=list)

    @property
    def findings(self) -> Findings:
        """The report in the shape that a sheet's check has, with the odds among its figures."""
        adventure = self.adventure
        figures = {
            "title": adventure.title,
            "system": adventure.system,
            "scenes": [scene.name for scene in adventure.scenes],
            "odds": [each.to_json() for each in self.odds],
        }
        return Findings(self.problems, self.notes, figures)

    def to_json(self) -> dict[str, Any]:
        """Return the report for a program."""
        return self.findings.to_json()


def check_adventure(
    system: System, text: str, pictures: Collection[str], view: View | None = None, sizes: Sizes | None = None
) -> Report:
    """Return what is wrong with an adventure, given the names of its pictures, and the odds of its tests.

    Outlines are held to the `sizes` of the pictures.
    With a referee's view, that table's rulings, setting and party are used. No table is changed.
    """
    view = view or scratch_table(system).view(REFEREE_SEAT)
    adventure, findings = read_adventure(text, system, Origin(view.rulings, view=view))
    remarks = Remarks()
    _check_pictures(adventure, pictures, remarks)
    for misfit in misfits(adventure.plans, sizes or {}):
        remarks.note(misfit.line, misfit.rule, misfit.message)
    _check_cast(view, adventure, remarks)
    odds = list(_odds(_with_party(view, text, adventure), adventure, remarks))
    notes = _less_shown_handouts(view, adventure, findings.notes) + remarks.findings().notes
    return Report(adventure, findings.problems, in_file_order(notes), odds)


def _less_shown_handouts(view: View, adventure: Adventure, notes: list[Problem]) -> list[Problem]:
    """Return warnings, less those that call a handout unused when this table has been shown it."""
    lines = {found.line for each in handouts.shown(view) if (found := adventure.handout(each.name))}
    return [each for each in notes if each.rule != "unused-handout" or each.line not in lines]


def _check_cast(view: View, adventure: Adventure, remarks: Remarks) -> None:
    party = {fold(who.name) for who in view.party}
    for entry in (entry for scene in adventure.scenes for entry in scene.cast):
        written = adventure.character(entry.name)
        if fold(entry.name) in party and entry.role is not Role.PARTY and not (written and written.party):
            message = (
                f"{entry.name} is one of the party, who need no Cast line. "
                f"This would bring in another {entry.name} as a foe. Name someone else."
            )
            remarks.note(entry.line, "party-in-cast", message)


def _check_pictures(adventure: Adventure, pictures: Collection[str], remarks: Remarks) -> None:
    shown = picture_lines(adventure)
    wanted, present = set(map(picture_key, shown)), set(map(picture_key, pictures))
    unused = [name for name in pictures if picture_key(name) not in wanted]
    for name, line in shown.items():
        if picture_key(name) not in present:
            hint = remarks.suggest(name, unused) if unused else "Add a file of that name."
            remarks.note(line, "missing-picture", f"The picture {quoted(name)} is missing. {hint}")
    for name in unused:
        remarks.note(
            None, "unused-picture", f"Nothing shows the picture {name}. Write ![]({name}) to use it."
        )


def _with_party(view: View, text: str, adventure: Adventure) -> View:
    """Return the view as it would be with the adventure loaded, less anyone whose sheet is refused."""
    rehearsal = Scene(view.state, view, TableDice(GivenDice([])), "check", "")
    rehearsal.put(TEXT, "", text, REFEREE)
    with suppress(InputError):  # It is among the problems already.
        casting.bring_party(rehearsal, adventure)
    return View(view.system, rehearsal.state, view.seat)


def _with_heroes(view: View) -> View:
    """Return the view as it would be with the game's ready-made heroes for a party."""
    rehearsal = Scene(view.state, view, TableDice(GivenDice([])), "check", "")
    for name in ready_made_names(view.system, foes=False):
        hero = AdventureCharacter(name, 0, party=True)
        with suppress(InputError):  # The table's rulings may not allow this one.
            casting.bring_party(rehearsal, Adventure("", "", characters=(hero,)))
    return View(view.system, rehearsal.state, view.seat)


def _odds(view: View, adventure: Adventure, remarks: Remarks) -> Iterator[TestOdds]:
    known: dict[tuple[str, str], tuple[list[tuple[Character, Odds]], str]] = {}
    started: dict[str, View] = {}
    stand_ins = None if view.party else _with_heroes(view)
    work = 0
    for scene, test in _tests(adventure):
        # A test that names who makes it may mean one of the scene's cast.
        key = (scene.name if ":" in test.said else "", test.said)
        if key not in known:
            work += len((stand_ins or view).party) + 1
            if work > MAX_CHANCES or len(started) > MAX_REHEARSALS:
                remarks.note(test.line, "too-many", "There are too many tests to check from here on.")
                return
            if key[0] and scene.name not in started:
                started[scene.name] = _started(view, scene)
            if stand_ins and not key[0]:
                known[key] = [], _obstacle(stand_ins, test, "No ready-made hero")
            else:
                known[key] = _chances(started[scene.name] if key[0] else view, test)
            work += _SEEKING_A_REASON if known[key][1] else 0
        chances, obstacle = known[key]
        if obstacle:
            remarks.note(test.line, "no-one-can", obstacle)
        yield TestOdds(scene.name, test, chances)


def _tests(adventure: Adventure) -> Iterator[tuple[AdventureScene, PreparedTest]]:
    for scene in adventure.scenes:
        yield from ((scene, beat) for beat in scene.beats if isinstance(beat, PreparedTest))


def _started(view: View, scene: AdventureScene) -> View:
    try:
        return scenes.forecast_view(view, scene.name)
    except InputError:
        return view


def _chances(view: View, test: PreparedTest) -> tuple[list[tuple[Character, Odds]], str]:
    """Return the odds of those who can make a test, and a warning if there are some and none of them can."""
    if obstacle := _obstacle(view, test, "No one"):
        return [], obstacle
    return scenes.chances(view, test), ""


def _obstacle(view: View, test: PreparedTest, no_one: str) -> str:
    able, reasons = askings(view, test, ())
    return f"{no_one} can make the test {quoted(test.said)}. {reasons[0]}" if reasons and not able else ""

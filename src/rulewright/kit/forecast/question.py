"""What a forecast is asked: who fights whom, from what state, under which rulings, and how closely."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil
from secrets import randbelow
from typing import Annotated

from rulewright.errors import InputError, NotAllowed
from rulewright.kit.audience import EVERYONE
from rulewright.kit.characters import CHARACTERS, Character, Role, Seat
from rulewright.kit.inputs import Deferred, Number, Several, Switch, Text
from rulewright.kit.names import pick
from rulewright.kit.parameters import Parameters
from rulewright.kit.registry import find_system
from rulewright.kit.rulings import RULINGS, Rulings
from rulewright.kit.settings import Setting, find_setting
from rulewright.kit.state import Change, Fact, State
from rulewright.kit.system import System
from rulewright.kit.tactic import BEST, Fight, Habits, Sides, Tactic
from rulewright.kit.view import View

Z = 1.96
"""Standard errors in half of a 95% interval."""
MARGIN = 2
PLAIN = "plain"
"""What a side's play is called when it has no habit."""


@dataclass(frozen=True)
class Question:
    """A fight to forecast. It pickles, so that another process can answer it."""

    game: str
    state: State
    """With the rulings asked for, and no one in it but the two sides."""
    seat: Seat
    sides: Sides
    changed: tuple[str, ...]
    """In words, each ruling that is not the table's."""
    seed: int
    fights: int
    habits: Habits = ("", "")
    exact: bool = False
    baseline: str = ""
    """The name of other rules to fight by, if not the game's own."""

    @property
    def system(self) -> System:
        """The game."""
        return find_system(self.game)

    @property
    def tactic(self) -> Tactic:
        """How everyone fights."""
        tactic = tactic_of(self.system)
        return tactic.baselines[self.baseline] if self.baseline else tactic

    @property
    def wording(self) -> str:
        """How everyone fights, in words."""
        return self.tactic.wording_at(self.state, self.habits)

    def begin(self) -> Fight:
        """Return the fight as it stands, for a tactic that has a `begin`."""
        assert self.tactic.begin
        return self.tactic.begin(View(self.system, self.state, self.seat), self.sides, self.habits)


def tactic_of(system: System) -> Tactic:
    """Return a game's tactic, or refuse if it has none."""
    if system.tactic is None:
        raise InputError(f"{system.name} has no forecasts of fights yet.")
    return system.tactic


def any_seed() -> int:
    """Return a seed that is short enough to type in again."""
    return randbelow(1_000_000)


def _question(
    view: View,
    side: Annotated[tuple[Character, ...], Several("One side", own=False)] = (),
    against: Annotated[tuple[Character, ...], Several("Against", own=False)] = (),
    rulings: Annotated[object, Deferred("Rulings")] = None,
    margin: Annotated[int, Number("Margin", 1, 25)] = MARGIN,
    seed: Annotated[int | None, Number("Seed", -(10**15), 10**15)] = None,
    exact: Annotated[bool | None, Switch("Exact")] = None,
    play: Annotated[str, Text("The first side’s play")] = "",
    foes_play: Annotated[str, Text("The other side’s play")] = "",
    baseline: Annotated[str, Text("Baseline")] = "",
) -> Question:
    tactic = tactic_of(view.system)
    baseline = baseline and pick(baseline, tactic.baselines, "baseline")
    tactic = tactic.baselines[baseline] if baseline else tactic
    habits = _habit(tactic, play, may_be_best=True), _habit(tactic, foes_play, may_be_best=False)
    if BEST in habits and exact is False:
        raise InputError("Best play is worked out exactly, and cannot be simulated.")
    sides = _sides(view, side, against)
    chosen = _rulings(view, rulings or {})
    settings = (each for each in view.system.rulings if isinstance(each, Setting))
    absent = view.state.all(CHARACTERS).keys() - {who.id for each in sides for who in each}
    changes = [
        Change(shelf, key, None, None) for shelf, key, _ in view.state if key.partition("/")[0] in absent
    ]
    changes.append(Change(RULINGS.name, "", None, Fact(dict(chosen.chosen), EVERYONE)))
    # In a rehearsal nothing is hidden, or the party would have nothing to aim at.
    sides = ([_in_view(who) for who in sides[0]], [_in_view(who) for who in sides[1]])
    changes += [
        Change(CHARACTERS.name, who.id, None, Fact(CHARACTERS.dump(who), EVERYONE))
        for who in (*sides[0], *sides[1])
    ]
    return Question(
        view.system.id,
        view.state.after(changes),
        view.seat,
        sides,
        tuple(it.input.describe(chosen[it]) for it in settings if chosen[it] != view.rulings[it]),
        any_seed() if seed is None else seed,
        # Enough for an even chance, whose interval is widest. Stopping early on a lucky run would bias it.
        ceil(round((Z * 50 / margin) ** 2, 6)),
        habits,
        exact or BEST in habits,
        baseline,
    )


def _habit(tactic: Tactic, name: str, *, may_be_best: bool) -> str:
    names = [PLAIN, *tactic.habits, *[BEST] * bool(may_be_best and tactic.best_play)]
    chosen = pick(name or PLAIN, names, "way to play")
    return "" if chosen == PLAIN else chosen


def ask(view: View, fields: Mapping[str, object]) -> Question:
    """Return the question in some fields, which are the arguments of `_question`."""
    if not view.seat.referee:
        raise NotAllowed("Only the referee may ask for a forecast, since it draws on every secret.")
    return _question(view, **Parameters.of(_question).read(fields, view))


def _in_view(who: Character) -> Character:
    return who if who.role is Role.PARTY else replace(who, role=Role.OPEN)


def _sides(view: View, side: tuple[Character, ...], against: tuple[Character, ...]) -> Sides:
    """The party against its foes, unless they are named. Each side is in the order of the cast."""
    able = tactic_of(view.system).fighters(view)
    for who in (*side, *against):
        if who not in able:
            raise InputError(
                f"{who.name} {'has fallen' if view.subject(who) else 'has no sheet to fight by'}."
            )
        if who in side and who in against:
            raise InputError(f"{who.name} is on both sides. Choose one.")
    first = [who for who in able if (who in side if side else who.role is Role.PARTY and who not in against)]
    usual = {*view.party, *tactic_of(view.system).opponents(view)}
    second = [who for who in able if (who in against if against else who in usual and who not in first)]
    if not (first and second):
        missing = "against them" if first else "of the party"
        raise InputError(
            f"A fight needs two sides, and there is no one {missing} with a sheet and on their feet. "
            "Add someone, or name the sides."
        )
    return first, second


def _rulings(view: View, choices: object) -> Rulings:
    if not isinstance(choices, dict):
        raise InputError("Give the rulings as an object, from each one’s id to its value.")
    rulings = view.rulings
    for name, value in choices.items():
        rulings = rulings.choosing(find_setting(view.system.rulings, name), value)
    return rulings

"""Team efforts and attacks on the command line. At a table, each is spread over several people's screens."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from rulewright import InputError
from rulewright.chance import Dice
from rulewright.kit import MAX_FILE, Input, Number, Result, Rulings, View, quoted, read_text, test
from rulewright.systems.icon.files.parts import DAMAGE
from rulewright.systems.icon.files.phrases import read_numbers
from rulewright.systems.icon.files.reading import read_sheet
from rulewright.systems.icon.play.checks import Edge, find_on_sheet, hand_for, on_sheet
from rulewright.systems.icon.play.inputs import (
    Courage,
    Difficulty,
    Pool,
    Range,
    Resistance,
    SkillLevel,
    Total,
    Tries,
)
from rulewright.systems.icon.play.shelves import SHEET_FILES
from rulewright.systems.icon.rules import group_checks
from rulewright.systems.icon.rules.checks import TONES, Hand, Outcome
from rulewright.systems.icon.rules.combat import RANGES, STRIKE_TONES, difficulty_to_hit, read_damage, strike
from rulewright.systems.icon.rules.health import Injury


class _Officer(NamedTuple):
    """A member who is given as a sheet. It is read later, under the rulings."""

    source: str
    text: str
    using: str


class _Team(Input[tuple[Hand | _Officer, ...]]):
    widget = "text"

    def read(self, value: object, view: View | None) -> tuple[Hand | _Officer, ...]:
        team: list[Hand | _Officer] = []
        for typed in filter(str.strip, re.split("[,;]", str(value))):
            found = re.fullmatch(r"\s*(\d{1,3}) ?[x×](.+)", typed, re.IGNORECASE)
            copies, typed = (int(found[1]), found[2]) if found else (1, typed)
            group_checks.check_size(len(team) + copies)
            team += [read_numbers(typed) or self._officer(typed)] * copies
        if not team:
            raise self.refusal(value, "one member or more")
        return tuple(team)

    def _officer(self, typed: str) -> _Officer:
        source, _, using = (part.strip() for part in typed.rpartition(":"))
        if not source:
            raise InputError(f"Cannot read the member {quoted(typed.strip())}. {self.help}")
        text = read_text(Path(source), MAX_FILE) if Path(source).suffix else SHEET_FILES.example(source)
        return _Officer(source, text, using)

    def describe(self, value: tuple[Hand | _Officer, ...]) -> str:
        return f"Team of {len(value)}"


Team = Annotated[
    tuple[Hand | _Officer, ...],
    _Team("Team", help="List dice + skill, or a sheet and a skill: 3+2, 4 x 5+3, garvey.toml: Sensors."),
]


@cache
def _hand(officer: _Officer, rulings: Rulings) -> Hand:
    try:
        sheet = read_sheet(officer.text, rulings, Path(officer.source).parent)
    except InputError as error:
        raise InputError(f"{officer.source}: {error}") from None
    return hand_for(sheet, officer.using)


def _hands(team: tuple[Hand | _Officer, ...], rulings: Rulings) -> tuple[Hand, ...]:
    return tuple(
        replace(member, name=f"Member {place}") if isinstance(member, Hand) else _hand(member, rulings)
        for place, member in enumerate(team, 1)
    )


@test("Combined test", outcomes=TONES, example={"team": "8 x 5+3", "difficulty": 21})
def combined(dice: Dice, rulings: Rulings, team: Team, difficulty: Difficulty) -> Result:
    """The best result, and 1 more for each other member who succeeds."""
    outcome, result = group_checks.combined(dice, rulings, _hands(team, rulings), difficulty)
    return Result(outcome, (("result", result),))


@test(
    "Extended test",
    outcomes={outcome: TONES[outcome] for outcome in (Outcome.SUCCESS, Outcome.FAILURE)},
    example={"team": "3+3, garvey: Computers", "total": 50, "tries": 3},
)
def extended(dice: Dice, rulings: Rulings, team: Team, total: Total, tries: Tries) -> str:
    """Everyone rolls on each try, and the results must add up to the total."""
    return group_checks.extended(dice, rulings, _hands(team, rulings), total, tries)


@test(
    "Attack",
    outcomes=STRIKE_TONES,
    example={"pool": 3, "skill": 2, "range": "medium", "damage": "2d6", "resistance": 3},
    traits=on_sheet,
    find=find_on_sheet,
)
def attack(
    dice: Dice,
    rulings: Rulings,
    pool: Pool,
    damage: Annotated[str, DAMAGE],
    resistance: Resistance,
    skill: SkillLevel = 0,
    range: Range = RANGES["short"],
    dodge: Annotated[int, Number("Dodge", 0, 99, help="The result of the target’s dodge.")] = 0,
    courage: Courage = 0,
    edge: Edge = 0,
) -> str:
    """A miss, or the wound level that a healthy target is left at."""
    hand = Hand(pool, skill, edge, courage)
    return strike(
        dice, rulings, hand, difficulty_to_hit(range, dodge), read_damage(damage), resistance, Injury()
    )


TESTS = (combined, extended, attack)

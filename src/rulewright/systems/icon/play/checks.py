"""The tests that need no table. Each is a subcommand, a form, and a function in the dice language."""

from dataclasses import replace
from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.kit import Number, Result, Rulings, Subject, test
from rulewright.systems.icon.files.packs import pack_for
from rulewright.systems.icon.play import attempts
from rulewright.systems.icon.play.endings import play_attempt
from rulewright.systems.icon.play.inputs import (
    Courage,
    Difficulty,
    Immediate,
    OffHand,
    Pool,
    PoorVisibility,
    Resistance,
    SkillLevel,
    ZeroGravity,
)
from rulewright.systems.icon.rules import group_checks, traits
from rulewright.systems.icon.rules.checks import TONES, Hand, Outcome, single
from rulewright.systems.icon.rules.health import LEVEL_TONES, Injury, Level, hurt
from rulewright.systems.icon.rules.rulings import WOUND_PENALTIES
from rulewright.systems.icon.rules.sheet import HIGHEST_EDGE, Sheet

Edge = Annotated[int, Number("Edge", -HIGHEST_EDGE, HIGHEST_EDGE, rare=True)]
Wounds = Annotated[
    int, Number("Wound levels", 0, 6, {level.label.lower(): level.lost for level in Level}, rare=True)
]
Actions = Annotated[int, Number("Actions", 1, 9, rare=True, help="How many were declared for the round.")]


def hand_for(sheet: Sheet, using: str) -> Hand:
    """Return what a character brings to a test of something, named as it would be in chat."""
    trait = traits.find(sheet, pack_for(Subject(sheet, Rulings())), using)
    return replace(trait.hand(sheet), name=sheet.name)


def on_sheet(subject: Subject[Sheet]) -> dict[str, dict[str, Any]]:
    """Return all that can be tested on a sheet, each with its arguments. The attributes come first."""
    found = sorted(traits.on_sheet(subject.sheet), key=lambda trait: trait.name != trait.attribute)
    return {trait.name: _arguments(trait.hand(subject.sheet)) for trait in found}


def _arguments(hand: Hand) -> dict[str, Any]:
    return {"pool": hand.pool, "skill": hand.skill} | ({"edge": hand.edge} if hand.edge else {})


def find_on_sheet(subject: Subject[Sheet], using: str) -> tuple[str, dict[str, Any]]:
    """Return the proper name and the arguments of something that was typed."""
    trait = traits.find(subject.sheet, pack_for(subject), using)
    return trait.name, _arguments(trait.hand(subject.sheet))


def _find_folded(subject: Subject[Sheet], using: str) -> tuple[str, dict[str, Any]]:
    """Do as `find_on_sheet`, for a test that has no field for the edge."""
    trait = traits.find(subject.sheet, pack_for(subject), using)
    return trait.name, _arguments(trait.hand(subject.sheet).folded(subject.rulings))


def _is_down(dice: Dice, wounds: int) -> bool:
    if (level := Level.after(wounds)).down:
        dice.note(f"No one who is {level.label} can act.", secret=False, ruling=WOUND_PENALTIES.id)
    return level.down


@test(
    "Test",
    name="test",
    outcomes=TONES,
    example={"pool": 3, "skill": 3, "difficulty": "moderate"},
    traits=on_sheet,
    find=find_on_sheet,
    standing=attempts.standing,
    more_odds=attempts.with_courage,
    at_table=attempts.make_test,
    ending=play_attempt,
)
def skill_test(
    dice: Dice,
    rulings: Rulings,
    pool: Pool,
    difficulty: Difficulty,
    skill: SkillLevel = 0,
    courage: Courage = 0,
    edge: Edge = 0,
    wounds: Wounds = 0,
    actions: Actions = 1,
    poor_visibility: PoorVisibility = False,
    off_hand: OffHand = False,
    zero_gravity: ZeroGravity = False,
    immediate: Immediate = False,
) -> Result:
    """The highest die + skill must reach the difficulty. The first die is the Drama Die."""
    if _is_down(dice, wounds):
        return Result(Outcome.FAILURE, (("result", 0),))
    circumstances = poor_visibility + off_hand + zero_gravity
    hand = Hand(pool, skill, edge, courage, wounds, 1 if immediate else actions, circumstances)
    outcome, result = single(dice, rulings, hand, difficulty)
    return Result(outcome, (("result", result),))


@test(
    "Opposed test, by the numbers",
    outcomes=group_checks.CONTEST_TONES,
    example={"pool": 2, "skill": 2, "against_pool": 1, "against_skill": 3},
    traits=on_sheet,
    find=_find_folded,
    standing=attempts.standing,
    more_odds=attempts.with_courage,
    at_table=attempts.make_opposed,
    ending=play_attempt,
)
def opposed(
    dice: Dice,
    rulings: Rulings,
    pool: Pool,
    against_pool: Annotated[int, Number("Their pool", 1, 12)],
    skill: Annotated[int, Number("Skill", -HIGHEST_EDGE, 20)] = 0,
    against_skill: Annotated[int, Number("Their skill", 0, 20, opposing=True)] = 0,
    courage: Courage = 0,
    against_courage: Annotated[int, Number("Their Courage", 0, 4, rare=True, opposing=True)] = 0,
    wounds: Wounds = 0,
    actions: Actions = 1,
) -> str:
    """The higher result wins. The first side is the one that began."""
    if _is_down(dice, wounds):
        return group_checks.Contest.LOSE
    mine = Hand(pool, skill, courage=courage, wounds=wounds, actions=actions)
    return group_checks.opposed(
        dice, rulings, mine, group_checks.rival(against_pool, against_skill, against_courage)
    )


@test("Look up a wound level", outcomes=LEVEL_TONES, example={"resistance": 3, "damage": 5})
def wounds(
    dice: Dice,
    rulings: Rulings,
    resistance: Resistance,
    damage: Annotated[int, Number("Damage", 0, 9999, opposing=True)],
) -> str:
    """The level that this much damage leaves a healthy character at."""
    return hurt(dice, rulings, Injury(), resistance, damage).level


TESTS = (skill_test, opposed, wounds)

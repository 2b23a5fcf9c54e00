"""The game's three tests, which need no table."""

from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.kit import Number, Rulings, Subject, View, fold, pick_short, signed, test
from rulewright.systems.timelord.play.inputs import Unrelated
from rulewright.systems.timelord.play.shelves import SHEETS
from rulewright.systems.timelord.rules import combat
from rulewright.systems.timelord.rules.abilities import COMMON, SPECIAL, Ability
from rulewright.systems.timelord.rules.checks import MODIFIERS, TONES, Outcome, check
from rulewright.systems.timelord.rules.combat import Blow, strike
from rulewright.systems.timelord.rules.experience import learning_difficulty
from rulewright.systems.timelord.rules.sheet import Sheet

_LISTED = (
    *(Ability(name, name) for name in COMMON),
    *(Ability(name, under) for name, under in SPECIAL.items()),
)


def traits(subject: Subject[Sheet]) -> dict[str, dict[str, Any]]:
    """Return what a character can test. A special ability that they lack is tried on its common one."""
    common_first = sorted(_abilities(subject).values(), key=lambda it: not it.common)
    return {it.name: {"ability": subject.sheet.total(it)} for it in common_first}


def find_ability(subject: Subject[Sheet], name: str) -> Ability:
    """Return the ability that someone means, from our list or from any sheet in their view."""
    abilities = _abilities(subject)
    return abilities[pick_short(name, abilities, "ability")]


def _abilities(subject: Subject[Sheet]) -> dict[str, Ability]:
    unique: dict[str, Ability] = {}
    others = subject.view.once(_at_the_table) if subject.view else []
    for ability in (*subject.sheet.abilities, *_LISTED, *others):
        unique.setdefault(fold(ability.name), ability)
    return {ability.name: ability for ability in unique.values()}


def _at_the_table(view: View) -> list[Ability]:
    """Return the abilities on any sheet in view."""
    sheets = view.state.all(SHEETS).values()
    return list(
        {ability.name: ability for sheet in reversed([*sheets]) for ability in sheet.abilities}.values()
    )


@test(
    "Beat the difference", name="test", outcomes=TONES, example={"ability": 5, "difficulty": 6}, traits=traits
)
def ability_test(
    dice: Dice,
    rulings: Rulings,
    ability: Annotated[int, Number("Ability", -20, 99, help="The common ability plus the special one.")],
    difficulty: Annotated[int, Number("Difficulty", -20, 99, opposing=True, common=tuple(range(3, 11)))],
    modifier: Annotated[
        int, Number("Modifier", -20, 20, MODIFIERS, help="Added to the difficulty.", opposing=True)
    ] = 0,
) -> Outcome:
    """Roll two dice: the gap between them must be greater than difficulty − ability."""
    if modifier:
        dice.note(f"The difficulty is {difficulty}{signed(modifier)} = {difficulty + modifier}.", secret=True)
    return check(dice, ability, difficulty + modifier)


@test(
    "Attack",
    outcomes=combat.TONES,
    example={"ability": 6, "size": 2, "wounds": 4, "strength": 2, "armour": 5},
    traits=traits,
)
def attack(
    dice: Dice,
    rulings: Rulings,
    ability: Annotated[int, Number("Ability", -20, 99, help="Control + the weapon’s ability − movement.")],
    size: Annotated[int, Number("Size", 0, 99, help="The target’s.", opposing=True)],
    wounds: Annotated[
        int, Number("Wounds", 1, 99, {"fist": 2, "blunt": 3, "edged": 4}, help="The weapon’s.")
    ],
    strength: Annotated[int, Number("Strength", 0, 99, help="The target’s.", opposing=True)],
    range: Annotated[int, Number("Range", 0, 99, help="About 3 m is 1.", opposing=True)] = 0,
    dodge: Annotated[int, Number("Dodge", 0, 99, help="A dodger’s Control.", opposing=True)] = 0,
    armour: Annotated[int, Number("Armour", 0, 99, opposing=True)] = 0,
    modifier: Annotated[int, Number("Modifier", -20, 20, help="Added to the difficulty.", opposing=True)] = 0,
) -> combat.Outcome:
    """One blow from its numbers: whether it hits, gets through armour, and knocks the target down."""
    difficulty = (("Size", size), ("range", range), ("dodging", dodge), ("modifier", modifier))
    return strike(
        dice, rulings, Blow((("ability", ability),), difficulty, wounds, armour, strength), dice.veiled
    )


@test("Experience", outcomes=TONES, example={"total": 5, "adventures": 1, "unrelated": 0})
def experience(
    dice: Dice,
    rulings: Rulings,
    total: Annotated[int, Number("Total wanted", 1, 99, help="The common ability + the new special one.")],
    adventures: Annotated[int, Number("Adventures", 0, 999, help="Since the last attempt.")],
    successes: Annotated[int, Number("Earlier successes", 0, 99)] = 0,
    unrelated: Unrelated = 0,
) -> Outcome:
    """The adventures since the last attempt are the ability, and the total wanted is the difficulty."""
    return check(dice, adventures, learning_difficulty(total, successes, unrelated))


TESTS = (ability_test, attack, experience)

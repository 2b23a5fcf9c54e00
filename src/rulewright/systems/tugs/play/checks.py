"""The game's two tests, which need no table."""

from itertools import islice
from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.kit import Attempt, Number, Rulings, Scene, Subject, Switch, test
from rulewright.systems.tugs.play.pools import pay_for_test
from rulewright.systems.tugs.play.shelves import pools_of, profile_of
from rulewright.systems.tugs.rules.checks import (
    MODIFIERS,
    RESISTED_TONES,
    TONES,
    Outcome,
    adjusted,
    roll_resisted,
    roll_test,
)
from rulewright.systems.tugs.rules.pools import own_modifier
from rulewright.systems.tugs.rules.profile import Profile, Rating
from rulewright.systems.tugs.rules.sheet import Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST

_OFFERED = 300


def _profile(subject: Subject[Sheet]) -> Profile:
    if subject.view and subject.who:
        return profile_of(subject.view.state, subject.who)
    return Profile(subject.sheet, subject.sheet.read_with)


def arguments_for(profile: Profile, name: str, own_modifier: int) -> dict[str, Any]:
    """Return the arguments of a test that a character supplies."""
    return {**profile.rating(name)._asdict(), "own_modifier": own_modifier}


def _supplied(subject: Subject[Sheet], profile: Profile, name: str) -> dict[str, Any]:
    pools = pools_of(subject.view.state, subject.who) if subject.view and subject.who else {}
    return arguments_for(profile, name, own_modifier(profile, pools, name))


def _roll_and_pay(scene: Scene, attempt: Attempt) -> None:
    attempt.roll(scene)
    if attempt.who and attempt.using:
        pay_for_test(scene, attempt.who, attempt.using, attempt.witnesses(scene).known)


def _offered(subject: Subject[Sheet]) -> dict[str, dict[str, Any]]:
    """Return what a form suggests. It has only so many of the unbought skills, but any can be typed."""
    profile = _profile(subject)
    names = (
        *map(profile.label, profile.attributes),
        *profile.ratings,
        *islice(profile.setting.skills, _OFFERED),
    )
    return {name: _supplied(subject, profile, name) for name in names}


def _find(subject: Subject[Sheet], using: str) -> tuple[str, dict[str, Any]]:
    profile = _profile(subject)
    name = profile.pick(using)
    return name, _supplied(subject, profile, name)


_USUAL = ("easy", "average", "hard", "very hard", "extreme")
MODIFIER = Number("Modifier", -99, 99, MODIFIERS, opposing=True, common=_USUAL)
THEIR_MODIFIER = Number("Resister’s modifier", -99, 99, MODIFIERS, opposing=True, rare=True)
Level = Annotated[int, Number("Level", 0, HIGHEST, help="Of the skill or attribute.")]
Unfamiliar = Annotated[bool, Switch("Unfamiliar", help="The skill was never bought.")]
Attribute = Annotated[bool, Switch("An attribute", help="It counts as Familiar.", rare=True)]
OWN_MODIFIER = Number("Own modifier", -99, 99, help="For gifts, drawbacks, armour and pools.", rare=True)
THEIR_OWN_MODIFIER = Number("Resister’s own modifier", -99, 99, opposing=True, rare=True)


@test(
    "Skill test",
    name="test",
    outcomes=TONES,
    example={"level": 12, "modifier": "hard"},
    traits=_offered,
    find=_find,
    at_table=_roll_and_pay,
)
def skill_test(
    dice: Dice,
    rulings: Rulings,
    level: Level,
    modifier: Annotated[int | str, MODIFIER] = 0,
    unfamiliar: Unfamiliar = False,
    attribute: Attribute = False,
    own_modifier: Annotated[int, OWN_MODIFIER] = 0,
) -> Outcome:
    """Roll a d20 at or under level + modifier. By 11 or more, either way, it is critical."""
    return roll_test(dice, Rating(level, unfamiliar, attribute), adjusted(modifier, own_modifier))


@test(
    "Resisted test",
    outcomes=RESISTED_TONES,
    example={"level": 14, "against": 9},
    traits=_offered,
    find=_find,
    at_table=_roll_and_pay,
)
def resisted(
    dice: Dice,
    rulings: Rulings,
    level: Level,
    against: Annotated[int, Number("Resister’s level", 0, HIGHEST, opposing=True)],
    modifier: Annotated[int | str, MODIFIER] = 0,
    against_modifier: Annotated[int | str, THEIR_MODIFIER] = 0,
    unfamiliar: Unfamiliar = False,
    against_unfamiliar: Annotated[bool, Switch("Resister is unfamiliar", opposing=True, rare=True)] = False,
    attribute: Attribute = False,
    against_attribute: Annotated[bool, Switch("Resists with an attribute", opposing=True, rare=True)] = False,
    own_modifier: Annotated[int, OWN_MODIFIER] = 0,
    against_own_modifier: Annotated[int, THEIR_OWN_MODIFIER] = 0,
) -> Outcome:
    """A success is blocked if the one who resists then succeeds at a test of their own."""
    own, theirs = Rating(level, unfamiliar, attribute), Rating(against, against_unfamiliar, against_attribute)
    modifier, their_modifier = (
        adjusted(modifier, own_modifier),
        adjusted(against_modifier, against_own_modifier),
    )
    return roll_resisted(dice, own, modifier, theirs, their_modifier)

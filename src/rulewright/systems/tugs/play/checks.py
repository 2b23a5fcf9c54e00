"""The game's two tests, which need no table."""

from itertools import islice
from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.kit import Number, Rulings, Subject, Switch, test
from rulewright.systems.tugs.play.shelves import profile_of
from rulewright.systems.tugs.rules.checks import (
    MODIFIERS,
    RESISTED_TONES,
    TONES,
    Outcome,
    roll_resisted,
    roll_test,
)
from rulewright.systems.tugs.rules.profile import Profile, Rating
from rulewright.systems.tugs.rules.sheet import Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST

_OFFERED = 300


def _profile(subject: Subject[Sheet]) -> Profile:
    if subject.view and subject.who:
        return profile_of(subject.view.state, subject.who)
    return Profile(subject.sheet, subject.sheet.read_with)


def _offered(subject: Subject[Sheet]) -> dict[str, dict[str, Any]]:
    """Return what a form suggests. It has only so many of the unbought skills, but any can be typed."""
    profile = _profile(subject)
    names = (*map(profile.label, profile.attributes), *profile.ratings)
    return {it: profile.rating(it)._asdict() for it in (*names, *islice(profile.setting.skills, _OFFERED))}


def _find(subject: Subject[Sheet], using: str) -> tuple[str, dict[str, Any]]:
    profile = _profile(subject)
    name = profile.pick(using)
    return name, profile.rating(name)._asdict()


MODIFIER = Number("Modifier", -99, 99, MODIFIERS, opposing=True)
THEIR_MODIFIER = Number("Resister’s modifier", -99, 99, MODIFIERS, opposing=True, rare=True)
Level = Annotated[int, Number("Level", 0, HIGHEST, help="Of the skill or attribute.")]
Unfamiliar = Annotated[bool, Switch("Unfamiliar", help="The skill was never bought.")]
Attribute = Annotated[bool, Switch("An attribute", help="It counts as Familiar.", rare=True)]


@test(
    "Skill test",
    name="test",
    outcomes=TONES,
    example={"level": 12, "modifier": "hard"},
    traits=_offered,
    find=_find,
)
def skill_test(
    dice: Dice,
    rulings: Rulings,
    level: Level,
    modifier: Annotated[int | str, MODIFIER] = 0,
    unfamiliar: Unfamiliar = False,
    attribute: Attribute = False,
) -> Outcome:
    """Roll a d20 at or under level + modifier. By 11 or more, either way, it is critical."""
    return roll_test(dice, Rating(level, unfamiliar, attribute), modifier)


@test(
    "Resisted test",
    outcomes=RESISTED_TONES,
    example={"level": 14, "against": 9},
    traits=_offered,
    find=_find,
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
) -> Outcome:
    """A success is blocked if the one who resists then succeeds at a test of their own."""
    own, theirs = Rating(level, unfamiliar, attribute), Rating(against, against_unfamiliar, against_attribute)
    return roll_resisted(dice, own, modifier, theirs, against_modifier)

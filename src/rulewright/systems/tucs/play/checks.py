"""The attack, the saving throw, the ability check and the contest, which need no fight."""

from typing import Annotated, Any

from rulewright import InputError
from rulewright.chance import Dice
from rulewright.kit import (
    By,
    Chance,
    Character,
    Number,
    Rulings,
    Scene,
    State,
    Subject,
    Text,
    Who,
    action,
    fold,
    pick,
    test,
)
from rulewright.systems.tucs.files.fields import AC, SAVE, SCORE, THAC0
from rulewright.systems.tucs.play.shelves import CARDS
from rulewright.systems.tucs.play.targets import in_reach
from rulewright.systems.tucs.rules.checks import (
    BLOWS,
    CHECKS,
    CONTEST_ENDS,
    MODIFIERS,
    THROWS,
    Blow,
    Check,
    Throw,
    ability_check,
    contest_of,
    saving_throw,
    to_hit,
)
from rulewright.systems.tucs.rules.sheet import AVERAGE_SCORE, Ability, Card, Peril

_MODIFIER = Number("Modifier", -40, 40, opposing=True, common=("−4", "−2", "−1", "+1", "+2", "+4"))


def _attacks(subject: Subject[Card]) -> dict[str, dict[str, Any]]:
    card = subject.sheet
    rolled = {deed.name: {"thac0": card.thac0 - deed.bonus} for deed in card.deeds if deed.attack}
    return {"THAC0": {"thac0": card.thac0}, **rolled}


@test("Attack", outcomes=BLOWS, example={"thac0": 14, "ac": 6}, traits=_attacks)
def attack(
    dice: Dice,
    rulings: Rulings,
    thac0: Annotated[int, THAC0],
    ac: Annotated[int, AC],
    modifier: Annotated[int, Number("Modifier", -40, 40, MODIFIERS, opposing=True)] = 0,
) -> Blow:
    """A d20 + modifier must reach THAC0 − AC. A natural 20 hits and a natural 1 misses."""
    return to_hit(dice, thac0, ac, modifier)


def _saves(subject: Subject[Card]) -> dict[str, dict[str, Any]]:
    return {str(peril): {"save": subject.sheet.save(peril)} for peril in Peril}


@test("Saving throw", outcomes=THROWS, example={"save": 14, "modifier": 2}, traits=_saves, reflex=True)
def save(
    dice: Dice,
    rulings: Rulings,
    save: Annotated[int, SAVE],
    modifier: Annotated[int, _MODIFIER] = 0,
) -> Throw:
    """A d20 + modifier must reach the number on the card."""
    return saving_throw(dice, save, modifier)


def _ability(name: str) -> Ability:
    """Return an ability by its name or its first three letters."""
    short = {fold(it[:3]): it for it in Ability}
    return short.get(fold(name)) or Ability(pick(name, Ability, "ability"))


def _scores(subject: Subject[Card]) -> dict[str, dict[str, Any]]:
    return {str(it): {"score": subject.sheet.score(it)} for it in Ability}


def _find_score(subject: Subject[Card], name: str) -> tuple[str, dict[str, Any]]:
    proper = str(_ability(name))
    return proper, _scores(subject)[proper]


@test("Ability check", outcomes=CHECKS, example={"score": 12}, traits=_scores, find=_find_score)
def ability(
    dice: Dice,
    rulings: Rulings,
    score: Annotated[int, SCORE],
    modifier: Annotated[int, _MODIFIER] = 0,
) -> Check:
    """A d20 must be no more than the score + modifier. A 20 fails."""
    return ability_check(dice, score, modifier)


def _named(label: str) -> Text:
    return Text(label, 60, suggestions=lambda view: list(map(str, Ability)), menu=True)


@action("Contest", by=By.ANYONE, rolls=True, shows_odds=True)
def contest(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    using: Annotated[str, _named("Using")],
    against: Annotated[Character, Who("Against", own=False)],
    against_using: Annotated[str | None, _named("Theirs, if not the same")] = None,
    reason: Annotated[str, Text("What for", 200, rare=True)] = "",
) -> None:
    """Roll one character's ability against another's. It takes no time on the clock."""
    mine, theirs = _ability(using), _ability(against_using or using)
    if who == against:
        raise InputError(f"Choose someone other than {who.name} to contest with.")
    if not in_reach(who, against):
        raise InputError(f"{against.name} is hidden from {who.name}. Reveal them first.")
    for each in (who, against):
        scene.require_able(each)
    seen, title = (
        scene.among(who.seen, against.seen),
        f"{who.name}’s {mine} against {against.name}’s {theirs}",
    )
    scene.announce(who, seen, f"{title}: {reason}" if reason else title)
    scores = (_score(scene.state, who, mine), _score(scene.state, against, theirs))
    chance = Chance(f"{who.name} wins", CONTEST_ENDS, contest_of, scores)
    scene.roll(chance, seen=seen, secret=scene.among(who.known, against.known))


def _score(state: State, who: Character, wanted: Ability) -> int:
    card = state.get(CARDS, who.id)
    return card.score(wanted) if card else AVERAGE_SCORE


TESTS = (attack, save, ability)

"""What the table is waiting on that needs more than a button: Courage, open rolls and refunds."""

from typing import Any, NamedTuple

from rulewright.chance import GivenDice
from rulewright.kit import Character, View, counted, listed
from rulewright.systems.icon.play import courage, odds
from rulewright.systems.icon.play.answers import complication_for
from rulewright.systems.icon.play.odds import Option
from rulewright.systems.icon.play.open_rolls import OpenRoll, Part, Stage, open_rolls
from rulewright.systems.icon.rules.checks import category, penalty
from rulewright.systems.icon.rules.terms import Kind

_WANTED = {Stage.ROLL: "to roll", Stage.COURAGE: "to choose Courage", Stage.DAMAGE: "to roll damage"}


class Decision(NamedTuple):
    """The choice of Courage that one of the viewer's characters has."""

    who: Character
    part: Part
    options: list[Option]
    advice: str
    left: int
    """The Courage that they have to spend."""
    theirs: bool
    """The viewer is the referee, and a player plays this character."""

    @property
    def least(self) -> int | None:
        """The least spend that is sure to succeed."""
        return odds.least(self.options)

    @property
    def dice(self) -> list[dict[str, Any]]:
        """The fallen dice, as the macro `die` takes them."""
        faces = enumerate(self.part.faces)
        return [{"sides": 6, "face": face, "marks": [] if place else ["drama"]} for place, face in faces]


class Waiting(NamedTuple):
    """An open roll as one person is shown it."""

    roll: OpenRoll
    terms: str
    """What it is up against, as far as they may know."""
    decisions: list[Decision]
    awaited: str
    """Whom it waits for, and for what."""


def _decision(view: View, roll: OpenRoll, who: Character) -> Decision:
    options = odds.options(view, roll, who)
    left = courage.free(view.state, view.rulings, who)
    theirs = view.player(who) not in (None, view.seat)
    return Decision(who, roll.parts[who], options, _advice(view, roll, who, options), left, theirs)


def _advice(view: View, roll: OpenRoll, who: Character, options: list[Option]) -> str:
    hand = roll.parts[who].hand
    assert hand
    lost = penalty(GivenDice(()), view.rulings, hand)
    advice = _what_is_enough(view, roll, who, options)
    return f"There is a penalty of {lost}. {advice}" if lost else advice


def _what_is_enough(view: View, roll: OpenRoll, who: Character, options: list[Option]) -> str:
    if not all(option.certain for option in options):
        return "Each point adds 1." + (" These are the chances as things stand." if options[0].odds else "")
    least = odds.least(options)
    if least is None:
        return "No spend that you can make is enough."
    if not roll.contested:
        return f"The least that succeeds is {counted(least, 'point')}." if least else _why_spend(options)
    safe = odds.least_to_be_sure(view, roll, who)
    if safe == 0:
        return "You win whatever they spend."
    unopposed = f"You need {least}" if least else "You win"
    if safe == least:
        return f"{unopposed} to win."
    sure = "but no spend is sure to win" if safe is None else f"and it takes {safe} to be sure"
    return f"{unopposed} if they spend nothing, {sure}."


def _why_spend(options: list[Option]) -> str:
    """Return what Courage could add to a roll that succeeds without it."""
    better = next((it for it in options if it.verdict != options[0].verdict), None)
    if better is None:
        return "It succeeds, and Courage would add nothing."
    return f"It succeeds. Spend {better.points} only if you want a {better.verdict.lower()}."


def _terms(roll: OpenRoll) -> str:
    terms = roll.terms
    if terms is None:
        return "The difficulty is secret." if roll.first.secret else ""
    if terms.awaits:
        return "It waits for the target to choose Courage for their dodge."
    if terms.kind is Kind.EXTENDED:
        return f"Try {terms.tried + 1} of {terms.tries}: {terms.progress} so far, of {terms.difficulty}."
    if terms.kind is Kind.OPPOSED or not terms.judged:
        return ""
    return f"Difficulty {terms.difficulty} ({category(terms.difficulty)})."


def _awaited(view: View, roll: OpenRoll) -> str:
    if not view.seat.referee and any(map(view.controls, roll.at(*_WANTED))):
        return ""
    for stage, wanted in _WANTED.items():
        if members := roll.at(stage):
            return f"Waiting for {listed(who.name for who in members)} {wanted}."
    if roll.terms and roll.terms.awaits:
        return ""
    others = {Kind.OPPOSED: "the other side", Kind.ATTACK: "the target’s dodge"}
    return f"Waiting for {others.get(roll.first.kind, 'the referee')}."


def _waiting(view: View, roll: OpenRoll) -> Waiting:
    decisions = [_decision(view, roll, who) for who in roll.at(Stage.COURAGE) if view.controls(who)]
    return Waiting(roll, _terms(roll), decisions, _awaited(view, roll))


def context(view: View) -> dict[str, Any]:
    """Return the viewer's open rolls and, for the referee, the complications and refunds to settle."""
    rolls = [_waiting(view, roll) for roll in open_rolls(view.state) if any(map(view.controls, roll.parts))]
    flagged = ((who, complication_for(view.state, who)) for who in view.characters)
    spent = courage.spends(view.state, view.characters) if view.seat.referee else []
    return {
        "rolls": rolls,
        "complications": [(who, purpose) for who, purpose in flagged if purpose is not None],
        "refunds": [it for it in spent if it.spend.reviewing],
    }

"""The odds of an open roll, and what each spend of Courage would do, as far as one person may know."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright import InputError
from rulewright.chance import GivenDice
from rulewright.kit import CHARACTERS, Chance, Character, Odds, Tone, View, percent, wording
from rulewright.systems.icon.play import courage, health
from rulewright.systems.icon.play.endings import play_attack, play_out, play_second_side
from rulewright.systems.icon.play.hands import hand_of
from rulewright.systems.icon.play.open_rolls import OpenRoll, Part
from rulewright.systems.icon.rules.checks import MOST_COURAGE, Hand, add_up
from rulewright.systems.icon.rules.combat import STRIKE_TONES, strike
from rulewright.systems.icon.rules.terms import Kind, Terms


def _spending(hands: tuple[Hand, ...], points: Mapping[int, int]) -> tuple[Hand, ...]:
    """Return the hands, with the members at these places spending so much Courage."""
    return tuple(replace(it, courage=points[at]) if at in points else it for at, it in enumerate(hands))


def _hands(view: View, roll: OpenRoll) -> tuple[Hand, ...]:
    """Return everyone's hand, or none unless this person may know all that the outcome depends on."""
    if not (roll.terms and roll.terms.judged and roll.whole):
        return ()
    try:
        hands = tuple(part.hand or hand_of(view, who, part.using)[1] for who, part in roll.parts.items())
    except InputError:
        return ()
    # The referee could read a sealed choice, but plays the other side and is not shown it.
    pledges = {} if roll.contested else roll.pledges
    return _spending(hands, {roll.place(who): points for who, points in pledges.items()})


def roll_odds(view: View, roll: OpenRoll, spenders: Sequence[Character]) -> Iterator[Odds]:
    """Yield a roll's odds with no more Courage, and then with all that the `spenders` can give."""
    terms, who, hands = roll.terms, spenders[0], _hands(view, roll)
    if not (terms and hands):
        return
    place, ending = roll.place(who), _ending(roll, who)
    target = view.state.get(CHARACTERS, terms.target)
    if terms.kind is Kind.ATTACK and target and view.admits(target.known):
        body = (health.resistance_of(view.state, target), health.injury_of(view.state, target))
        arguments = (view.rulings, hands[0], terms.difficulty, terms.damage, *body)
        unless = f", if {target.name} spends no Courage" if terms.awaits else ""
        yield Chance(f"{who.name} hits{unless}", STRIKE_TONES, strike, arguments).odds(
            partial(play_attack, who, target)
        )
    else:
        yield terms.chance(_label(terms, who, roll.first), view.rulings, hands, place).odds(
            partial(ending, {})
        )
    most = {it: points for it in spenders if (points := courage.most(view.state, view.rulings, it))}
    if most:
        label = f"With {sum(most.values())} Courage{' between them' if len(most) > 1 else ''}"
        bold = _spending(hands, {roll.place(it): points for it, points in most.items()})
        yield terms.chance(label, view.rulings, bold, place).odds(partial(ending, most))


def _ending(roll: OpenRoll, who: Character) -> Callable[..., str | None]:
    return partial(play_second_side if roll.parts[who].resisting else play_out, who, roll.key)


def _label(terms: Terms, who: Character, part: Part) -> str:
    labels = {
        Kind.OPPOSED: f"{who.name} wins",
        Kind.ATTACK: f"{who.name} hits, if there is no dodge",
        Kind.HEALING: f"{part.using} against {terms.difficulty}",
    }
    return labels.get(terms.kind, "")


def _odds_if(view: View, roll: OpenRoll, who: Character, spends: Mapping[Character, int]) -> Odds | None:
    """Return a member's odds, if they can be known, when these are the only further spends."""
    hands = _hands(view, roll)
    if not (roll.terms and hands):
        return None
    spent = _spending(hands, {roll.place(it): points for it, points in spends.items()})
    return roll.terms.chance("", view.rulings, spent, roll.place(who)).odds(partial(_ending(roll, who), {}))


def spend_odds(view: View, roll: OpenRoll, who: Character, points: int) -> Iterator[Odds]:
    """Yield the odds after a spend. There are none if they would show a choice that is sealed."""
    if roll.contested and roll.pledges:
        return
    if odds := _odds_if(view, roll, who, {who: points}):
        yield replace(odds, label="If they spend nothing") if roll.contested else odds


class Option(NamedTuple):
    """A spend of Courage, with the result that it gives and any odds that can be known."""

    points: int
    result: int
    odds: Odds | None

    @property
    def certain(self) -> bool:
        """Whether the outcome is known."""
        return self.odds is not None and len(self.odds.bars) == 1

    @property
    def tone(self) -> Tone:
        """The tone of an outcome that is known."""
        return self.odds.bars[0].tone if self.odds and self.certain else Tone.PLAIN

    @property
    def verdict(self) -> str:
        """The outcome, or else the chance of success, as it is shown."""
        if self.odds is None:
            return ""
        return wording(self.odds.bars[0].outcome) if self.certain else percent(self.odds.success)


def options(view: View, roll: OpenRoll, who: Character) -> list[Option]:
    """Return each spend that a member who has rolled can afford."""
    hand = roll.parts[who].hand
    assert hand
    assert hand.thrown
    unaided = add_up(GivenDice(()), view.rulings, hand, hand.thrown)
    spends = range(courage.most(view.state, view.rulings, who) + 1)
    return [Option(points, unaided + points, _odds_if(view, roll, who, {who: points})) for points in spends]


def least(choices: list[Option]) -> int | None:
    """Return the least spend that succeeds, whatever dice are still to fall."""
    return next((it.points for it in choices if it.odds and it.odds.success == 1), None)


def least_to_be_sure(view: View, roll: OpenRoll, who: Character) -> int | None:
    """Return the least spend that wins an opposed test even if the other side spends all that it can."""
    [other] = (it for it in roll.parts if it != who)
    theirs = min(courage.left(view.state, view.rulings, other), MOST_COURAGE)
    for points in range(courage.most(view.state, view.rulings, who) + 1):
        odds = _odds_if(view, roll, who, {who: points, other: theirs})
        if odds and odds.success == 1:
            return points
    return None

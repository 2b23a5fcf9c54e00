"""The chances of an open roll, and what each spend of Courage would do, as far as one person may know."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulewright.chance import Dice, Distribution, GivenDice, solve
from rulewright.chance.distribution import percent
from rulewright.errors import InputError
from rulewright.kit import Character, Odds, Rulings, Tone, View
from rulewright.kit.odds import wording
from rulewright.systems.icon import together
from rulewright.systems.icon.drama import MOST_COURAGE, TONES, Hand, add_up, single
from rulewright.systems.icon.play import courage
from rulewright.systems.icon.play.hands import hand_of
from rulewright.systems.icon.play.open_rolls import Kind, OpenRoll, Terms
from rulewright.systems.icon.strike import HIT_TONES, to_hit
from rulewright.systems.icon.together import CONTEST_TONES, Contest

_TONES: dict[str, Tone] = dict([*TONES.items(), *CONTEST_TONES.items(), *HIT_TONES.items()])
UNJUDGED = (Kind.RESULT, Kind.DODGE)


def judge(dice: Dice, rulings: Rulings, terms: Terms, hands: tuple[Hand, ...]) -> str:
    """The rule that a roll is decided by."""
    match terms.kind:
        case Kind.OPPOSED:
            return together.opposed(dice, rulings, hands[0], terms.rival or hands[1])
        case Kind.COMBINED:
            return together.combined(dice, rulings, hands, terms.difficulty).outcome
        case Kind.EXTENDED:
            tries = terms.tries - terms.tried
            return together.extended(dice, rulings, hands, terms.difficulty, tries, terms.progress)
        case Kind.ATTACK:
            return to_hit(dice, rulings, hands[0], terms.difficulty)
        case _:
            return single(dice, rulings, hands[0], terms.difficulty).outcome


@lru_cache(maxsize=512)
def chances(rulings: Rulings, terms: Terms, hands: tuple[Hand, ...]) -> Distribution[str]:
    """Remembered, since every screen at the table asks the same question after every command."""
    return solve(lambda dice: judge(dice, rulings, terms, hands))


def odds(label: str, rulings: Rulings, terms: Terms, hands: tuple[Hand, ...], place: int = 0) -> Odds:
    """As they look to the member at `place`."""
    found = chances(rulings, terms, hands)
    if terms.kind is Kind.OPPOSED and place:
        found = found.map(lambda outcome: Contest.LOSE if outcome == Contest.WIN else Contest.WIN)
    return Odds.of(label, found, _TONES)


def spending(hands: tuple[Hand, ...], points: dict[int, int]) -> tuple[Hand, ...]:
    """With the members at these places spending so much."""
    return tuple(replace(hand, courage=points.get(place, hand.courage)) for place, hand in enumerate(hands))


def hands_in(view: View, roll: OpenRoll, instead: dict[Character, Hand] | None = None) -> tuple[Hand, ...]:
    """Everyone's hand, or none unless this person may know all that the outcome depends on."""
    if not roll.whole or roll.first.kind in UNJUDGED:
        return ()
    try:
        hands = {
            who: (instead or {}).get(who) or part.hand or hand_of(view, who, part.using)[1]
            for who, part in roll.parts.items()
        }
    except InputError:
        return ()
    # The referee could read a sealed choice, but plays the other side and is not shown it.
    pledges = {} if roll.first.kind is Kind.OPPOSED else roll.pledges
    return tuple(replace(hand, courage=pledges.get(who, 0)) for who, hand in hands.items())


def odds_for(view: View, roll: OpenRoll, who: Character, hand: Hand | None = None) -> list[Odds]:
    """A member's chances with no more Courage, and then with all that they can give."""
    hands = hands_in(view, roll, {who: hand} if hand else None)
    if not hands:
        return []
    assert roll.terms
    place = list(roll.parts).index(who)
    label = f"{who.name} wins" if roll.terms.kind is Kind.OPPOSED else ""
    most = 0 if who in roll.pledges else courage.most(view.state, view.rulings, who)
    return with_and_without(label, view.rulings, roll.terms, hands, {place: most}, place)


def with_and_without(
    label: str, rulings: Rulings, terms: Terms, hands: tuple[Hand, ...], most: dict[int, int], place: int = 0
) -> list[Odds]:
    plain = odds(label, rulings, terms, hands, place)
    if not (points := sum(most.values())):
        return [plain]
    shared = " between them" if sum(map(bool, most.values())) > 1 else ""
    return [plain, odds(f"With {points} Courage{shared}", rulings, terms, spending(hands, most), place)]


class Option(NamedTuple):
    points: int
    result: int
    odds: Odds | None

    @property
    def certain(self) -> bool:
        return self.odds is not None and len(self.odds.bars) == 1

    @property
    def tone(self) -> Tone:
        return self.odds.bars[0].tone if self.odds and self.certain else Tone.PLAIN

    @property
    def verdict(self) -> str:
        if self.odds is None:
            return ""
        return wording(self.odds.bars[0].outcome) if self.certain else percent(self.odds.success)


def options(view: View, roll: OpenRoll, who: Character) -> list[Option]:
    """Each spend that a member who has rolled can afford."""
    hand, terms, hands = roll.parts[who].hand, roll.terms, hands_in(view, roll)
    assert hand
    assert hand.thrown
    place = list(roll.parts).index(who)
    return [
        Option(
            points,
            add_up(GivenDice(()), view.rulings, replace(hand, courage=points), hand.thrown),
            odds("", view.rulings, terms, spending(hands, {place: points}), place)
            if terms and hands
            else None,
        )
        for points in range(courage.most(view.state, view.rulings, who) + 1)
    ]


def least(choices: list[Option]) -> int | None:
    """The least spend that succeeds, whatever dice are still to fall."""
    return next((it.points for it in choices if it.odds and it.odds.success == 1), None)


def safe(view: View, roll: OpenRoll, who: Character) -> int | None:
    """In an opposed test, the least spend that wins even if the other side spends all that it can."""
    hands = hands_in(view, roll)
    if roll.first.kind is not Kind.OPPOSED or len(hands) != 2:
        return None
    assert roll.terms
    place = list(roll.parts).index(who)
    other = list(roll.parts)[1 - place]
    theirs = min(courage.left(view.state, view.rulings, other), MOST_COURAGE)
    for points in range(courage.most(view.state, view.rulings, who) + 1):
        spent = spending(hands, {place: points, 1 - place: theirs})
        if odds("", view.rulings, roll.terms, spent, place).success == 1:
            return points
    return None

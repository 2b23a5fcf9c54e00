"""The forms that the time line offers, filled in so that the usual choice is one tap."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.kit import Character, Role, View
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.card import CARDS, Deed
from rulewright.systems.tucs.declare import plays
from rulewright.systems.tucs.resolve import aim, in_reach
from rulewright.systems.tucs.spells import copies_left
from rulewright.systems.tucs.timeline import INTENTS

_MOST = 8
"""Each form lists every target, so that one for each of a horde would grow with its square."""


@dataclass(frozen=True)
class Offer:
    """Deeds that are aimed alike, and at whom."""

    who: list[Character]
    deeds: list[Deed]
    targets: list[Character]
    chosen: Sequence[Character]

    @property
    def several(self) -> bool:
        return len(self.who) > 1 or self.deeds[0].targets > 1


def acting(view: View) -> list[tuple[Offer, list[Deed]]]:
    """What is due, with the other deeds that could follow it."""
    found = []
    for who in _own(view, timeline.due_now(view.state))[:_MOST]:
        intent = view.state.get(INTENTS, who.id)
        assert intent
        following = [] if timeline.hindrance(view.state, who) else _usable(view, who)
        others = [deed for deed in following if deed.spell or deed.name != intent.deed.name]
        found.append((_offer(view, [who], [intent.deed], aim(view.state, who, intent)), others))
    return found


def declaring(view: View) -> list[list[Offer]]:
    """For those with nothing pending. Clones declare together, and each of the party alone."""
    bands: dict[object, list[Character]] = {}
    for who in _own(view, timeline.idle(view.state)):
        if deeds := tuple(_usable(view, who)):
            bands.setdefault(who if who.role is Role.PARTY else (deeds, who.role), []).append(who)
    return [_offers(view, band) for band in list(bands.values())[:_MOST]]


def changing(view: View) -> list[list[Offer]]:
    """For a player's change of mind. The referee has too many, and types theirs."""
    now = timeline.now(view.state)
    busy = [who for who, declared in timeline.queue(view.state) if declared.due > now]
    own = [] if view.seat.referee else _own(view, busy)
    return [_offers(view, [who]) for who in own[:_MOST] if _usable(view, who)]


def _own(view: View, characters: list[Character]) -> list[Character]:
    """Those that this person may act for. The referee's own come before the players'."""
    keys = {who.id for who in characters}
    return sorted((who for who in view.own if who.id in keys), key=lambda who: not plays(view, who))


def _usable(view: View, who: Character) -> list[Deed]:
    card = view.state.get(CARDS, who.id)
    return [it for it in card.deeds if not it.spell or copies_left(view.state, who, it)] if card else []


def _offers(view: View, band: list[Character]) -> list[Offer]:
    alike: dict[tuple[bool, ...], list[Deed]] = {}
    for deed in _usable(view, band[0]):
        alike.setdefault((deed.aimed, deed.kindly, deed.targets > 1), []).append(deed)
    intent = view.state.get(INTENTS, band[0].id)
    former = aim(view.state, band[0], intent) if intent and not band[1:] else []
    return [_offer(view, band, deeds, former, fresh=True) for deeds in alike.values()]


def _offer(
    view: View, band: list[Character], deeds: list[Deed], former: list[Character], *, fresh: bool = False
) -> Offer:
    """A `fresh` declaration keeps its former targets only where they suit."""
    who, deed = band[0], deeds[0]
    friendly = deed.kindly or not deed.aimed
    offered = [
        each
        for each in (view.characters if deed.aimed or deed.rounds else ())
        if ((each.role is Role.PARTY) == (who.role is Role.PARTY)) == friendly
        and timeline.standing(view.state, each)
        and in_reach(who, each)
    ]
    if fresh:
        former = [each for each in former if each in offered and deed.targets == 1 and not friendly]
    most = len(band) if deed.targets == 1 else min(each.targets for each in deeds)
    usual = [each for each in band if each in offered] if friendly else offered[:most]
    return Offer(band, deeds, list(dict.fromkeys([*offered, *former])), former or usual)

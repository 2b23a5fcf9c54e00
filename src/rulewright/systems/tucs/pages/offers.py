"""The forms that the time line offers, filled in so that the usual choice is one tap."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rulewright.kit import Character, Role, View
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.declare import plays
from rulewright.systems.tucs.play.moves import goes_on
from rulewright.systems.tucs.play.shelves import INTENTS, usable_deeds
from rulewright.systems.tucs.play.targets import aim, candidates
from rulewright.systems.tucs.rules.sheet import Deed

# A form for every deed of a horde, each with every target, would grow with the square of the fight.
# Whatever these leave out can be declared in the form that takes anything.
_BANDS, _DEEDS, _TARGETS = 8, 16, 30


@dataclass(frozen=True)
class Offer:
    """A deed, and whom it may be aimed at."""

    who: list[Character]
    deed: Deed
    targets: list[Character]
    chosen: Sequence[Character]
    again: bool = False
    """Whether what is due is usually declared again."""

    @property
    def several(self) -> bool:
        """Whether more than one target may be ticked."""
        return len(self.who) > 1 or self.deed.targets > 1


def acting(view: View) -> list[tuple[Offer, list[Deed]]]:
    """Return what is due, each with the other deeds that could follow it."""
    found = []
    for who in _own(view, timeline.due_now(view.state))[:_BANDS]:
        intent = view.state.get(INTENTS, who.id)
        assert intent
        deed, aimed_at = intent.deed, aim(view, view.state, who, intent)
        targets = _targets(view, who, deed)
        offer = Offer(
            [who],
            deed,
            list(dict.fromkeys([*targets, *aimed_at])),
            aimed_at or _usual([who], deed, targets),
            goes_on(view.state, who, intent),
        )
        following = [] if timeline.hindrance(view.state, who) else usable_deeds(view.state, who)
        found.append((offer, [it for it in following if it.spell or it.name != deed.name]))
    return found


def declaring(view: View) -> list[list[Offer]]:
    """Return the offers for the idle. Clones declare together, and each of the party alone."""
    bands: dict[object, list[Character]] = {}
    for who in _own(view, timeline.idle(view.state)):
        if deeds := tuple(usable_deeds(view.state, who)):
            bands.setdefault(who if who.role is Role.PARTY else (deeds, who.role), []).append(who)
    return [_offers(view, band) for band in islice(bands.values(), _BANDS)]


def changing(view: View) -> list[list[Offer]]:
    """Return the offers for a player's change of mind. The referee has too many, and types theirs."""
    now = timeline.now(view.state)
    busy = [] if view.seat.referee else [who for who, it in timeline.queue(view.state) if it.due > now]
    return [_offers(view, [who]) for who in _own(view, busy)[:_BANDS] if usable_deeds(view.state, who)]


def _own(view: View, characters: list[Character]) -> list[Character]:
    """Those that this person may act for. The referee's own come before the players'."""
    keys = {who.id for who in characters}
    return sorted((who for who in view.own if who.id in keys), key=lambda who: not plays(view, who))


def _offers(view: View, band: list[Character]) -> list[Offer]:
    offers = []
    for deed in usable_deeds(view.state, band[0])[:_DEEDS]:
        targets = _targets(view, band[0], deed)
        offers.append(Offer(band, deed, targets, _usual(band, deed, targets)))
    return offers


def _targets(view: View, who: Character, deed: Deed) -> list[Character]:
    return list(islice(candidates(view, who, deed), _TARGETS))


def _usual(band: list[Character], deed: Deed, targets: list[Character]) -> list[Character]:
    """As many foes as there are blows for or, for what does no harm, oneself."""
    if deed.hostile:
        return targets[: len(band) if deed.targets == 1 else deed.targets]
    return [each for each in targets if each in band]

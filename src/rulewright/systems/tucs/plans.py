"""Reading what someone means to do: which deed, and at whom."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import Character, Number, Several, Switch, Text, View
from rulewright.kit.names import counted, nearest
from rulewright.kit.parameters import Incomplete
from rulewright.systems.tucs import arms
from rulewright.systems.tucs.card import CARDS, SEVERAL, Card, Deed
from rulewright.systems.tucs.inputs import CASTING_TIME, LAST_TU, RATE, SPEED, Amount, At
from rulewright.systems.tucs.resolve import in_reach
from rulewright.systems.tucs.rulings import WEAPON_LIST

Targets = Annotated[tuple[Character, ...], Several("Target", own=False)]


class Plan(NamedTuple):
    who: Character
    deed: Deed
    targets: Sequence[Character]


def _known_deeds(view: View) -> list[str]:
    cards = filter(None, (view.state.get(CARDS, who.id) for who in view.own))
    saved = (deed.name for card in cards for deed in card.deeds)
    return list(dict.fromkeys([*saved, *arms.WEAPONS, *arms.BOWS]))


def plans(
    view: View,
    who: Annotated[tuple[Character, ...], Several("Who", own=True)],
    action: Annotated[str | None, Text("Action", 60, suggestions=_known_deeds)] = None,
    target: Targets = (),
    speed: Annotated[int | None, SPEED] = None,
    casting_time: Annotated[int | None, CASTING_TIME] = None,
    rate: Annotated[str | None, RATE] = None,
    damage: Annotated[str | None, Amount("Damage", help="Such as 1d6.", rare=True)] = None,
    due: Annotated[int | None, Number("Due at TU", 0, LAST_TU, help="With no roll.", rare=True)] = None,
    sure: Annotated[bool, Switch("Even if it loses a spell")] = True,
    at: At = None,
) -> list[Plan]:
    """A group with one blow each shares out its targets. `due`, `sure` and `at` are for `declare` to heed."""
    if speed is not None and casting_time is not None:
        raise InputError("Give a speed for a blow or a casting time for a spell: one, and not both.")
    found = []
    for place, each in enumerate(who):
        card = view.state.get(CARDS, each.id)
        timing = speed if casting_time is None else casting_time
        deed = find_deed(card, action, timed=timing is not None or due is not None)
        if timing is not None:
            deed = replace(deed, speed=timing, spell=casting_time is not None, ruling="")
        if rate or damage:
            deed = _adjusted(deed, rate, damage)
        shared = len(who) > 1 and deed.targets == 1 and target
        found.append(Plan(each, deed, (target[place % len(target)],) if shared else target))
        check_targets(*found[-1])
    return found


def find_deed(card: Card | None, name: str | None, *, timed: bool = False) -> Deed:
    """One on the card, a listed weapon or, if its time is given, anything. With no name, the card's first."""
    if name is None:
        if not (card and card.deeds) or timed:
            raise Incomplete("Give the action as well.")
        return card.deeds[0]
    if saved := card and card.deed(name):
        return saved
    if listed := arms.weapon(name):
        speed, damage = listed
        rolled = bool(card and damage)
        return Deed(name, speed, attack=rolled, damage=damage if rolled else "", ruling=WEAPON_LIST.id)
    if timed or arms.bare_handed(name):
        return Deed(name, arms.BARE_HANDS, targets=SEVERAL)
    close = nearest(name, [*(deed.name for deed in (card.deeds if card else ())), *arms.WEAPONS])
    hint = f"Did you mean {close}? If not, give" if close else "Give"
    raise Incomplete(f"{hint} a speed for a blow or a casting time for a spell.")


def _adjusted(deed: Deed, rate: str | None, damage: str | None) -> Deed:
    if deed.spell and rate not in (None, "1"):
        raise InputError("A spell has no attack rate. Remove the rate.")
    if damage and not deed.aimed and not deed.spell:
        deed = replace(deed, attack=True, targets=1)
    return replace(deed, rate=rate or deed.rate, damage=damage or deed.damage)


def check_targets(who: Character, deed: Deed, targets: Sequence[Character]) -> None:
    if len(targets) > deed.targets:
        raise InputError(f"{deed.name} takes {counted(deed.targets, 'target')}, not {len(targets)}.")
    for target in targets:
        if not in_reach(who, target):
            raise InputError(f"{who.name} cannot aim at {target.name}, who is hidden. Reveal them first.")
        if target == who and deed.attack:
            raise InputError(f"{who.name} cannot attack {who.name}. Choose another target.")

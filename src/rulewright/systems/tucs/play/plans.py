"""Reading what someone means to do: which deed, and at whom."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from rulewright import InputError
from rulewright.kit import (
    AREA,
    Character,
    Choice,
    Incomplete,
    Number,
    Switch,
    Text,
    View,
    destination,
    nearest,
    pick_short,
    steps,
)
from rulewright.systems.tucs.files.fields import CASTING_TIME, SPEED, Quantity
from rulewright.systems.tucs.play.inputs import LAST_TU, At, Own, Targets
from rulewright.systems.tucs.play.reach import out_of_reach
from rulewright.systems.tucs.play.shelves import CARDS
from rulewright.systems.tucs.play.targets import check_targets
from rulewright.systems.tucs.rules import arms
from rulewright.systems.tucs.rules.initiative import move
from rulewright.systems.tucs.rules.rates import RATE
from rulewright.systems.tucs.rules.rulings import WEAPON_LIST
from rulewright.systems.tucs.rules.sheet import SEVERAL, Card, Deed

_REPEAT = Choice(
    "Repeat it", {"always": "Always", "attacks": "If it is an attack", "never": "Never"}, rare=True
)
_DUE = Number("Due at TU", 0, LAST_TU, help="For the referee: with no roll.", rare=True)


class Plan(NamedTuple):
    """A deed that someone means to do, and at whom."""

    who: Character
    deed: Deed
    targets: Sequence[Character]
    once: bool = False
    to: str = ""


def _known_deeds(view: View) -> list[str]:
    cards = filter(None, (view.state.get(CARDS, who.id) for who in view.own))
    saved = (deed.name for card in cards for deed in card.deeds)
    return list(dict.fromkeys([*saved, *arms.WEAPONS, *arms.BOWS]))


def plans(
    view: View,
    who: Own,
    action: Annotated[str | None, Text("Action", 60, suggestions=_known_deeds)] = None,
    target: Targets = (),
    speed: Annotated[int | None, SPEED] = None,
    casting_time: Annotated[int | None, CASTING_TIME] = None,
    rate: Annotated[str | None, RATE] = None,
    damage: Annotated[str | None, Quantity("Damage", help="Such as 1d6.", rare=True)] = None,
    due: Annotated[int | None, _DUE] = None,
    sure: Annotated[bool, Switch("Even if it loses a spell")] = True,
    at: At = None,
    repeat: Annotated[str, _REPEAT] = "always",
    close: Annotated[bool, Switch("Close with the target first", rare=True)] = False,
    to: Annotated[str | None, replace(AREA, help="To move there, in place of an action.", rare=True)] = None,
    reaches: Annotated[bool, Switch("It reaches, whatever the plan says", rare=True)] = False,
) -> list[Plan]:
    """Return each one's plan. A group shares out its targets. `due`, `sure` and `at` are for `declare`."""
    if speed is not None and casting_time is not None:
        raise InputError("Give a speed for a blow or a casting time for a spell: one, and not both.")
    if to:
        return [Plan(it, move(view.rulings), (), True, destination(view.state, it, to)[0]) for it in who]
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
        targets = (target[place % len(target)],) if shared else target
        check_targets(each, deed, targets)
        once = repeat == "never" or (repeat == "attacks" and deed.one_off)
        found.append(_on_the_plan(view, Plan(each, deed, targets, once), close=close, reaches=reaches))
    return found


def _on_the_plan(view: View, plan: Plan, *, close: bool, reaches: bool) -> Plan:
    """Return a plan whose blow can meet its targets, or one to close with the first of them."""
    who, deed, targets, *_ = plan
    refusal = out_of_reach(view.state, who, deed, targets)
    if refusal is None:
        return plan
    if reaches:
        return plan._replace(deed=replace(deed, reaches=True))
    if not close:
        raise InputError(refusal)
    if steps(view.state, who, targets[0]) is None:
        raise InputError(f"{who.name} has no open way to {targets[0].name}.")
    return Plan(who, move(view.rulings, deed.name), targets[:1])


def find_deed(card: Card | None, name: str | None, *, timed: bool = False) -> Deed:
    """Return a deed on the card, a listed weapon or, if it is `timed`, anything. The default is the first."""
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
    saved_deeds = {deed.name: deed for deed in (card.deeds if card else ())}
    if any(set(name.casefold().split()) <= set(it.casefold().split()) for it in saved_deeds):
        return saved_deeds[pick_short(name, saved_deeds, "attack or spell")]
    close = nearest(name, [*saved_deeds, *arms.WEAPONS])
    hint = f"Did you mean {close}? If not, give" if close else "Give"
    raise Incomplete(f"{hint} a speed for a blow or a casting time for a spell.")


def _adjusted(deed: Deed, rate: str | None, damage: str | None) -> Deed:
    if deed.spell and rate not in (None, "1"):
        raise InputError("A spell has no attack rate. Remove the rate.")
    if damage and not deed.aimed and not deed.spell:
        deed = replace(deed, attack=True, targets=1)
    return replace(deed, rate=rate or deed.rate, damage=damage or deed.damage)

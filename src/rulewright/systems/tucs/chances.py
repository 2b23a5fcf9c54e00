"""Odds at the moment of choice. They come from one person's view, and from the rules that will be rolled."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rulewright.chance import Dice, rule, solve
from rulewright.kit import Character, Odds, Role, Rulings, State, Tone, View
from rulewright.kit.names import counted
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.attack import BLOWS, Blow, Throw, saving_throw, to_hit
from rulewright.systems.tucs.card import CARDS, Card, Deed, card_of
from rulewright.systems.tucs.initiative import initiative
from rulewright.systems.tucs.inputs import roll_amount
from rulewright.systems.tucs.plans import Plan, plans
from rulewright.systems.tucs.resolve import advantage, aim
from rulewright.systems.tucs.timeline import INTENTS, Declaration

_SHOWN = 3
"""Rivals or targets. More would push the button off a phone."""
_MOST_THREATS, _HORIZON = 10, 35
"""Past so many enemies, or a spell of so many TUs, following every blow is too slow for a form."""

_ORDER = {"before": Tone.GOOD, "together": Tone.PLAIN, "after": Tone.BAD}
_FOR_THE_CASTER = {Throw.FAILED: Tone.GOOD, Throw.SAVED: Tone.BAD}


def of_declaring(view: View, /, **fields: Any) -> list[Odds]:
    """For the first of a group. The rest are mostly its clones."""
    plan = plans(view, **fields)[0]
    if fields.get("due") is not None:
        return []
    # Someone hidden who has declared nothing is not in the fight yet.
    undeclared = (who for who in timeline.idle(view.state) if who.role is not Role.HIDDEN)
    fighting = [*(who for who, _ in timeline.queue(view.state)), *timeline.by_name(list(undeclared))]
    enemies = [who for who in fighting if not timeline.allied(who, plan.who)]
    rivals = [who for who in plan.targets if who != plan.who and plan.deed.hostile] or enemies
    return [
        *(_window(view, plan, enemies) if plan.deed.spell and plan.deed.speed else ()),
        *filter(None, (_race(view, plan, rival) for rival in rivals[:_SHOWN])),
        *_blows(view, plan, 0),
    ]


def of_acting(
    view: View,
    /,
    who: Sequence[Character] = (),
    target: Sequence[Character] = (),
    modifier: int = 0,
    **fields: Any,
) -> list[Odds]:
    return [
        odds
        for each in who[:1]
        if (intent := view.state.get(INTENTS, each.id))
        for odds in _blows(view, Plan(each, intent.deed, target or aim(view.state, each, intent)), modifier)
    ]


def _pace(view: View, who: Character) -> int:
    return timeline.pace(timeline.conditions(view.state, who))


def _due(dice: Dice, view: View, who: Character, deed: Deed) -> int:
    """When a deed would fall due if it were declared now."""
    now, declared = timeline.now(view.state), timeline.pending(view.state, who)
    repeated = declared is not None and declared.due == now and _deed(view, who) == deed
    return now + initiative(dice, view.rulings, deed, _pace(view, who), repeated)


def _deed(view: View, who: Character) -> Deed | None:
    """What lies behind a declaration or, with none, comes first on the card, if this person may know."""
    declared, card = timeline.pending(view.state, who), view.state.get(CARDS, who.id)
    if declared is None:
        return card.deeds[0] if card and card.deeds else None
    intent = view.state.get(INTENTS, who.id)
    return intent.deed if intent else card.deed(declared.action) if card else None


def _race(view: View, plan: Plan, rival: Character) -> Odds | None:
    """Against the rival's declared TU or, if it has none, against its card's first attack."""
    declared, card = timeline.pending(view.state, rival), view.state.get(CARDS, rival.id)
    if declared and declared.due > timeline.now(view.state):
        label, fixed, usual = f"{rival.name}, at TU {declared.due}", declared.due, None
    elif card and card.deeds and not timeline.hindrance(view.state, rival):
        label, fixed, usual = f"{rival.name}’s next {card.deeds[0].name}", 0, card.deeds[0]
    else:
        return None

    def order(dice: Dice) -> str:
        mine = _due(dice, view, plan.who, plan.deed)
        theirs = _due(dice, view, rival, usual) if usual else fixed
        return "before" if mine < theirs else "together" if mine == theirs else "after"

    return Odds.of(f"To act before {label}", solve(order), _ORDER)


def _blows(view: View, plan: Plan, modifier: int) -> Iterator[Odds]:
    who, deed, targets = plan
    mine = view.state.get(CARDS, who.id)
    for target in targets[:_SHOWN]:
        theirs = view.state.get(CARDS, target.id)
        if mine and theirs and deed.attack:
            bonus = deed.bonus + modifier + advantage(view.state, target)
            yield Odds.of(f"To hit {target.name}", to_hit.odds(mine.thac0, theirs.ac, bonus), BLOWS)
        elif theirs and deed.save:
            throws = saving_throw.odds(theirs.save(deed.against), modifier)
            yield Odds.of(f"{target.name} fails to save", throws, _FOR_THE_CASTER)


class _Threat(NamedTuple):
    deed: Deed
    thac0: int
    pace: int


@rule
def _harms(dice: Dice, threat: _Threat, victim: Card) -> bool:
    deed = threat.deed
    if deed.attack and to_hit(dice, threat.thac0, victim.ac, deed.bonus) is Blow.MISS:
        return False
    damage = roll_amount(dice, deed.damage)
    saved = deed.save and saving_throw(dice, victim.save(deed.against), 0) is Throw.SAVED
    return (deed.after_saving(damage) if saved else damage) > 0


@rule
def _lands(dice: Dice, rulings: Rulings, threat: _Threat, victim: Card, due: int, window: range) -> bool:
    """Whether this blow, or a repeat of it, does harm inside the window."""
    if due in window and _harms(dice, threat, victim):
        return True
    if due >= window.stop or threat.deed.spell:
        return False
    later = due + initiative(dice, rulings, threat.deed, threat.pace, True)
    return _lands(dice, rulings, threat, victim, later, window)


def _window(view: View, plan: Plan, enemies: list[Character]) -> Iterator[Odds]:
    """Whether a blow lands, if every number is known. Otherwise only whether an enemy falls due."""
    state, caster, spell = view.state, plan.who, plan.deed
    enemies = [who for who in enemies if _may_aim_at(state, who, caster)]

    def window(dice: Dice) -> range:
        return Declaration(spell.name, _due(dice, view, caster, spell), spell.speed).window

    def blow(dice: Dice, exposed: range, coming: tuple[_Threat, int | None]) -> range:
        """The window while it is unbroken, and after that an empty one."""
        threat, due = coming
        if not exposed:
            return exposed
        if due is None:
            due = timeline.now(state) + initiative(dice, view.rulings, threat.deed, threat.pace)
        return (
            range(0) if _lands(dice, view.rulings, threat, card_of(state, caster), due, exposed) else exposed
        )

    threats = _threats(view, enemies) if state.get(CARDS, caster.id) else []
    dues = {declared.due for who in enemies if (declared := timeline.pending(state, who))}
    if threats and len(threats) <= _MOST_THREATS and spell.speed <= _HORIZON:
        outcomes = solve(lambda dice: "safe" if dice.fold(blow, threats, window(dice)) else "a_blow_lands")
        label = f"No blow lands in the casting window, with {counted(len(threats), 'foe')} keeping at you"
        yield Odds.of(label, outcomes, {"safe": Tone.GOOD, "a_blow_lands": Tone.AWFUL})
    elif dues:
        outcomes = solve(window).map(lambda tus: "one_is_due" if any(it in tus for it in dues) else "clear")
        label = "No declared blow falls in the casting window"
        yield Odds.of(label, outcomes, {"clear": Tone.GOOD, "one_is_due": Tone.AWFUL})


def _may_aim_at(state: State, who: Character, caster: Character) -> bool:
    """Only the referee knows whom an enemy is aiming at. For a player, any of them may be."""
    intent = state.get(INTENTS, who.id) if timeline.pending(state, who) else None
    return not (intent and intent.targets) or caster in aim(state, who, intent)


def _threats(view: View, enemies: list[Character]) -> list[tuple[_Threat, int | None]]:
    """Each enemy that does damage, with its TU if it has declared. None at all, if any is a mystery."""
    threats = []
    for who in enemies:
        card, deed = view.state.get(CARDS, who.id), _deed(view, who)
        declared = timeline.pending(view.state, who)
        if card is None or (declared and deed is None):
            return []
        if deed and deed.damage:
            threats.append((_Threat(deed, card.thac0, _pace(view, who)), declared.due if declared else None))
    return threats

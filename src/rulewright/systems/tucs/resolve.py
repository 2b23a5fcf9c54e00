"""Carrying out an action that has fallen due.

The dice fall in one order whatever comes of them: each attack roll, the damage, the healing, each saving
throw, the duration. So typed dice can all be rolled at once, a refusal for too few tells no one what would
have hit, and an overruled roll leaves the others as they fell.
"""

from collections.abc import Sequence

from rulewright.kit import CHARACTERS, REFEREE, Audience, Character, Role, Scene, State
from rulewright.kit.names import listed
from rulewright.systems.tucs import effects, timeline
from rulewright.systems.tucs.attack import BLOWS, MODIFIERS, Blow, to_hit
from rulewright.systems.tucs.card import Condition, Deed, card_of
from rulewright.systems.tucs.health import hurt, measure, mend
from rulewright.systems.tucs.inputs import roll_amount
from rulewright.systems.tucs.timeline import FALLEN, Intent


def check_cards(state: State, who: Character, deed: Deed, targets: Sequence[Character]) -> None:
    """Refuse a deed whose rolls would have no numbers to go by."""
    if targets and deed.attack:
        card_of(state, who)
    if deed.attack or deed.save or deed.healing or deed.poison:
        for target in targets:
            card_of(state, target)


def in_reach(who: Character, target: Character) -> bool:
    """The party cannot aim at what it has not been shown."""
    return target.role is not Role.HIDDEN or who.role is not Role.PARTY


def aim(state: State, who: Character, intent: Intent) -> list[Character]:
    """Whom an action will meet if no one says otherwise. Those who fall at this very TU still count."""
    now = timeline.now(state)

    def fair(target: Character) -> bool:
        return state.get(FALLEN, target.id) in (None, now) and in_reach(who, target)

    declared = [target for key in intent.targets if (target := state.get(CHARACTERS, key))]
    left = list(filter(fair, declared))
    if left or not intent.targets or intent.deed.spell or not intent.deed.attack:
        return left
    party = declared[0].role is Role.PARTY if declared else who.role is not Role.PARTY
    others = [
        each
        for each in state.all(CHARACTERS).values()
        if (each.role is Role.PARTY) == party and each.role is not Role.HIDDEN and each != who
    ]
    return timeline.by_name([it for it in others if timeline.standing(state, it)])[:1]


def advantage(state: State, target: Character) -> int:
    """A stun that begins at this very TU is simultaneous, and helps no one yet."""
    now = timeline.now(state)
    borne = timeline.conditions(state, target)
    stunned = any(it.condition is Condition.STUNNED and it.began < now for it in borne)
    return MODIFIERS["target stunned"] * stunned


def carry_out(scene: Scene, who: Character, deed: Deed, targets: Sequence[Character], modifier: int) -> None:
    """`modifier` is added to the attack rolls or, where there is none, to the saving throws."""
    seen = who.seen
    timeline.show_time(scene, seen)
    _announce(scene, who, deed, targets)
    if not targets:
        if deed.rounds and not deed.aimed:
            effects.begin(scene, deed.name, _amount(scene, who, deed.rounds, "rounds", seen) or 0, seen)
        return

    struck = [target for target in targets if not deed.attack or _hits(scene, who, deed, target, modifier)]
    shown = scene.among(seen, timeline.onlookers(struck)) if struck else None
    damage = _amount(scene, who, deed.damage, "damage", shown)
    healing = _amount(scene, who, deed.healing, "healing", shown)
    saved = set()
    for target in targets if deed.save else ():
        if target not in struck:
            scene.dice.roll(20)
            continue
        timeline.show_time(scene, target.seen)
        if effects.save(scene, target, deed.against, target.seen, 0 if deed.attack else modifier):
            saved.add(target)
    lasting = REFEREE if deed.poison else shown
    rounds = _amount(scene, who, deed.rounds, "rounds", lasting if len(saved) < len(struck) else None)

    for target in struck:
        if damage is not None:
            hurt(scene, target, deed.after_saving(damage) if target in saved else damage)
        if healing is not None:
            mend(scene, target, healing)
        if rounds and target not in saved:
            audience = REFEREE if deed.poison else target.seen
            name = f"Poison from {deed.name}" if deed.poison else deed.name
            effects.begin(scene, name, rounds, audience, target, deed.condition, deed.poison)


def _announce(scene: Scene, who: Character, deed: Deed, targets: Sequence[Character]) -> None:
    """Everyone who sees the combatant sees it act, but not at whom, if that one is hidden."""
    if deed.spell:
        text, joint = f"{who.name} casts {deed.name}", "at" if deed.hostile else "on"
    else:
        text, joint = f"{who.name} acts: {deed.name}", "on" if deed.kindly else "at"
    shown = [each.name for each in targets if each.role is not Role.HIDDEN]
    scene.write(who.seen, "title", f"{text} {joint} {listed(shown)}" if shown else text)
    if len(shown) < len(targets):
        unseen = listed(each.name for each in targets if each.role is Role.HIDDEN)
        scene.write(REFEREE, "note", f"Out of sight, it is aimed at {unseen}.")
    if deed.aimed and not targets:
        scene.write(who.played, "note", "It has no target, so nothing is rolled.")


def _hits(scene: Scene, who: Character, deed: Deed, target: Character, modifier: int) -> bool:
    state, seen = scene.state, scene.among(who.seen, target.seen)
    thac0, ac = card_of(state, who).thac0, card_of(state, target).ac
    with scene.rolling(seen=seen, known=seen, secret=scene.among(who.known, target.known)) as dice:
        blow = to_hit(dice, thac0, ac, deed.bonus + modifier + advantage(state, target))
    return scene.decide(seen, blow, BLOWS) is Blow.HIT


def _amount(scene: Scene, who: Character, amount: str, what: str, seen: Audience | None) -> int | None:
    """With no one to be `seen` by, it has come to nothing, and its dice are passed over."""
    if not amount:
        return None
    if seen is None:
        roll_amount(scene.dice, amount)
        return None
    return measure(scene, amount, what, seen=seen, known=scene.among(seen, who.known))

"""Carrying out an action that has fallen due.

The dice fall in one order whatever comes of them: each attack roll, the damage, the healing, each saving
throw, the duration. So typed dice can all be rolled at once, a refusal for too few tells no one what would
have hit, and an overruled roll leaves the others as they fell.
"""

from collections.abc import Sequence

from rulewright.kit import REFEREE, Audience, Character, Role, Scene, listed, provoke
from rulewright.systems.tucs.play import effects, timeline
from rulewright.systems.tucs.play.health import hurt, measure, mend
from rulewright.systems.tucs.play.shelves import card_of, copies_left, effects_on
from rulewright.systems.tucs.play.targets import lacks_card
from rulewright.systems.tucs.rules.checks import BLOWS, THROWS_FOR_THE_ATTACKER, Blow, saving_throw, to_hit
from rulewright.systems.tucs.rules.combat import Impact, advantage, draw, effect_of, impact
from rulewright.systems.tucs.rules.sheet import Deed


def carry_out(scene: Scene, who: Character, deed: Deed, targets: Sequence[Character], modifier: int) -> None:
    """Roll a deed and apply it. `modifier` adds to its attack rolls or, with none, to its saving throws."""
    now = timeline.show_time(scene, who.seen)
    _announce(scene, who, deed, targets)
    if deed.hostile:
        provoke(scene, who, targets)
    if not targets and deed.rounds and not deed.aimed:
        rounds = _amount(scene, who, deed.rounds, "rounds", who.seen) or 0
        effects.begin(scene, effect_of(deed, rounds, "", now), who.seen)
    targets = [each for each in targets if not _left_to_the_referee(scene, who, deed, each)]
    if not targets:
        return
    # The result's own line can then say both who is hurt and how much.
    obvious = len(targets) == 1 and not deed.save and who.role is not Role.HIDDEN
    for target, dealt in zip(targets, _roll(scene, who, deed, targets, modifier), strict=True):
        if dealt.damage is not None:
            # Rolled damage is already an outcome.
            brief = f"{dealt.damage} damage" if deed.damage.isdigit() else ""
            hurt(scene, target, dealt.damage, brief=brief if obvious else None)
        if dealt.healing is not None:
            mend(scene, target, dealt.healing)
        if dealt.rounds:
            audience = REFEREE if deed.poison else target.seen
            effects.begin(scene, effect_of(deed, dealt.rounds, target.id, now), audience)


def _left_to_the_referee(scene: Scene, who: Character, deed: Deed, target: Character) -> bool:
    """Pass over a target with no card, which a player cannot know of when aiming."""
    if lacking := lacks_card(scene.state, deed, target):
        scene.tell(scene.among(who.seen, target.seen), f"The referee says what that does to {target.name}.")
    return lacking


def _roll(scene: Scene, who: Character, deed: Deed, targets: list[Character], modifier: int) -> list[Impact]:
    hits = {each: not deed.attack or _hits(scene, who, deed, each, modifier) for each in targets}
    struck = [each for each in targets if hits[each]]
    shown = scene.among(who.seen, timeline.onlookers(struck)) if struck else None
    damage = _amount(scene, who, deed.damage, "damage", shown)
    healing = _amount(scene, who, deed.healing, "healing", shown)
    saved = {each for each in targets if deed.save and _saves(scene, deed, each, hits[each], modifier)}
    lasting = REFEREE if deed.poison else shown
    rounds = _amount(scene, who, deed.rounds, "rounds", lasting if len(saved) < len(struck) else None)
    rolled = Impact(damage, healing, rounds)
    return [impact(deed, rolled, hit=hits[each], saved=each in saved) for each in targets]


def _saves(scene: Scene, deed: Deed, target: Character, hit: bool, modifier: int) -> bool:
    if not hit:
        saving_throw(scene.dice, 0, 0)  # Its die is passed over.
        return False
    timeline.show_time(scene, target.seen)
    modifier = 0 if deed.attack else modifier
    return effects.save(scene, target, deed.against, target.seen, modifier, THROWS_FOR_THE_ATTACKER)


def _announce(scene: Scene, who: Character, deed: Deed, targets: Sequence[Character]) -> None:
    """Tell all who see the combatant that it acts, but not of any target who is hidden."""
    if deed.spell:
        text, joint = f"{who.name} casts {deed.name}", "at" if deed.hostile else "on"
    else:
        text, joint = f"{who.name} acts: {deed.name}", "on" if deed.kindly else "at"
    shown = [each.name for each in targets if each.role is not Role.HIDDEN]
    scene.announce(who, who.seen, f"{text} {joint} {listed(shown)}" if shown else text)
    if len(shown) < len(targets):
        unseen = listed(each.name for each in targets if each.role is Role.HIDDEN)
        scene.write(REFEREE, "note", f"Out of sight, it is aimed at {unseen}.")
    if deed.aimed and not targets:
        scene.write(who.played, "note", "It has no target, so nothing is rolled.")
    if deed.copies:
        scene.write(who.known, "note", f"{deed.name} is spent: {copies_left(scene.state, who, deed)} left.")


def _hits(scene: Scene, who: Character, deed: Deed, target: Character, modifier: int) -> bool:
    state, seen = scene.state, scene.among(who.seen, target.seen)
    thac0, ac = card_of(state, who).thac0, card_of(state, target).ac
    modifier += deed.bonus + advantage(effects_on(state, target), timeline.now(state))
    with scene.rolling(seen=seen, known=seen, secret=scene.among(who.known, target.known)) as dice:
        blow = to_hit(dice, thac0, ac, modifier)
    blow = scene.decide(seen, blow, BLOWS)
    scene.outcomes.setdefault(target.id, blow)
    return blow is Blow.HIT


def _amount(scene: Scene, who: Character, amount: str, what: str, seen: Audience | None) -> int | None:
    """Roll one of a deed's amounts. With no one to be `seen` by, its dice are passed over."""
    if not amount or seen is None:
        draw(scene.dice, amount)
        return None
    return measure(scene, amount, what, seen=seen, known=scene.among(seen, who.known))

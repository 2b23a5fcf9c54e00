"""How everyone fights in a forecast."""

from collections.abc import Sequence

from rulewright.chance import Dice
from rulewright.kit import Character, Scene, State
from rulewright.kit.forecast import Sides, Tactic
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.card import Condition, Deed, card_of
from rulewright.systems.tucs.counting import advance
from rulewright.systems.tucs.declare import act, declare
from rulewright.systems.tucs.health import hit_points
from rulewright.systems.tucs.rulings import ATTACK_RATE, SPELL_EXPENSE
from rulewright.systems.tucs.spells import copies_left
from rulewright.systems.tucs.timeline import INTENTS, TU_PER_ROUND, Intent

_LONGEST = 100 * TU_PER_ROUND


def _step(scene: Scene, sides: Sides) -> int:
    start = timeline.now(scene.state)
    if not (due := timeline.due_now(scene.state)):
        for who in timeline.by_name(timeline.idle(scene.state)):
            if deed := _choose(scene.state, who, _facing(who, sides)[0]):
                declare.function(scene, who=(who,), action=deed.name)
        advance.function(scene, to=start + _LONGEST)
        due = timeline.due_now(scene.state)
    # `sides` is as it was before this TU, so no one gains by being first in a tie.
    for who in timeline.by_name(due):
        intent = scene.state.get(INTENTS, who.id)
        assert intent
        friends, foes = _facing(who, sides)
        targets = _targets(scene, intent, friends, foes)
        following = _choose(scene.state, who, friends)
        act.function(scene, (who,), targets, then=following and following.name, again=bool(following))
    return timeline.now(scene.state) - start


def _facing(who: Character, sides: Sides) -> Sides:
    """Friends, and then foes."""
    return sides if any(who.id == each.id for each in sides[0]) else (sides[1], sides[0])


def _health(state: State, who: Character) -> float:
    card = card_of(state, who)
    return hit_points(state, who, card) / card.hit_points


def _choose(state: State, who: Character, friends: list[Character]) -> Deed | None:
    deeds = card_of(state, who).deeds
    spells = [deed for deed in deeds if deed.spell and copies_left(state, who, deed)]
    for spell in spells:
        if spell.healing and any(_health(state, friend) <= 0.5 for friend in friends):
            return spell
    for deed in (*spells, *(deed for deed in deeds if not deed.spell)):
        if deed.damage or deed.poison or deed.condition is Condition.STUNNED:
            return deed
    return None


def _targets(
    scene: Scene, intent: Intent, friends: list[Character], foes: list[Character]
) -> Sequence[Character]:
    deed = intent.deed
    if deed.healing:
        return sorted(friends, key=lambda friend: _health(scene.state, friend))[: deed.targets]
    if not deed.hostile:
        return ()
    kept = [foe for foe in foes if foe.id in intent.targets]
    if len(kept) >= deed.targets:
        return kept
    return kept + _at_random(scene.dice, [foe for foe in foes if foe not in kept], deed.targets - len(kept))


def _at_random(dice: Dice, foes: list[Character], count: int) -> list[Character]:
    return [foes.pop(dice.roll(len(foes)) - 1) for _ in range(min(count, len(foes)))]


TACTIC = Tactic(
    wording="What is already declared stands. Each combatant then casts a cure if a friend is at half hit "
    "points or less, or else the first spell on its card that harms or stuns, or else makes its first "
    "attack. It picks foes at random, as many as it can take, and keeps to them until they fall. The hidden "
    "fight in the open, and no one flees or changes their mind.",
    unit="TU",
    longest=_LONGEST,
    standing=timeline.standing,
    step=_step,
    rulings=(SPELL_EXPENSE, ATTACK_RATE),
)

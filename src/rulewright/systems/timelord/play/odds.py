"""The odds of attacks that are declared, and will be rolled when the turn is resolved."""

from collections.abc import Iterator, Sequence
from functools import partial

from rulewright.kit import REFEREE, Character, Odds, Scene, State, View
from rulewright.systems.timelord.play.shelves import DECLARATIONS, UNTOLD, fighters, sheet_of, status_of
from rulewright.systems.timelord.play.turn import move_label, obstacle, resolve
from rulewright.systems.timelord.rules.checks import chance_of
from rulewright.systems.timelord.rules.combat import Outcome
from rulewright.systems.timelord.rules.turn import Attack, Declaration, Fighter, Stance, attacks

_DODGE = Declaration(Stance.DODGE)


def attack_odds(label: str, attack: Attack) -> Odds:
    """Return the odds of a declared attack."""
    return attack.chance(label).odds(partial(_resolve_the_turn, attack))


def odds_of_moving(fighter: Fighter) -> Odds:
    """Return the odds that a fighter gets to the area that it has declared."""
    label = f"{fighter.who.name} gets to {fighter.declared.to}"
    return chance_of(label, *fighter.movement).odds(partial(_resolve_the_move, fighter))


def _resolve_the_move(fighter: Fighter, scene: Scene) -> str:
    for key in scene.state.all(DECLARATIONS).keys() - {fighter.who.id}:
        scene.drop(DECLARATIONS, key)
    _resolve_with_all_alive(scene)
    return scene.outcomes[move_label(fighter.who)]


def odds_of_declaring(
    view: View, state: State, declaring: Sequence[Fighter], target: Character
) -> Iterator[Odds]:
    """Yield the odds of these fighters' attacks, in a `state` in which they have just been declared."""
    victim, declarers = sheet_of(state, target), {each.who.id for each in declaring}
    # Others' attacks matter only if they may smash a watch first, or join the same group.
    if victim.watches or declaring[0].declared.group:
        declared = {key: it for key, it in state.all(DECLARATIONS).items() if it.target == target.id}
    else:
        declared = {each.who.id: each.declared for each in declaring}
    able = [it for it in fighters(state, declared) if it.who.id in declarers or not obstacle(view, it)]
    targets = {target.id: (target, victim)}
    plain = attacks(view.rulings, able, targets)
    dodged = attacks(view.rulings, [*able, Fighter(target, victim, _DODGE)], targets)
    answer, can_act = state.get(DECLARATIONS, target.id), not status_of(state, target).down
    dodges = can_act and answer is not None and answer.stance is Stance.DODGE
    for attack, if_dodged in zip(plain, dodged, strict=True):
        if any(each.who.id in declarers for each in attack.fighters):
            name = "The group" if len(attack.fighters) > 1 else attack.lead.who.name
            aimed = attack.lead.declared
            far = f" from {aimed.range} away" if aimed.measured and aimed.range else ""
            yield attack_odds(f"{name} hurts {target.name}{far}", if_dodged if dodges else attack)
            if can_act and not answer:
                yield attack_odds(f"If {target.name} dodges", if_dodged)


def _resolve_the_turn(attack: Attack, scene: Scene) -> str:
    """Resolve every attack on the same target, and return how this one ends."""
    for fighter in fighters(scene.state, scene.state.all(DECLARATIONS)):
        if fighter.declared.target != attack.target.id or obstacle(scene.view, fighter):
            scene.drop(DECLARATIONS, fighter.who.id)
    if attack.dodging:
        scene.put(DECLARATIONS, attack.target.id, _DODGE, REFEREE)
    _resolve_with_all_alive(scene)
    return scene.outcomes.get(attack.lead.who.id, Outcome.MISS)


def _resolve_with_all_alive(scene: Scene) -> None:
    """Resolve the turn as the odds suppose: anyone whose life is at stake lives to fight it."""
    for key in scene.state.all(UNTOLD):
        scene.drop(UNTOLD, key)
    resolve.function(scene)

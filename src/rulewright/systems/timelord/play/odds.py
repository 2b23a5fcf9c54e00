"""The odds of attacks that are declared, and will be rolled when the turn is resolved."""

from collections.abc import Iterator, Sequence
from functools import partial

from rulewright.kit import REFEREE, Character, Odds, Scene, State, View
from rulewright.systems.timelord.play.shelves import DECLARATIONS, attacks_by, fighters, sheet_of, status_of
from rulewright.systems.timelord.play.turn import obstacle, resolve
from rulewright.systems.timelord.rules.combat import Outcome
from rulewright.systems.timelord.rules.turn import Attack, Declaration, Stance


def attack_odds(label: str, attack: Attack, earlier: Sequence[Attack]) -> Odds:
    """Return the odds of an attack that follows the turn's `earlier` ones on the same target."""
    chance = attack.chance(label, len(attack.victim.watches), earlier)
    return chance.odds(partial(_resolve_the_turn, attack))


def odds_of_declaring(
    view: View, state: State, who: Sequence[Character], target: Character
) -> Iterator[Odds]:
    """Yield the odds of these characters' attacks, in a `state` in which they have just been declared."""
    declarers = {each.id for each in who}
    watches = sheet_of(state, target).watches
    bearing = {key: declared for key in declarers if (declared := state.get(DECLARATIONS, key))}
    if watches or any(declared.group for declared in bearing.values()):
        bearing |= {key: it for key, it in state.all(DECLARATIONS).items() if it.target == target.id}
    targets_own = state.get(DECLARATIONS, target.id)
    if targets_own and targets_own.stance is Stance.DODGE:
        bearing[target.id] = targets_own
    able = [each for each in fighters(state, bearing) if each.who.id in declarers or not obstacle(view, each)]
    attacks = attacks_by(state, view.rulings, able)
    may_yet_dodge = not (targets_own or status_of(state, target).down)
    dodged = (
        [Attack(it.rulings, it.fighters, target, it.victim, dodging=True) for it in attacks]
        if may_yet_dodge
        else []
    )
    for place, attack in enumerate(attacks):
        if any(each.who.id in declarers for each in attack.fighters):
            name = "The group" if len(attack.fighters) > 1 else attack.lead.who.name
            yield attack_odds(f"{name} hurts {target.name}", attack, attacks[:place])
            if dodged:
                yield attack_odds(f"If {target.name} dodges", dodged[place], dodged[:place])


def _resolve_the_turn(attack: Attack, scene: Scene) -> str:
    """Resolve every attack on the same target, and return how this one ends."""
    target = attack.target
    for key, declared in scene.state.all(DECLARATIONS).items():
        if declared.target != target.id:
            scene.drop(DECLARATIONS, key)
    for fighter in fighters(scene.state, scene.state.all(DECLARATIONS)):
        if obstacle(scene.view, fighter):
            scene.drop(DECLARATIONS, fighter.who.id)
    if attack.dodging:
        scene.put(DECLARATIONS, target.id, Declaration(Stance.DODGE), REFEREE)
    resolve.function(scene)
    return scene.outcomes.get(attack.lead.who.id, Outcome.MISS)

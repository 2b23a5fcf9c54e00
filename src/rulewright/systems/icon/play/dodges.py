"""What an attack must reach, when the target has dodged or is still choosing Courage for a dodge."""

from dataclasses import replace

from rulewright.chance import GivenDice
from rulewright.kit import Scene, State
from rulewright.systems.icon.play.open_rolls import PARTS, TERMS, open_rolls
from rulewright.systems.icon.play.shelves import DODGES, ROUND
from rulewright.systems.icon.rules.checks import contribution
from rulewright.systems.icon.rules.combat import difficulty_to_hit
from rulewright.systems.icon.rules.terms import Kind, Terms


def against_dodge(scene: Scene, terms: Terms) -> tuple[Terms, bool]:
    """Return a new attack's terms with the target's latest dodge counted in, and whether there is one."""
    state = scene.state
    parts = state.about(PARTS, terms.target).items()
    undecided = [(part.order, key, part.hand) for key, part in parts if part.kind is Kind.DODGE and part.hand]
    if undecided:
        _, key, hand = max(undecided)
        awaits = key.partition("/")[2]
        # In free posting a dodge meets one attack, and an earlier one may be waiting for it.
        if state.get(ROUND) or all(other.awaits != awaits for other in state.all(TERMS).values()):
            unaided = contribution(GivenDice(()), scene.rulings, hand)
            return replace(terms, difficulty=difficulty_to_hit(terms.distance, unaided), awaits=awaits), True
    return against_finished_dodge(scene, terms)


def against_finished_dodge(scene: Scene, terms: Terms) -> tuple[Terms, bool]:
    """Do as `against_dodge`, counting only a dodge that has its result. In free posting, this uses it up."""
    dodged = scene.state.get(DODGES, terms.target)
    if dodged is not None and not scene.state.get(ROUND):
        scene.drop(DODGES, terms.target)
    return replace(terms, difficulty=difficulty_to_hit(terms.distance, dodged), awaits=""), dodged is not None


def lapse(scene: Scene) -> None:
    """Drop the undecided dodges that no attack waits for, or they would count in the next round."""
    awaited = {terms.awaits for terms in scene.state.all(TERMS).values()}
    for roll in open_rolls(scene.state):
        if roll.first.kind is Kind.DODGE and roll.key not in awaited:
            [dodger] = roll.parts
            roll.drop(scene)
            scene.tell(roll.witnesses(scene).seen, f"{dodger.name}’s dodge ends with its round.")


def is_open(state: State, terms: Terms) -> bool:
    """Return whether the dodge that an attack waits for is still undecided."""
    return state.get(PARTS, f"{terms.target}/{terms.awaits}") is not None

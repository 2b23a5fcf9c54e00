"""How everyone fights in a forecast."""

from rulewright.kit import Character, Scene, State
from rulewright.kit.forecast import Sides, Tactic
from rulewright.systems.timelord.declarations import DECLARATIONS
from rulewright.systems.timelord.declare import declare
from rulewright.systems.timelord.equipment import EMPTY, gun_key
from rulewright.systems.timelord.injuries import STATUS
from rulewright.systems.timelord.rulings import CHARGE, FELLING, UNRATED_CHARGE
from rulewright.systems.timelord.sheet import sheet_of
from rulewright.systems.timelord.turn import resolve


def _standing(state: State, who: Character) -> bool:
    status = state.get(STATUS, who.id)
    return not (status and status.down)


def _turn(scene: Scene, sides: Sides) -> int:
    for friends, foes in (sides, sides[::-1]):
        for who in friends:
            state = scene.state
            if not state.get(DECLARATIONS, who.id):
                loaded = (it for it in sheet_of(state, who).weapons if not state.get(EMPTY, gun_key(who, it)))
                target = foes[scene.dice.roll(len(foes)) - 1]
                declare.function(scene, who=(who,), target=target, weapon=next(loaded).name)
    resolve.function(scene)
    return 1


TACTIC = Tactic(
    wording="What is already declared stands. After that, each turn, everyone attacks a standing foe picked "
    "at random, at close quarters and to kill, with the deadliest weapon that is not empty. The hidden fight "
    "in the open. No one dodges or flees, and whoever goes down stays down.",
    unit="turn",
    longest=100,
    standing=_standing,
    step=_turn,
    rulings=(FELLING, CHARGE, UNRATED_CHARGE),
)

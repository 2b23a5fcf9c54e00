"""The time line: the clock, what falls due on it, and what runs out."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any

from rulewright.chance import Dice, rule
from rulewright.kit import CHARACTERS, Character, Shelf, State, View
from rulewright.kit.names import in_order
from rulewright.systems.tucs.rulings import ATTACK_RATE

TU_PER_ROUND = 10


@dataclass(frozen=True)
class Declaration:
    action: str
    due: int
    casting_time: int | None = None

    def casting(self, now: int) -> bool:
        """Whether `now` is in the casting window, where a spell can be lost."""
        return self.casting_time is not None and self.due - self.casting_time <= now < self.due


@dataclass(frozen=True)
class Effect:
    name: str
    ends: int


CLOCK = Shelf("clock", int)
"""Two readings: the referee's, and the players', which does not stop where only hidden things happen."""
TRUE_TIME, PUBLIC_TIME = "referee", "players"
QUEUE = Shelf("queue", Declaration)
EFFECTS = Shelf("effects", Effect)
LOST_SPELLS = Shelf("lost_spells", list[str])


def now(state: State) -> int:
    """The latest time that the owner of this state knows."""
    return max(state.all(CLOCK).values(), default=0)


def queue(state: State) -> list[tuple[Character, Declaration]]:
    """What is pending or due now. An action that is done drops out once this viewer's clock passes it."""
    characters, time = state.all(CHARACTERS), now(state)
    entries = [(characters[key], it) for key, it in state.all(QUEUE).items() if it.due >= time]
    return sorted(entries, key=lambda entry: (entry[1].due, in_order(entry[0].name)))


def effects(state: State) -> list[Effect]:
    return sorted(state.all(EFFECTS).values(), key=lambda effect: (effect.ends, effect.name))


@rule
def spell_delay(dice: Dice, casting_time: int, expense: int) -> int:
    face = dice.roll(10)
    delay = face + casting_time + expense
    dice.note(f"{face} + casting time {casting_time} + spell expense {expense} = {delay} TU.", secret=False)
    return delay


@rule
def action_delay(dice: Dice, speed: int, rate: Fraction) -> int:
    face = dice.roll(10)
    dice.note(f"{face} + speed {speed} = {face + speed} TU.", secret=False)
    delay = ceil((face + speed) / rate)
    if rate != 1:
        dice.note(f"At {rate} attacks a round, that is {delay} TU.", secret=False, ruling=ATTACK_RATE.id)
    return delay


def summary(view: View) -> dict[str, Any]:
    state = view.state
    return {
        "now": now(state),
        "queue": [{"who": who.name, "action": it.action, "due": it.due} for who, it in queue(state)],
        "effects": [{"name": effect.name, "ends": effect.ends} for effect in effects(state)],
        "lost_spells": [
            {"who": who.name, "action": spell}
            for who in view.characters
            for spell in state.get(LOST_SPELLS, who.id) or ()
        ],
    }


def panel(view: View) -> dict[str, Any]:
    pending = queue(view.state)
    declared = {who for who, _ in pending}
    return {
        **summary(view),
        "queue": pending,
        "public_now": view.state.get(CLOCK, PUBLIC_TIME) or 0,
        "undeclared": [who for who in view.characters if who not in declared],
    }

"""A character's wounds at the table."""

from rulewright.errors import InputError
from rulewright.kit import Character, Scene, Shelf, State
from rulewright.systems.icon.sheet import SHEETS
from rulewright.systems.icon.wounds import LEVEL_TONES, Injury, hurt

USUAL_RESISTANCE = 2

LEVELS = Shelf("wound-levels", int)
"""Anyone who sees a character can tell how badly they are hurt."""
POINTS = Shelf("wound-points", int)
"""The damage within the level, which would give away a secret Resistance."""


def injury_of(state: State, who: Character) -> Injury:
    return Injury(state.get(LEVELS, who.id) or 0, state.get(POINTS, who.id) or 0)


def resistance_of(state: State, who: Character) -> int:
    sheet = state.get(SHEETS, who.id)
    return sheet.resistance if sheet else USUAL_RESISTANCE


def set_injury(scene: Scene, who: Character, injury: Injury) -> None:
    scene.put(LEVELS, who.id, injury.lost, who.seen)
    scene.put(POINTS, who.id, injury.points, who.known)


def require_able(state: State, who: Character) -> None:
    if (level := injury_of(state, who).level).down:
        raise InputError(f"{who.name} is {level.label}, and cannot act.")


def suffer(scene: Scene, who: Character, damage: int) -> None:
    scene.tell(who.seen, f"{who.name} takes {max(damage, 0)} damage.")
    before, resistance = injury_of(scene.state, who), resistance_of(scene.state, who)
    with scene.rolling(seen=who.seen, known=who.known, secret=who.known) as dice:
        after = hurt(dice, scene.rulings, before, resistance, damage)
    level = scene.decide(who.seen, after.level, LEVEL_TONES)
    set_injury(scene, who, after if level is after.level else Injury(level.lost))


def recover(scene: Scene, who: Character, levels: int) -> None:
    after = injury_of(scene.state, who).healed(levels)
    set_injury(scene, who, after)
    scene.tell(who.seen, f"{who.name} is now {after.level.label}.")

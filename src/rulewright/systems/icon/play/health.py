"""A character's wounds at the table."""

from rulewright import InputError
from rulewright.kit import Audience, Character, Scene, State
from rulewright.systems.icon.play.shelves import LEVELS, POINTS, SHEETS
from rulewright.systems.icon.rules.combat import wound
from rulewright.systems.icon.rules.health import LEVEL_TONES, Injury

USUAL_RESISTANCE = 2


def injury_of(state: State, who: Character) -> Injury:
    """Return a character's injury, as far as this state shows it."""
    return Injury(state.get(LEVELS, who.id) or 0, state.get(POINTS, who.id) or 0)


def resistance_of(state: State, who: Character) -> int:
    """Return a character's Resistance, or the usual one if they have no sheet."""
    sheet = state.get(SHEETS, who.id)
    return sheet.resistance if sheet else USUAL_RESISTANCE


def set_injury(scene: Scene, who: Character, injury: Injury) -> None:
    """Store each part of an injury for those who may know it."""
    scene.put(LEVELS, who.id, injury.lost, who.seen)
    scene.put(POINTS, who.id, injury.points, who.known)


def hindrance(state: State, who: Character) -> str | None:
    """Return the wound level that keeps a character from acting, if they are at one."""
    level = injury_of(state, who).level
    return level.label if level.down else None


def require_able(state: State, who: Character) -> None:
    """Refuse a character who is too badly hurt to act."""
    if level := hindrance(state, who):
        raise InputError(f"{who.name} is {level}, and cannot act.")


def suffer(scene: Scene, who: Character, damage: str, seen: Audience) -> None:
    """Roll damage against a character, with dice that are shown to `seen`."""
    before, resistance = injury_of(scene.state, who), resistance_of(scene.state, who)
    with scene.rolling(seen=seen, known=who.known, secret=who.known) as dice:
        points, after = wound(dice, scene.rulings, damage, resistance, before)
        # The dice are logged when this block ends, so they follow the title.
        scene.announce(who, who.seen, f"{who.name} takes {points} damage")
    level = scene.decide(who.seen, after.level, LEVEL_TONES)
    set_injury(scene, who, after if level is after.level else Injury(level.lost))


def recover(scene: Scene, who: Character, levels: int) -> None:
    """Restore wound levels."""
    before = injury_of(scene.state, who)
    after = before.healed(levels)
    set_injury(scene, who, after)
    news = f"recovers from {before.level.label} to" if before.lost else "is"
    scene.tell(who.seen, f"{who.name} {news} {after.level.label}.")

"""What a table stores, and the ways to read it."""

from collections.abc import Iterable
from functools import lru_cache

from rulewright import InputError
from rulewright.kit import CHARACTERS, Audience, Character, HitPoints, Role, Shelf, State, View, takes_part
from rulewright.systems.tugs.files.library import TEMPLATES, read_setting, ships, template
from rulewright.systems.tugs.rules.combat import Blow
from rulewright.systems.tugs.rules.health import Health
from rulewright.systems.tugs.rules.pools import own_modifier, pool_points
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import Setting
from rulewright.systems.tugs.rules.sheet import Sheet, Waiver
from rulewright.systems.tugs.rules.turns import Place, Turn, TurnList

SETTING = Shelf("setting", str)
"""The table's setting, as the referee typed it, comments and all."""
SHEETS = Shelf("sheets", Sheet)
HEALTH = Shelf("health", Health)
DOWN = Shelf("down", bool)
"""Apart from the numbers, since those who may not read them can still see someone fall."""
PLACES = Shelf("places", Place)
TURNS = Shelf("turns", Turn)
"""The referee's, and under no key the latest that the whole table saw."""
BLOWS = Shelf("blows", Blow)
"""By target."""
VICTORY = Shelf("victory", str)
SPENT = Shelf("spent", dict[str, int])
"""The points that a character has spent of each pool."""
KEPT_AWARDS = Shelf("kept-awards", dict[str, int])
"""Awards in skills that the setting no longer has, which wait to be carried over."""
IMPROVED = Shelf("improved", tuple[str, ...])
"""The skills that a character has improved in this adventure."""
GRANTS = Shelf("grants", tuple[Waiver, ...])
"""Waivers by seat. They move to the sheet when its build is finished."""

TRUE_TURN = "referee"

_AVERAGE = Sheet(setting=TEMPLATES[0])
_remembered_profile = lru_cache(maxsize=2048)(Profile)


def table_setting(state: State) -> Setting | None:
    """Return the setting that the referee has saved, if there is one."""
    text = state.get(SETTING)
    return read_setting(text) if text else None


def setting_at_table(state: State, reference: str = "") -> Setting:
    """Return the table's setting, whatever a sheet names. Until it has one, a sheet may name a template."""
    if setting := table_setting(state):
        return setting
    if ships(reference):
        return read_setting(template(reference))
    raise InputError("This table has no setting yet. The referee chooses or pastes one under Setting.")


def profile_of(state: State, who: Character, setting: Setting | None = None) -> Profile:
    """Return a character's numbers, in its own setting unless one is given. With no sheet it is average."""
    sheet = state.get(SHEETS, who.id) or _AVERAGE
    return _remembered_profile(sheet, setting or setting_at_table(state, sheet.setting))


def numbers_shown(view: View, who: Character) -> bool:
    """Return whether this person may read a character's numbers."""
    return who.role in (Role.PARTY, Role.OPEN) or view.controls(who)


def hit_points_of(state: State, who: Character) -> HitPoints:
    """Return a character's Hit Points."""
    return (state.get(HEALTH, who.id) or Health()).hit_points(profile_of(state, who))


def is_down(state: State, who: Character) -> bool:
    """Return whether a character has fallen, which anyone who sees it can tell."""
    return bool(state.get(DOWN, who.id))


def is_struck(state: State, who: Character) -> bool:
    """Return whether a blow is waiting for a character's defence."""
    return state.get(BLOWS, who.id) is not None


def hindrance(state: State, who: Character) -> str | None:
    """Return why a character cannot act just now, if it cannot."""
    if is_down(state, who):
        return "down"
    return "waiting to defend" if is_struck(state, who) else None


def awaited_defence(state: State) -> str | None:
    """Return who must defend before the fight goes on, as a refusal, if anyone must."""
    targets = filter(None, (state.get(CHARACTERS, key) for key in state.all(BLOWS)))
    return next((f"{who.name} must answer the last blow first." for who in targets), None)


def pools_of(state: State, who: Character) -> dict[str, HitPoints]:
    """Return what a character has left in each pool."""
    return pool_points(profile_of(state, who), state.get(SPENT, who.id) or {})


def modifier_of(state: State, who: Character, tested: str) -> int:
    """Return a character's own modifier to a test, as things stand."""
    return own_modifier(profile_of(state, who), pools_of(state, who), tested)


def improved_by(state: State, who: Character) -> tuple[str, ...]:
    """Return the skills that count against Focus: those improved in this adventure that keep an award."""
    profile = profile_of(state, who)
    names = map(profile.setting.skills.spelt, state.get(IMPROVED, who.id) or ())
    return tuple(name for name in names if name in profile.sheet.awards)


def turn_of(state: State) -> Turn | None:
    """Return the latest turn that this state shows."""
    return state.get(TURNS, TRUE_TURN) or state.get(TURNS)


def turn_list(state: State) -> TurnList:
    """Return as much of the turn list as this state shows."""
    places = ((state.get(CHARACTERS, key), place) for key, place in state.all(PLACES).items())
    return TurnList({who: place for who, place in places if who}, turn_of(state))


def victory(state: State) -> str | None:
    """Return how the fight was won, unless someone has since got up or joined it."""
    outcome = state.get(VICTORY)
    if outcome is None:
        return None
    seen = [who for who in turn_list(state).places if takes_part(state, who)]
    sides = {who.role is Role.PARTY for who in seen if not is_down(state, who)}
    return outcome if seen and len(sides) < 2 else None


def fight_is_on(state: State) -> bool:
    """Return whether a fight has begun, and is not yet won."""
    return bool(turn_of(state) and not victory(state))


def is_fighting(state: State, who: Character) -> bool:
    """Return whether a character is in a fight that has begun, and is not yet won."""
    return bool(state.get(PLACES, who.id)) and fight_is_on(state)


def seeing_any(characters: Iterable[Character]) -> Audience:
    """Return those who see at least one of these characters."""
    return Audience.of(*(group for who in characters for group in who.seen.groups))

"""What a table stores, and the ways to read it."""

from collections.abc import Iterable
from functools import lru_cache

from rulewright import InputError
from rulewright.kit import Audience, Character, HitPoints, Role, Shelf, State, View
from rulewright.systems.tugs.files.library import TEMPLATES, read_setting, ships, template
from rulewright.systems.tugs.rules.combat import Place, TurnList
from rulewright.systems.tugs.rules.health import Health
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import Setting
from rulewright.systems.tugs.rules.sheet import Sheet, Waiver

SETTING = Shelf("setting", str)
"""The table's setting, as the referee typed it, comments and all."""
SHEETS = Shelf("sheets", Sheet)
HEALTH = Shelf("health", Health)
DOWN = Shelf("down", bool)
"""Apart from the numbers, since those who may not read them can still see someone fall."""
PLACES = Shelf("places", Place)
IMPROVED = Shelf("improved", tuple[str, ...])
"""The skills that a character has improved in this adventure."""
GRANTS = Shelf("grants", tuple[Waiver, ...])
"""Waivers by seat. They move to the sheet when its build is finished."""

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


def turn_list(view: View) -> TurnList:
    """Return as much of the turn list as this person can see."""
    places = view.state.all(PLACES)
    return TurnList({who: places[who.id] for who in view.characters if who.id in places})


def seeing_any(characters: Iterable[Character]) -> Audience:
    """Return those who see at least one of these characters."""
    return Audience.of(*(group for who in characters for group in who.seen.groups))

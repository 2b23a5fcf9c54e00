"""The ready-made characters, in groups for people to choose from."""

from functools import cache
from importlib.resources import files

from rulewright.kit import ReadyMade
from rulewright.systems.timelord.files.reading import read_sheet
from rulewright.systems.timelord.rules.sheet import Sheet

EXAMPLES = files("rulewright.systems.timelord.files") / "examples"

FOR_PLAYERS = {"A time traveller": ("Meridian",), "Companions": ("Bronagh", "Kwabena", "Noor", "Ottoline")}
FOR_THE_REFEREE = {
    "Guards": ("Halberdier", "Patrolman", "Enforcer"),
    "Monsters": ("Hourmoth", "Siltwalker", "Chimewight", "Rustmaw"),
}
MENU = {
    "Alison": ReadyMade("a companion"),
    "Jamie": ReadyMade("a companion"),
    "Simone": ReadyMade("a companion"),
    "Tegan": ReadyMade("a companion"),
    "Bronagh": ReadyMade("an ambulance driver, 1917"),
    "Kwabena": ReadyMade("a radio engineer, 1962"),
    "Meridian": ReadyMade("a time traveller"),
    "Noor": ReadyMade("an astronomer’s apprentice, 1428"),
    "Ottoline": ReadyMade("an escape artist, 1899"),
    "Chimewight": ReadyMade("a mind in a bronze body", foe=True),
    "Drekkar": ReadyMade("metal-skinned, with a blaster", foe=True),
    "Enforcer": ReadyMade("a trooper who fires to stun", foe=True),
    "Halberdier": ReadyMade("a palace guard", foe=True),
    "Hourmoth": ReadyMade("a moth that drinks memories", foe=True),
    "Patrolman": ReadyMade("a night guard with a gun", foe=True),
    "Rustmaw": ReadyMade("a grazer that eats iron", foe=True),
    "Siltwalker": ReadyMade("walking river mud", foe=True),
}


@cache
def ready_made(name: str) -> Sheet:
    """Return a ready-made character's sheet. Its background is its line of description."""
    return read_sheet((EXAMPLES / f"{name.lower()}.toml").read_text(encoding="utf-8"))

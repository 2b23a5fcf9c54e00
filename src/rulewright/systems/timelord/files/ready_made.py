"""The ready-made characters, in groups for people to choose from."""

from functools import cache
from importlib.resources import files

from rulewright.systems.timelord.files.reading import read_sheet
from rulewright.systems.timelord.rules.sheet import Sheet

EXAMPLES = files("rulewright.systems.timelord.files") / "examples"

FOR_PLAYERS = {"A time traveller": ("Meridian",), "Companions": ("Bronagh", "Kwabena", "Noor", "Ottoline")}
FOR_THE_REFEREE = {
    "Guards": ("Halberdier", "Patrolman", "Enforcer"),
    "Monsters": ("Hourmoth", "Siltwalker", "Chimewight", "Rustmaw"),
}


@cache
def ready_made(name: str) -> Sheet:
    """Return a ready-made character's sheet. Its background is its line of description."""
    return read_sheet((EXAMPLES / f"{name.lower()}.toml").read_text(encoding="utf-8"))

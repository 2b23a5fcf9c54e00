"""Making a card from a form's few numbers."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import By, Role, Scene, Text, action, admit, fold
from rulewright.systems.tucs.files.fields import AC, HIT_POINTS, SAVE, SCORE, THAC0
from rulewright.systems.tucs.files.reading import read_deed
from rulewright.systems.tucs.rules import arms
from rulewright.systems.tucs.rules.sheet import Ability, Card, Peril

_WEAPON = Text(
    "Weapon", 300, suggestions=lambda view: list(arms.WEAPONS), help="Or your own, as in: flail 1d6+1"
)
_SECOND = replace(_WEAPON, label="Second weapon", help="")
_SCORE = replace(SCORE, help="", rare=True)


@action("Make a card", by=By.ANYONE, name="make-card", reviewed=True)
def make_card(
    scene: Scene,
    name: Annotated[str, Text("Name", 60)],
    hit_points: Annotated[int, HIT_POINTS],
    ac: Annotated[int, replace(AC, help="10 with no armour.")],
    thac0: Annotated[int, replace(THAC0, help="20 for a beginner.")],
    save: Annotated[int | None, replace(SAVE, help="For all five. 20 if empty.")] = None,
    weapon: Annotated[str, _WEAPON] = "",
    second_weapon: Annotated[str, _SECOND] = "",
    strength: Annotated[int | None, replace(_SCORE, label="Strength")] = None,
    dexterity: Annotated[int | None, replace(_SCORE, label="Dexterity")] = None,
    constitution: Annotated[int | None, replace(_SCORE, label="Constitution")] = None,
    intelligence: Annotated[int | None, replace(_SCORE, label="Intelligence")] = None,
    wisdom: Annotated[int | None, replace(_SCORE, label="Wisdom")] = None,
    charisma: Annotated[int | None, replace(_SCORE, label="Charisma")] = None,
) -> None:
    """Add a character to the party, with a card of these numbers."""
    deeds = [read_deed(phrase, "medium") for phrase in (weapon, second_weapon) if phrase]
    if len({fold(deed.name) for deed in deeds}) < len(deeds):
        raise InputError(f"Both weapons are called {deeds[0].name}. Leave the second empty, or rename it.")
    scores = zip(Ability, (strength, dexterity, constitution, intelligence, wisdom, charisma), strict=True)
    card = Card(
        name,
        hit_points,
        ac,
        thac0,
        saves=tuple((peril, save) for peril in Peril) if save else (),
        deeds=tuple(sorted(deeds, key=lambda deed: deed.spell)),
        abilities=tuple((ability, score) for ability, score in scores if score),
    )
    admit(scene, name, Role.PARTY, card)

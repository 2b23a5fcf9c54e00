"""A small adventure for TIME LORD, and ways to look at a table that runs one."""

from rulewright.adventures.adventure import PreparedTest
from rulewright.table import pictures, scenes
from rulewright.table.adventure import adventure_of

_SHEET = "```\nStrength 4, Control 3, Marksmanship 1, Size 3, Move 3\nEquipment: revolver\n```"

TOWER = f"""\
# The Signal Tower
System: timelord

## The courtyard
> Rain falls on the **yard**.

The key is under the mat.

- Cast: 2 Guard, Captain (hidden)
- Handout: Signal log
- Clock: Bomb 2 secret
- Clock: Dusk 4

## The cellar
- Cast: 2 Guard

## The top
- Cast: Captain

## Handout: Signal log
Landfall at **dawn**. ![](log.png)

## Character: Ada (party)
![](ada.png)

A climber.

{_SHEET}

## Character: Guard
{_SHEET}

## Character: Captain
![](captain.png)

{_SHEET}
"""


def names(sitter):
    return [who.name for who in sitter.view.characters]


def prepared(referee):
    return [beat for beat in adventure_of(referee.view).scenes[0].beats if isinstance(beat, PreparedTest)]


def add_picture(evening, name):
    picture = pictures.Picture(name, f"{name}.png", 1, 1)
    evening.table.enact("referee", "picture", lambda scene: scenes.add_picture(scene, picture))


def on_a_plan(evening, hero, foe, area="Stairs"):
    """Put a player's hero at the gate, and an open foe in a revealed area. Return the player."""
    referee, ann = evening.referee, evening.join("Ann")
    for example, role in ((hero, "party"), (foe, "open")):
        referee("add", role=role, **(example if isinstance(example, dict) else {"example": example}))
    hero, foe = (who.id for who in referee.view.characters)
    ann("claim", who=hero)
    referee("new-plan", name="Tower", text="Gate - Yard - Stairs - Roof - Mast - Flag\nGate - Cell (locked)")
    referee("reveal-area", area=area)
    referee("place", who=foe, area=area)
    return ann


def figures(sitter):
    return {each["who"]: each["area"] for each in sitter.state["plan"]["figures"]}


def labels(sitter, who, kind=None):
    return [move["label"] for move in sitter.moves(who) if kind in (None, move["kind"])]

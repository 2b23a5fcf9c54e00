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

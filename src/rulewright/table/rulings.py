"""The referee's choice among a game's rulings."""

from typing import Annotated

from rulewright.kit import EVERYONE, By, Scene, Text, action
from rulewright.kit.inputs import Deferred
from rulewright.kit.rulings import RULINGS
from rulewright.kit.settings import find_setting


@action("Change a ruling", by=By.REFEREE)
def ruling(
    scene: Scene, name: Annotated[str, Text("Ruling")], value: Annotated[object, Deferred("Value")]
) -> None:
    """Change one of the game's settings at this table."""
    setting = find_setting(scene.view.system.rulings, name)
    rulings = scene.rulings.choosing(setting, value)
    scene.put(RULINGS, "", dict(rulings.chosen), EVERYONE)
    scene.tell(EVERYONE, f"From now on: {setting.input.describe(rulings[setting])}.", setting)

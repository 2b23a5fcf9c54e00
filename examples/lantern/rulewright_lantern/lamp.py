"""The lamp. Everyone sees its flame, and the referee alone knows its oil."""

from typing import Annotated

from rulewright import InputError
from rulewright.kit import EVERYONE, REFEREE, By, Number, Scene, Shelf, View, action

OIL = Shelf("oil", int)
FLAME = Shelf("flame", str)


@action("Fill the lamp", by=By.REFEREE)
def fill(scene: Scene, oil: Annotated[int, Number("Oil", 0, 99)]) -> None:
    _leave(scene, oil)


@action("Press on", by=By.ANYONE, rolls=True)
def onward(scene: Scene) -> None:
    if scene.view.state.get(FLAME) in (None, "out"):
        raise InputError("The lamp is out. The referee can fill it.")
    scene.tell(EVERYONE, "The party presses on.")
    with scene.rolling(seen=REFEREE, known=REFEREE, secret=REFEREE) as dice:
        burnt = dice.roll(4)
    _leave(scene, max(0, (scene.state.get(OIL) or 0) - burnt))


def _leave(scene: Scene, oil: int) -> None:
    flame = "steady" if oil > 4 else "guttering" if oil else "out"
    scene.put(OIL, "", oil, REFEREE)
    scene.put(FLAME, "", flame, EVERYONE)
    scene.tell(EVERYONE, f"The flame is {flame}.")
    scene.write(REFEREE, "note", f"Oil left: {oil}.")


def state(view: View) -> dict[str, object]:
    """A player's view holds no oil, so there is nothing here to hide."""
    return {"flame": view.state.get(FLAME) or "out", "oil": view.state.get(OIL)}

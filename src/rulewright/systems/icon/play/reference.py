"""Looking up a term at the table."""

from typing import Annotated

from rulewright.kit import Audience, By, Scene, action
from rulewright.systems.icon.files.reference import TERM, look_up


@action("Look up a term", by=By.ANYONE, name="look-up", undoable=False)
def look_up_term(scene: Scene, term: Annotated[str, TERM] = "difficulty") -> None:
    """Tell the sender alone what a term or a difficulty means."""
    for name, meaning in look_up(term).items():
        scene.tell(Audience.seat(scene.view.seat.id), f"{name}: {meaning}")

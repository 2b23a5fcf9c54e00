"""The end of a fight."""

from collections.abc import Collection

from rulewright import InputError
from rulewright.kit import EVERYONE, REFEREE, By, Character, Scene, action, declare_victory
from rulewright.systems.timelord.play.shelves import (
    DECLARATIONS,
    LEFT_OVER,
    SHEETS,
    TURNS,
    VICTORY,
    status_of,
)


def check_for_victory(scene: Scene, just_fallen: Collection[Character]) -> None:
    """End the fight, if there is one and these were the last of their side on their feet."""
    if not just_fallen or not scene.state.get(TURNS):
        return
    fighters = (who for who in scene.view.characters if scene.state.get(SHEETS, who.id))
    standing = {who for who in fighters if not status_of(scene.state, who).down}
    # Those who fell earlier are left out, or an old fight's fallen would win the next one.
    if outcome := declare_victory(scene, [*standing, *just_fallen], standing.__contains__):
        scene.put(VICTORY, "", outcome, EVERYONE)
        scene.drop(TURNS, "")
        if scene.state.all(DECLARATIONS):
            scene.put(LEFT_OVER, "", True, REFEREE)


@action("End the fight", by=By.REFEREE, name="end-fight")
def end_fight(scene: Scene) -> None:
    """Drop what is declared and restart the count of turns, as when one side flees or gives in."""
    begun = scene.state.get(TURNS)
    if not (begun or scene.state.all(DECLARATIONS)):
        raise InputError("There is no fight to end.")
    scene.tell(EVERYONE if begun else REFEREE, "The fight is over." if begun else "The turn is called off.")
    scene.drop(TURNS, "")
    clear_declarations(scene)


def clear_declarations(scene: Scene) -> None:
    """Drop all that is declared."""
    scene.drop(LEFT_OVER, "")
    for key in scene.state.all(DECLARATIONS):
        scene.drop(DECLARATIONS, key)

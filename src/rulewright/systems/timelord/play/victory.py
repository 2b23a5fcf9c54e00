"""The end of a fight."""

from collections.abc import Collection, Sequence

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Role,
    Scene,
    action,
    declare_victory,
    is_abandoned,
    is_friend,
)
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
    if all(is_friend(scene.state, who) for who in just_fallen) or not scene.state.get(TURNS):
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


def leave(scene: Scene, leaving: Sequence[Character]) -> None:
    """Drop what is declared by and against those who go off stage, and end a fight that has no foe left."""
    view = scene.view
    if is_abandoned(view, view.characters, leaving, lambda who: not status_of(view.state, who).down):
        if scene.state.get(TURNS):
            scene.tell(EVERYONE, "The fight is over.")
        scene.drop(TURNS, "")
        scene.drop(VICTORY, "")
        clear_declarations(scene)
    for who in leaving:
        scene.drop(DECLARATIONS, who.id)
    gone = {who.id for who in leaving if who.role is not Role.HIDDEN}
    for who in view.characters:
        if (declared := scene.state.get(DECLARATIONS, who.id)) and declared.target in gone:
            scene.drop(DECLARATIONS, who.id)
            scene.tell(who.seen, f"{who.name}’s target is gone. Declare again.")


def clear_declarations(scene: Scene) -> None:
    """Drop all that is declared."""
    scene.drop(LEFT_OVER, "")
    for key in scene.state.all(DECLARATIONS):
        scene.drop(DECLARATIONS, key)

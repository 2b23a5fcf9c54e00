"""The key to the shared screen, which has no seat and shows what every player may see."""

from hmac import compare_digest

from rulewright.kit import REFEREE, By, Shelf, State, action
from rulewright.table.context import CommandContext

SCREEN_KEY = Shelf("screen-key", str, draft=True)


def is_key(state: State, given: str) -> bool:
    """Return whether this is the key, if there is one."""
    key = state.get(SCREEN_KEY)
    return key is not None and compare_digest(given.encode(errors="replace"), key.encode())


@action("Make the shared screen’s link", by=By.REFEREE, name="share-screen", undoable=False)
def share(scene: CommandContext) -> None:
    """Make a link for a television or a tablet, unless there is one."""
    if scene.state.get(SCREEN_KEY) is None:
        scene.put(SCREEN_KEY, "", scene.world.tokens(12), REFEREE)


@action("Revoke the shared screen’s link", by=By.REFEREE, name="revoke-screen", undoable=False)
def revoke(scene: CommandContext) -> None:
    """Shut out every screen that has the link."""
    if scene.state.get(SCREEN_KEY) is not None:
        scene.drop(SCREEN_KEY, "")
        scene.write(REFEREE, "note", "The shared screen’s link no longer works.")


ACTIONS = (share, revoke)

"""What a table's pictures are called, and who may fetch each. Their files are in its `Album`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import PurePosixPath
from typing import Annotated

from rulewright.adventures.prose import picture_key
from rulewright.errors import InputError
from rulewright.kit import REFEREE, Audience, By, Scene, Shelf, State, Text, View, action
from rulewright.kit.names import quoted


@dataclass(frozen=True)
class Picture:
    """A picture in the table's album."""

    id: str
    """A keyed hash of what was uploaded, so that an address always means the same picture."""
    name: str
    """What an adventure calls it. It may give a secret away, so no page shows it to a player."""
    width: int
    height: int
    """In the pixels of the upright original, which may be larger than any file that is kept."""


NAMED = Shelf("table:pictures", Picture)
"""By `picture_key`, for the referee alone."""
SHARED = Shelf("table:shared-pictures", tuple[str, ...])
"""The ids of pictures that the fact's audience may fetch."""

NAME = Text("The picture’s name", longest=200)


def named(view: View) -> dict[str, Picture]:
    """Return the referee's pictures by `picture_key`. A player has none."""
    return view.once(_named)


def _named(view: View) -> dict[str, Picture]:
    return view.state.all(NAMED)


def sizes(state: State) -> dict[str, tuple[int, int]]:
    """Return the width and height of each, by `picture_key`."""
    return {key: (it.width, it.height) for key, it in state.all(NAMED).items()}


def add_named(scene: Scene, picture: Picture) -> Picture:
    """Return a picture, whose name means it from now on. Whoever was shown an earlier one keeps that."""
    key = picture_key(picture.name)
    earlier = scene.state.get(NAMED, key)
    if earlier != picture:
        scene.put(NAMED, key, picture, REFEREE)
        scene.tell(REFEREE, f"The picture {picture.name} is {'replaced' if earlier else 'added'}.")
    return picture


def add_beside(scene: Scene, picture: Picture) -> Picture:
    """Do the same, but put a number in its name if another picture has that one."""
    path = PurePosixPath(picture.name)
    names = chain([picture.name], (f"{path.stem}-{number}{path.suffix}" for number in count(2)))
    free = (it for it in names if (scene.state.get(NAMED, picture_key(it)) or picture).id == picture.id)
    return add_named(scene, replace(picture, name=next(free)))


def share(scene: Scene, key: str, pictures: Iterable[Picture], audience: Audience) -> None:
    """Let an audience fetch these pictures, in place of whatever was shared under the key."""
    if ids := tuple(dict.fromkeys(picture.id for picture in pictures)):
        scene.put(SHARED, key, ids, audience)
    else:
        unshare(scene, key)


def unshare(scene: Scene, key: str) -> None:
    """Stop serving what was shared under a key, unless it is shared under another too."""
    scene.drop(SHARED, key)


def may_fetch(view: View, picture: str) -> bool:
    """Return whether a picture's id is one that this person may be served."""
    return view.seat.referee or picture in view.once(_shared)


def _shared(view: View) -> frozenset[str]:
    return frozenset(picture for ids in view.state.all(SHARED).values() for picture in ids)


@action("Remove a picture", by=By.REFEREE, name="remove-picture")
def remove_picture(scene: Scene, name: Annotated[str, NAME]) -> None:
    """Take a picture off the referee's list. Whoever has been shown it keeps it."""
    picture = scene.state.get(NAMED, picture_key(name))
    if picture is None:
        raise InputError(f"There is no picture called {quoted(name)}.")
    scene.drop(NAMED, picture_key(name))
    scene.tell(REFEREE, f"The picture {picture.name} is removed.")


ACTIONS = (remove_picture,)

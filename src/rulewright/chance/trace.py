"""What a roll leaves behind. Turning it into text or HTML is done elsewhere."""

from typing import NamedTuple


class Die(NamedTuple):
    """One die as it fell."""

    sides: int
    face: int
    marks: tuple[str, ...] = ()
    """What set it apart, such as "drama", "dropped" or "exploded"."""


class Note(NamedTuple):
    """A sum, rule or ruling that a roll used."""

    text: str
    secret: bool
    """Whether it would betray what the roller is up against, if that is being kept from them."""
    ruling: str | None = None
    """The id of the ruling that it leans on."""

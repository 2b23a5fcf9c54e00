"""The inputs that several commands share."""

from dataclasses import dataclass
from typing import Annotated

from rulewright.kit import Character, Number, Several, Switch
from rulewright.systems.tucs.files.fields import MOST

LAST_TU = 10**7


@dataclass(frozen=True, eq=False)
class _Unseen(Number):
    """A number that a page sends by itself, so no default form shows it."""

    widget = "none"


@dataclass(frozen=True, eq=False)
class _UnseenSwitch(Switch):
    """A switch that a move sets by itself."""

    widget = "none"


Aimed = Annotated[bool, _UnseenSwitch("Refuse an empty list of targets")]
At = Annotated[int | None, _Unseen("The TU that the sender saw", 0, LAST_TU + 100 * MOST)]
Own = Annotated[tuple[Character, ...], Several("Who", own=True)]
Targets = Annotated[tuple[Character, ...], Several("Target", own=False)]

"""An action: something that a person at a table can do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from rulewright.kit.merging import merge_texts
from rulewright.kit.odds import Odds
from rulewright.kit.parameters import Parameters
from rulewright.kit.preview import preview


class By(Enum):
    """Who may use an action. A `Who` input with `own` narrows it to a character's player."""

    ANYONE = auto()
    REFEREE = auto()


@dataclass(frozen=True)
class Edits:
    """Declares that an action saves a whole text, so that the table can merge a stale save."""

    field: str
    """The parameter that holds the text."""
    current: Callable[..., str]
    """Returns the stored text. It takes the sender's view, then the arguments that were given."""
    keep_both: bool = False
    """Whether lines that clash are both kept, as suits prose. Otherwise the save is refused."""
    merge: Callable[..., str] = merge_texts
    """Takes what `merge_texts` does. Give another for a text whose parts must be kept in one piece."""


@dataclass(frozen=True)
class Action:
    """A command that a table takes. Declare one with `action`."""

    name: str
    title: str
    function: Callable[..., None]
    """Takes the scene, then the arguments."""
    parameters: Parameters
    by: By
    undoable: bool | None = True
    """False for talk and housekeeping, which undo passes over. None if only when it changes something."""
    rolls: bool = False
    """Whether its form offers real dice."""
    odds: Callable[..., Sequence[Odds]] | None = None
    """The chances to show first. It takes the asker's view, then the arguments, so it knows no secret."""
    reviewed: bool = False
    """Whether it builds or changes a sheet with no dice. The referee may then refuse a player's use of it."""
    edits: Edits | None = None
    """The whole text that it saves, if it saves one."""
    repeatable: bool = False
    """Whether a move that uses it is remembered, to be offered as "Again"."""


def action(
    title: str,
    *,
    by: By,
    name: str | None = None,
    undoable: bool | None = True,
    rolls: bool = False,
    odds: Callable[..., Sequence[Odds]] | None = None,
    like: Callable[..., object] | None = None,
    shows_odds: bool = False,
    reviewed: bool = False,
    edits: Edits | None = None,
    repeatable: bool = False,
) -> Callable[[Callable[..., None]], Action]:
    """Declare `function(scene, ...)` as an action, whose further arguments are annotated with inputs.

    With `shows_odds`, its odds are found by running it: see `Scene.roll` and `Scene.expect`. `odds` gives a
    separate function for them instead, which nothing keeps in step with play.

    With `like`, the parameters are read off that function instead, so that several can share one list.
    """

    def declare(function: Callable[..., None]) -> Action:
        parameters = Parameters.of(like or function)
        find_odds = partial(preview, function) if shows_odds else odds
        return Action(
            name or function.__name__,
            title,
            function,
            parameters,
            by,
            undoable,
            rolls,
            find_odds,
            reviewed,
            edits,
            repeatable,
        )

    return declare

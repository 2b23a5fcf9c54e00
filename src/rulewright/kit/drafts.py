"""A builder's draft: one seat's half-made character, with its steps back."""

from dataclasses import Field, dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE, Audience
from rulewright.kit.characters import CHARACTERS, Character
from rulewright.kit.scene import Scene
from rulewright.kit.state import Shelf
from rulewright.kit.view import View


class _Draft(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def became(self) -> str | None: ...


class _SteppedDraft(_Draft, Protocol):
    @property
    def steps(self) -> tuple[Any, ...]: ...


D = TypeVar("D", bound=_Draft)
Stepped = TypeVar("Stepped", bound=_SteppedDraft)


@dataclass(frozen=True)
class Drafts(Generic[D]):
    """Keeps each seat's draft on a draft shelf.

    A draft is a frozen dataclass. Its field `became` holds the id of the character that it was finished as,
    so that undoing the finish opens it again. To take steps back it also has `steps`, the latest last.
    """

    shelf: Shelf[D]
    referee_sees: bool = False
    steps_kept: int = 60

    def get(self, view: View, seat: str | None = None) -> D | None:
        """Return the unfinished draft of a seat, which by default is the viewer's."""
        draft = view.state.get(self.shelf, seat or view.seat.id)
        if draft and draft.became and view.state.get(CHARACTERS, draft.became):
            return None
        return draft

    def keep(self, scene: Scene, draft: D) -> None:
        """Store the sender's draft."""
        own = Audience.seat(scene.view.seat.id)
        scene.put(self.shelf, scene.view.seat.id, draft, REFEREE | own if self.referee_sees else own)

    def step(self: "Drafts[Stepped]", scene: Scene, draft: Stepped, step: object) -> None:
        """Store the draft with one more step, unless that changes nothing."""
        if step != draft.steps[-1]:
            self.keep(scene, replace(draft, steps=(*draft.steps[-self.steps_kept :], step)))

    def step_back(self: "Drafts[Stepped]", scene: Scene, draft: Stepped) -> None:
        """Store the draft without its latest step."""
        if len(draft.steps) == 1:
            raise InputError("There is no earlier step.")
        self.keep(scene, replace(draft, steps=draft.steps[:-1]))

    def finish(self, scene: Scene, draft: D, who: Character) -> None:
        """Close the draft, for as long as the character that it became is at the table."""
        self.keep(scene, replace(draft, became=who.id))

    def discard(self, scene: Scene) -> None:
        """Throw the sender's draft away."""
        scene.drop(self.shelf, scene.view.seat.id)

"""Wounds and Shock, and what a victim is not told about them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rulewright.kit import REFEREE, Character, Scene, Shelf, State
from rulewright.systems.timelord.rulings import DEATH_THRESHOLD
from rulewright.systems.timelord.sheet import Sheet


class Harm(StrEnum):
    WOUNDS = "wounds"
    SHOCK = "shock"


@dataclass(frozen=True)
class Damage:
    wounds: int = 0
    shock: int = 0

    def __getitem__(self, harm: Harm) -> int:
        return self.wounds if harm is Harm.WOUNDS else self.shock

    def plus(self, harm: Harm, points: int) -> "Damage":
        return replace(self, **{harm.value: max(self[harm] + points, 0)})


@dataclass(frozen=True)
class Boxes:
    """What the victim knows."""

    marked: Damage = Damage()
    unknown: int = 0
    """Boxes marked "?". They do not change as what lies under them heals, since that would tell its kind."""


@dataclass(frozen=True)
class Untold:
    """What only the referee knows."""

    damage: Damage = Damage()
    """What is left under the "?" boxes."""
    peril: bool = False
    """The test against death is due."""
    dying: bool = False
    """That test failed, and the referee has yet to confirm it."""


@dataclass(frozen=True)
class Status:
    """What anyone who looks can tell."""

    down: bool = False
    dead: bool = False
    stirred: bool = False
    """Has tried to wake since time last passed."""
    treated: tuple[str, ...] = ()
    """Each treatment that has been used up, as `First Aid/shock`."""


BOXES = Shelf("boxes", Boxes)
UNTOLD = Shelf("untold", Untold)
STATUS = Shelf("status", Status)


@dataclass(frozen=True)
class Health:
    """One character's injuries, as far as a given state shows them."""

    boxes: Boxes
    untold: Untold
    status: Status

    @classmethod
    def of(cls, state: State, who: Character) -> "Health":
        key = who.id
        return cls(
            state.get(BOXES, key) or Boxes(),
            state.get(UNTOLD, key) or Untold(),
            state.get(STATUS, key) or Status(),
        )

    def __getitem__(self, harm: Harm) -> int:
        return self.boxes.marked[harm] + self.untold.damage[harm]

    @property
    def total(self) -> int:
        return self[Harm.WOUNDS] + self[Harm.SHOCK]

    def hurt(self, harm: Harm, points: int, *, told: bool) -> "Health":
        status = replace(self.status, treated=())
        if told:
            return replace(
                self, status=status, boxes=replace(self.boxes, marked=self.boxes.marked.plus(harm, points))
            )
        boxes = replace(self.boxes, unknown=self.boxes.unknown + points)
        return Health(boxes, replace(self.untold, damage=self.untold.damage.plus(harm, points)), status)

    def healed(self, harm: Harm, points: int) -> "Health":
        """Known damage heals first, so that what the victim sees never depends on the rest."""
        beyond = max(points - self.boxes.marked[harm], 0)
        boxes = replace(self.boxes, marked=self.boxes.marked.plus(harm, -points))
        return replace(
            self, boxes=boxes, untold=replace(self.untold, damage=self.untold.damage.plus(harm, -beyond))
        )

    def revealed(self) -> "Health":
        boxes = Boxes(Damage(self[Harm.WOUNDS], self[Harm.SHOCK]))
        return replace(self, boxes=boxes, untold=replace(self.untold, damage=Damage()))

    def being(self, **status: Any) -> "Health":
        return replace(self, status=replace(self.status, **status))

    def facing(self, *, peril: bool = False, dying: bool = False) -> "Health":
        return replace(self, untold=replace(self.untold, peril=peril, dying=dying))

    def store(self, scene: Scene, who: Character) -> None:
        scene.put(BOXES, who.id, self.boxes, who.known)
        scene.put(UNTOLD, who.id, self.untold, REFEREE)
        scene.put(STATUS, who.id, self.status, who.seen)

    def label(self, sheet: Sheet, *, referee: bool) -> str:
        if self.boxes.unknown and not referee:
            return "Hurt, but how badly?"
        if not self[Harm.WOUNDS]:
            return "Shocked" if self[Harm.SHOCK] else "Unhurt"
        return "Lightly wounded" if self[Harm.WOUNDS] <= sheet.value("Strength") else "Seriously wounded"


def amount(harm: Harm, points: int) -> str:
    return f"{points} Shock" if harm is Harm.SHOCK else f"{points} Wound{'' if points == 1 else 's'}"


def injure(scene: Scene, who: Character, sheet: Sheet, harm: Harm, points: int, *, told: bool) -> None:
    health = Health.of(scene.state, who).hurt(harm, points, told=told)
    if told:
        scene.tell(who.known, f"{who.name} takes {amount(harm, points)}.")
    else:
        scene.tell(
            who.known, f"{who.name} takes {points} damage. Whether it was meant to kill, no one can say."
        )
        scene.write(REFEREE, "note", f"It is {amount(harm, points)}.")
    limit = scene.rulings[DEATH_THRESHOLD] * sheet.value("Strength")
    if harm is Harm.WOUNDS and health[harm] > limit and not health.status.dead:
        health = health.facing(peril=True, dying=health.untold.dying)
        scene.tell(
            REFEREE, f"{who.name} is past {limit} Wounds, and must test against death.", DEATH_THRESHOLD
        )
    health.store(scene, who)


def time_passes(scene: Scene, *, resting: bool) -> None:
    """Those who are down may try again to wake and, after more than a turn, Medicine may be tried again."""
    for key, status in scene.state.all(STATUS).items():
        treated = tuple(each for each in status.treated if not (resting and each.startswith("Medicine")))
        fact = scene.state.fact(STATUS.name, key)
        assert fact
        scene.put(STATUS, key, replace(status, stirred=False, treated=treated), fact.audience)

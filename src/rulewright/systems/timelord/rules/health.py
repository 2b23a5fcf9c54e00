"""Wounds and Shock, and what a victim is not told about them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rulewright.kit import Chance, Rulings, counted
from rulewright.systems.timelord.rules.checks import Outcome, chance_of
from rulewright.systems.timelord.rules.rulings import DEATH_THRESHOLD
from rulewright.systems.timelord.rules.sheet import Sheet


class Harm(StrEnum):
    """A kind of damage."""

    WOUNDS = "wounds"
    SHOCK = "shock"


@dataclass(frozen=True)
class Damage:
    """So much of each kind."""

    wounds: int = 0
    shock: int = 0

    def __getitem__(self, harm: Harm) -> int:
        return self.wounds if harm is Harm.WOUNDS else self.shock

    def plus(self, harm: Harm, points: int) -> "Damage":
        """Return it with more of one kind or, with negative points, less."""
        return replace(self, **{harm.value: max(self[harm] + points, 0)})


@dataclass(frozen=True)
class Boxes:
    """What the victim knows."""

    marked: Damage = Damage()
    unknown: int = 0
    """Boxes marked "?". They do not change as what lies under them heals, since that would tell its kind."""
    at_stake: bool = False
    """Their life waits on a test or a decision. They are not told while any box is marked "?"."""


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


@dataclass(frozen=True)
class Health:
    """One character's injuries, as far as a given state shows them."""

    boxes: Boxes
    untold: Untold
    status: Status

    def __getitem__(self, harm: Harm) -> int:
        return self.boxes.marked[harm] + self.untold.damage[harm]

    @property
    def total(self) -> int:
        """Wounds and Shock together."""
        return self[Harm.WOUNDS] + self[Harm.SHOCK]

    def hurt(self, harm: Harm, points: int, *, told: bool) -> "Health":
        """Return it after damage, whose kind the victim may not be `told`."""
        status = replace(self.status, treated=())
        if told:
            return replace(
                self, status=status, boxes=replace(self.boxes, marked=self.boxes.marked.plus(harm, points))
            )
        boxes = replace(self.boxes, unknown=self.boxes.unknown + points)
        return Health(boxes, replace(self.untold, damage=self.untold.damage.plus(harm, points)), status)

    def healed(self, harm: Harm, points: int) -> "Health":
        """Return it after healing. Known damage heals first, so that what the victim sees betrays no more."""
        beyond = max(points - self.boxes.marked[harm], 0)
        boxes = replace(self.boxes, marked=self.boxes.marked.plus(harm, -points))
        return replace(
            self, boxes=boxes, untold=replace(self.untold, damage=self.untold.damage.plus(harm, -beyond))
        )

    def revealed(self) -> "Health":
        """Return it with every "?" box turned into what it was."""
        boxes = Boxes(Damage(self[Harm.WOUNDS], self[Harm.SHOCK]))
        return replace(self, boxes=boxes, untold=replace(self.untold, damage=Damage()))

    def with_status(self, **status: Any) -> "Health":
        """Return it with these fields of its `Status` changed."""
        return replace(self, status=replace(self.status, **status))

    def with_peril(self, *, peril: bool = False, dying: bool = False) -> "Health":
        """Return it with the test against death due, failed, or neither."""
        return replace(self, untold=replace(self.untold, peril=peril, dying=dying))

    @property
    def at_stake(self) -> bool:
        """Whether the test against death is due, or the referee has yet to confirm its failure."""
        return self.untold.peril or self.untold.dying

    def label(self, sheet: Sheet, *, referee: bool) -> str:
        """Return how badly the character is hurt, in words."""
        if self.boxes.unknown and not referee:
            return "Hurt, but how badly?"
        if not self[Harm.WOUNDS]:
            return "Shocked" if self[Harm.SHOCK] else "Unhurt"
        return "Lightly wounded" if self[Harm.WOUNDS] <= sheet.value("Strength") else "Seriously wounded"


def in_words(harm: Harm, points: int) -> str:
    """Return damage as in "2 Wounds" or "3 Shock"."""
    return f"{points} Shock" if harm is Harm.SHOCK else counted(points, "Wound")


def most_wounds(rulings: Rulings, sheet: Sheet) -> int:
    """Return the Wounds past which each new one calls for the test against death."""
    multiple: int = rulings[DEATH_THRESHOLD]
    return multiple * sheet.value("Strength")


def survival(sheet: Sheet, wounds: int) -> Chance[Outcome]:
    """Return the test against death."""
    return chance_of("To survive", sheet.value("Strength") + sheet.value("Cheat Death"), wounds)


def waking(sheet: Sheet, health: Health) -> Chance[Outcome]:
    """Return the test to wake."""
    return chance_of("To wake", sheet.value("Strength"), health.total)


def treatment(healer: Sheet, skill: str, patient: Health, harm: Harm) -> Chance[Outcome]:
    """Return the test to heal as many points as the healer has in the skill."""
    label = f"To heal {in_words(harm, healer.value(skill))}"
    return chance_of(label, healer.total(healer.ability(skill)), patient[harm])

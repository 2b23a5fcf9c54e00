"""The options for blasters, and charges that run down."""

from dataclasses import dataclass, replace

from rulewright.kit import Chance, Rulings, Setting
from rulewright.systems.timelord.rules.checks import Outcome, chance_of
from rulewright.systems.timelord.rules.rulings import CHARGE, SAFE_COMBAT, UNRATED_CHARGE
from rulewright.systems.timelord.rules.sheet import Device, Item, Kind

FULL_CHARGE = 20


@dataclass(frozen=True)
class Charge:
    """A gun's secret rating, and the shots that it has fired."""

    rating: int
    shots: int = 0

    def after_a_shot(self) -> "Charge":
        """Return it with one more shot fired."""
        return replace(self, shots=self.shots + 1)

    def running_out(self) -> Chance[Outcome]:
        """Return the test that follows a shot. If the shots so far beat the rating, the gun is empty."""
        return chance_of("To run out", self.shots, self.rating)


def option(rulings: Rulings, setting: Setting[bool]) -> bool:
    """Return whether a blaster option is on. All three are part of safe combat."""
    return rulings[SAFE_COMBAT] and rulings[setting]


def charge_of(rulings: Rulings, item: Item, rated: Charge | None) -> Charge | None:
    """Return an item's charge, if charges count. A blaster that was never `rated` has the usual one."""
    if not option(rulings, CHARGE):
        return None
    usual = FULL_CHARGE if item.device is Device.INFALLIBLE else rulings[UNRATED_CHARGE]
    return rated or (Charge(usual) if item.kind is Kind.BLASTER else None)

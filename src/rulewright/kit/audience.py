"""Who may see something. Every fact and every line of the log names one, and there is no default."""

from dataclasses import dataclass

REFEREE_SEAT = "referee"


@dataclass(frozen=True, slots=True)
class Audience:
    """A union of groups: `everyone`, `seat:ID`, or those who `sees:`, `knows:` or `plays:` a character."""

    groups: frozenset[str]

    @classmethod
    def of(cls, *groups: str) -> "Audience":
        """Return the union of these groups."""
        return cls(frozenset(groups))

    @classmethod
    def seat(cls, *seats: str) -> "Audience":
        """Return these seats and no one else, not even the referee."""
        return cls.of(*(f"seat:{seat}" for seat in seats))

    def __or__(self, other: "Audience") -> "Audience":
        return Audience(self.groups | other.groups)

    @property
    def public(self) -> bool:
        """Whether it is everyone."""
        return "everyone" in self.groups

    def admits(self, seat: str) -> bool:
        """Return whether this seat is named. Groups that depend on a character must be settled first."""
        return self.public or f"seat:{seat}" in self.groups


EVERYONE = Audience.of("everyone")
NO_ONE = Audience.of()
REFEREE = Audience.seat(REFEREE_SEAT)

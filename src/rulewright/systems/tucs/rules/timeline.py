"""What stands on the time line: declared actions, and effects that run out."""

from dataclasses import dataclass

from rulewright.systems.tucs.rules.sheet import Condition, Deed

TU_PER_ROUND = 10


def casting_window(due: int, casting_time: int) -> range:
    """Return the TUs in which a spell can be lost."""
    return range(due - casting_time, due)


@dataclass(frozen=True)
class Declaration:
    """What anyone who sees a combatant can tell of its next action."""

    action: str
    due: int
    casting_time: int | None = None

    @classmethod
    def of(cls, deed: Deed, due: int) -> "Declaration":
        """Return the declaration of a deed that falls due at this TU."""
        return cls(deed.name, due, deed.speed if deed.spell else None)

    @property
    def window(self) -> range:
        """Its casting window, which is empty for all but a spell."""
        return casting_window(self.due, self.casting_time or 0)


@dataclass(frozen=True)
class Intent:
    """The rest of a declaration, which only the combatant's player and the referee know."""

    deed: Deed
    targets: tuple[str, ...] = ()
    once: bool = False
    """Whether it is not to be declared again when it is done."""
    to: str = ""
    """The area that a move heads for, if it is not its target's."""


@dataclass(frozen=True)
class Effect:
    """Something that lasts, such as a stun or a poison that has yet to set in."""

    name: str
    began: int
    ends: int
    bearer: str = ""
    condition: Condition | None = None
    poison: str = ""
    """The damage when it ends, unless the bearer saves."""

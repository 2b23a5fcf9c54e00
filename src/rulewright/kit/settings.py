"""Rulings that a table can change."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rulewright.errors import InputError
from rulewright.kit.inputs import Input
from rulewright.kit.names import pick
from rulewright.kit.rulings import Ruling

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Ruling, Generic[T]):
    """A ruling with an alternative or a number, which each table chooses. Read it as `rulings[SETTING]`."""

    input: Input[T] = field(compare=False)
    default: T

    @property
    def choices(self) -> str:
        """Its default and what else it takes, in words."""
        default = ("off", "on")[self.default] if isinstance(self.default, bool) else self.default
        return f"Default: {default}. Takes {self.input.accepts}."

    def read(self, value: object) -> T:
        """Return what someone typed as one of this setting's values."""
        return self.input.read(value, None)


def find_setting(rulings: Iterable[Ruling], name: str) -> Setting[Any]:
    """Return the setting with this id, or raise an error that suggests one."""
    by_id = {ruling.id: ruling for ruling in rulings}
    ruling = by_id[pick(name, by_id, "ruling")]
    if not isinstance(ruling, Setting):
        raise InputError(f"The ruling {ruling.id} has no alternative to choose.")
    return ruling

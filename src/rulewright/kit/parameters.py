"""An action's parameters, read off its signature. Commands, forms and CLI options all come from them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rulewright.errors import InputError
from rulewright.kit.inputs import Input
from rulewright.kit.names import listed, pick
from rulewright.kit.view import View


@dataclass(frozen=True)
class Parameter:
    """One field of a command."""

    name: str
    input: Input[Any]
    required: bool = False
    default: Any = None


class Parameters:
    """The fields of a command, in order."""

    def __init__(self, parameters: Iterable[Parameter], *, open_ended: bool = False) -> None:
        self._by_name = {parameter.name: parameter for parameter in parameters}
        self._required = [parameter for parameter in self._by_name.values() if parameter.required]
        self._open_ended = open_ended

    @classmethod
    def of(cls, function: Callable[..., object]) -> "Parameters":
        """Return the arguments that are annotated with an `Input`, as in `Annotated[int, Number(...)]`.

        A function with `**fields` is handed every other field too, unread.
        """
        arguments = inspect.signature(function, eval_str=True).parameters.values()
        return cls(
            (
                Parameter(argument.name, kind, required=True)
                if argument.default is argument.empty
                else Parameter(argument.name, kind, default=argument.default)
                for argument in arguments
                for kind in getattr(argument.annotation, "__metadata__", ())
                if isinstance(kind, Input)
            ),
            open_ended=any(argument.kind is argument.VAR_KEYWORD for argument in arguments),
        )

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Parameter:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def read_some(self, given: Mapping[str, object], view: View | None = None) -> dict[str, Any]:
        """Return the values that are there, read and checked. A blank, as a form sends it, is not there."""
        arguments = {}
        for key, value in given.items():
            parameter = self._by_name.get(key)
            if parameter is None and self._open_ended:
                arguments[key] = value
                continue
            if not self._by_name:
                raise InputError(f"This command takes no fields: remove {key[:40]}.")
            parameter = parameter or self[pick(key, self._by_name, "field")]
            if value not in (None, []) and not (isinstance(value, str) and not value.strip()):
                arguments[parameter.name] = parameter.input.read(value, view)
        return arguments

    def read(self, given: Mapping[str, object], view: View | None = None) -> dict[str, Any]:
        """Return the values, read and checked, or refuse if a required one is missing."""
        arguments = self.read_some(given, view)
        self.require(arguments, self._required)
        return arguments

    @staticmethod
    def require(arguments: Mapping[str, object], parameters: Iterable[Parameter]) -> None:
        """Raise `Incomplete` if any of these parameters is required and missing."""
        missing = [each for each in parameters if each.required and each.name not in arguments]
        if missing:
            raise Incomplete(f"Give {listed(each.name.replace('_', ' ') for each in missing)} as well.")

    def describe(self, arguments: Mapping[str, Any]) -> str:
        """Return the arguments that differ from their defaults, in words."""
        return " · ".join(
            each.input.describe(arguments[each.name])
            for each in self
            if each.name in arguments and (each.required or arguments[each.name] != each.default)
        )


class Incomplete(InputError):
    """Something required is missing. In a form that is being filled in, that is no mistake yet."""

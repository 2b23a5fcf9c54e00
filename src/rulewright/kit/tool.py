"""A game's own subcommand, for a job that is not a test."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import getdoc
from typing import Any, NamedTuple

from rulewright.kit.parameters import Parameters


class Output(NamedTuple):
    """What a tool prints, for people and for programs."""

    text: str
    json: Mapping[str, Any]
    ok: bool = True
    """False gives exit status 1."""


@dataclass(frozen=True)
class Tool:
    """A subcommand. Declare one with `tool`."""

    name: str
    function: Callable[..., Output]
    """Takes dice and rulings, then the arguments."""
    parameters: Parameters
    example: str
    interview: bool
    """Whether to ask in the terminal for each value, unless options give all that are required."""

    @property
    def about(self) -> str:
        """Its docstring, for the command line."""
        return getdoc(self.function) or self.name


def tool(
    *,
    example: str,
    name: str | None = None,
    interview: bool = False,
    like: Callable[..., object] | None = None,
) -> Callable[[Callable[..., Output]], Tool]:
    """Declare a subcommand. With `like`, its parameters are read off that function instead."""
    return lambda function: Tool(
        name or function.__name__, function, Parameters.of(like or function), example, interview
    )

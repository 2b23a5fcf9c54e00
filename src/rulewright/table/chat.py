"""Talk, and the slash commands."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, NamedTuple

from rulewright.chance.distribution import percent
from rulewright.errors import InputError
from rulewright.kit import EVERYONE, REFEREE, Audience, By, Scene, Slash, Text, Tone, View, action
from rulewright.kit.lines import dice_line
from rulewright.kit.names import fold, quoted, suggest
from rulewright.kit.registry import find_test
from rulewright.notation import TABLE_BUDGET, Expression, parse
from rulewright.table.command import Command

MAX_DRAWN = 200
"""Dice past this many are written out, since thousands of pictures would choke a phone."""


@action("Say", by=By.ANYONE, undoable=False, rolls=True)
def say(scene: Scene, text: Annotated[str, Text("Text", longest=2000)]) -> None:
    if not text.startswith("/"):
        scene.write(EVERYONE, "talk", text)
        return
    word, _, rest = text.partition(" ")
    for command in _COMMANDS:
        if word.lower() in command.names:
            command.function(scene, rest)
            return
    names = (name for command in _all(scene) for name in command.names)
    raise InputError(f"There is no command {quoted(word)}. {suggest(word, names)} /help lists them all.")


def _parse(text: str) -> Expression:
    if not text:
        raise InputError("Say which dice, as in /r 2d6+1.")
    return parse(text, tests=find_test)


def _roll(scene: Scene, text: str, audience: Audience = EVERYONE) -> None:
    roll = _parse(text).explain(scene.dice)
    pieces = roll.pieces if len(scene.dice.faces) <= MAX_DRAWN else [str(roll)]
    scene.write(audience, "title", f"{scene.view.seat.name}: {roll.comment or roll.expression}")
    scene.lines.append(dice_line(audience, str(roll), pieces, typed=scene.typed))
    total = roll.total if isinstance(roll.total, int) else str(roll.total)
    scene.write(audience, "outcome", f"= {total}", total=total, tone=str(Tone.PLAIN))


def _roll_for_referee(scene: Scene, text: str) -> None:
    _roll(scene, text, REFEREE | Audience.seat(scene.view.seat.id))


def _odds(scene: Scene, text: str) -> None:
    expression = _parse(text)
    odds = expression.odds(budget=TABLE_BUDGET)
    scene.write(EVERYONE, "title", f"{scene.view.seat.name}: the odds of {expression}")
    scene.write(EVERYONE, "odds", percent(odds.chance(1)), expression=str(expression))


def _help(scene: Scene, text: str) -> None:
    sender = Audience.seat(scene.view.seat.id)
    for command in _all(scene):
        scene.write(sender, "note", f"{' or '.join(command.names)}: {command.help}")


def _all(scene: Scene) -> tuple["_Command | Slash", ...]:
    return (*scene.view.system.slashes, *_COMMANDS)


def expand(view: View, command: Command) -> Command:
    """What a line of chat stands for, if it begins with one of the game's own slash commands."""
    text = command.fields.get("text")
    if fold(command.do) == say.name and isinstance(text, str):
        word, _, rest = say.parameters["text"].input.read(text, view).partition(" ")
        for slash in view.system.slashes:
            if word.lower() in slash.names:
                fields = dict(slash.command(view, rest))
                return replace(command, do=fields.pop("do"), fields=fields)
    return command


class _Command(NamedTuple):
    names: tuple[str, ...]
    function: Callable[[Scene, str], None]
    help: str


_COMMANDS = (
    _Command(("/r", "/roll"), _roll, "roll dice, as in /r 4d6kh3 # Strength"),
    _Command(("/gr", "/gmroll"), _roll_for_referee, "roll where only you and the referee can see"),
    _Command(("/odds",), _odds, "the exact odds, as in /odds 2d6+1 >= 9"),
    _Command(("/help",), _help, "this list"),
)

"""Facts about each game's table: its commands, chat commands, rulings and shelves."""

import re

from rulewright.kit import Choice, Number, Setting, Several, Shelf, Switch, Text, Who
from rulewright.testing import Evening
from support.pins.compare import REQUIRED
from support.pins.python import GAMES, literal, values_in

_INPUTS = (Choice, Number, Several, Switch, Text, Who)


def shelves(game):
    """Return, by name, the shelves of this game and those that all games share."""
    packages = ("rulewright.kit", "rulewright.table", f"rulewright.systems.{game}")
    return {it.name: it for package in packages for it in values_in(package) if isinstance(it, Shelf)}


def facts():
    """Return the facts about all four games."""
    return {f"{game} {line}" for game in GAMES for line in _game(game)}


def _game(game):
    evening = Evening(game)
    system = evening.referee.view.system
    for name, action in evening.table.actions.items():
        yield from _fields(f"do {name}", action.parameters)
        yield f"do {name} is sent by {action.by.name.lower()}"
    for test in (*system.tests, *system.terminal_tests):
        yield from _fields(f"test {test.name}", test.parameters)
        yield from (f"test {test.name} may end in {outcome}" for outcome in test.outcomes)
    for ruling in system.rulings:
        yield f"ruling {ruling.id}"
        if isinstance(ruling, Setting):
            yield f"ruling {ruling.id} = {literal(ruling.default)}"
            yield from _input(f"ruling {ruling.id}", ruling.input)
    yield from (f"shelf {name}" for name in shelves(game))

    evening.referee("say", text="/help")
    for line in evening.referee.last:
        yield from (f"chat {name}" for name in re.findall(r"/\w+", line.partition(":")[0]))


def _fields(path, parameters):
    yield path
    # `rulewright play` takes fields in order, so their positions count too.
    for position, each in enumerate(parameters):
        field = f"{path}({each.name})"
        yield f"{field} is at {position}"
        yield field + (REQUIRED if each.required else f" = {literal(each.default)}")
        yield from _input(field, each.input)


def _input(path, kind):
    yield from (f"{path} is a {each.__name__}" for each in _INPUTS if isinstance(kind, each))
    if isinstance(kind, Choice):
        yield from (f"{path} takes {literal(option)}" for option in kind.options)
    if isinstance(kind, Number):
        yield from (f"{path} takes {name!r}" for name in kind.names)
    if isinstance(kind, Who | Several):
        yield f"{path} names {'only the sender’s own' if kind.own else 'anyone'}"

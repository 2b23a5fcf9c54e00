"""Arguments and commands made up from a game's declarations."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rulewright.kit import Choice, Number, Role, Rulings, Setting, Several, Switch, System, Test, Text, Who
from rulewright.kit.inputs import Input
from rulewright.table.moves import ListedMove, list_moves
from rulewright.testing.evening import Evening, Sitter

_WORDS = ("Ada", "Bo", "Cy", "2d6", "/r 2d6")


def _near(kind: Input[Any], usual: Any, spread: int, random: Random) -> Any:
    match kind:
        case Number() if kind.names and random.random() < 0.3:
            return random.choice(list(kind.names.values()))
        case Number():
            middle = usual if isinstance(usual, int) else 0
            return min(max(middle + random.randint(-spread, spread), kind.least), kind.most)
        case Choice():
            return random.choice(list(kind.options))
        case Switch():
            return random.random() < 0.5
    return usual


def arguments_for(test: Test, random: Random, spread: int = 8) -> dict[str, Any]:
    """Return arguments near a test's example. The roller's keep within `spread`: they set how many dice."""
    usual = {each.name: each.default for each in test.parameters} | test.parameters.read(test.example)
    return {
        each.name: _near(each.input, usual[each.name], 8 if each.input.opposing else spread, random)
        for each in test.parameters
    }


def rulings_for(system: System, random: Random) -> Rulings:
    """Return a value for each setting, near its default."""
    settings = (each for each in system.rulings if isinstance(each, Setting))
    return Rulings.stored({each.id: _near(each.input, each.default, 2, random) for each in settings})


def fields_for(evening: Evening, do: str, names: Sequence[str], random: Random) -> dict[str, Any]:
    """Return fields for a command, of the right kinds. Many will be refused, which is a check too."""

    def value(kind: Input[Any]) -> Any:
        match kind:
            case Who():
                return random.choice(names)
            case Several():
                return random.sample(names, random.randint(1, min(2, len(names))))
            case Text():
                return random.choice(_WORDS)
        return _near(kind, 3, 3, random)

    system, parameters = evening.table.system, evening.table.actions[do].parameters
    fields = {each.name: value(each.input) for each in parameters if each.required or random.random() < 0.4}
    examples = {test.name: test.example for test in system.tests} | {"ask": system.tests[0].example}
    return {**fields, **examples.get(do, {})}


def completed(evening: Evening, move: ListedMove, random: Random) -> dict[str, Any]:
    """Return a move's command, with a value for each field that it needs."""
    table = evening.table
    declared = [table.actions[move.command["do"]].parameters, *(it.parameters for it in table.system.tests)]
    inputs = {each.name: each.input for parameters in reversed(declared) for each in parameters}
    examples = {name: value for test in table.system.tests for name, value in test.example.items()}
    view = evening.referee.view
    named = {value for value in move.command.values() if isinstance(value, str)}
    others = [who for who in view.characters if view.subject(who) and named.isdisjoint((who.id, who.name))]

    def value(name: str) -> Any:
        kind = inputs[name]
        if isinstance(kind, Who | Several):
            in_sight = [who for who in others if who.role is not Role.HIDDEN]
            return random.choice(in_sight or others or view.characters).id
        if isinstance(kind, Text) and kind.suggestions:
            return random.choice(kind.suggestions(view) or _WORDS)
        return examples.get(name) or _near(kind, 3, 1, random)

    return move.command | {name: value(name) for name in move.needs}


def some_moves(sitter: Sitter, random: Random) -> list[ListedMove]:
    """Return the moves of one of the sitter's characters, and the seat's own."""
    own = sitter.view.own
    of_character = list_moves(sitter.table, sitter.seat, random.choice(own).id) if own else []
    return [*of_character, *list_moves(sitter.table, sitter.seat)]


def choose_move(moves: Sequence[ListedMove], random: Random) -> ListedMove:
    """Return a move. Each action is as likely as any other, however many moves it has."""
    do = random.choice(sorted({move.command["do"] for move in moves}))
    return random.choice([move for move in moves if move.command["do"] == do])


def add_character(evening: Evening, name: str, role: str, example: int = 0) -> None:
    """Add a character, with one of the game's ready-made sheets if it has any."""
    sheets = evening.table.system.sheets
    sheet = {"example": sheets.example_names[example]} if sheets and sheets.example_names else {}
    evening.referee("add", id=name, name=name, role=role, **sheet)


def seat_the_cast(evening: Evening) -> Sitter:
    """Add a hero and a guard, and return the hero's player."""
    player = evening.join("Ann")
    add_character(evening, "Hero", "party", -1)
    add_character(evening, "Guard", "seen")
    player("claim", who="Hero")
    return player


def command_names(evening: Evening) -> list[str]:
    """Return commands to choose among: mostly the game's own, since the common ones are the same for all."""
    common = evening.table.actions.keys() - {"undo", "redo", "revoke"}
    return sorted([*common, *(each.name for each in evening.table.system.actions * 4)])


def commands(
    evening: Evening, player: Sitter, random: Random, count: int
) -> Iterator[tuple[Sitter, str, Any]]:
    """Yield senders with their commands: the game's moves, mixed with commands that are made up."""
    names = command_names(evening)
    for _ in range(count):
        sender = random.choice([player, evening.referee, evening.referee])
        if evening.table.system.moves and random.random() < 0.25 and (moves := some_moves(sender, random)):
            fields = completed(evening, choose_move(moves, random), random)
            yield sender, fields.pop("do"), fields
        else:
            do, cast = random.choice(names), [who.name for who in evening.referee.view.characters]
            yield sender, do, fields_for(evening, do, [*cast, "Nobody"], random)

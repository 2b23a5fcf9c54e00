"""Arguments and commands made up from a game's declarations."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rulewright.kit import Choice, Number, Rulings, Setting, Several, Switch, System, Test, Text, Who
from rulewright.kit.inputs import Input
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
    """Near the test's example. The roller's own keep within `spread`, since they set how many dice fall."""
    usual = {each.name: each.default for each in test.parameters} | test.parameters.read(test.example)
    return {
        each.name: _near(each.input, usual[each.name], 8 if each.input.opposing else spread, random)
        for each in test.parameters
    }


def rulings_for(system: System, random: Random) -> Rulings:
    settings = (each for each in system.rulings if isinstance(each, Setting))
    return Rulings.stored({each.id: _near(each.input, each.default, 2, random) for each in settings})


def fields_for(evening: Evening, do: str, names: Sequence[str], random: Random) -> dict[str, Any]:
    """Many will be refused, which is a check too."""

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


def add_character(evening: Evening, name: str, role: str, example: int = 0) -> None:
    sheets = evening.table.system.sheets
    sheet = {"example": sheets.example_names[example]} if sheets and sheets.example_names else {}
    evening.referee("add", id=name, name=name, role=role, **sheet)


def seat_the_cast(evening: Evening) -> Sitter:
    player = evening.join("Ann")
    add_character(evening, "Hero", "party", -1)
    add_character(evening, "Guard", "seen")
    player("claim", who="Hero")
    return player


def command_names(evening: Evening) -> list[str]:
    """Mostly the game's own, since the common ones are the same for all."""
    common = evening.table.actions.keys() - {"undo", "revoke"}
    return sorted([*common, *(each.name for each in evening.table.system.actions * 4)])


def commands(
    evening: Evening, player: Sitter, random: Random, count: int
) -> Iterator[tuple[Sitter, str, Any]]:
    names = command_names(evening)
    for _ in range(count):
        do, cast = random.choice(names), [who.name for who in evening.referee.view.characters]
        fields = fields_for(evening, do, [*cast, "Nobody"], random)
        yield random.choice([player, evening.referee, evening.referee]), do, fields

"""Each game's subcommands, made from its declaration."""

import shlex
from typing import Any

import click

from rulewright.chance.sources import choose_dice
from rulewright.cli.options import dice_option, json_option, print_json, seed_option
from rulewright.cli.reading import flag, option, read_rulings, read_sheet, ruling_option
from rulewright.cli.story import print_lines, print_odds
from rulewright.cli.tools import rulings_command, sheet_command, tool_command, with_example
from rulewright.errors import InputError
from rulewright.kit import EVERYONE, Odds, Rulings, Subject, System, Test
from rulewright.kit.lines import trace_lines
from rulewright.kit.odds import wording
from rulewright.kit.registry import find_system


def game_group(name: str) -> click.Command:
    try:
        system = find_system(name)
    except InputError as failure:
        return _broken(name, failure)
    commands = [
        rulings_command(system),
        *([sheet_command(system)] if system.sheets else []),
        *(_test_command(system, test) for test in (*system.tests, *system.terminal_tests)),
        *(tool_command(system, tool) for tool in system.tools),
    ]
    about = f"{system.name}. {system.tagline}\n\n{system.credit}"
    about = with_example(about, system, _example(system.tests[0]))
    return click.Group(system.id, commands, help=about, short_help=f"{system.name}: {system.tagline}")


def _broken(name: str, failure: InputError) -> click.Command:
    """It stands in the list of commands, and says what is wrong only to someone who uses it."""

    @click.command(
        name, help="Failed to load.", add_help_option=False, context_settings={"ignore_unknown_options": True}
    )
    @click.argument("words", nargs=-1)
    def command(words: tuple[str, ...]) -> None:
        raise failure

    return command


def _example(test: Test) -> str:
    words = [word for name, value in test.example.items() for word in (flag(name), str(value))]
    return shlex.join([test.name, *words, "--odds"])


def _test_command(system: System, test: Test) -> click.Command:
    options = [option(parameter) for parameter in test.parameters]
    if test.traits:
        options += [
            click.Option(["--sheet"], metavar="FILE", help="Take numbers from this sheet, or this example."),
            click.Option(["--using"], metavar="NAME", help="What on the sheet to use."),
        ]

    @click.command(
        test.name,
        params=options,
        help=with_example(test.help, system, _example(test)),
        short_help=f"{test.title}.",
    )
    @click.option("--odds", "show_odds", is_flag=True, help="Print the exact odds, and do not roll.")
    @dice_option
    @seed_option
    @ruling_option
    @json_option
    def command(
        show_odds: bool,
        faces: list[int] | None,
        seed: int | None,
        choices: list[str],
        as_json: bool,
        **given: Any,
    ) -> None:
        rulings = read_rulings(system, choices)
        title, arguments = _arguments(system, test, rulings, **given)
        heading = f"{title}: {test.parameters.describe(arguments)}"
        if show_odds:
            odds = Odds.of("", test.odds(rulings, arguments), test.outcomes)
            if as_json:
                print_json({"outcomes": odds.to_json()["outcomes"]})
            else:
                click.secho(heading, bold=True)
                print_odds(odds)
            return

        dice = choose_dice(faces, seed)
        outcome, figures = test.roll(dice, rulings, arguments)
        dice.finish()
        typed = faces is not None
        traced = trace_lines(dice.trace, seen=EVERYONE, known=EVERYONE, secret=EVERYONE, typed=typed)
        lines = [line.to_json() for line in traced]
        if as_json:
            print_json({"outcome": outcome, **dict(figures), "dice": dice.faces, "trace": lines})
        else:
            verdict = {"kind": "outcome", "text": wording(outcome), "tone": test.outcomes[outcome]}
            print_lines([{"kind": "title", "text": heading}, *lines, verdict], system)

    return command


def _arguments(
    system: System,
    test: Test,
    rulings: Rulings,
    /,
    sheet: str | None = None,
    using: str | None = None,
    **given: Any,
) -> tuple[str, dict[str, Any]]:
    title, arguments = test.title, test.parameters.read_some(given)
    if bool(sheet) != bool(using):
        raise click.UsageError("--sheet and --using go together.")
    if sheet and using:
        subject = Subject(read_sheet(system, sheet, rulings), rulings)
        name, arguments = test.from_sheet(subject, using, arguments)
        title = f"{subject.sheet.name}, {name}"
    if missing := [flag(it.name) for it in test.parameters if it.required and it.name not in arguments]:
        raise click.UsageError(f"Give {' and '.join(missing)} as well.")
    return title, arguments

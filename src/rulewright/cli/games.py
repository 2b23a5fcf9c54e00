"""Each game's subcommands, made from its declaration."""

import shlex
from collections.abc import Iterable
from typing import Any

import click

from rulewright.chance.sources import choose_dice
from rulewright.cli.options import dice_option, json_option, print_json, seed_option
from rulewright.cli.story import print_lines, print_odds
from rulewright.errors import InputError
from rulewright.kit import EVERYONE, Choice, Number, Odds, Rulings, Setting, Switch, System, Test
from rulewright.kit.lines import trace_lines
from rulewright.kit.odds import wording
from rulewright.kit.parameters import Parameter
from rulewright.kit.registry import find_system
from rulewright.kit.rulings import find_setting


def game_group(name: str) -> click.Group:
    system = find_system(name)
    commands = [*(_test_command(system, test) for test in system.tests), _rulings_command(system)]
    about = f"{system.name}. {system.tagline}\n\n{system.credit}\n\n{_example(system, system.tests[0])}"
    return click.Group(system.id, commands, help=about, short_help=f"{system.name}: {system.tagline}")


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _example(system: System, test: Test) -> str:
    words = [word for name, value in test.example.items() for word in (_flag(name), str(value))]
    return f"\b\nExample:\n  {shlex.join(['rulewright', system.id, test.name, *words])} --odds"


def _option(parameter: Parameter) -> click.Option:
    kind, names = parameter.input, [_flag(parameter.name), parameter.name]
    about = f"{kind.label}. {kind.help}".strip()
    if isinstance(kind, Switch):
        return click.Option(names, is_flag=True, default=None, help=about)
    if isinstance(kind, Number) and kind.names:
        about += f" A number, or: {', '.join(kind.names)}."
    if isinstance(kind, Choice):
        about += f" One of: {', '.join(map(str, kind.options))}."
    about += "  [required]" if parameter.required else ""
    return click.Option(names, metavar="N" if isinstance(kind, Number) else "NAME", help=about)


def _read_rulings(system: System, choices: Iterable[str]) -> Rulings:
    rulings = Rulings()
    for choice in choices:
        name, equals, value = choice.partition("=")
        if not equals:
            raise InputError(f"Write --ruling ID=VALUE. `rulewright {system.id} rulings` lists them.")
        rulings = rulings.choosing(find_setting(system.rulings, name), value)
    return rulings


def _test_command(system: System, test: Test) -> click.Command:
    @click.command(
        test.name,
        params=[_option(parameter) for parameter in test.parameters],
        help=f"{test.help}\n\n{_example(system, test)}",
        short_help=f"{test.title}.",
    )
    @click.option("--odds", "show_odds", is_flag=True, help="Print the exact odds, and do not roll.")
    @dice_option
    @seed_option
    @click.option("--ruling", "choices", multiple=True, metavar="ID=VALUE", help="Change a ruling.")
    @json_option
    def command(
        show_odds: bool,
        faces: list[int] | None,
        seed: int | None,
        choices: list[str],
        as_json: bool,
        **given: Any,
    ) -> None:
        rulings, arguments = _read_rulings(system, choices), test.parameters.read_some(given)
        if missing := [_flag(it.name) for it in test.parameters if it.required and it.name not in arguments]:
            raise click.UsageError(f"Give {' and '.join(missing)} as well.")
        heading = f"{test.title}: {test.parameters.describe(arguments)}"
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
        traced = trace_lines(
            dice.trace, seen=EVERYONE, known=EVERYONE, secret=EVERYONE, typed=faces is not None
        )
        lines = [line.to_json() for line in traced]
        if as_json:
            print_json({"outcome": outcome, **dict(figures), "dice": dice.faces, "trace": lines})
        else:
            verdict = {"kind": "outcome", "text": wording(outcome), "tone": test.outcomes[outcome]}
            print_lines([{"kind": "title", "text": heading}, *lines, verdict], system)

    return command


def _rulings_command(system: System) -> click.Command:
    @click.command(
        "rulings",
        help=f"List our answers to holes in the rules.\n\n\b\nExample:\n  rulewright {system.id} rulings",
    )
    @json_option
    def command(as_json: bool) -> None:
        rulings = [
            {"id": it.id, "source": it.source, "wording": it.wording}
            | ({"default": it.default} if isinstance(it, Setting) else {})
            for it in system.rulings
        ]
        if as_json:
            print_json({"rulings": rulings})
            return
        for ruling in rulings:
            default = f", by default {ruling['default']}" if "default" in ruling else ""
            click.secho(f"{ruling['id']} ({ruling['source']}{default})", bold=True)
            click.echo(click.wrap_text(ruling["wording"], initial_indent="  ", subsequent_indent="  "))

    return command

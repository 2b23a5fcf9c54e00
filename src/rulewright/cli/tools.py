"""A game's subcommands other than its tests: its own tools, its sheets and its rulings."""

from pathlib import Path
from typing import Any

import click

from rulewright.chance.sources import choose_dice
from rulewright.cli.options import dice_option, json_option, print_json, seed_option
from rulewright.cli.reading import option, read_rulings, read_sheet, ruling_option
from rulewright.cli.saving import out_option, save
from rulewright.errors import InputError
from rulewright.kit import Choice, Setting, System, Tool
from rulewright.kit.parameters import Parameter


def with_example(about: str, system: System, example: str) -> str:
    return f"{about}\n\n\b\nExample:\n  rulewright {system.id} {example}"


def tool_command(system: System, tool: Tool) -> click.Command:
    @click.command(
        tool.name,
        params=[option(parameter) for parameter in tool.parameters],
        help=with_example(tool.about, system, f"{tool.name} {tool.example}".strip()),
    )
    @out_option
    @dice_option
    @seed_option
    @ruling_option
    @json_option
    def command(
        out: Path | None,
        faces: list[int] | None,
        seed: int | None,
        choices: list[str],
        as_json: bool,
        **given: Any,
    ) -> None:
        rulings, arguments = read_rulings(system, choices), tool.parameters.read_some(given)
        if tool.interview and any(it.required and it.name not in arguments for it in tool.parameters):
            arguments |= {it.name: _ask(it) for it in tool.parameters if it.name not in arguments}
        tool.parameters.require(arguments, tool.parameters)
        dice = choose_dice(faces, seed)
        output = tool.function(dice, rulings, **arguments)
        dice.finish()
        if out:
            save(out, output.text)
        if as_json:
            print_json(output.json)
        else:
            click.echo(f"Wrote {out}." if out else output.text.rstrip())
        if not output.ok:
            raise SystemExit(1)

    return command


def _ask(parameter: Parameter) -> Any:
    """Questions go to standard error, so that the result can be piped."""
    kind = parameter.input
    click.secho(f"\n{kind.label}", bold=True, err=True)
    options = [f"  {key}: {words}" for key, words in kind.options.items()] if isinstance(kind, Choice) else []
    for line in filter(None, [kind.help, *options]):
        click.echo(line, err=True)
    default = None if parameter.required else str(parameter.default or "")
    while True:
        answer = click.prompt("", default, err=True, prompt_suffix="> ", show_default=bool(default))
        try:
            return kind.read(answer, None) if answer.strip() or parameter.required else parameter.default
        except InputError as error:
            click.secho(str(error), fg="red", err=True)


def sheet_command(system: System) -> click.Command:
    sheets = system.sheets
    assert sheets
    examples = sheets.example_names
    about = f"Print a sheet as clean TOML.\n\nSOURCE is a file, or one of {', '.join(examples)}."

    @click.command("sheet", help=with_example(about, system, f"sheet {examples[0].lower()}"))
    @click.argument("source")
    @out_option
    @ruling_option
    @json_option
    def command(source: str, out: Path | None, choices: list[str], as_json: bool) -> None:
        sheet = read_sheet(system, source, read_rulings(system, choices))
        if out:
            save(out, sheets.write(sheet))
        if as_json:
            print_json(sheets.shelf.dump(sheet))
        else:
            click.echo(f"Wrote {out}.\n" if out else sheets.write(sheet), nl=False)

    return command


def rulings_command(system: System) -> click.Command:
    @click.command("rulings", help=with_example("List our answers to holes in the rules.", system, "rulings"))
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
        for ruling in system.rulings:
            click.secho(f"{ruling.id} ({ruling.source})", bold=True)
            click.echo(click.wrap_text(ruling.wording, initial_indent="  ", subsequent_indent="  "))
            if isinstance(ruling, Setting):
                click.echo(f"  {ruling.choices}")

    return command

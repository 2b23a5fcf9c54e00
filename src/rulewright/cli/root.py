"""Finds subcommands, importing only the one that is named so that `rulewright odds` starts quickly."""

from importlib import import_module
from typing import Any

import click

from rulewright.errors import InputError

_COMMANDS = {
    "roll": "rulewright.cli.roll",
    "odds": "rulewright.cli.odds",
}


class _Unusable(click.ClickException):
    exit_code = 2


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command = getattr(import_module(_COMMANDS[cmd_name]), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Unusable(str(error)) from error


@click.group(cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Roll dice, find exact odds and run a live table."""

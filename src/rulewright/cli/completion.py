"""`rulewright completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from rulewright.cli.options import json_option, print_json

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command()
@click.argument("shell", type=click.Choice(list(_SHELLS), case_sensitive=False))
@json_option
@click.pass_context
def completion(context: click.Context, shell: str, as_json: bool) -> None:
    """Print the script that lets Tab complete commands.

    \b
    Examples, each for its shell's start-up file:
      eval "$(rulewright completion bash)"
      eval "$(rulewright completion zsh)"
      rulewright completion fish | source
    """
    script = _SHELLS[shell](context.find_root().command, {}, "rulewright", "_RULEWRIGHT_COMPLETE").source()
    if as_json:
        print_json({"script": script})
    else:
        click.echo(script)

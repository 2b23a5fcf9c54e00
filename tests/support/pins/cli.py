"""Facts about the `rulewright` command: its flags, and the shape of what each subcommand prints."""

import json
import shlex
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

from rulewright.cli import main
from rulewright.kit.registry import system_ids
from support.pins.compare import REQUIRED
from support.pins.python import GAMES
from support.pins.shapes import shape
from support.servers import RULEWRIGHT

_TESTS = Path(__file__).parents[2]
_SERVERS = ("serve --no-browser --port 0 --data served", "book play cellar.twee --browser")


def subcommands(command=main, path="rulewright"):
    """Yield each command with the words that call it, but no plug-in's."""
    yield path, command
    if isinstance(command, click.Group):
        context, plug_ins = click.Context(command), set(system_ids()) - set(GAMES)
        for name in set(command.list_commands(context)) - plug_ins:
            yield from subcommands(command.get_command(context, name), f"{path} {name}")


def facts():
    """Return the facts about every subcommand."""
    found = {line for path, command in subcommands() for line in _parameters(path, command)}
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(_TESTS / "stored/1", folder, dirs_exist_ok=True)
        shutil.copytree(_TESTS / "released/inputs", folder, dirs_exist_ok=True)
        for line in Path("command-lines.txt").read_text("utf-8").splitlines():
            found.update(_run(line))
        for line in _SERVERS:
            found.update(shape(f"$ {line} --json ", _first_line(line)))
    return found


def _parameters(path, command):
    yield path
    for position, each in enumerate(it for it in command.params if isinstance(it, click.Argument)):
        yield f"{path}({position})"
        if each.required:
            yield f"{path}({position}){REQUIRED}"
    for each in (it for it in command.params if isinstance(it, click.Option)):
        yield from (f"{path} {flag}{'' if each.is_flag else ' VALUE'}" for flag in each.opts)
        if each.required:
            yield f"{path}({each.opts[0]}){REQUIRED}"


def _run(line):
    result = CliRunner().invoke(main, [*shlex.split(line), "--json"], "", catch_exceptions=False)
    yield f"$ {line} --json exits with {result.exit_code}"
    if result.stdout:
        yield from shape(f"$ {line} --json ", json.loads(result.stdout))


def _first_line(line):
    """Return what a server prints as it starts. It never returns, so it needs a process of its own."""
    with subprocess.Popen([RULEWRIGHT, *line.split(), "--json"], stdout=subprocess.PIPE) as process:
        try:
            return json.loads(process.stdout.readline())
        finally:
            process.kill()

"""What programs may rely on, a line each. `python tests/support/interface.py` adds new lines to the list."""

import inspect
from importlib import import_module
from pathlib import Path

import click

from rulewright.cli import main
from rulewright.kit.registry import system_ids
from rulewright.web.app import create_app

RELEASED = Path(__file__).parents[1] / "released.txt"
GAMES = ("icon", "timelord", "tucs", "tugs")
PACKAGES = ("", ".chance", ".kit", ".testing", *(f".systems.{game}" for game in GAMES))


def _python():
    for package in (import_module(f"rulewright{each}") for each in PACKAGES):
        for name in package.__all__:
            value, path = getattr(package, name), f"{package.__name__}.{name}"
            yield path
            if inspect.isfunction(value):
                yield from (f"{path}({each})" for each in inspect.signature(value).parameters)


def _commands(command, path):
    yield path
    yield from (f"{path} {flag}" for each in command.params for flag in each.opts if flag.startswith("-"))
    if isinstance(command, click.Group):
        context, plug_ins = click.Context(command), set(system_ids()) - set(GAMES)
        for name in set(command.list_commands(context)) - plug_ins:
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _routes():
    for route in create_app(None).routes:
        if route.path.startswith("/api/"):
            yield from (f"{verb} {route.path}" for verb in getattr(route, "methods", {"WS"}) - {"HEAD"})


def interface():
    return {*_python(), *_commands(main, "rulewright"), *_routes()}


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    RELEASED.write_text("\n".join(sorted(released() | interface())) + "\n", encoding="utf-8")

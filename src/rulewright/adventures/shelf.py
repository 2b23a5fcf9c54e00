"""The adventures that ship with a game or a plug-in."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from rulewright.adventures.prose import plain
from rulewright.adventures.reading import parse
from rulewright.errors import InputError
from rulewright.kit import System, pick


@dataclass(frozen=True)
class Shipped:
    """An adventure that is ready to run."""

    name: str
    """Its file's, less `.md`."""
    system: str
    title: str
    about: str
    """The first paragraph of its introduction."""
    text: str


def shipped(*systems: System) -> list[Shipped]:
    """Return the adventures of these games, game by game."""
    return [each for game in systems if game.adventures for each in _read_folder(game.id, game.adventures)]


def find_shipped(name: str, systems: Iterable[System]) -> Shipped:
    """Return the adventure of this name or title, or raise an error that suggests one."""
    games = list(systems)
    by_name = {each.name: each for each in shipped(*games)}
    if not by_name:
        raise InputError(f"No adventure comes with {' or '.join(game.name for game in games)}.")
    titled = next((each for each in by_name.values() if each.title.casefold() == name.casefold()), None)
    return titled or by_name[pick(name, by_name, "adventure")]


def _read_folder(system: str, folder: Traversable) -> list[Shipped]:
    files = sorted((each for each in folder.iterdir() if each.name.endswith(".md")), key=lambda it: it.name)
    return [_read_file(system, file) for file in files]


def _read_file(system: str, file: Traversable) -> Shipped:
    name, text = file.name.removesuffix(".md"), file.read_text(encoding="utf-8").rstrip()
    adventure = parse(text, None)
    about = plain(adventure.introduction.partition("\n\n")[0])
    return Shipped(name, system, adventure.title or name, about, text)

"""Opening an adventure that is named on the command line."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.adventures.adventure import MAX_ADVENTURE, Passage
from rulewright.adventures.bundles import MARKDOWN
from rulewright.adventures.reading import parse, read_adventure
from rulewright.cli.reading import read_rulings
from rulewright.errors import InputError
from rulewright.kit import System
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.files import read_text
from rulewright.kit.registry import find_system, system_ids, systems
from rulewright.kit.sheets import MAX_FILE, declared_system

if TYPE_CHECKING:
    from rulewright.table.table import Table


def holds_adventure(file: Path) -> bool:
    """Return whether a file is an adventure and not a sheet, which may be saved as Markdown too."""
    text, is_markdown = read_text(file, MAX_FILE), file.suffix.lower() in MARKDOWN
    if len(text) > MAX_ADVENTURE:
        return is_markdown
    found = parse(text, None)
    directed = any(
        scene.cast or scene.clocks or not all(isinstance(beat, Passage) for beat in scene.beats)
        for scene in found.scenes
    )
    if directed or found.handouts or found.characters or not is_markdown:
        return bool(directed or found.handouts or found.characters)
    if declared_system(text):
        return bool(found.scenes or found.system)
    return not any(each.sheets and each.sheets.recognises(text) for each in systems())


def system_of(file: Path, text: str, game: str | None) -> System:
    """Return the game that was asked for, or else the one that an adventure names."""
    if name := game or parse(text, None).system:
        return find_system(name)
    for problem in read_adventure(text)[1].problems:
        if problem.rule == "unknown-system":
            raise InputError(f"{file}: {problem}")
    raise InputError(
        f"{file} does not say its game. Put a line such as System: {system_ids()[0]} below its title, "
        f"or give --system. The games are {', '.join(system_ids())}."
    )


def table_for(system: System, choices: Iterable[str], seed: int | None = None) -> "Table":
    """Return a table in memory, with the rulings that were chosen."""
    from rulewright.table.script import scratch_table  # A sheet's check does not pay for it.

    table = scratch_table(system, seed)
    for name, value in dict(read_rulings(system, choices).chosen).items():
        table.do(REFEREE_SEAT, {"do": "ruling", "name": name, "value": value})
    return table

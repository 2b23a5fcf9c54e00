"""Each release's facts, kept in `tests/released/VERSION`. `python -m support.pins.releases` writes them."""

from importlib.metadata import version
from pathlib import Path

from support.pins import cli, commands, http, python

RELEASED = Path(__file__).parents[2] / "released"
KINDS = {"python": python.facts, "commands": commands.facts, "cli": cli.facts, "http": http.facts}


def releases(kind):
    """Return, by version, each release's facts of one kind."""
    files = RELEASED.glob(f"*/{kind}.txt")
    return {file.parent.name: set(file.read_text("utf-8").splitlines()) for file in files}


def pinned(kind):
    """Return the facts of one kind that any release has."""
    return set().union(*releases(kind).values())


def record():
    """Write the installed version's facts. It fails if that version has been recorded."""
    found = {kind: sorted(facts()) for kind, facts in KINDS.items()}
    folder = RELEASED / version("rulewright")
    folder.mkdir()
    for kind, lines in found.items():
        (folder / f"{kind}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    record()

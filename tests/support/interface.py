"""Today's names, flags and routes. `python tests/support/interface.py` writes them to `exported.txt`."""

import inspect
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]
EXPORTED = TESTS / "exported.txt"


def interface():
    """Return each exported name and its arguments, each command and its flags, and each route."""
    # Imported late, since a script does not start with `tests` on its path.
    from support.pins import cli, http, python

    found = set(http.routes())
    for path, value in python.exported().items():
        found.add(path)
        if inspect.isfunction(value):
            found.update(f"{path}({each})" for each in inspect.signature(value).parameters)
    for path, command in cli.subcommands():
        found.add(path)
        found.update(f"{path} {flag}" for each in command.params for flag in each.opts if flag[0] == "-")
    return found


def listed():
    """Return the lines of `exported.txt`, in whatever order a merge has left them."""
    return set(EXPORTED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    sys.path[0] = str(TESTS)
    EXPORTED.write_text("\n".join(sorted(interface())) + "\n", encoding="utf-8", newline="\n")

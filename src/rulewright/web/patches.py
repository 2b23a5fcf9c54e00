"""A part's new HTML, as the lines that a page does not have yet."""

Patch = list[str | tuple[int, int]]
"""Each piece is a new line, or the start and the end of a run of old ones."""

_WORTH_NAMING = 12
"""Characters. A shorter line is no dearer to send than its place is."""


def patch(old: str, new: str) -> Patch:
    """Return the pieces that make up `new`, in time that grows with its length."""
    lines = old.split("\n")
    places = {line: place for place, line in enumerate(lines)}
    pieces: Patch = []
    for line in new.split("\n"):
        run = pieces[-1] if pieces else None
        if isinstance(run, tuple) and run[1] < len(lines) and lines[run[1]] == line:
            pieces[-1] = run[0], run[1] + 1
        elif len(line) > _WORTH_NAMING and line in places:
            pieces.append((places[line], places[line] + 1))
        else:
            pieces.append(line)
    return pieces


def patched(old: str, pieces: Patch) -> str:
    """Return the text that a patch makes, as a page's script does."""
    lines = old.split("\n")
    return "\n".join(it if isinstance(it, str) else "\n".join(lines[it[0] : it[1]]) for it in pieces)

"""A part's new HTML, as the lines that a page does not have yet."""

from functools import lru_cache

Patch = list[str | tuple[int, int]]
"""Each piece is a new line, or the start and the end of a run of old ones."""

_WORTH_NAMING = 12
"""Characters. A shorter line is no dearer to send than its place is."""


@lru_cache(maxsize=32)
def patch(old: str, new: str) -> Patch:
    """Return the pieces that make up `new`, in time that grows with its length.

    The last few are remembered, since most of a table needs the same ones.
    """
    lines = old.split("\n")
    places = dict(zip(lines, range(len(lines)), strict=True))
    pieces: Patch = []
    start = end = 0  # Of the run of old lines that is being followed, if they differ.
    for line in new.split("\n"):
        if start < end:
            if end < len(lines) and lines[end] == line:
                end += 1
                continue
            pieces.append((start, end))
        if len(line) > _WORTH_NAMING and line in places:
            start, end = places[line], places[line] + 1
        else:
            start = end
            pieces.append(line)
    return [*pieces, (start, end)] if start < end else pieces


def patched(old: str, pieces: Patch) -> str:
    """Return the text that a patch makes, as a page's script does."""
    lines = old.split("\n")
    return "\n".join(it if isinstance(it, str) else "\n".join(lines[it[0] : it[1]]) for it in pieces)

"""Decide whether today's facts still keep a release's promises."""

REQUIRED = " is required"
TYPED = " :: "


def breaks(released, today):
    """Return, sorted, each difference that could break a program written against the release.

    A fact may be added but not lost. Two kinds of addition break a program too: a newly required
    parameter of something that was released, and a new type at a place in JSON that was released.
    """
    places = {line.partition(TYPED)[0] for line in released if TYPED in line}
    lost = [line for line in released - today if not line.endswith(REQUIRED)]
    added = today - released
    demanded = [line for line in added if line.endswith(REQUIRED) and _owner(line) in released]
    retyped = [line for line in added if line.partition(TYPED)[0] in places]
    return sorted([*(f"lost: {line}" for line in lost), *(f"new: {line}" for line in demanded + retyped)])


def _owner(line):
    """Return `roll` for `roll(text) is required`."""
    return line.rpartition("(")[0]

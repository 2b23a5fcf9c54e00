"""Reading a file that a person saved."""

from pathlib import Path

from rulewright.errors import InputError


def read_text(path: Path, limit: int) -> str:
    """Return the text of a file of at most `limit` characters, with any kind of line end."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again, choosing UTF-8.") from None
    if len(text) > limit:
        raise InputError(f"{path} is too long: the limit is {limit:,} characters.")
    return text

"""`--out`, which writes UTF-8 on every system. PowerShell's `>` would write UTF-16."""

from pathlib import Path

import click

from rulewright.errors import InputError


def _new_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.exists():
        raise InputError(f"{path} is already there. Choose another name, or remove it.")
    return path


out_option = click.option(
    "--out", type=Path, callback=_new_file, metavar="FILE", help="Write to a new file, and not to the screen."
)


def save(path: Path, content: str | bytes) -> None:
    """Write the file. If that fails, print what it would have held, so that nothing is lost."""
    try:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        click.echo(content)
        raise InputError(f"Cannot write {path}: {error.strerror}. The text is printed above.") from None


def print_or_save(content: str | bytes, out: Path | None) -> None:
    """Print the content, or write it to `out` and say so."""
    if out:
        save(out, content)
        click.echo(f"Wrote {out}.")
    else:
        click.echo(content, nl=False)

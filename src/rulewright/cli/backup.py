"""`rulewright backup`."""

import click

from rulewright.cli.options import data_option, json_option, print_json
from rulewright.errors import InputError
from rulewright.table.folder import DataFolder


@click.command()
@data_option
@json_option
def backup(data: str | None, as_json: bool) -> None:
    """Copy every table now, and keep the copy for good.

    It is safe while the server runs. The server also makes rotating backups by itself.

    \b
    Example:
      rulewright backup
    """
    folder = DataFolder(data)
    if not folder.store.is_file():
        raise InputError(f"There are no tables in {folder.path}. Name their folder with --data.")
    made = folder.backups.make("kept")
    if as_json:
        print_json({"backup": str(made)})
    else:
        click.echo(f"Backed up to {made}")

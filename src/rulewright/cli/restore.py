"""`rulewright restore`."""

from pathlib import Path

import click

from rulewright.cli.options import data_option, json_option, print_json
from rulewright.errors import InputError
from rulewright.table.folder import DataFolder


@click.command()
@click.argument("backup", required=False)
@data_option
@json_option
def restore(backup: str | None, data: str | None, as_json: bool) -> None:
    """List the backups, or bring one back.

    BACKUP is `latest`, a name from the list, or a path. Stop the server first. The store that it
    replaces is put aside, and never deleted.

    \b
    Examples:
      rulewright restore
      rulewright restore latest
    """
    folder = DataFolder(data)
    backups = folder.backups.all()
    if backup is None:
        if as_json:
            print_json({"backups": [str(each) for each in backups]})
        else:
            click.echo("\n".join(each.name for each in backups) or f"There is no backup in {folder.path}.")
        return
    if backup == "latest" and not backups:
        raise InputError(f"There is no backup in {folder.path}. Name the folder with --data, or give a path.")
    named = {each.name: each for each in backups}
    chosen = backups[0] if backup == "latest" else named.get(backup, Path(backup))
    aside = folder.restore(chosen)
    if as_json:
        print_json({"restored": str(chosen), "replaced": str(aside)})
    else:
        click.echo(f"Restored {chosen}\nWhat it replaced is in {aside}")

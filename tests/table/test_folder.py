"""The data folder: backups, restoring, migrations, and files that cannot be trusted."""

import errno
import sqlite3
import sys
from contextlib import closing
from threading import Event
from types import SimpleNamespace

import pytest
from support.cli import refusal, run_json

from rulewright.errors import InputError
from rulewright.table import Venue, backups, schema
from rulewright.table.folder import DataFolder


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / ("a 100% ödd #folder" if sys.platform == "win32" else "a 100% ödd? #folder"))


def play(folder, *texts):
    """One sitting. It returns all that has been said at the table."""
    with folder.opened() as store:
        venue, charters = Venue(store), store.charters()
        table = venue.table(charters[0].id) if charters else venue.create("tugs")
        for text in texts:
            table.do("referee", {"do": "say", "text": text})
        return [event["lines"][0]["text"] for event in table.story("referee")]


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_a_sitting_leaves_a_backup_and_an_idle_one_leaves_none(folder):
    play(folder, "one")
    made = folder.backups.all()
    play(folder)
    assert folder.backups.all() == made != []
    play(folder, "two")
    assert len(folder.backups.all()) > len(made)


def test_backups_are_made_while_play_goes_on(folder, monkeypatch):
    monkeypatch.setattr(backups, "EVERY", 0.01)
    with folder.opened() as store:
        Venue(store).create("tugs")
        assert any(folder.backups.all() or Event().wait(0.01) for _ in range(6000))


def test_rotation_keeps_the_latest_and_one_for_each_day_of_play(folder):
    play(folder, "one")
    for made in folder.backups.all():
        made.unlink()
    old = [
        f"2001-01-{day:02}T{hour}0000.000000Z-tables.sqlite3" for day in range(1, 31) for hour in (19, 20, 21)
    ]
    for name in (*old, "2000-01-01T000000.000000Z-format-1.sqlite3"):
        (folder.backups.folder / name).touch()
    new = folder.backups.make()
    last_of_19_days = old[-1::-3][:19]
    expected = {new.name, *old[-7:], *last_of_19_days, "2000-01-01T000000.000000Z-format-1.sqlite3"}
    assert {each.name for each in folder.backups.folder.iterdir()} == expected


def test_restoring_puts_the_present_store_aside(folder):
    play(folder, "one")
    kept = run_json("backup --data", folder.path)["backup"]
    play(folder, "two")
    assert kept in run_json("restore --data", folder.path)["backups"]
    aside = run_json("restore", kept, "--data", folder.path)["replaced"]
    assert play(folder) == ["one"]
    assert play(DataFolder(aside)) == ["one", "two"]


def test_restoring_refuses_a_bad_backup_and_a_folder_in_use(folder, tmp_path):
    assert "no backup" in refusal("restore latest --data", folder.path)
    assert "no tables" in refusal("backup --data", folder.path)
    play(folder, "one")
    (tmp_path / "text").write_text("Not a database." * 100)
    for name, message in (("text", "not a database"), ("missing", "not a backup")):
        assert message in refusal("restore", tmp_path / name, "--data", folder.path)
    with folder.opened():
        assert "Another Rulewright is using" in refusal("restore latest --data", folder.path)
        assert "Another Rulewright is using" in refusal("serve --port 0 --data", folder.path)
    assert play(folder) == ["one"]


DAMAGE = {
    "cut short": lambda whole: whole[: len(whole) // 2],
    "emptied": lambda whole: b"",
    "header overwritten": lambda whole: b"x" * 100 + whole[100:],
    "a page overwritten": lambda whole: whole[:-8192] + b"\xff" * 4096 + whole[-4096:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_left_alone_and_a_backup_brings_it_back(folder, damage):
    said = play(folder, *(f"Line {number} " * 20 for number in range(60)))
    damaged = DAMAGE[damage](folder.store.read_bytes())
    folder.store.write_bytes(damaged)
    assert "rulewright restore" in refusal("serve --port 0 --data", folder.path)
    assert folder.store.read_bytes() == damaged
    run_json("restore latest --data", folder.path)
    assert play(folder) == said


@pytest.mark.parametrize(
    ("writer", "error"),
    [
        ("sqlite3.connect", sqlite3.OperationalError("disk I/O error")),
        ("pathlib.Path.mkdir", OSError(errno.ENOSPC, "No space left on device")),
    ],
)
def test_a_full_disk_at_the_start_is_named(folder, monkeypatch, writer, error):
    def fail(*_, **__):
        raise error

    play(folder, "one")
    with monkeypatch.context() as patch:
        patch.setattr(writer, fail)
        patch.setattr("rulewright.table.folder.disk_usage", lambda path: SimpleNamespace(free=0))
        message = refusal("serve --port 0 --data", folder.path)
    assert "is full" in message
    assert "rulewright restore" not in message
    assert play(folder) == ["one"]


def test_a_damaged_row_is_reported_without_being_quoted(folder):
    play(folder, "one", "two")
    execute(folder.store, "UPDATE log SET event = '{\"a secret' WHERE seq = 1")
    with pytest.raises(InputError, match="damaged") as raised:
        play(folder)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(("version", "message"), [(99, "newer Rulewright"), (0, "another program")])
def test_a_store_that_is_not_ours_to_open_is_left_alone(folder, version, message):
    play(folder, "one")
    execute(folder.store, f"PRAGMA user_version = {version}")
    before = folder.store.read_bytes()
    assert message in refusal("serve --port 0 --data", folder.path)
    assert folder.store.read_bytes() == before


@pytest.fixture
def migrations():
    released = len(schema.MIGRATIONS)
    yield schema.MIGRATIONS
    del schema.MIGRATIONS[released:]


def test_a_migration_runs_once_and_after_a_backup(folder, migrations):
    play(folder, "one")
    migrations.append("UPDATE log SET event = replace(event, '\"one', '\"one more')")
    assert play(folder) == play(folder) == ["one more"]
    [backup] = folder.backups.all("format-*")
    migrations.pop()
    folder.restore(backup)
    assert play(folder) == ["one"]


def test_a_migration_that_fails_changes_nothing(folder, migrations):
    play(folder, "one")
    migrations.append("DELETE FROM log; DROP TABLE missing")
    with pytest.raises(InputError, match="Nothing is lost"):
        play(folder)
    migrations.pop()
    assert play(folder) == ["one"]

import shlex
import socket
import sqlite3
from contextlib import closing

import pytest
from support.cli import refusal, run, run_json

from rulewright.kit.registry import find_system, system_ids
from rulewright.table.folder import DataFolder


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("timlord test", "Did you mean timelord?"),
        ("timelord test --ability 5 --difficulty 6 --dice 7,1", "cannot show 7: give a face from 1 to 6"),
        ("timelord test --ability 5 --difficulty 6 --dice 1", "roll another d6"),
        ("timelord test --ability 5 --difficulty 6 --dice 1,2,3", "Too many dice"),
        ("timelord test --ability 5", "--difficulty"),
        ("icon test --pool 3 --difficulty hardish", "routine, moderate"),
        ("icon test --pool 3 --difficulty 7 --courage 5", "from 0 to 4"),
        ("icon test --pool 3 --difficulty 7 --ruling courage-limit=ones", "Did you mean courage-limits?"),
        ("icon test --pool 3 --difficulty 7 --ruling courage-limits", "ID=VALUE"),
        ("tugs test --level 3 --ruling natural-rolls=off", "no alternative"),
        ("run nowhere.jsonl", "Check the path"),
    ],
)
def test_bad_input_names_the_fix(line, message):
    assert message in refusal(line)


def test_a_seed_repeats():
    rolls = [run_json(f"icon test --pool 5 --difficulty 7 --seed {seed}") for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize("game", system_ids())
def test_the_example_in_each_help_text_runs(game):
    for command in [test.name for test in find_system(game).tests]:
        example = run(f"{game} {command} --help").stdout.split("Example:")[1].strip().splitlines()[0]
        assert run(shlex.join(shlex.split(example)[1:])).stdout


def test_a_script_ends_in_its_state():
    state = run_json("run examples/bolog.jsonl")
    assert (state["now"], state["queue"]) == (8, [{"who": "Bolog", "action": "punch", "due": 19}])
    assert "Due at TU 8" in run("run examples/bolog.jsonl").stdout


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('{"do": "start", "system": "tucs"}\r\n\r\n{"do": "undo"\r\n', "Line 3: This is not JSON"),
        ('{"do": "undo"}', "Line 1: Begin with"),
        ("\n", "empty"),
    ],
)
def test_a_broken_script_names_its_line(tmp_path, script, message):
    (tmp_path / "script").write_text(script, encoding="utf-8-sig")
    assert message in refusal("run", tmp_path / "script")


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(f"serve --port {port} --data", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another with --data" in refusal("serve --port 0 --data", tmp_path / "file" / "data")


def test_a_data_folder_in_use(tmp_path):
    with DataFolder(tmp_path).opened():
        assert "Another Rulewright" in refusal("serve --port 0 --data", tmp_path)


def test_a_damaged_store_is_left_as_it_is(tmp_path):
    store = tmp_path / "tables.sqlite3"
    store.write_text("Not a database." * 100)
    assert "It is unchanged" in refusal("serve --port 0 --data", tmp_path)
    assert store.read_text() == "Not a database." * 100


def test_a_newer_store_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer Rulewright" in refusal("serve --port 0 --data", tmp_path)

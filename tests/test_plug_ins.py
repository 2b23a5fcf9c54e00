"""Games from other packages. Each runs in a process of its own, since a registry is read once."""

import json
import shlex
import subprocess
import sys

import httpx
import pytest
from support.docs import ROOT
from support.servers import RULEWRIGHT, Process, bearer


def run(line, status=0):
    done = subprocess.run([RULEWRIGHT, *shlex.split(line)], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def installed(lantern, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(lantern))


def test_no_line_of_the_core_names_the_example():
    files = [file for file in (ROOT / "src").rglob("*") if file.suffix in (".py", ".html", ".js", ".css")]
    core = [file for file in files if "systems" not in file.parts]
    assert core
    assert [file for file in core if "lantern" in file.read_text("utf-8").lower()] == []


@pytest.mark.parametrize(
    ("line", "key", "expected"),
    [
        (
            "lantern dare --trait 2 --gloom dark --odds",
            "outcomes",
            {"shining": "1/9", "through": "4/9", "stumble": "4/9"},
        ),
        (
            "lantern dare --sheet wren --using wits --gloom 4 --dice 4,2,1 --ruling ties=on",
            "outcome",
            "through",
        ),
        ("check examples/lantern/rulewright_lantern/sheets/wren.toml", "ok", True),
        ("odds 'lantern.dare(2, 4)'", "mean", "5/9"),
        ("book solve sump", "win", "91/216"),
    ],
)
def test_a_plug_in_has_commands_odds_sheets_and_gamebooks(installed, line, key, expected):
    assert json.loads(run(f"{line} --json"))[key] == expected


def test_a_plug_in_passes_the_conformance_suite(installed):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=ROOT / "examples/lantern", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_released_plug_in_passes_todays_conformance_suite(released_lantern, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(released_lantern))
    # Writing no bytecode leaves the stored folder as it is.
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", "--noconftest", "tests"]
    done = subprocess.run(command, cwd=ROOT / "tests/stored/1/lantern", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_released_plug_in_is_played_and_serves_its_pages(released_lantern, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(released_lantern))
    server = Process(tmp_path)
    server.start()
    try:
        referee = server.referee("lantern")
        for command in (
            {"do": "add", "example": "Wren", "role": "party"},
            {"do": "fill", "oil": 73},
            {"do": "onward", "dice": [2]},
            {"do": "dare", "who": "Wren", "using": "Nerve", "gloom": "dark"},
        ):
            referee.post("commands", json=command).raise_for_status()
        assert referee.get("state").json()["oil"] == 71
        table = str(referee.base_url).replace("/api", "").rstrip("/")
        assert "The flame is steady" in referee.get(table).raise_for_status().text
        assert "Nerve" in referee.get(f"{table}/sheets/Wren").raise_for_status().text
    finally:
        server.kill()


def test_a_plug_in_that_fails_to_load_is_reported_and_stops_nothing_else(tmp_path, monkeypatch):
    (tmp_path / "cracked.py").write_text("raise RuntimeError('the glass is cracked')")
    (info := tmp_path / "cracked-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: cracked\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[rulewright.systems]\nbroken = cracked:SYSTEM\nodd = math:pi\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    assert "Failed to load" in run("--help")
    assert "the glass is cracked). Upgrade or uninstall the package cracked" in run("broken test --odds", 2)
    assert "must be a System" in run("odd --help", 2)
    assert "13/20" in run("tucs attack --thac0 14 --ac 6 --odds")
    assert "Switchback" in run("book solve switchback --as Tegan")
    server = Process(tmp_path / "data")
    server.start(stderr=subprocess.PIPE)
    try:
        assert "the glass is cracked" in httpx.get(server.url, headers=bearer(server.key)).text
        assert "the glass is cracked" not in httpx.get(server.url).raise_for_status().text
        assert server.referee().get("state").status_code == 200
    finally:
        _, errors = server.kill()
    assert b"The game broken failed to load" in errors

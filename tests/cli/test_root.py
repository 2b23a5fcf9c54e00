import os
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from support.cli import refusal, run
from support.servers import RULEWRIGHT

from rulewright.cli import main


def test_version():
    assert run("--version").stdout == f"rulewright {version('rulewright')}\n"


def test_pipes_carry_utf_8_whatever_the_system_prefers():
    typed = "\ufeffadd name=Łucja\nŻubr\n".encode()
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([RULEWRIGHT, "play", "tucs"], input=typed, capture_output=True, env=windows)
    assert "Łucja" in done.stdout.decode()
    assert "Żubr" in done.stderr.decode()


@pytest.mark.parametrize(
    "line", ["odds 2d6 --svg", "odds 2d6 --csv", "timelord sheet tegan", "tugs setting --template starter"]
)
def test_out_writes_what_would_be_printed_and_overwrites_nothing(tmp_path, line):
    file = tmp_path / "new"
    run(line, "--out", file)
    refusal("odds d4 --csv --out", file)
    assert file.read_bytes().splitlines() == run(line).stdout_bytes.splitlines()


def commands(group, line=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from commands(command, f"{line}{name} ") if isinstance(command, click.Group) else [line + name]


def test_every_command_has_an_example_and_json():
    helps = {line: run(line, "--help").stdout for line in commands(main)}
    assert len(helps) > 30
    assert [line for line, text in helps.items() if "Example" not in text or "--json" not in text] == []


@pytest.mark.skipif(not shutil.which("bash"), reason="It needs bash.")
@pytest.mark.parametrize(
    ("typed", "offered"), [("tim", "timelord"), ("tucs attack --th", "--thac0"), ("tuks at", "")]
)
def test_completion_in_bash(typed, offered):
    script = f"""
        eval "$(rulewright completion bash)"
        COMP_WORDS=(rulewright {typed}); COMP_CWORD={len(typed.split())}
        _rulewright_completion rulewright; echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(RULEWRIGHT).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env={"PATH": path})
    assert (done.stdout.strip(), done.stderr) == (offered, "")

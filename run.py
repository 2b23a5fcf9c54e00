"""Sets Rulewright up in .venv, and runs it. It needs nothing but Python.

python run.py           opens the table; add --lan to let phones in
python run.py test      runs the tests; -m slow runs the few that it leaves out
python run.py lint      runs the linters, which need npm too
python run.py bench     runs the benchmark

Any further arguments go to `rulewright serve`, pytest or the benchmark.
"""

import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
ESLINT = ["eslint@9", "@eslint/js@9", "globals@16"]


def serve(*arguments: str) -> None:
    """Host tables. A path among the arguments is read from where the user is."""
    if "--discord" in arguments:
        install("discord", ".[discord]")
    install("run", ".")
    hand_over(PROGRAMS / "rulewright", "serve", *arguments)


def test(*arguments: str) -> None:
    """Run the tests that the arguments choose or, with none, all but the slowest."""
    install("dev", ".[dev]")
    os.chdir(ROOT)
    # One more than the cores, since a browser test spends much of its time waiting.
    workers = str(min((os.cpu_count() or 1) + 1, 4))
    chosen = arguments or ("-m", "not slow")
    hand_over(PROGRAMS / "pytest", "--numprocesses", workers, "--dist", "worksteal", *chosen)


def lint() -> None:
    """Run each linter, and stop at the first that objects."""
    install("dev", ".[dev]")
    call(PROGRAMS / "ruff", "check")
    call(PROGRAMS / "ruff", "format", "--check")
    call(PROGRAMS / "mypy")
    call(PROGRAMS / "lint-imports")
    npm = shutil.which("npm") or sys.exit("ESLint needs npm, which comes with Node.js.")
    if not (ROOT / "node_modules/eslint").exists():
        call(npm, "install", "--silent", "--prefix", ".", "--no-save", "--no-package-lock", *ESLINT)
    call("node", "node_modules/eslint/bin/eslint.js", "src")


def bench(*arguments: str) -> None:
    """Run the benchmark."""
    install("bench", ".[bench]")
    os.chdir(ROOT)
    hand_over(PROGRAMS / "python", "-m", "bench", *arguments)


def install(purpose: str, requirement: str) -> None:
    """Install what a purpose needs, unless that has been done since pyproject.toml last changed."""
    done = VENV / f".{purpose}"
    if done.exists() and done.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    if not any(PROGRAMS.glob("pip*")):
        make_venv()
    print(f"Setting up in {VENV}. This needs the internet, and takes a minute.", file=sys.stderr)
    pip = [PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check"]
    call(*pip, "install", "--quiet", "--editable", requirement)
    done.touch()
    (VENV / ".run").touch()


def make_venv() -> None:
    """Make .venv, or say what this Python lacks."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Rulewright needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make a virtual environment. On Debian or Ubuntu, run\n\n"
            "    sudo apt install python3-venv\n\nand then try again."
        )
    call(sys.executable, "-m", "venv", VENV)


def call(*command: object) -> None:
    """Run a command in the project's folder. If it fails it has said why, so stop with its status."""
    status = subprocess.call([str(word) for word in command], cwd=ROOT)
    if status:
        sys.exit(status)


def hand_over(program: Path, *arguments: str) -> None:
    """Become the program, so that Ctrl+C and other signals are its own to handle."""
    if sys.platform == "win32":
        # Windows has no exec, so wait, and leave Ctrl+C to the program.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([program, *arguments]))
    os.execv(program, [str(program), *arguments])


def main(arguments: "list[str]") -> None:
    """Do the task that the arguments name. With none named, serve."""
    task, *rest = arguments or [""]
    if task == "test":
        test(*rest)
    elif task == "bench":
        bench(*rest)
    elif arguments == ["lint"]:
        lint()
    elif task in ("-h", "--help"):
        print(__doc__)
    elif not task or task.startswith("-"):
        serve(*arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])

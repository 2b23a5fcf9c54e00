"""`rulewright serve` in a moment, forked from a process that has loaded every game and template once."""

import json
import os
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from jinja2 import FileSystemBytecodeCache

from rulewright.cli import main
from rulewright.kit.registry import systems
from rulewright.web import host, rendering, server  # noqa: F401
from support.servers import Process, environment


class Parent:
    """The process that forks. It has one child at a time, and a line of input starts or kills that."""

    def __init__(self):
        self.environment = environment()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [sys.executable, "-m", __name__]
        self._process = subprocess.Popen(
            command, cwd=Path(__file__).parents[1], env=self.environment, **pipes
        )

    def ask(self, message=None):
        """Start the command with these arguments and return its first line. With none, kill it."""
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


class Fork(Process):
    """A server of its own, which is killed and started again as any other is."""

    def __init__(self, folder, parent):
        super().__init__(folder)
        self._parent, self._running = parent, False

    def _launch(self, arguments):
        self._running = True
        return self._parent.ask(arguments)

    def kill(self):
        if self._running:
            self._parent.ask()
        self._running = False


def _compile_templates():
    with TemporaryDirectory() as folder:
        for package in (None, *(system.package for system in systems())):
            templates = rendering._environment(package)
            templates.bytecode_cache = FileSystemBytecodeCache(folder)  # Most are the same for every game.
            for name in templates.list_templates():
                templates.get_template(name)
            templates.bytecode_cache = None


def _serve(arguments, output):
    """Be the command, with the same dice on every run."""
    try:
        os.dup2(output, sys.stdout.fileno())
        host.World = partial(host.World, dice=Random(0))
        main(arguments, standalone_mode=False)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _fork_on_request():
    for request in sys.stdin:
        reading, writing = os.pipe()
        if not (child := os.fork()):
            _serve(json.loads(request), writing)
        os.close(writing)
        with os.fdopen(reading) as output:
            try:
                print(output.readline().strip() or "null", flush=True)
                sys.stdin.readline()
            finally:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
        print("null", flush=True)


if __name__ == "__main__":
    _compile_templates()
    with suppress(BrokenPipeError, KeyboardInterrupt):
        _fork_on_request()

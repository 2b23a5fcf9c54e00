"""A `rulewright serve` process, driven with nothing but the standard library."""

import json
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from urllib.request import ProxyHandler, Request, build_opener

RULEWRIGHT = str(Path(sysconfig.get_path("scripts"), "rulewright"))
PATIENCE = 60
"""Seconds. Only a failure waits this long, so it allows for a very busy machine."""


class Server:
    """A server that has started."""

    def __init__(self, process, errors):
        self.process, self._errors = process, errors
        line = process.stdout.readline()
        assert line, "The server did not start."
        self.host_link = json.loads(line)["host_link"]
        self.url, self.key = self.host_link.split("/#key=")
        self.port = int(self.url.rpartition(":")[2])

    def open(self, path, token="", body=None):
        """Return the reply to a GET, or to a POST if there is a body."""
        headers = {"Authorization": f"Bearer {token}"}
        request = Request(self.url + path, body and json.dumps(body).encode(), headers)
        return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)

    def fetch(self, path, token="", body=None):
        """Return the text of a reply."""
        with self.open(path, token, body) as reply:
            return reply.read().decode()

    def errors(self):
        """Return what it has written to standard error."""
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")


@contextmanager
def hosting(folder, port=0, command=(RULEWRIGHT, "serve")):
    """Run a server on loopback, and kill it at the end. If the block fails, show the server's errors."""
    arguments = [*command, "--no-browser", "--json", f"--port={port}", f"--data={folder}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with TemporaryFile("a+b") as errors, subprocess.Popen(arguments, **pipes, stderr=errors) as process:
        try:
            server = Server(process, errors)
            server.fetch("/api/health")
            yield server
        except Exception:
            time.sleep(1)  # A 500 is sent before its traceback is written.
            errors.seek(0)
            sys.stderr.buffer.write(errors.read()[-10_000:])
            raise
        finally:
            process.kill()


def eventually(find, what, seconds=PATIENCE):
    """Return what `find` returns, once that is anything."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited {seconds} seconds for {what}."
        time.sleep(0.1)
    return found

"""Real servers on loopback: on a thread, or as the `rulewright serve` process."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from rulewright.web import server
from rulewright.web.host import Host

HOST_KEY = "the-host-key"
RULEWRIGHT = str(Path(sys.executable).with_name("rulewright"))


@contextmanager
def serving(venue, phone_url=None):
    with server.listen("127.0.0.1", 0) as listener:
        url, _ = server.urls(listener)
        running = server.create_server(Host(venue, HOST_KEY, phone_url))
        thread = Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield url
        finally:
            running.should_exit = True
            thread.join()


class Process:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        command = [
            RULEWRIGHT,
            "serve",
            "--no-browser",
            "--json",
            f"--port={self.port}",
            f"--data={self.folder}",
        ]
        environment = {name: value for name, value in os.environ.items() if name != "RULEWRIGHT_HOST_KEY"}
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)
        started = json.loads(self._process.stdout.readline())
        self.url, self.host_link = started["url"], started["host_link"]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self._process.kill()
        self._process.communicate()

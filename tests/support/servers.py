"""The `rulewright serve` process, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

from rulewright.testing.serving import HOST_KEY, serving

__all__ = ["HOST_KEY", "Process", "serving"]

RULEWRIGHT = str(Path(sys.executable).with_name("rulewright"))


class Process:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self, **options):
        command = [
            RULEWRIGHT,
            "serve",
            "--no-browser",
            "--json",
            f"--port={self.port}",
            f"--data={self.folder}",
        ]
        environment = {name: value for name, value in os.environ.items() if name != "RULEWRIGHT_HOST_KEY"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, **options)
        started = json.loads(self.process.stdout.readline())
        self.url, self.host_link = started["url"], started["host_link"]
        self.port = int(self.url.rpartition(":")[2])
        self.key = self.host_link.partition("=")[2]

    def kill(self):
        self.process.kill()
        return self.process.communicate()

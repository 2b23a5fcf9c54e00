"""The `rulewright serve` process, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
from websockets.sync.client import connect

from rulewright.testing.serving import HOST_KEY, serving

__all__ = ["HOST_KEY", "Process", "bearer", "next_parts", "part", "say", "serving", "socket_to", "story"]

RULEWRIGHT = str(Path(sys.executable).with_name("rulewright"))
PATIENCE = 60
"""Seconds. Only a failure waits this long, so it allows for a very busy machine."""


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def socket_to(client, query="", **options):
    """The live route of a client's table, by default with the client's token."""
    options.setdefault("additional_headers", {"Authorization": client.headers.get("Authorization")})
    url = f"{client.base_url}live{query}".replace("http", "ws", 1)
    return connect(url, proxy=None, open_timeout=PATIENCE, **options)


def next_parts(socket):
    """The parts in the next news that has any."""
    while "parts" not in (news := json.loads(socket.recv(PATIENCE))):
        pass
    return news["parts"]


def part(client, name):
    """The HTML of one part of the table's page."""
    with socket_to(client, "?format=html") as socket:
        socket.send(json.dumps({"parts": [name]}))
        return next_parts(socket)[name][1]


def say(client, text, **more):
    return client.post("commands", json={"do": "say", "text": text, **more})


def story(client, **query):
    """The text of every line that a client can read."""
    texts, after = [], ""
    while (page := client.get("events", params={"after": after, **query}).json())["events"]:
        texts += [line["text"] for event in page["events"] for line in event["lines"]]
        after = page["cursor"]
    return texts


def environment():
    """What a server inherits from this test."""
    withheld = ("RULEWRIGHT_HOST_KEY", "PYTEST_CURRENT_TEST")
    return {name: value for name, value in os.environ.items() if name not in withheld}


class Process:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self, **options):
        arguments = ["serve", "--no-browser", "--json", f"--port={self.port}", f"--data={self.folder}"]
        started = self._launch(arguments, **options)
        self.url, self.host_link = started["url"], started["host_link"]
        self.port = int(self.url.rpartition(":")[2])
        self.key = self.host_link.partition("=")[2]

    def _launch(self, arguments, **options):
        command = [RULEWRIGHT, *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(), **options)
        return json.loads(self.process.stdout.readline())

    def referee(self, system="tucs"):
        """A client at a new table."""
        made = httpx.post(f"{self.url}/api/tables", json={"system": system}, headers=bearer(self.key)).json()
        table = f"{self.url}/api/tables/{made['id']}"
        return httpx.Client(base_url=table, headers=bearer(made["referee_token"]))

    def kill(self):
        self.process.kill()
        return self.process.communicate()

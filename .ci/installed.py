"""The main job, done by an installed Rulewright on any system. Run it with the Python that has it.

Its argument is an empty folder to keep tables in.
"""

import json
import re
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path

from hosted import PATIENCE, RULEWRIGHT, hosting

EXAMPLES = {"timelord": "Tegan", "tugs": "Aldith", "icon": "Garvey", "tucs": "Bolog"}
TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
WINDOWS = sys.platform == "win32"

# On a line of input, this server does to itself what Windows does when a console is closed:
# it calls the handlers on a new thread, and ends when they return.
CLOSABLE_SERVER = """
import ctypes, os, sys, threading
from rulewright.cli import main

def close():
    os.read(0, 1)
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(1)

threading.Thread(target=close, daemon=True).start()
main(["serve", *sys.argv[1:]])
"""


def run(*arguments, typed=""):
    done = subprocess.run([RULEWRIGHT, *arguments], input=typed.encode(), capture_output=True, check=False)
    return done.stdout.decode(), done.stderr.decode()


def answer(*arguments):
    printed, errors = run(*arguments, "--json")
    assert not errors, ascii(errors)
    return json.loads(printed)


def visit(server, path, token=""):
    """Return a page, once its styles, scripts and pictures have been fetched too."""
    page = server.fetch(path, token)
    for part, suffix in re.findall(r'"(/[\w/]+\.(css|js|svg))"', page):
        with server.open(part) as reply:
            assert reply.read(), part
            assert reply.headers.get_content_type() == TYPES[suffix], part
    return page


class Player:
    """A seat taken at a new table, where the referee has added an example character."""

    def __init__(self, server, game):
        made = json.loads(server.fetch("/api/tables", server.key, {"system": game}))
        self.table, self.referee = f"/tables/{made['id']}", made["referee_token"]
        server.fetch(f"/api{self.table}/commands", self.referee, {"do": "add", "example": EXAMPLES[game]})
        seat = server.fetch(f"/api{self.table}/seats", body={"join_code": made["join_code"], "name": "Zoë"})
        self.token = json.loads(seat)["token"]

    def say(self, server, text):
        server.fetch(f"/api{self.table}/commands", self.token, {"do": "say", "text": text})

    def page(self, server):
        return visit(server, self.table, self.token)


def use_the_terminal():
    assert answer("book", "solve", "switchback", "--as", "Jamie")["win"] == "31/81"
    printed, errors = run("play", "tucs", typed="\ufeffadd name=Łucja\nŻubr\n")
    assert "Łucja" in printed, ascii(printed + errors)
    assert "Żubr" in errors, ascii(errors)


def play(server):
    assert all(each in visit(server, "/", server.key) for each in ("Switchback", "Ninety Candles"))
    assert "5/9" in visit(server, "/books/switchback/read?as=Tegan")
    assert "12.24" in visit(server, "/odds?q=4d6kh3")
    for game, example in EXAMPLES.items():
        player = Player(server, game)
        player.say(server, "/r 2d1 + 4000")
        player.say(server, "/odds 2d6")
        page = player.page(server)
        assert "4002" in page
        assert "Mean 7" in page
        assert example in visit(server, f"{player.table}/sheets/{example}", player.referee)


def reset_connections(server):
    """Connect and vanish, as a phone does, so fast that some are gone before they are accepted."""
    for _ in range(5):
        phones = [socket.create_connection(("127.0.0.1", server.port), PATIENCE) for _ in range(20)]
        for phone in reversed(phones):
            phone.setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH" if WINDOWS else "ii", 1, 0)
            )
            phone.close()
        server.fetch("/api/health")


def close_the_terminal(folder, player):
    command = [sys.executable, "-c", CLOSABLE_SERVER] if WINDOWS else [RULEWRIGHT, "serve"]
    with hosting(folder, command=command) as server:
        player.say(server, "The last word")
        if not WINDOWS:
            server.process.send_signal(signal.SIGHUP)
        server.process.communicate(b"\n", PATIENCE)


def main(folder):
    data = f"--data={folder}"
    use_the_terminal()
    with hosting(folder) as server:
        play(server)
        assert not server.errors()
        reset_connections(server)
        player = Player(server, "tucs")
        player.say(server, "Before the backup")
        kept = answer("backup", data)["backup"]
        player.say(server, "After the backup")

    with hosting(folder) as server:
        assert "After the backup" in player.page(server)

    answer("restore", kept, data)
    close_the_terminal(folder, player)
    answer("restore", "latest", data)
    with hosting(folder) as server:
        page = player.page(server)
        assert "Before the backup" in page
        assert "After the backup" not in page
        assert "The last word" in page
    print(f"{run('--version')[0].strip()} works on Python {sys.version.split()[0]}, on {sys.platform}.")


if __name__ == "__main__":
    if not WINDOWS:
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, the servers would inherit its deafness.
    main(Path(sys.argv[1]))

"""The main job, done by an installed Rulewright. Run it with that Python, outside the checkout."""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

RULEWRIGHT = Path(sys.executable).with_name("rulewright")
EXAMPLES = {"timelord": "Tegan", "tugs": "Aldith", "icon": "Garvey", "tucs": "Bolog"}


def printed(*arguments):
    return subprocess.check_output([RULEWRIGHT, *arguments], encoding="utf-8")


def fetch(url, token="", body=None):
    request = Request(url, body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        return reply.read().decode()


def visit(url, path, token=""):
    """A page, once its styles, scripts and pictures have been fetched too."""
    page = fetch(url + path, token)
    for part in re.findall(r'"(/[\w/]+\.(?:css|js|svg))"', page):
        assert fetch(url + part), part
    return page


def play(url, key):
    assert "Switchback" in visit(url, "/", key)
    assert "5/9" in visit(url, "/books/switchback/read?as=Tegan")
    assert "12.24" in visit(url, "/odds?q=4d6kh3")
    for game, example in EXAMPLES.items():
        made = json.loads(fetch(f"{url}/api/tables", key, {"system": game}))
        table, token = f"/tables/{made['id']}", made["referee_token"]
        for command in ({"do": "add", "example": example}, {"do": "say", "text": "/odds 2d6"}):
            fetch(f"{url}/api{table}/commands", token, command)
        assert "Mean 7" in visit(url, table, token)
        assert example in visit(url, f"{table}/sheets/{example}", token)


assert json.loads(printed("book", "solve", "switchback", "--as", "Jamie", "--json"))["win"] == "31/81"
with TemporaryDirectory() as folder:
    serve = [RULEWRIGHT, "serve", "--no-browser", "--json", "--port=0", f"--data={folder}"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            play(*json.loads(server.stdout.readline())["host_link"].split("/#key="))
        finally:
            server.terminate()
print(f"{printed('--version').strip()} works on Python {sys.version.split()[0]}.")

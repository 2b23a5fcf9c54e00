import json
import subprocess

import httpx
import pytest
from support.servers import RULEWRIGHT


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("switchback/read?as=Tegan&moves=t6.1_1", 200, "Run for it"),
        ("switchback/read?as=Tegan&moves=t6.1_7", 400, "does not fit the book"),
        ("switchback/read?as=Tegan&moves=<b>", 400, "Move 1 of this saved game"),
        ("switchback/read?as=Adric", 400, "Adric"),
        ("low-water/read?as=Wren&hint", 200, "86.0%"),
        ("pyproject.toml", 404, "no such book"),
    ],
)
def test_an_address_holds_the_whole_reading(url, query, status, words):
    reply = httpx.get(f"{url}/books/{query}", timeout=60)
    assert reply.status_code == status
    assert words in reply.text


def test_an_authors_preview_follows_the_file(tmp_path):
    book = tmp_path / "draft.twee"
    book.write_text(":: Start [win]\nA first draft.")
    command = [RULEWRIGHT, "book", "play", book, "--browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            link = json.loads(server.stdout.readline())["url"] + "/read"
            assert "A first draft." in httpx.get(link, timeout=60).text
            book.write_text(":: Start [win]\n@set gold = 1\nA second.")
            assert "draft.twee:2" in httpx.get(link).text
            book.write_text(":: Start [win]\nA third.")
            assert "A third." in httpx.get(link).text
        finally:
            server.terminate()

"""The real process, through what can befall it."""

import mimetypes
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from threading import Semaphore

import httpx
import pytest
from support.cli import refusal, run
from support.servers import PATIENCE, RULEWRIGHT, Process, bearer, say, serving, socket_to, story

from rulewright.table import Store, Venue

with_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals.")


@pytest.fixture
def server(tmp_path):
    process = Process(tmp_path / "data")
    process.start(stderr=subprocess.PIPE)
    yield process
    process.kill()


def test_no_acknowledged_command_is_lost_or_doubled_by_sigkill(server):
    tables = [server.referee() for _ in range(3)]
    senders = [(table, f"{place}-{hand}", []) for place, table in enumerate(tables) for hand in range(3)]

    def send(table, name, acknowledged, progress):
        """Like a phone, it sends again whatever it has had no reply to."""
        for number in count(len(acknowledged)):
            word = f"{name}-{number}"
            do = {"do": "add", "name": word} if number % 4 else {"do": "say", "text": word}
            try:
                table.post("commands", json={"id": word, **do}).raise_for_status()
            except httpx.TransportError:
                return
            acknowledged.append(word)
            progress.release()

    def check():
        for table in tables:
            told = Counter(text.split()[0] for text in story(table))
            cast = Counter(who["name"] for who in table.get("state").json()["characters"])
            assert set(told.values()) <= {1}
            assert told.keys() >= {word for at, _, words in senders if at is table for word in words}
            assert cast == Counter(word for word in told if int(word.rpartition("-")[2]) % 4)

    for random in map(Random, range(8)):
        progress = Semaphore(0)
        with ThreadPoolExecutor(len(senders)) as pool:
            sending = [pool.submit(send, *sender, progress) for sender in senders]
            busy = all(progress.acquire(timeout=30) for _ in range(random.randint(10, 60)))
            server.kill()
        assert busy
        assert [each.result() for each in sending] == [None] * len(senders)
        server.start()
        check()


@pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit.")
def test_a_disk_that_fills_refuses_commands_and_loses_nothing(server):
    def limit_files_to(size):
        subprocess.run(["prlimit", f"--pid={server.process.pid}", f"--fsize={size}:"], check=True)

    table, saved = server.referee(), []
    limit_files_to(300_000)
    for number in range(1000):
        reply = table.post("commands", json={"id": str(number), "do": "add", "name": f"Orc {number}"})
        if reply.status_code != 200:
            break
        saved.append(f"Orc {number}")
    assert (reply.status_code, reply.json()["message"][:9]) == (503, "Not saved")

    def cast():
        return [who["name"] for who in table.get("state").json()["characters"]]

    assert cast() == saved != []
    limit_files_to("unlimited")
    table.send(reply.request).raise_for_status()
    server.kill()
    server.start()
    assert cast() == [*saved, f"Orc {number}"]


@pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit.")
def test_a_start_that_cannot_write_does_not_advise_a_restore(server):
    table = server.referee()
    say(table, "Before")
    server.process.terminate()
    server.process.communicate()
    serve = [RULEWRIGHT, "serve", "--no-browser", "--port=0", f"--data={server.folder}"]
    done = subprocess.run(["prlimit", "--fsize=0", *serve], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "room" in done.stderr
    assert "restore" not in done.stderr.replace(str(server.folder), "")
    server.start()
    assert story(table) == ["Before"]


@with_signals
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGTERM"])
def test_a_server_that_is_told_to_stop_makes_a_last_backup(server, name):
    number = getattr(signal, name)
    server.kill()
    server.start(preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    table = server.referee()
    say(table, "The last word")
    server.process.send_signal(number)
    server.process.communicate(timeout=60)
    run("restore latest --data", server.folder)
    server.start()
    assert story(table) == ["The last word"]


@with_signals
def test_under_nohup_a_server_outlives_its_terminal(server):
    server.kill()
    server.start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    table = server.referee()
    server.process.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(1)
    assert say(table, "Still here").status_code == 200


def test_a_script_is_served_as_one_whatever_the_system_calls_it():
    mimetypes.add_type("text/plain", ".js")
    with serving(Venue(Store())) as url:
        assert httpx.get(f"{url}/static/table/live.js").headers["Content-Type"].startswith("text/javascript")


def test_a_second_server_is_refused_the_folder_and_the_port(server, tmp_path):
    assert "Another Rulewright is using" in refusal("serve --no-browser --port 0 --data", server.folder)
    assert "is in use" in refusal(f"serve --no-browser --port {server.port} --data", tmp_path / "other")
    assert say(server.referee(), "Still here").status_code == 200


def test_a_backup_taken_in_play_is_restored(server):
    table = server.referee()
    say(table, "Before")
    run("backup --data", server.folder)
    say(table, "After")
    server.kill()
    run("restore latest --data", server.folder)
    server.start()
    assert story(table) == ["Before"]


@with_signals
def test_odds_are_worked_out_apart_and_the_log_holds_no_token(server):
    table = server.referee()
    say(table, "/odds 2d6 >= 7").raise_for_status()
    assert "7/12" in story(table)[-1]
    assert say(table, "/odds 2d6 +").status_code == 400
    with socket_to(table) as socket:
        socket.recv(PATIENCE)
    table.get("state", headers=bearer("a-wrong-token"))
    server.process.send_signal(signal.SIGTERM)
    assert (server.process.communicate(), server.process.returncode) == ((b"", b""), 0)
    server.start()

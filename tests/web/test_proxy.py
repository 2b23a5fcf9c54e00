"""The manual's nginx recipe, as it is printed, on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time

import httpx
import pytest
from support.docs import ROOT
from support.servers import HOST_KEY, PATIENCE, bearer, next_parts, say, serving, socket_to

from rulewright.table import Store, Venue
from rulewright.web.limits import MAX_BODY


@pytest.fixture
def url():
    with serving(Venue(Store())) as url:
        yield url


@pytest.fixture
def proxy(url, tmp_path):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs nginx and openssl on PATH.")
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=table"
    )
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    [recipe] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}").replace("http://127.0.0.1:8420", url)
    recipe = recipe.replace("/etc/letsencrypt/live/table.example.org", str(tmp_path))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log access.log; {scratch} {recipe} }}")
    nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    while not (tmp_path / "pid").exists():
        assert nginx.poll() is None
        time.sleep(0.02)
    yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    nginx.terminate()
    nginx.wait()


def test_an_evening_through_tls(proxy, tmp_path, no_forgiving):
    site, trust = proxy
    with httpx.Client(base_url=site, verify=trust, headers=bearer(HOST_KEY)) as host:
        made = host.post("/api/tables", json={"system": "icon"}).json()
        large = host.get(f"/api/tables/{made['id']}/export").content + b" " * 2 * MAX_BODY
        assert host.post("/api/import", content=large, timeout=60).status_code == 200

    table, token = f"{site}/api/tables/{made['id']}", made["referee_token"]
    with httpx.Client(base_url=table, verify=trust, headers={"Origin": site}) as browser:
        cookie = browser.post("session", headers=bearer(token)).headers["set-cookie"]
        assert "Secure" in cookie
        with socket_to(
            browser,
            "?format=html",
            ssl=trust,
            origin=site,
            additional_headers={"Cookie": cookie.split(";")[0]},
        ) as live:
            live.send(json.dumps({"parts": ["invitation"]}))
            assert f"{site}/tables/{made['id']}/join#code=" in next_parts(live)["invitation"][1]
            say(browser, "Hailing frequencies open").raise_for_status()
            assert "Hailing frequencies open" in json.loads(live.recv(PATIENCE))["entries"]

        def guess(code, forged):
            return browser.post("seats", json={"join_code": code}, headers={"X-Forwarded-For": forged})

        assert [guess("wrong", f"192.0.2.{n}").status_code for n in range(30)][-1] == 429

    log = (tmp_path / "access.log").read_text()
    assert "/commands" in log
    assert [secret for secret in (HOST_KEY, token, made["join_code"]) if secret in log] == []

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from support.pages import fill
from support.servers import Process

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def server(tmp_path):
    process = Process(tmp_path / "data")
    process.start()
    yield process
    process.kill()


class Person:
    """A browser context of its own, with the few moves that every test makes."""

    def __init__(self, page):
        self.page = page
        self.log = page.locator("#entries")
        self.prompts = page.locator("#panel-prompts")
        self.received = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda it: self.received.append(it)))

    def tab(self, title):
        self.page.locator("#tabs").get_by_role("button", name=title, exact=True).click()
        return self.page.locator(".panel:visible")

    def say(self, text):
        self.page.get_by_label("Say or roll").fill(text)
        self.page.keyboard.press("Enter")

    def add(self, name, role, **fields):
        form = self.tab("Cast").locator("#form-add")
        fill(form, name=name, role=role, **fields)
        form.get_by_role("button", name="Add").click()
        expect(self.page.locator("#cast")).to_contain_text(name)
        expect(form.locator("[name=name]")).to_have_value("")

    def inspect(self, name):
        """Hold the screen to axe and to its width, light and dark. SCREENSHOTS=DIR keeps pictures."""
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder) / f"{name}-{scheme}.png", full_page=True)
            found = Axe().run(self.page)
            assert not found.violations_count, found.generate_report()
        boxes = self.page.locator("html, #log, .panel, #panel-prompts")
        assert not boxes.evaluate_all(
            "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.id)"
        )


class Room:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def person(self, *, phone=False):
        size = {"width": 360, "height": 720} if phone else {"width": 1280, "height": 800}
        self.contexts.append(self.browser.new_context(viewport=size, is_mobile=phone, has_touch=phone))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda it: "Content Security Policy" in it.text and self.errors.append(it.text))
        return Person(page)

    def start(self, game, name=""):
        referee = self.person()
        referee.page.goto(self.server.host_link)
        referee.page.get_by_label("Name of the table").fill(name)
        referee.page.get_by_role("button", name=f"Start {game}").click()
        referee.page.wait_for_url("**/tables/*")
        referee.tab("Table")
        self.join_link = referee.page.get_by_label("Join link", exact=True).input_value()
        referee.page.wait_for_load_state()
        return referee

    def join(self, name):
        player = self.person(phone=True)
        player.page.goto(self.join_link)
        player.page.get_by_label("Your name").fill(name)
        player.page.get_by_role("button", name="Take a seat").click()
        expect(player.log).to_contain_text(f"{name} joins the table")
        player.page.wait_for_load_state()
        return player


@pytest.fixture
def room(browser, server):
    room = Room(browser, server)
    yield room
    for context in room.contexts:
        context.close()
    assert not room.errors

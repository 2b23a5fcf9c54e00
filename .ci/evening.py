"""A short evening in WebKit or Firefox, found by role and label alone: `evening.py webkit|firefox FOLDER`."""

import json
import shutil
import sys
from contextlib import contextmanager, suppress

from hosted import eventually, hosting
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

# Asking the browser for every element's name is slow, so ask only about those that can have the role.
ROLES = {
    "button": "button, [role=button]",
    "log": "[role=log]",
    "status": "output, [role=status]",
    "textbox": "input, textarea, [role=textbox]",
}
# A page is drawn before its script has come, and until then a tap does nothing.
ONCE_LOADED = "return document.readyState === 'complete' ? [...document.querySelectorAll(arguments[0])] : []"


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Person:
    """Someone with a browser of their own. Each move is tried until it works, since pages change live."""

    def __init__(self, browser):
        self.browser = browser

    def _on(self, role, label, move, what):
        def attempt():
            # WebKit has no name for what is hidden, and any element may go while it is being looked at.
            with suppress(WebDriverException):
                for element in self.browser.execute_script(ONCE_LOADED, ROLES[role]):
                    with suppress(WebDriverException):
                        if (not label or element.accessible_name.startswith(label)) and (
                            done := move(element)
                        ):
                            return done
            return None

        try:
            return eventually(attempt, what)
        except AssertionError as failure:
            failure.add_note(self.browser.execute_script("return document.body.innerText"))
            raise

    def press(self, label, role="button"):
        self._on(role, label, lambda it: it.click() or True, f"the {role} {label}")

    def touch(self, label, to=None):
        """Tap a button with a finger or, given another, drag the first to it."""
        start, end = (self._on("button", it, self._middle, f"the button {it}") for it in (label, to or label))
        actions = ActionBuilder(self.browser, mouse=PointerInput("touch", "finger"))
        actions.pointer_action.move_to_location(*start).pointer_down()
        if to:
            actions.pointer_action.move_to_location(start[0] + 12, start[1] + 12).move_to_location(*end)
        actions.pointer_action.pointer_up()
        actions.perform()

    def _middle(self, element):
        # WebKit's driver will not move to a part of a drawing by itself.
        box = self.browser.execute_script("return arguments[0].getBoundingClientRect().toJSON()", element)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def rests(self):
        """Wait until a tap's ripple has gone, by when the plan has stopped moving too."""
        still = "return !document.querySelector('.ripple') && !document.getAnimations().length"
        eventually(lambda: self.browser.execute_script(still), "the page to rest")

    def fill(self, label, text):
        self._on("textbox", label, lambda it: it.clear() or it.send_keys(text) or True, f"the field {label}")

    def value(self, label):
        return self._on("textbox", label, lambda it: it.get_property("value"), f"the field {label}")

    def sees(self, role, text):
        self._on(role, "", lambda it: text in it.get_property("textContent"), f"{text} in the {role}")

    def say(self, text):
        self.fill("Say or roll", text)
        self.press("Send")


@contextmanager
def person(start_browser, width):
    with start_browser() as browser:
        browser.set_window_size(width, 800)
        yield Person(browser)


def lay_a_plan(server):
    [table] = json.loads(server.fetch("/api/tables", server.key))["tables"]
    path = f"/api/tables/{table['id']}"
    token = json.loads(server.fetch(f"{path}/referee", server.key, {"again": True}))["referee_token"]
    for command in (
        {"do": "add", "name": "Ada", "role": "party"},
        {"do": "claim", "who": "Ada", "player": "Ann"},
        {"do": "new-plan", "name": "Keep", "text": "Gate - Yard"},
    ):
        server.fetch(f"{path}/commands", token, command)


def move_a_figure(referee, player):
    """Go through a door by a tap, and back by a drag. Say what the page took the finger for."""
    player.sees("log", "A plan is on the table")
    player.browser.execute_script("addEventListener('pointerdown', it => window.finger = it.pointerType)")
    player.touch("Door")
    player.sees("log", "Ada goes to Yard")
    player.rests()
    player.touch("Ada, in Yard", to="Gate")
    referee.sees("log", "Ada goes to Gate")
    print(f"A figure was moved by {player.browser.execute_script('return window.finger')} events.")


def main(start_browser, folder):
    with person(start_browser, 1280) as referee, person(start_browser, 500) as player:
        with hosting(folder) as server:
            referee.browser.get(server.host_link)
            referee.press("Start TIME LORD")
            player.browser.get(referee.value("Join link"))
            player.fill("Your name", "Ann")
            player.press("Take a seat")
            for each in (referee, player):
                each.sees("log", "Ann joins the table")
            player.say("/r 2d1 + 4000")
            referee.sees("log", "4002")
            referee.say("/odds 2d6 >= 7")
            referee.sees("log", "7/12")
            if start_browser is webkit:
                lay_a_plan(server)
                move_a_figure(referee, player)

        player.sees("status", "Offline")
        player.say("Anyone there?")
        with hosting(folder, server.port):
            referee.sees("log", "Anyone there?")
            referee.say("Back again")
            player.sees("log", "Back again")
        about = referee.browser.capabilities
        print(f"An evening was played in {about['browserName']} {about['browserVersion']}.")


if __name__ == "__main__":
    main({"webkit": webkit, "firefox": firefox}[sys.argv[1]], sys.argv[2])

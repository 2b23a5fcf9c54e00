"""Two plans that differ only in what is not revealed send a player, and the shared screen, the same bytes."""

from collections.abc import Iterator
from typing import Any

import httpx

from rulewright.kit import System
from rulewright.table.shared_screen import SCREEN_KEY
from rulewright.table.table import EVERY_PLAYER
from rulewright.testing.made_up import add_character
from rulewright.testing.serving import serving
from rulewright.testing.twins import Twin, by_every_route, compare, everything
from rulewright.web.feed import Feed
from rulewright.web.screen import Screen

_Command = tuple[str, dict[str, Any]]

_KNOWN = """\
Gate: 0,0 200,0 200,150 0,150
Yard: 220,0 420,0 420,150 220,150
"""
_PLAIN = f"""\
Gate - Yard - Shed (locked)
Shed: 440,0 500,0 500,150 440,150
{_KNOWN}"""
_HIDING = f"""\
Vault - Crypt
Gate - Yard - Crypt (locked)
Gate - Vault (secret)
Gate: The traitor’s key is here.
Crypt: 440,0 1900,0 1900,150 440,150
Vault: 0,170 900,170 900,1400 0,1400
{_KNOWN}"""
_GUESSES = ("plan/shared", "drawing/shared", "area/Gate", "area/Crypt", "way/Gate - Vault")

_OPENLY: tuple[_Command, ...] = (
    ("place", {"who": "Guard", "area": "Gate"}),
    ("reveal-area", {"area": "Yard"}),
    ("place", {"who": "Guard", "area": "Yard"}),
    ("hide-area", {"area": "Yard"}),
    ("place", {"who": "Hero", "area": "Yard"}),
)
_IN_SECRET: tuple[_Command, ...] = (
    ("place", {"who": "Lurker", "area": "Crypt"}),
    ("way", {"area": "Vault", "to": "Crypt", "passing": "locked"}),
    ("place", {"who": "Lurker", "area": "Gate"}),
    ("place", {"who": "Lurker", "area": "Vault"}),
    ("lift-figure", {"who": "Lurker"}),
)
_PRYING: tuple[_Command, ...] = (
    *(("place", {"who": "Hero", "area": it}) for it in ("Crypt", "Cript", "Vault", "Shed")),
    *(("place", {"who": "Hero", "door": it}) for it in ("Yard@420,75", "Gate@100,150")),
    ("place", {"who": "Lurker", "area": "Gate"}),
)


class _Watched(Twin):
    """A twin with a plan on its table, and a shared screen whose news is noted too."""

    def __init__(self, system: System, plan: str) -> None:
        self._screens: list[Feed] = []
        super().__init__(system, None, _GUESSES)
        referee, table = self.evening.referee, self.evening.table
        referee("share-screen", id="screen")
        self.key = referee.view.state.get(SCREEN_KEY) or ""
        self._screens.append(Feed(table, EVERY_PLAYER, self.key, "", Screen(table)))
        text = f"# An evening\n## Arrival\n- Plan: Keep\n- Party: Gate\n\n## Plan: Keep\n{plan}"
        referee("adventure", id="adventure", text=text)
        referee("scene", id="scene", name="Arrival")

    def listen(self) -> None:
        """Note what the player and the shared screen would be sent now."""
        super().listen()
        for feed in self._screens:
            feed.showing = everything(self.evening, *_GUESSES)
            self.sent += filter(None, [feed.update()])

    def by_every_route(self, client: httpx.Client, url: str) -> Iterator[object]:
        """Yield what they are sent over HTTP."""
        yield from by_every_route(client, url, self.player)
        table = f"/tables/{self.evening.table.charter.id}"
        for path in (f"{table}/screen", f"/api{table}/events"):
            reply = client.get(url + path, headers={"Authorization": f"Bearer {self.key}"})
            yield reply.raise_for_status().content


def plans_that_differ_in_what_is_not_revealed_send_the_same_bytes(system: System) -> None:
    if system.command_names & {"adventure", "scene", "share-screen", *dict(_OPENLY + _IN_SECRET)}:
        return  # The game has taken these names for something else.
    plain, hiding = twins = [_Watched(system, _PLAIN), _Watched(system, _HIDING)]
    add_character(hiding.evening, "Lurker", "hidden")
    for step, ((do, fields), (secret, how)) in enumerate(zip(_OPENLY, _IN_SECRET, strict=True)):
        for twin in twins:
            twin.openly(twin.evening.referee, do, fields, step)
        hiding.evening.referee(secret, id=f"secret {step}", **how)
        hiding.listen()
        compare(plain.sent, hiding.sent)
    hiding.evening.referee("place", id="last secret", who="Lurker", area="Crypt")
    for twin in twins:
        for number, (do, guess) in enumerate(_PRYING):
            twin.openly(twin.player, do, guess, number)
        with serving(twin.evening.venue) as url, httpx.Client(trust_env=False) as client:
            twin.sent += twin.by_every_route(client, url)
    assert 'data-area="Yard"' in str(hiding.sent)
    compare(plain.sent, hiding.sent)

"""Twin evenings, and all that a player is sent during one."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

import httpx
from websockets.sync.client import connect

from rulewright.errors import InputError
from rulewright.kit import (
    Several,
    System,
    Who,
)
from rulewright.table.unread import mark_read
from rulewright.testing.evening import Evening, Sitter
from rulewright.testing.made_up import add_character, fields_for, seat_the_cast
from rulewright.web.feed import Feed
from rulewright.web.parts import PART_KINDS
from rulewright.web.screen import Screen, Showing

_HIDDEN = ("Lurker", "Shade")
ABOUT_SOMEONE = ("row", "deeds", "moves", "figure", "sheet", "portrait", "piece")
_Command = tuple[Sitter, str, dict[str, Any]]


class Twin:
    """An evening that notes all that its player is sent."""

    def __init__(self, system: System, secrets: Random | None, guesses: Sequence[str] = ()) -> None:
        self._guesses = guesses
        """Parts that the player's page asks for by names that it should not know."""
        self.evening = Evening(system.id)
        self.player, self._confidant = seat_the_cast(self.evening), self.evening.join("Bob")
        self.sent: list[object] = []
        self._secrets, self._serial = secrets, count()
        table = self.evening.table
        screens = (None, Screen(table))
        self._feeds = [Feed(table, self.player.seat, self.player.token, "", screen) for screen in screens]
        self.listen()
        for name in _HIDDEN if secrets else ():
            add_character(self.evening, name, "hidden")

    def listen(self) -> None:
        """Note what the player's sockets would be sent now."""
        self._feeds[1].showing = everything(self.evening, *self._guesses)
        for feed in self._feeds:
            news = feed.cached_update()
            self.sent += filter(None, [feed.update() if news is None else news])

    def openly(self, sender: Sitter, do: str, fields: Mapping[str, Any], seed: float) -> None:
        self.evening.world.dice.seed(seed)
        for attempt in (sender.odds, sender):
            try:
                reply = attempt(do, id=f"open {seed} {do}", **fields)
            except InputError as error:
                reply = {"refused": {type(error).__name__: str(error)}}
            self.sent += [reply] if sender is self.player else []
        self.sent += [self.player.moves(who.id) for who in self.player.view.own]
        self.sent.append(self.player.moves())
        self.listen()

    def in_secret(self) -> None:
        if self._secrets:
            for sender, do, fields in self._secret_commands(self._secrets):
                with suppress(InputError):
                    sender(do, id=f"secret {next(self._serial)}", **fields)
                self.listen()

    def _secret_commands(self, random: Random) -> Iterator[_Command]:
        evening, referee, word = self.evening, self.evening.referee, str(random.random())
        test = random.choice(evening.table.system.tests)
        field = {"who": "Hero", "name": "Ada", "value": word, "shown": "referee"}
        deeds: list[list[_Command]] = [
            [(referee, "say", {"text": "/gr 3d6"}), (referee, "overrule", {"outcome": 0})],
            [(self._confidant, "say", {"text": text}) for text in (f"/w gm {word}", "/br d20")],
            [(referee, "say", {"text": f"/w Bob {word} [d6]"}), (referee, "notes", {"text": word})],
            [] if "Ada" in str(self.player.state["characters"]) else [(referee, "field", field)],
            [(referee, "clone", {"who": "Lurker", "count": 2}), (referee, "undo", {})],
            [(referee, test.name, {"who": "Lurker", **test.example})],
        ]
        yield from random.choice(deeds)
        yield self._confidant, "say", {"text": f"/w gm {word}"}
        whisper = next(evening.table.story(self._confidant.seat, backwards=True))
        yield self._confidant, "correct", {"event": whisper["id"], "text": f"*corrected*\n{word}"}
        # Whatever of the game's own is done by and to the hidden alone.
        for action in random.sample(evening.table.system.actions, min(3, len(evening.table.system.actions))):
            if any(each.required and isinstance(each.input, Who | Several) for each in action.parameters):
                yield referee, action.name, fields_for(evening, action.name, _HIDDEN, random)


def everything(evening: Evening, *guesses: str) -> Showing:
    """Return what a prying page would ask for: every kind of part and every fold, the referee's too."""
    view = evening.referee.view
    hero, guard = (
        next((it.id for it in view.characters if it.name == name), "") for name in ("Hero", "Guard")
    )
    parts = [*PART_KINDS, *(f"{kind}/{who}" for kind in ABOUT_SOMEONE for who in (hero, guard))]
    parts += [f"panel/{panel.id}" for panel in view.system.panels]
    return Showing((*parts, *guesses), _EVERY_FOLD)


class _EveryFold(frozenset[str]):
    def __contains__(self, fold: object) -> bool:
        return True


_EVERY_FOLD = _EveryFold()


def by_every_route(client: httpx.Client, url: str, player: Sitter) -> Iterator[object]:
    """Yield what a player is sent by each route and socket."""
    table, headers = f"/tables/{player.table.charter.id}", {"Authorization": f"Bearer {player.token}"}
    sheets = [f"/sheets/{name}" for name in ("Hero", "Guard", "Lurker", "Lurkr")]
    moves = [f"/moves?who={name}" for name in ("", "Hero", "Guard", "Lurker")]
    api = ["/events", "/state", "/state?as=Bob", "/transcript.txt", "/transcript.html", "/export"]
    searches = [f"/search?q={words}" for words in ("e", "Lurker", "Bob+0.", "corrected")]
    api += [*sheets, *moves, *searches, "/unread"]
    pages = ["", "/join", "/earlier", "/transcript", *sheets, *searches]
    mark_read(player.table, player.seat, "")
    for path in (*(f"/api{table}{each}" for each in api), *(table + each for each in pages)):
        reply = client.get(url + path, headers=headers)
        assert reply.status_code < 500
        yield path, reply.status_code, reply.content
    for path in (f"/api{table}/odds", f"{table}/chances", f"{table}/amend"):
        reply = client.post(url + path, headers=headers, json={"do": "answer"})
        yield path, reply.status_code, reply.content
    for who in ("Hero", "Guard", "Lurker"):
        yield who, client.post(f"{url}{table}/character", headers=headers, json={"who": who}).content
    for query in ("", "?format=html"):
        with connect(f"ws{url[4:]}/api{table}/live{query}", additional_headers=headers, proxy=None) as socket:
            yield socket.recv(30)
            if query:
                socket.send(json.dumps({"parts": ["strip", "stage", "dock", "waiting", "prepare"]}))
                while "parts" not in (news := json.loads(socket.recv(30))):
                    pass
                yield news["parts"]


def compare(first: list[object], second: list[object]) -> None:
    """Assert that two players were sent the same, and then forget it."""
    for one, other in zip(first, second, strict=False):
        assert one == other
    assert len(first) == len(second)
    first.clear()
    second.clear()

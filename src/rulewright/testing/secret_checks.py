"""Two evenings that differ in their secrets, with the same public outcomes, send a player the same bytes."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

import httpx
from websockets.sync.client import connect

from rulewright.chance import RandomDice
from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    REFEREE_SEAT,
    Audience,
    Rulings,
    Scene,
    Several,
    System,
    Test,
    Who,
)
from rulewright.table import pictures, portraits
from rulewright.table.picture_sizes import Prepared, Size
from rulewright.testing.evening import Evening, Sitter
from rulewright.testing.made_up import add_character, command_names, fields_for, seat_the_cast
from rulewright.testing.serving import serving
from rulewright.web.feed import Feed
from rulewright.web.parts import PART_KINDS
from rulewright.web.screen import Screen, Showing

_HIDDEN = ("Lurker", "Shade")
_ABOUT_SOMEONE = ("row", "deeds", "moves", "figure", "sheet", "portrait")
_Command = tuple[Sitter, str, dict[str, Any]]


class _Twin:
    """An evening that notes all that its player is sent."""

    def __init__(self, system: System, secrets: Random | None) -> None:
        self.evening = Evening(system.id)
        self.player, self._confidant = seat_the_cast(self.evening), self.evening.join("Bob")
        self.sent: list[object] = []
        self._secrets, self._serial = secrets, count()
        table = self.evening.table
        screens = (None, Screen(table))
        self._feeds = [Feed(table, self.player.seat, self.player.token, "", screen) for screen in screens]
        self._listen()
        for name in _HIDDEN if secrets else ():
            add_character(self.evening, name, "hidden")

    def _listen(self) -> None:
        self._feeds[1].showing = _everything(self.evening)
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
        self._listen()

    def in_secret(self) -> None:
        if self._secrets:
            for sender, do, fields in self._secret_commands(self._secrets):
                with suppress(InputError):
                    sender(do, id=f"secret {next(self._serial)}", **fields)
                self._listen()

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
        # Whatever of the game's own is done by and to the hidden alone.
        for action in random.sample(evening.table.system.actions, min(3, len(evening.table.system.actions))):
            if any(each.required and isinstance(each.input, Who | Several) for each in action.parameters):
                yield referee, action.name, fields_for(evening, action.name, _HIDDEN, random)


def _everything(evening: Evening) -> Showing:
    """Return what a prying page would ask for: every kind of part and every fold, the referee's too."""
    view = evening.referee.view
    hero, guard = (
        next((it.id for it in view.characters if it.name == name), "") for name in ("Hero", "Guard")
    )
    parts = [*PART_KINDS, *(f"{kind}/{who}" for kind in _ABOUT_SOMEONE for who in (hero, guard))]
    parts += [f"panel/{panel.id}" for panel in view.system.panels]
    return Showing(tuple(parts), _EVERY_FOLD)


class _EveryFold(frozenset[str]):
    def __contains__(self, fold: object) -> bool:
        return True


_EVERY_FOLD = _EveryFold()


def _twin_difficulties(test: Test, random: Random) -> tuple[list[dict[str, Any]], float]:
    """Two sets of arguments that differ only in what is secret, and a seed for which they end alike."""
    first = test.parameters.read(test.example)
    secrets = [each.name for each in test.parameters if each.input.opposing and each.name in first]
    while True:
        second = first | {name: first[name] + random.choice([-6, -2, -1, 1, 2, 6]) for name in secrets[:1]}
        seed, outcomes = random.random(), []
        with suppress(InputError):
            for arguments in (first, test.parameters.read(second)):
                dice = RandomDice(Random(seed))
                dice.veiled = True
                outcomes.append(test.roll(dice, Rulings(), arguments).outcome)
            if outcomes[0] == outcomes[1]:
                return [first, second], seed


def _by_every_route(client: httpx.Client, url: str, player: Sitter) -> Iterator[object]:
    table, headers = f"/tables/{player.table.charter.id}", {"Authorization": f"Bearer {player.token}"}
    sheets = [f"/sheets/{name}" for name in ("Hero", "Guard", "Lurker", "Lurkr")]
    moves = [f"/moves?who={name}" for name in ("", "Hero", "Guard", "Lurker")]
    api = ["/events", "/state", "/state?as=Bob", "/transcript.txt", "/transcript.html", "/export"]
    api += [*sheets, *moves]
    pages = ["", "/join", "/earlier", "/transcript", *sheets]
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


def _compare(first: list[object], second: list[object]) -> None:
    for one, other in zip(first, second, strict=False):
        assert one == other
    assert len(first) == len(second)
    first.clear()
    second.clear()


def evenings_that_differ_in_secrets_send_a_player_the_same_bytes(system: System) -> None:
    for seed in range(2):
        random = Random(seed)
        plain, hiding = twins = [_Twin(system, None), _Twin(system, Random(seed))]
        with (
            serving(plain.evening.venue) as plain_url,
            serving(hiding.evening.venue) as hiding_url,
            httpx.Client(trust_env=False) as client,
        ):
            for test in system.tests:
                arguments, dice = _twin_difficulties(test, random)
                hiding.in_secret()
                for twin, given in zip(twins, arguments, strict=True):
                    asked = {"who": "Hero", "test": test.name, "secret": True, **given}
                    twin.openly(twin.evening.referee, "ask", asked, dice)
                for twin, url in zip(twins, (plain_url, hiding_url), strict=True):
                    twin.sent += _by_every_route(client, url, twin.player)
                    twin.openly(twin.player, "answer", {}, dice)
                _compare(plain.sent, hiding.sent)

            for _ in range(25):
                hiding.in_secret()
                do, dice = random.choice(command_names(plain.evening)), random.random()
                fields = fields_for(plain.evening, do, ["Hero", "Hero", "Guard", "Lurker"], random)
                for twin in twins:
                    twin.openly(twin.player, do, fields, dice)
                _compare(plain.sent, hiding.sent)
            for twin, url in zip(twins, (plain_url, hiding_url), strict=True):
                twin.sent += _by_every_route(client, url, twin.player)
            _compare(plain.sent, hiding.sent)
        assert len(hiding.evening.referee.story) > len(plain.evening.referee.story) + 25


def a_part_about_someone_hidden_is_drawn_as_one_about_no_one(system: System) -> None:
    evening = Evening(system.id)
    player = seat_the_cast(evening)
    add_character(evening, "Lurker", "hidden")
    lurker = evening.referee.view.character("Lurker")
    labels = [move["label"] for move in evening.referee.moves(lurker.id)]

    def drawn(sitter: Sitter, who: str) -> list[object]:
        names = [*(f"{kind}/{who}" for kind in _ABOUT_SOMEONE), *(f"move/{who}/{it}" for it in labels)]
        return list(Screen(evening.table).update(sitter.view, Showing(tuple(names))).values())

    assert drawn(player, lurker.id) == drawn(player, "nobody")
    assert "Lurker" in str(drawn(evening.referee, lurker.id))


def every_move_has_a_form_that_keeps_its_secrets(system: System) -> None:
    twins = [_Twin(system, None), _Twin(system, Random(0))]
    for twin in twins:
        twin.sent.clear()
        for _ in range(5):
            twin.in_secret()
        hero = twin.player.view.character("Hero")
        names = [f"move/{hero.id}/{move['label']}" for move in twin.player.moves(hero.id)]
        forms = Screen(twin.evening.table).update(twin.player.view, Showing(tuple(names)))
        assert all("<form" in html for _, html in forms.values())
        twin.sent.append(forms)
    _compare(*(twin.sent for twin in twins))


def a_picture_that_is_not_shared_answers_as_one_that_does_not_exist(system: System) -> None:
    evening = Evening(system.id)
    table, player, confidant = evening.table, seat_the_cast(evening), evening.join("Bob")
    add_character(evening, "Lurker", "hidden")
    cast = {who.name: who for who in evening.referee.view.characters}
    ids = ("unshown", "confided", "withdrawn", "lurking", "shown", "guarding")
    held = {it: pictures.Picture(it, f"{it}-traitor.png", 1, 1) for it in ids}

    def prepare(scene: Scene) -> None:
        for picture in held.values():
            table.album.add(picture.id, REFEREE_SEAT, Prepared(1, 1, {Size.PHONE: b"\x89PNG"}))
            pictures.add_named(scene, picture)
        pictures.share(scene, "confided", [held["confided"]], REFEREE | Audience.seat(confidant.seat))
        for key in ("withdrawn", "shown"):
            pictures.share(scene, key, [held[key]], EVERYONE)
        portraits.set_portrait(scene, cast["Lurker"], held["lurking"])
        portraits.set_portrait(scene, cast["Guard"], held["guarding"])

    table.enact(REFEREE_SEAT, "picture", prepare)
    table.enact(REFEREE_SEAT, "picture", lambda scene: pictures.unshare(scene, "withdrawn"))
    with serving(evening.venue) as url, httpx.Client(trust_env=False) as client:

        def answers(sitter: Sitter, picture: str) -> list[tuple[int, object, bytes]]:
            path, bearer = f"/tables/{table.charter.id}/pictures/{picture}", f"Bearer {sitter.token}"
            addresses = (f"{url}{path}", *(f"{url}/api{path}?size={size}" for size in Size))
            replies = (client.get(it, headers={"Authorization": bearer}) for it in addresses)
            return [(it.status_code, {**it.headers, "date": ""}, it.content) for it in replies]

        missing = answers(player, "missing")
        assert {status for status, _, _ in missing} == {404}
        assert [it for it in ids if answers(player, it) != missing] == ["shown", "guarding"]
        assert {status for status, _, _ in answers(confidant, "confided")} == {200}
    sent = str([Screen(table).update(player.view, _everything(evening)), player.state, player.events])
    assert "pictures/guarding" in sent
    assert not any(word in sent for word in ("traitor", "unshown", "confided", "lurking"))


CHECKS = (
    a_picture_that_is_not_shared_answers_as_one_that_does_not_exist,
    evenings_that_differ_in_secrets_send_a_player_the_same_bytes,
    a_part_about_someone_hidden_is_drawn_as_one_about_no_one,
    every_move_has_a_form_that_keeps_its_secrets,
)

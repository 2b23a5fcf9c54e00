"""Two evenings that differ in their secrets, with the same public outcomes, send a player the same bytes."""

from contextlib import suppress
from random import Random
from typing import Any

import httpx

from rulewright.chance import RandomDice
from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    REFEREE_SEAT,
    Audience,
    Rulings,
    Scene,
    System,
    Test,
)
from rulewright.table import pictures, portraits
from rulewright.table.picture_sizes import Prepared, Size
from rulewright.testing import adventure_checks, plan_checks
from rulewright.testing.evening import Evening, Sitter
from rulewright.testing.made_up import add_character, command_names, fields_for, seat_the_cast
from rulewright.testing.serving import serving
from rulewright.testing.twins import ABOUT_SOMEONE, Twin, by_every_route, compare, everything
from rulewright.web.screen import Screen, Showing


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


def evenings_that_differ_in_secrets_send_a_player_the_same_bytes(system: System) -> None:
    for seed in range(2):
        random = Random(seed)
        plain, hiding = twins = [Twin(system, None), Twin(system, Random(seed))]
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
                    twin.sent += by_every_route(client, url, twin.player)
                    twin.openly(twin.player, "answer", {}, dice)
                compare(plain.sent, hiding.sent)

            for _ in range(25):
                hiding.in_secret()
                do, dice = random.choice(command_names(plain.evening)), random.random()
                fields = fields_for(plain.evening, do, ["Hero", "Hero", "Guard", "Lurker"], random)
                for twin in twins:
                    twin.openly(twin.player, do, fields, dice)
                compare(plain.sent, hiding.sent)
            for twin, url in zip(twins, (plain_url, hiding_url), strict=True):
                twin.sent += by_every_route(client, url, twin.player)
            compare(plain.sent, hiding.sent)
        assert len(hiding.evening.referee.story) > len(plain.evening.referee.story) + 25


def a_part_about_someone_hidden_is_drawn_as_one_about_no_one(system: System) -> None:
    evening = Evening(system.id)
    player = seat_the_cast(evening)
    add_character(evening, "Lurker", "hidden")
    lurker = evening.referee.view.character("Lurker")
    labels = [move["label"] for move in evening.referee.moves(lurker.id)]

    def drawn(sitter: Sitter, who: str) -> list[object]:
        names = [*(f"{kind}/{who}" for kind in ABOUT_SOMEONE), *(f"move/{who}/{it}" for it in labels)]
        return list(Screen(evening.table).update(sitter.view, Showing(tuple(names))).values())

    assert drawn(player, lurker.id) == drawn(player, "nobody")
    assert "Lurker" in str(drawn(evening.referee, lurker.id))


def every_move_has_a_form_that_keeps_its_secrets(system: System) -> None:
    twins = [Twin(system, None), Twin(system, Random(0))]
    for twin in twins:
        twin.sent.clear()
        for _ in range(5):
            twin.in_secret()
        hero = twin.player.view.character("Hero")
        names = [f"move/{hero.id}/{move['label']}" for move in twin.player.moves(hero.id)]
        forms = Screen(twin.evening.table).update(twin.player.view, Showing(tuple(names)))
        assert all("<form" in html for _, html in forms.values())
        twin.sent.append(forms)
    compare(*(twin.sent for twin in twins))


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
    sent = str([Screen(table).update(player.view, everything(evening)), player.state, player.events])
    assert "pictures/guarding" in sent
    assert not any(word in sent for word in ("traitor", "unshown", "confided", "lurking"))


CHECKS = (
    adventure_checks.adventures_that_differ_in_what_is_not_shown_send_a_player_the_same_bytes,
    plan_checks.plans_that_differ_in_what_is_not_revealed_send_the_same_bytes,
    a_picture_that_is_not_shared_answers_as_one_that_does_not_exist,
    evenings_that_differ_in_secrets_send_a_player_the_same_bytes,
    a_part_about_someone_hidden_is_drawn_as_one_about_no_one,
    every_move_has_a_form_that_keeps_its_secrets,
)

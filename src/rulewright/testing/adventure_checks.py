"""Two adventures that differ only in what has not been shown send a player the same bytes."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import httpx

from rulewright.kit import REFEREE_SEAT, Scene, System
from rulewright.table import pictures, scenes
from rulewright.table.picture_sizes import Prepared, Size
from rulewright.testing.serving import serving
from rulewright.testing.twins import Twin, by_every_route, compare

_PLAIN = """\
# A plain evening

## The gate
> The gate is shut. ![](gate.png)

- Cast: 2 Sentry, Warden
- Handout: Notice
- Clock: Dusk 3

## The yard
- Cast: 2 Sentry

## Handout: Notice
Keep **out**.
"""

_HIDING = """\
# The traitor

The Warden did it.

## The crypt
> Bones. ![](traitor.png)

- Cast: 3 Sentry, Lurker

## The gate
The key is under the mat.

> The gate is shut. ![](way-to-the-crypt.png)

> It swings open.

- Cast: 2 Sentry (hidden), Lurker (hidden), 2 Sentry, Warden
- Clock: Bomb 6 secret
- Handout: Confession
- Handout: Notice
- Clock: Dusk 3

## The yard
- Cast: Warden (hidden), 2 Sentry

## Handout: Confession
It was I. ![](traitor.png)

## Handout: Notice
Keep **out**.

## Character: Lurker
![](traitor.png)
"""

_OPENLY: tuple[tuple[str, dict[str, Any]], ...] = (
    ("scene", {"name": "The gate"}),
    ("read-aloud", {"beat": "1"}),
    ("show", {"handout": "Notice", "to": ["Ann"]}),
    ("tick", {"name": "Dusk"}),
    ("scene", {"name": "The yard"}),
    ("show", {"handout": "Notice"}),
    ("undo", {}),
    ("scene", {"name": "The gate"}),
    ("close-scene", {}),
)
_IN_SECRET: tuple[tuple[str, dict[str, Any]], ...] = (
    ("show", {"handout": "Confession", "to": ["Bob"]}),
    ("show", {"handout": "Notice", "to": ["Bob"]}),
    ("tick", {"name": "Bomb", "by": 2}),
    ("new-scene", {"name": "The roof", "text": "Wind."}),
    ("new-handout", {"name": "Will", "text": "All to Bob.", "to": ["Bob"]}),
)
_PRYING: tuple[tuple[str, dict[str, Any]], ...] = (
    *(
        ("say", {"text": it})
        for it in ("/scene The cript", "/show Confession to Bob", "/tick", "/clock Bomb")
    ),
    ("show", {"handout": "Confesion"}),
    ("recall", {"who": "Warden"}),
    *(("claim", {"who": it}) for it in ("Lurker", "Warden", "Sentry 5", "Sentry")),
)
_GUESSES = (
    *(f"scene/{it}" for it in ("The gate", "The crypt", "The roof")),
    *(f"handout/{it}" for it in ("Notice", "Confession", "Will")),
    *(f"clock/{it}" for it in ("Dusk", "Bomb")),
)


def _attack(twin: Twin) -> None:
    """Have the player begin a fight, if the game has any, for the next change of scene to break off."""
    attacks = [move for move in twin.player.moves("Hero") if move["kind"] == "attack" and not move["needs"]]
    for move in attacks[-1:]:
        twin.openly(twin.player, move["command"].pop("do"), move["command"], 1)


def _characters(system: System, *, notes: str) -> str:
    sheets = system.sheets
    sheet = f"```\n{sheets.example(sheets.example_names[0])}\n```" if sheets and sheets.example_names else ""
    return "".join(f"\n## Character: {name}\n{notes}\n\n{sheet}\n" for name in ("Sentry", "Warden"))


def _add_picture(twin: Twin, name: str, scene: Scene) -> None:
    picture = pictures.Picture(name if name == "traitor" else "gate", f"{name}.png", 1, 1)
    twin.evening.table.album.add(picture.id, REFEREE_SEAT, Prepared(1, 1, {Size.PHONE: b"\x89PNG"}))
    scenes.add_picture(scene, picture)


def _by_every_route(client: httpx.Client, url: str, twin: Twin) -> Iterator[object]:
    yield from by_every_route(client, url, twin.player)
    table, headers = (
        f"/tables/{twin.evening.table.charter.id}",
        {"Authorization": f"Bearer {twin.player.token}"},
    )
    pages = ("/adventure", "/adventure/print", "/pictures/gate", "/pictures/traitor")
    for path in (*(table + it for it in pages), f"/api{table}/adventure.md", f"/api{table}/adventure.zip"):
        reply = client.get(url + path, headers=headers)
        yield path, reply.status_code, reply.content
    reply = client.post(f"{url}/api{table}/forecast", headers=headers, json={"scene": "The crypt"})
    yield reply.status_code, reply.content


def adventures_that_differ_in_what_is_not_shown_send_a_player_the_same_bytes(system: System) -> None:
    if system.command_names & {"adventure", *(do for do, _ in (*_OPENLY, *_IN_SECRET))}:
        return  # The game has taken these names for something else.
    plain, hiding = twins = [Twin(system, None, _GUESSES), Twin(system, None, _GUESSES)]
    plain.openly(plain.evening.referee, "adventure", {"text": _PLAIN + _characters(system, notes="")}, 0)
    hiding.openly(
        hiding.evening.referee, "adventure", {"text": _HIDING + _characters(system, notes="Bribed.")}, 0
    )
    for twin, name in ((plain, "gate"), (hiding, "traitor"), (hiding, "way-to-the-crypt")):
        twin.evening.table.enact(REFEREE_SEAT, "picture", partial(_add_picture, twin, name))
    secrets = iter(_IN_SECRET)
    with (
        serving(plain.evening.venue) as plain_url,
        serving(hiding.evening.venue) as hiding_url,
        httpx.Client(trust_env=False) as client,
    ):
        for step, (do, fields) in enumerate(_OPENLY):
            for twin, url in zip(twins, (plain_url, hiding_url), strict=True):
                twin.evening.referee(do, id=f"step {step}", **fields)
                twin.listen()
                if step == 3:
                    _attack(twin)
                if step == 4:
                    for number, (pry, guess) in enumerate(_PRYING):
                        twin.openly(twin.player, pry, guess, number)
                    twin.sent += _by_every_route(client, url, twin)
            if secret := next(secrets, None):
                hiding.evening.referee(secret[0], id=f"secret {step}", **secret[1])
                hiding.listen()
            compare(plain.sent, hiding.sent)
    assert "Confession" in str(hiding.evening.referee.state)
    assert [each["name"] for each in hiding.player.state["handouts"]] == ["Notice"]

"""Refusals that say what a page needs in order to go on."""

import json


def test_real_dice_are_asked_for_by_name(ann):
    command = {"id": "a", "do": "say", "text": "/r 2d6", "real-dice": True}
    reply = ann.post("commands", json=command)
    assert (reply.status_code, reply.json()) == (
        400,
        {
            "message": "Roll 2d6 for “Ann: 2d6”.",
            "roll": {"name": "Ann: 2d6", "count": 2, "sides": 6, "lowest": 1},
        },
    )
    assert ann.post("commands", json=command | {"dice": [3, 4]}).json() == {"ok": True}
    assert ann.get("events").json()["events"][-1]["lines"][-1]["total"] == 7


def test_a_clash_comes_with_the_stored_sheet(referee):
    referee.post("commands", json={"do": "add", "example": "Orc"})
    stored = referee.get("sheets/Orc").text
    command = {"do": "sheet", "who": "Orc", "sheet": "mine", "edited-from": "something older"}
    reply = referee.post("commands", json=command)
    assert (reply.status_code, reply.json()["theirs"]) == (400, stored)


def test_two_copies_of_the_longest_notes_fit_in_a_request(ann):
    text = "🎲" * 100_000
    body = json.dumps({"do": "notes", "text": text, "edited-from": text}, ensure_ascii=False)
    assert ann.post("commands", content=body.encode()).json() == {"ok": True}

"""Whatever is sent, in whatever order, the time line stays sound."""

from random import Random

import pytest

from rulewright.errors import InputError
from rulewright.kit.forecast.question import ask
from rulewright.kit.forecast.tally import Tally, play_on
from rulewright.web.screen import Screen

CAST = ["Bolog", "Sigrid", "Maud", "Orc 1", "Orc 2", "Spider"]


def any_command(random):
    who, other = random.sample(CAST, 2)
    spell = random.choice(["Fireball", "Magic Missile", "Shield", "Hold", "Cure"])
    condition = random.choice(["stunned", "hasted", None])
    usual = [
        ("declare", {"who": who, "target": other}),
        ("declare", {"who": random.choice(["Bolog", "Maud"]), "action": spell, "target": other}),
        ("act", {}),
        ("act", {"who": "Bolog"}),
        ("advance", {}),
        ("count", {}),
        ("run-foes", {}),
        ("skip", {}),
    ]
    rare = [
        ("interrupt", {"who": who}),
        ("damage", {"who": who, "points": "1d4"}),
        ("heal", {"who": who, "points": 4}),
        ("effect", {"name": "Hex", "rounds": 1, "who": who, "condition": condition}),
        ("effect", {"name": "Venom", "rounds": 1, "who": who, "poison": 2, "secret": True}),
        ("move", {"who": who, "to": random.randrange(60)}),
        ("role", {"who": random.choice(CAST[3:]), "role": random.choice(["seen", "hidden"])}),
        random.choice([("end-fight", {}), ("remove", {"who": "Orc 2"}), ("memorise", {"who": who})]),
    ]
    return random.choice(usual * 3 + rare)


def check(fight):
    whole, shown = fight.referee.state, fight.ann.state
    assert shown["now"] <= whole["now"]
    for state in (whole, shown):
        assert all(entry["due"] >= state["now"] for entry in state["queue"])
        assert all(effect["ends"] > state["now"] for effect in state["effects"])
    for each in whole["combatants"]:
        assert each["dead"] == (each["hit_points"] == 0)
        if each["dead"] or "stunned" in each["conditions"]:
            assert fight.dues.get(each["who"], whole["now"]) == whole["now"]


@pytest.mark.parametrize("seed", range(4))
def test_a_refusal_changes_nothing_and_undo_takes_back_the_rest(fight, seed):
    random, history = Random(seed), []
    fight.referee("add", example="Spider")
    for _ in range(120):
        (do, fields), before = any_command(random), (fight.referee.state, fight.ann.state)
        try:
            (fight.ann if fields.get("who") == "Bolog" and random.random() < 0.7 else fight.referee)(
                do, **fields
            )
        except InputError:
            assert (fight.referee.state, fight.ann.state) == before
            continue
        history.append(before)
        check(fight)
        if len(history) % 10 == 0:
            for sitter in (fight.referee, fight.ann):
                assert f"TU {sitter.state['now']}" in "".join(
                    Screen(sitter.table).panels(sitter.view).values()
                )
        if len(history) == 20:
            assert play_on(ask(fight.referee.view, {"margin": 25, "seed": seed}), Tally()).fights
    for before in reversed(history):
        fight.referee("undo")
        assert (fight.referee.state, fight.ann.state) == before

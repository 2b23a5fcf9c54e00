"""Two fights, with healing and a new level between, by moves alone."""

import pytest

from rulewright.testing import Evening


def make(sitter, who, wanted, **fields):
    """Make the first move that is wanted, and return whether there was one."""
    move = next(filter(wanted, sitter.moves(who)), None)
    if move:
        sitter.move(move["label"], who, **fields)
    return bool(move)


def does(name):
    return lambda move: move["command"]["do"] == name


def play_a_fight(referee, players):
    for _ in range(200):
        if result := referee.state["result"]:
            return result
        if waiting := referee.state["waiting"]:
            sitter = players.get(waiting[0], referee)
            assert make(sitter, waiting[0], lambda move: move["kind"] in ("answer", "attack"))
        else:
            assert make(referee, None, does("advance"))
    raise AssertionError("The fight does not end.")


@pytest.mark.parametrize("seed", [1, 2])
def test_two_fights(seed):
    evening = Evening("tucs", seed)
    referee, players = evening.referee, {}
    for name in ("Bolog", "Maud", "Sigrid"):
        referee("add", example=name, role="party")
        players[name] = evening.join(f"{name}’s player")
        players[name]("claim", who=name)
    referee("add", sheet="Orc: hp 9, AC 6, THAC0 14, save 17, spear or dagger", role="seen", count=3)

    def hit_points():
        return {
            each["who"]: each["hit_points"] for each in referee.state["combatants"] if each["who"] in players
        }

    assert play_a_fight(referee, players) == "party_wins"
    assert referee.moves()[0]["label"] == "End the fight"
    referee.move("End the fight")
    assert sum(hit_points().values()) < 14 + 17 + 24
    for name in players:
        make(referee, name, does("heal"), points=30)
    players["Sigrid"].move("Go up a level", "Sigrid", hit_points=30, thac0=17)
    assert hit_points() == {"Bolog": 14, "Maud": 17, "Sigrid": 30}

    referee("add", sheet="Bear: hp 22, AC 6, THAC0 16, large, claw/claw/bite 1d3/1d3/1d6", role="seen")
    state = referee.state
    assert (state["now"], state["queue"], state["lost_spells"], state["result"]) == (0, [], [], None)
    assert state["waiting"] == ["Bear", "Bolog", "Maud", "Sigrid"]
    assert play_a_fight(referee, players) == "party_wins"

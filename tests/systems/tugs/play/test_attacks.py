"""One attack: the hit, the defender's choice, damage, armour, the turn, and the end of the fight."""

from fractions import Fraction

import pytest

from rulewright import InputError, NotAllowed
from rulewright.testing import Evening


@pytest.fixture(autouse=True)
def _fight(referee, ann):
    referee("setting", template="Thornmarch")
    ann("add", example="Aldith")
    referee("add", example="Wolf", role="seen")
    referee("start-fight")


def left(sitter, name):
    return sitter.state["numbers"][name]["hit_points"]["left"]


def turn(sitter):
    return sitter.state["turns"]["round"], sitter.state["turns"]["now"]


def victories(sitter):
    return [line for event in sitter.events for line in event["lines"] if line.get("outcome") == "party_wins"]


def bite(referee, damage=5):
    referee("attack", who="Wolf", target="Aldith", dice=[9, damage])


@pytest.mark.parametrize(
    ("face", "damage", "defence", "dice", "expected"),
    [
        (9, 5, "Shield", [14], 11),
        (9, 5, "Dodge", [14], 8),
        (9, 2, "none", [], 11),
        (1, 5, "none", [], 3),
    ],
)
def test_a_blow_waits_for_the_players_defence(referee, ann, face, damage, defence, dice, expected):
    referee("attack", who="Wolf", target="Aldith", dice=[face, damage])
    assert (turn(ann), [move["command"]["using"] for move in ann.moves("Aldith")[:3]]) == (
        (1, "Wolf"),
        ["Shield", "Dodge", "none"],
    )
    ann("defend", who="Aldith", using=defence, **({"dice": dice} if dice else {}))
    assert (left(ann, "Aldith"), turn(ann), ann.state["blows"]) == (expected, (1, "Aldith"), [])
    with pytest.raises(InputError):
        ann("defend", who="Aldith")


def test_a_miss_ends_the_turn_and_a_player_waits_for_theirs(referee, ann):
    with pytest.raises(InputError, match="not Aldith’s turn"):
        ann("attack", who="Aldith", target="Wolf")
    referee("attack", who="Wolf", target="Aldith", dice=[13])
    ann("say", text="/done")
    assert turn(ann) == (2, "Wolf")
    referee("attack", who="Aldith", target="Wolf", dice=[17])
    assert turn(ann) == (2, "Wolf")


@pytest.mark.parametrize(
    "command",
    [
        {"do": "turns-next"},
        {"do": "turns-clear"},
        {"do": "end-turn", "who": "Wolf"},
        {"do": "attack", "who": "Wolf", "target": "Aldith"},
        {"do": "heal", "who": "Aldith", "amount": 1},
        {"do": "wear", "who": "Aldith"},
        {"do": "hand-over", "who": "Aldith", "item": "Mail", "to": "Wolf"},
    ],
)
def test_a_waiting_blow_holds_up_what_depends_on_it(referee, command):
    bite(referee)
    with pytest.raises(InputError):
        referee.table.do(referee.seat, command)


def test_only_the_targets_player_or_the_referee_chooses_its_defence(referee, ann):
    referee("attack", who="Wolf", target="Aldith", defence="dodge", dice=[9, 5, 13])
    assert (left(ann, "Aldith"), turn(ann)) == (8, (1, "Aldith"))
    with pytest.raises(NotAllowed):
        ann("attack", who="Aldith", target="Wolf", defence="none")


def test_the_odds_of_a_whole_attack_are_for_those_who_know_the_target(referee, ann):
    referee("turns-next")
    assert list(ann.odds("attack", who="Aldith", target="Wolf")) == ["To hit"]
    whole, _ = referee.odds("attack", who="Aldith", target="Wolf").values()
    # Faces 1 to 5 are critical and fell on a d8 of 4 or more. Faces 6 to 16 need an 8. Dodge 9 then fails.
    down = (Fraction(5, 20) * Fraction(5, 8) + Fraction(11, 20) * Fraction(1, 8)) * Fraction(11, 20)
    assert whole["outcomes"]["down"] == str(down)
    for sitter in (ann, referee):
        sitter.check_odds("attack", who="Aldith", target="Wolf")
    referee.check_odds("attack", who="Wolf", target="Aldith")
    bite(referee)
    ann.check_odds("defend", who="Aldith", using="Dodge", modifier="hard")


def test_a_fight_is_won_once_and_the_next_starts_clean(referee, ann):
    referee("turns-next")
    ann("attack", who="Aldith", target="Wolf", dice=[9, 8, 10])
    referee("damage", who="Wolf", amount=1)
    assert (ann.state["victory"], len(victories(ann)), turn(ann)) == ("party_wins", 1, (1, "Aldith"))
    assert referee.moves()[0]["command"] == {"do": "turns-clear"}
    referee("add", example="Wolf", name="Cub", role="seen")
    referee.move("Start a fight")
    assert (ann.state["victory"], ann.state["turns"]) == (
        None,
        {"round": 1, "now": "Cub", "order": ["Cub", "Aldith"]},
    )


def test_a_fight_goes_on_if_the_fallen_get_up(referee, ann):
    referee("damage", who="Wolf", amount=8)
    referee("heal", who="Wolf", amount=1)
    assert ann.state["victory"] is None
    referee("hit-points", who="Wolf", left=0)
    assert len(victories(ann)) == 2


@pytest.mark.parametrize(
    "leave", [{"do": "turns-remove"}, {"do": "remove"}, {"do": "role", "role": "hidden"}]
)
def test_losing_the_current_fighter_moves_nothing_backwards(referee, ann, leave):
    for _ in range(2):
        referee("turns-next")
    referee.table.do(referee.seat, {**leave, "who": "Wolf"})
    assert turn(ann) == (2, None)
    referee("turns-next")
    assert turn(ann) == (2, "Aldith")


def test_a_hidden_fighter_leaves_no_trace_in_the_turns():
    seen = []
    for lurking in (False, True):
        evening = Evening("tugs")
        referee, ann = evening.referee, evening.join("Ann")
        ann("add", id="a", example="Aldith")
        referee("add", id="b", example="Wolf", role="seen")
        referee("start-fight", id="c")
        if lurking:
            referee("add", id="x", example="Wolf", name="Lurker")
            referee("turns-add", id="y", who="Lurker")
        referee("attack", id="d", who="Wolf", target="Aldith", dice=[13])
        ann("end-turn", id="e", who="Aldith")
        referee("damage", id="f", who="Wolf", amount=8)
        seen.append((ann.events, ann.state, ann.moves("Aldith")))
    assert seen[0] == seen[1]


def test_a_blow_from_hiding_does_not_name_the_attacker(referee, ann):
    referee("add", example="Wolf", name="Lurker")
    referee("attack", who="Lurker", target="Aldith", dice=[9, 4])
    assert ann.state["blows"] == [{"target": "Aldith", "points": 4}]
    assert "Lurker" not in str((ann.events, ann.state))


def test_a_fight_by_chat(referee, ann):
    referee("say", text="/attack Wolf: Aldith with bite", dice=[9, 5])
    ann("say", text="/defend with dodge", dice=[13])
    ann("say", text="/attack wolf with my fist # take that", dice=[9, 3, 10])
    ann("say", text="/heal 1")
    assert (left(referee, "Aldith"), left(referee, "Wolf")) == (9, 5)
    ann("say", text="/contest Notice vs Wolf: Stealth # in the bracken", dice=[10, 13])
    assert ann.events[-1]["lines"][-1]["outcome"] == "blocked"


def test_a_player_takes_no_new_sheet_in_a_fight(referee, ann):
    changed = ann.table.system.sheets.example("Aldith").replace("Ride = 15", "Ride = 16")
    ann("build-open", who="Aldith")
    for command in ({"do": "build-finish"}, {"do": "sheet", "who": "Aldith", "sheet": changed}):
        with pytest.raises(InputError, match="in a fight"):
            ann.table.do(ann.seat, command)
    referee("turns-clear")
    ann("build-finish")
    assert ann.state["numbers"]["Aldith"]["armour"] == 2

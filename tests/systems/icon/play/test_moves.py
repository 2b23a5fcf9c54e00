"""What each character is offered, and that the odds on offer are what play gives."""

import pytest


def labels(sitter, who=None, kind=None):
    return [move["label"] for move in sitter.moves(who) if kind in (None, move["kind"])]


def test_each_weapon_is_offered_against_each_foe_in_sight_who_stands(crew):
    crew.referee("add", example="Guard", name="Lurker", role="hidden")
    crew.referee("add", name="Stranger", role="seen")
    crew.referee("set", who="Guard", wounds="incapacitated")
    assert labels(crew.ann, "Garvey", "attack") == ["Beam Pistol at Stranger", "Unarmed at Stranger"]
    assert "Treat Guard" in labels(crew.ann, "Garvey")
    assert labels(crew.referee, "Guard", "attack") == labels(crew.referee, "Guard", "test") == []


def test_a_shot_is_played_by_moves_alone(crew):
    crew.referee.move("Start rounds")
    crew.ann.move("Declare: Beam Pistol", "Garvey", dice=[2, 3, 4, 5])
    crew.referee("set", who="Guard", dodge=8)
    crew.ann.move("Beam Pistol at Guard", "Garvey", dice=[3, 3, 3])
    answers = [move for move in crew.ann.moves("Garvey") if move["kind"] == "answer"]
    assert [move["odds"][0]["success"] for move in answers] == ["0", "0", "1", "1", "1"]
    crew.ann.move("Spend 2 Courage", "Garvey")
    crew.ann.move("Roll the damage", "Garvey", dice=[3, 4])
    assert (crew.wounds("Guard"), crew.courage(), crew.open) == ("injured", 2, [])


def test_two_open_rolls_are_answered_apart(crew):
    for using in ("Search", "Stealth"):
        crew.ann.move(using, "Garvey", difficulty=7, dice=[3] * (4 if using == "Search" else 3))
    crew.ann.move("Spend 2 Courage (2. Stealth)", "Garvey")
    assert (crew.outcome, [roll["purpose"] for roll in crew.open]) == ("success", ["Search"])


def test_the_referees_moves_do_not_show_a_sealed_spend(crew):
    crew.ann("oppose", who="Garvey", using="1", against="Okoro")
    crew.ann("throw", dice=[3])
    crew.bo("throw", dice=[4])
    crew.ann("courage", points=3)
    assert [move["odds"] for move in crew.referee.moves("Okoro") if move["kind"] == "answer"] == [[]] * 5
    crew.bo.check_odds("courage", points=1)


@pytest.mark.parametrize(("role", "resistance"), [("open", "levels"), ("open", "soak"), ("seen", "levels")])
def test_an_attacks_odds_are_what_it_does(make_crew, role, resistance):
    crew = make_crew(role, resistance=resistance)
    crew.referee("set", who="Guard", dodge=8, wounds="stunned", points=2)
    crew.ann.check_odds("attack", who="Garvey", target="Guard", range="medium", off_hand=True)


def test_an_extended_tests_odds_are_what_it_does(crew):
    task = {"team": ["Garvey"], "using": "1+1", "total": 12, "tries": 2}
    crew.ann.check_odds("extend", **task)
    crew.ann("extend", **task)
    crew.ann.check_odds("throw")
    crew.ann.check_odds("throw", poor_visibility=True)

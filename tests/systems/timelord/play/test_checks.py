import pytest
from support.timelord import BEST, Party, dice_in, outcomes


def test_who_in_the_party_can_do_this(party):
    odds = party.ann.odds("test", using="tardis", difficulty=6, compare=True)
    assert [(name, each["success"]) for name, each in odds.items()] == [("Tegan", "5/9"), ("Jamie", "1/6")]


@pytest.mark.parametrize(
    ("certain", "difficulty", "rolled", "outcome"),
    [(False, 2, 2, "success"), (True, 2, 0, "success"), (True, 20, 0, "failure"), (True, 5, 2, "success")],
)
def test_a_certain_result_against_a_secret_difficulty(certain, difficulty, rolled, outcome):
    party = Party(certain_results=certain)
    party.referee("ask", who="Tegan", using="TARDIS", difficulty=difficulty, secret=True)
    party.ann("answer", dice=BEST)
    assert (dice_in(party.ann.events[-1]), outcomes(party.ann.events[-1])) == (rolled, [outcome])
    assert f"Difficulty {difficulty}" not in " ".join(party.ann.story)

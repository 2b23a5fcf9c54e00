import pytest
from support.timelord import BEST, WORST, labels, outcomes

from rulewright.errors import InputError


def standing_of(sitter):
    state = sitter.state
    return state["turn"], state["last_fight"]


def test_a_fight_is_won_once_and_the_next_starts_at_turn_1(party):
    party.attack("Jamie", "Drekkar", WORST)
    assert standing_of(party.ann) == (2, None)
    party.attack("Jamie", "Drekkar", BEST)
    assert (outcomes(party.ann.events[-1]), standing_of(party.ann)) == (
        ["down", "party_wins"],
        (1, "party_wins"),
    )
    party.attack("Jamie", "Drekkar", BEST)
    party.referee("fate", who="Drekkar", state="dead")
    assert [it for event in party.ann.events for it in outcomes(event)].count("party_wins") == 1


def test_overruling_the_last_blow_takes_the_victory_back(party):
    party.attack("Jamie", "Drekkar", BEST)
    party.referee("overrule", outcome="miss")
    assert standing_of(party.ann) == (2, None)


@pytest.mark.parametrize(("role", "result"), [("hidden", "party_wins"), ("seen", None)])
def test_only_a_foe_in_sight_keeps_a_fight_going(party, role, result):
    party.referee("add", example="Drekkar", name="Lurker", role=role)
    party.attack("Jamie", "Drekkar", BEST)
    assert party.ann.state["last_fight"] == result


def test_a_fight_is_lost_when_the_last_of_the_party_falls(party):
    party.attack("Drekkar", "Tegan", None)
    party.attack("Drekkar", "Jamie", BEST)
    assert standing_of(party.ann) == (1, "party_loses")


def test_a_fight_won_in_the_middle_of_a_turn_keeps_its_declarations_until_it_is_ended(party):
    party.attack("Jamie", "Drekkar", WORST)
    party.ann.move("Dodge", "Tegan")
    party.referee("fate", who="Drekkar", state="down")
    assert (standing_of(party.ann), list(party.ann.state["declarations"])) == ((1, "party_wins"), ["Tegan"])
    assert labels(party.referee)[0] == "End the fight"
    party.referee.move("End the fight")
    assert party.ann.state["declarations"] == {}
    with pytest.raises(InputError, match="no fight"):
        party.referee("end-fight")


@pytest.mark.parametrize("move", ["End the fight", "End the adventure"])
def test_the_turn_number_restarts_when_no_one_has_won(party, move):
    party.attack("Jamie", "Drekkar", WORST)
    party.referee.move(move)
    assert standing_of(party.ann) == (1, None)

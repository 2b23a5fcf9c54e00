import pytest
from support.timelord import BEST, WORST, Party, labels


def test_a_character_is_offered_each_weapon_at_each_foe_and_each_ability(party):
    attacks = ["Dirk at Drekkar", "Fist at Drekkar", "Fist at Drekkar, to stun"]
    assert labels(party.ann, "Jamie", "attack") == attacks
    tests = [move for move in party.ann.moves("Jamie") if move["kind"] == "test"]
    assert [it["command"]["using"] for it in tests] == [it.name for it in party.sheet("Jamie").abilities]
    assert {tuple(move["needs"]) for move in tests} == {("difficulty",)}
    party.ann.move("Brawling 6", "Jamie", difficulty=7, dice=BEST)
    assert party.ann.events[-1]["lines"][-1]["outcome"] == "success"


@pytest.mark.parametrize(("role", "chances"), [("open", [["5/9", "5/9"]]), ("seen", [[]]), ("hidden", [])])
def test_an_attack_is_offered_on_a_foe_in_sight_with_odds_only_if_its_sheet_is_shown(role, chances):
    moves = [move for move in Party(role).ann.moves("Jamie") if move["command"].get("weapon") == "dirk"]
    assert [[odds["success"] for odds in move["odds"]] for move in moves] == chances


def test_a_player_cannot_tell_from_the_moves_that_a_foe_has_no_sheet():
    party = Party("hidden")
    party.referee("add", name="Shadow", role="seen")
    party.ann.move("Dirk at Shadow", "Jamie")
    party.referee.move("Resolve the turn without Tegan")
    assert party.referee.state["declarations"] == {}


def test_the_turn_is_offered_only_while_every_declaration_can_stand(party):
    assert labels(party.referee, kind="answer") == []
    party.ann.move("Dirk at Drekkar", "Jamie")
    assert (labels(party.referee, kind="answer"), labels(party.ann, kind="answer")) == (
        ["Resolve the turn without Tegan and Drekkar"],
        [],
    )
    party.ann("drop", who="Jamie", item="dirk")
    assert labels(party.referee, kind="answer") == []


def test_the_fallen_may_only_wake_and_their_fate_is_the_referees(party):
    party.attack("Drekkar", "Tegan", None)
    assert labels(party.ann, "Tegan", "attack") == labels(party.ann, "Tegan", "test") == []
    assert labels(party.ann, "Tegan", "answer") == labels(party.referee, "Tegan", "answer") == []
    party.ann.move("Try to wake", "Tegan", dice=WORST)
    assert ["Try to wake" in labels(each, "Tegan") for each in (party.ann, party.referee)] == [False, True]
    party.referee("damage", who="Tegan", points=1)
    assert "Test against death" not in labels(party.ann, "Tegan")
    party.referee.move("Test against death", "Tegan", dice=WORST)
    party.referee.move("Confirm the death", "Tegan")
    assert party.health("Tegan")["dead"]
    assert labels(party.referee, "Tegan", "answer") == []


def test_treatment_study_and_learning_are_offered_only_while_they_can_be_done(party):
    def errands():
        return {move["command"]["do"] for move in party.ann.moves("Tegan")} & {"treat", "understand", "learn"}

    assert errands() == set()
    party.referee("damage", who="Jamie", points=6)
    party.referee("give", who="Tegan", item="ray gun (blaster, Wounds 6)", found=6)
    for _ in range(2):
        party.referee.move("End the adventure")
    assert errands() == {"treat", "understand", "learn"}
    for label in ("First Aid for Jamie’s Wounds", "Study the ray gun", "Learn TARDIS 2"):
        [command] = [move["command"] for move in party.ann.moves("Tegan") if move["label"] == label]
        party.ann.check_odds(command.pop("do"), **command)
        party.ann.move(label, "Tegan", dice=BEST)
    assert errands() == set()
    assert (party.damage("Jamie"), party.sheet("Tegan").value("TARDIS")) == ((5, 0), 2)

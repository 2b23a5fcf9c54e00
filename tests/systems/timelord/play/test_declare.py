import pytest
from support.timelord import GUNMAN, Party

from rulewright.errors import InputError, NotAllowed
from rulewright.systems.timelord import SYSTEM
from rulewright.systems.timelord.rules import turn
from rulewright.testing.move_checks import the_odds_of_every_move_are_what_its_action_does


def test_switchbacks_fight_has_the_books_differences(party):
    assert party.chance("Jamie", "Drekkar") == "5/9"
    assert [party.chance("Drekkar", who, range=1) for who in ("Jamie", "Tegan")] == ["5/9", "5/6"]
    # In section 16 the book calls the difference 3 for both, but its own sum makes it 2 for Tegan.
    assert [party.chance("Drekkar", who, range=2, move=1) for who in ("Jamie", "Tegan")] == ["1/6", "1/3"]
    party.ann("declare", who=["Jamie", "Tegan"], stance="dodge")
    assert [party.chance("Drekkar", who, range=1) for who in ("Jamie", "Tegan")] == ["0", "1/18"]


def test_circumstances(party):
    assert party.chance("Drekkar", "Tegan", range=2, light="night") == "0"
    assert party.chance("Drekkar", "Tegan", range=3, sight=True) == "5/9"
    assert party.chance("Drekkar", "Tegan", range=1, surprised=True, handicap="blind") == "5/9"


def test_a_player_has_no_odds_against_numbers_that_are_not_shown():
    party = Party("seen")
    with pytest.raises(InputError, match="has not shown"):
        party.ann.odds("declare", who="Jamie", target="Drekkar")
    party.referee("declare", who="Drekkar", stance="dodge")
    assert party.ann.state["declarations"] == {}


def test_an_edged_weapon_cannot_stun_and_the_party_keeps_no_secrets(party):
    with pytest.raises(InputError, match="dirk cannot stun"):
        party.ann("declare", who="Jamie", target="Drekkar", stun=True)
    with pytest.raises(NotAllowed):
        party.ann("declare", who="Jamie", target="Drekkar", secret=True)


def test_broad_beam():
    assert Party(broad_beam=True).chance("Drekkar", "Jamie", range=1, stun=True) == "5/6"
    assert Party().chance("Drekkar", "Jamie", range=1, stun=True) == "5/9"


def test_the_second_revolver_may_find_the_watch_already_smashed(party):
    party.referee("give", who="Tegan", item="bullet-proof watch")
    party.referee("add", sheet=GUNMAN, role="open", count=2)
    party.referee("declare", who="Gunman 1", target="Tegan", range=1)
    assert party.chance("Gunman 1", "Tegan", range=1) == "0"
    # The first hits 5 times in 6, and the second cannot miss.
    assert party.chance("Gunman 2", "Tegan") == "5/6"
    party.referee.check_odds("declare", who="Gunman 2", target="Tegan")
    [move] = [it for it in party.referee.moves("Gunman 2") if it["label"] == "Revolver at Tegan"]
    assert move["odds"][0]["success"] == "5/6"


def test_the_conformance_suite_catches_odds_that_forget_a_smashed_watch(monkeypatch):
    monkeypatch.setattr(turn, "_watches_after", lambda dice, rulings, swing, before: dice.draw(before))
    with pytest.raises(AssertionError, match="Gunman 2 hurts Jamie"):
        the_odds_of_every_move_are_what_its_action_does(SYSTEM)

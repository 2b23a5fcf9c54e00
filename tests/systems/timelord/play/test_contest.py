import pytest
from support.timelord import BEST, Party, dice_in, outcomes

from rulewright.errors import InputError

HYPNOTIST = "Box\nDetermination: 1, Hypnotize 2\nAwareness: 2, Static 3"


def test_switchbacks_control_box_is_a_contest(party):
    party.referee("add", sheet=HYPNOTIST, role="open")
    fields = {"who": "Box", "using": "Hypnotize", "against_using": "Determination"}
    odds = [party.referee.odds("contest", against=who, **fields) for who in ("Jamie", "Tegan")]
    assert [each["success"] for shown in odds for each in shown.values()] == ["5/9", "1/3"]
    party.referee.check_odds("contest", against="Jamie", **fields)


def test_the_other_resists_with_the_same_ability_unless_one_is_named(party):
    party.ann.move("Contest with Drekkar", "Jamie", using="Marksmanship")
    assert (dice_in(party.ann.events[-1]), outcomes(party.ann.events[-1])) == (0, ["success"])
    assert (
        party.ann.odds("contest", who="Tegan", using="Strength", against="Jamie")["Tegan beats Jamie"][
            "success"
        ]
        == "1/3"
    )


def test_a_contest_tells_a_player_nothing_of_a_secret_sheet():
    def seen_by_ann(sheet):
        party, replies = Party(), []
        party.referee("add", sheet=sheet, role="seen")
        for attempt, resisting in ((party.ann.odds, "Awareness"), (party.ann, "Static")):
            try:
                replies.append(
                    attempt("contest", who="Tegan", using="Con", against="Box", against_using=resisting)
                )
            except InputError as error:
                replies.append(str(error))
        party.ann("contest", who="Tegan", using="Con", against="Box", dice=BEST)
        return replies, party.ann.events

    assert seen_by_ann(HYPNOTIST) == seen_by_ann("Box\nDetermination: 1\nAwareness: 6")


def test_a_contest_with_someone_who_has_no_sheet_is_left_to_the_referee(party):
    party.referee("add", name="Shadow", role="seen")
    party.ann.move("Contest with Shadow", "Jamie", using="Strength")
    assert outcomes(party.ann.events[-1]) == []
    with pytest.raises(InputError, match="no sheet"):
        party.referee("contest", who="Jamie", using="Strength", against="Shadow")

"""Ability checks, contests, and who may make them."""

from fractions import Fraction
from itertools import product

import pytest

from rulewright.errors import InputError


def outcomes(sitter):
    return [line["outcome"] for line in sitter.events[-1]["lines"] if "outcome" in line]


@pytest.mark.parametrize(("modifier", "chance"), [(0, "17/20"), (-4, "13/20"), (9, "19/20")])
def test_the_odds_of_an_ability_check(fight, modifier, chance):
    [odds] = fight.referee.odds("ability", who="Sigrid", using="str", modifier=modifier).values()
    assert odds["success"] == chance


def test_the_odds_of_a_contest(fight):
    asked = {"who": "Sigrid", "using": "Strength", "against": "Orc 1"}
    wins = sum(17 - mine > 10 - theirs for mine, theirs in product(range(20), repeat=2))
    assert Fraction(fight.referee.odds("contest", **asked)["Sigrid wins"]["success"]) == Fraction(wins, 400)
    fight.referee.check_odds("contest", **asked)


def test_a_contest_keeps_a_foes_score_secret(fight):
    fight.referee("add", sheet="Ogre: hp 20, AC 5, THAC0 15, Str 23", role="seen")
    with pytest.raises(InputError, match="Only the referee"):
        fight.ann.odds("contest", who="Bolog", using="Dex", against="Ogre")
    fight.ann("say", text="/contest Dex vs Ogre: Str # slip away", dice=[2, 15])
    assert outcomes(fight.ann) == ["tie"]
    assert ["23" in " ".join(sitter.last) for sitter in (fight.ann, fight.referee)] == [False, True]


def test_the_stunned_may_save_and_do_nothing_else(fight):
    fight.referee("effect", name="Daze", rounds=1, who="Bolog", condition="stunned")
    deeds = [move for move in fight.ann.moves("Bolog") if move["kind"] not in ("other", "hurt")]
    assert {move["command"]["do"] for move in deeds} == {"save"}
    fight.ann("say", text="/test poison", dice=[14])
    assert outcomes(fight.ann) == ["saved"]
    for text in ("/test Str", "/attack Orc 1", "/contest Str vs Orc 1"):
        with pytest.raises(InputError, match="stunned"):
            fight.ann("say", text=text)

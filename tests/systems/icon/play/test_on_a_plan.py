"""Range from a plan."""

import pytest
from support.adventures import labels, on_a_plan

from rulewright import InputError
from rulewright.testing import Evening

SHOT = {"who": "Garvey", "target": "Guard", "weapon": "Beam Pistol"}


def duel(area):
    evening = Evening("icon")
    return evening.referee, on_a_plan(evening, "Garvey", "Guard", area)


@pytest.mark.parametrize(
    ("area", "band"),
    [("Gate", "point blank"), ("Yard", "short"), ("Stairs", "medium"), ("Roof", "long"), ("Flag", "extreme")],
)
def test_the_distance_picks_the_band(area, band):
    _, ann = duel(area)
    assert ann.odds("attack", **SHOT) == ann.odds("attack", **SHOT, range=band)
    assert ann.odds("attack", **SHOT) != ann.odds("attack", **SHOT, range=6)
    ann("attack", **SHOT)
    assert f"Range: {band}." in ann.last


def test_off_the_plan_the_range_is_short():
    referee, ann = duel("Roof")
    referee("lift-figure", who="Guard")
    assert ann.odds("attack", **SHOT) == ann.odds("attack", **SHOT, range="short")


def test_fists_need_the_same_area_unless_a_range_is_given():
    _, ann = duel("Yard")
    punch = SHOT | {"weapon": "Unarmed"}
    assert not any(label.startswith("Unarmed at") for label in labels(ann, "Garvey"))
    for weapon in ("Unarmed", "Knife"):
        with pytest.raises(InputError, match=f"{weapon} needs the same one"):
            ann("attack", **SHOT | {"weapon": weapon})
    assert ann.odds("attack", **punch, range="short")
    ann("place", who="Garvey", area="Yard")
    assert ann.odds("attack", **punch) == ann.odds("attack", **punch, range="point blank")

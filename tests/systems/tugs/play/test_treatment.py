import pytest

from rulewright import InputError
from rulewright.systems.tugs import Sheet, quick_build
from rulewright.systems.tugs.play.shelves import hit_points_of, table_setting
from rulewright.systems.tugs.rules.quick_build import armed

BROM = """system = "tugs"
setting = "Thornmarch"
name = "Brom"
[skills]
"First aid" = 10
"""


def test_first_aid_heals_a_friend_by_the_settings_dice_and_only_on_a_success(referee):
    referee("add", example="Aldith", role="party")
    referee("add", sheet=BROM, role="party")
    referee("damage", who="Aldith", amount="5")

    def lost():
        left, most = hit_points_of(referee.view.state, referee.view.party[0])
        return most - left

    referee.move("Treat Aldith: First aid", "Brom", dice="19")
    assert lost() == 5
    referee.move("Treat Aldith: First aid", "Brom", dice="5 2")
    assert lost() == 3
    assert "2 HP" in referee.last
    referee("use", who="Brom", using="First aid", dice="5")
    assert "use the move “Treat”" in referee.last[-1]
    with pytest.raises(InputError, match="heals no one"):
        referee("treat", who="Brom", patient="Aldith", using="Strength")


def test_a_quick_friar_gets_one_weapon_that_he_can_use(referee):
    referee("setting", template="Thornmarch")
    setting = table_setting(referee.view.state)
    friar = armed(quick_build(Sheet(archetype="Friar"), setting).profile)
    assert friar.equipment == ("Staff",)
    assert armed(quick_build(friar, setting).profile).equipment == ("Staff",)

from fractions import Fraction

import pytest
from support.timelord import BEST, GUNMAN, Party

from rulewright.errors import InputError
from rulewright.systems.timelord.pages.panels import fight_panel
from rulewright.web.screen import Screen


@pytest.mark.parametrize("role", ["open", "seen", "hidden"])
def test_nothing_tells_a_victim_stun_from_kill_until_the_referee_does(role):
    def seen_by_ann(party):
        try:
            odds = party.ann.odds("treat", who="Tegan", patient="Tegan", kind="shock")
        except InputError as error:
            odds = str(error)
        panels = Screen(party.evening.table, None).panels(party.ann.view)
        return party.ann.events, party.ann.state, panels, odds

    twins = [Party(role, broad_beam=True, charge=True) for _ in range(2)]
    for party, stun, charge in zip(twins, (True, False), (19, 20), strict=True):
        party.referee("recharge", who="Drekkar", item="blaster", charge=charge)
        party.referee("damage", who="Tegan", points=2, kind="shock")
        party.referee("damage", who="Tegan", points=2)
        party.referee("declare", who="Drekkar", target="Tegan", stun=stun, secret=True, range=1)
        party.referee("resolve", dice=BEST * (1 if role == "hidden" else 3))
    twins[1].referee("survive", id="secret", who="Tegan", dice=BEST)
    assert twins[0].ann.state["health"]["Tegan"]["unknown"] == 6
    for number, (seat, do, fields) in enumerate(
        [
            ("referee", "rest", {"turns": 2}),
            ("referee", "rest", {"days": 3}),
            ("ann", "wake", {"who": "Tegan", "dice": BEST}),
            ("ann", "treat", {"who": "Tegan", "patient": "Tegan", "kind": "wounds", "dice": BEST}),
        ]
    ):
        assert seen_by_ann(twins[0]) == seen_by_ann(twins[1])
        for party in twins:
            getattr(party, seat)(do, id=number, **fields)
    assert seen_by_ann(twins[0]) == seen_by_ann(twins[1])
    for party in twins:
        party.referee("reveal-damage", who="Tegan")
    assert [party.ann.state["health"]["Tegan"]["wounds"] for party in twins] == [0, 4]


def test_the_fight_panel_allows_for_a_watch_that_an_earlier_bullet_smashes(party):
    party.referee("give", who="Tegan", item="bullet-proof watch")
    party.referee("add", sheet=GUNMAN, role="open", count=3)
    party.referee("declare", who=["Gunman 1", "Gunman 2", "Gunman 3"], target="Tegan", range=1)
    shown = [row["odds"].success for row in fight_panel(party.referee.view)["rows"] if row["odds"]]
    hit = Fraction(5, 6)
    assert shown == [0, hit * hit, (1 - (1 - hit) ** 2) * hit]

import pytest
from support.timelord import example

from rulewright.errors import InputError
from rulewright.systems.timelord.pages.builder import create_panel
from rulewright.systems.timelord.play.builder import DRAFTS
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON
from rulewright.testing import Evening


def test_simone_step_by_step():
    simone = Evening("timelord").join("Sim")

    def left(**values):
        for ability, value in values.items():
            simone("build-choose", ability=ability, value=value)
        return create_panel(simone.view)["payment"].left

    simone("build-roll", dice=[3, 3, 1, 2, 5, 2, 4, 6])
    assert left() == {1: 14, 2: 4, 3: 8}
    assert left(Control=3, Size=3, Weight=3, Determination=3, Strength=2, Awareness=1) == {1: 13, 2: 3, 3: 4}
    assert left(Knowledge=5) == {1: 13, 2: 3}
    assert left(Move=4) == {1: 11}
    assert left(Cheat_Death=2, Bench_thumping=2, Driving=2, Mechanics=1, Engineering=1) == {1: 3}
    assert left(Awareness=3) == {}
    assert left(Move=3) == {1: 4}
    simone("build-back")
    simone("build-finish", name="Simone")
    assert simone.view.subject(simone.view.own[0]).sheet == example("simone")


@pytest.fixture
def evening():
    return Evening("timelord")


@pytest.fixture
def ann(evening):
    ann = evening.join("Ann")
    ann("build-roll", dice=[1] * 8)
    for name in COMMON:
        ann("build-choose", ability=name, value=3)
    return ann


def test_a_draft_is_its_owners_alone_and_undo_reopens_it(evening, ann):
    assert DRAFTS.get(evening.referee.view) is None
    assert len(ann.events) == 2
    ann("build-finish", name="Ace")
    assert DRAFTS.get(ann.view) is None
    evening.referee("undo")
    assert DRAFTS.get(ann.view).sheet.value("Move") == 3


def test_equipment_rank_and_kept_tokens(evening, ann):
    ann("build-buy", item="Bulletproof pocket watch", cost=1)
    ann("build-buy", item="captain", cost=4, rank=True)
    ann("build-choose", ability="Con")
    with pytest.raises(InputError, match="smallest change that mends it: drop Con"):
        ann("build-finish", name="Ace")
    ann("build-return", item="captain")
    ann("build-finish", name="Ace")
    ann("spend", who="Ace", ability="Juggling", under="Control", value=3)
    ann("drop", who="Ace", item="bulletproof pocket watch")
    with pytest.raises(InputError, match="cannot pay for Driving 3"):
        ann("spend", who="Ace", ability="Driving", value=3)
    assert creation.payment(ann.view.subject(ann.view.own[0]).sheet).left == {1: 3}

import pytest
from support.timelord import example, labels

from rulewright.errors import InputError, NotAllowed
from rulewright.systems.timelord import read_sheet, write
from rulewright.systems.timelord.pages.builder import create_panel
from rulewright.systems.timelord.play.builder import DRAFTS
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON
from rulewright.table import reviews
from rulewright.testing import Evening
from rulewright.web.screen import Screen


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


@pytest.mark.parametrize(
    ("fields", "paid"),
    [
        ({"item": "sword"}, 3),
        ({"item": "revolver", "cost": 1}, 4),
        ({"item": "doom ray (blaster, Wounds 99)", "cost": 1}, 5),
        ({"item": "Group Captain", "cost": 1, "rank": True}, 4),
        ({"item": "yo-yo", "cost": 1}, 1),
    ],
)
def test_nothing_is_bought_below_the_books_price(ann, fields, paid):
    ann("build-buy", **fields)
    assert [item.cost for item in creation.purchases(DRAFTS.get(ann.view).sheet)] == [paid]


def test_something_with_no_price_needs_a_token_to_be_chosen(ann):
    with pytest.raises(InputError, match="yo-yo"):
        ann("build-buy", item="yo-yo")


def test_a_sword_that_is_bought_is_a_weapon_and_the_referee_may_refuse_the_build(evening, ann):
    evening.referee("add", example="Drekkar", role="open")
    ann("build-buy", item="sword", cost=3)
    ann("build-finish", name="Ada")
    assert "Sword at Drekkar" in labels(ann, "Ada")
    evening.referee(reviews.refuse.name)
    assert ann.view.own == []


def test_under_places_only_an_ability_that_is_not_on_the_list(evening, ann):
    ann("build-choose", ability="Driving", under="Control")
    ann("build-finish", name="Ada")
    ann("spend", who="Ada", ability="Con", under="Control")
    evening.referee("set-ability", who="Ada", ability="TARDIS", under="Control", value=1)
    ann("questionnaire", name="Me", trained="Driving under Control, Juggling under Control")
    ada, me = (ann.view.subject(who).sheet for who in ann.view.own)
    assert [it.name for sheet in (ada, me) for it in sheet.specials("Control")] == ["Juggling"]


@pytest.mark.parametrize(
    ("ability", "value"),
    [("Con", 0), ("Con", 1), ("Con", 9), ("Driving", 2), ("Strength", 9), ("Awareness", 1)],
)
def test_setting_an_ability_leaves_the_kept_tokens_alone(evening, ann, ability, value):
    def sheet():
        return ann.view.subject(ann.view.own[0]).sheet

    ann("build-choose", ability="Con", value=2)
    ann("build-finish", name="Ada")
    built = sheet()
    evening.referee("set-ability", who="Ada", ability=ability, value=value)
    assert (sheet().value(ability), creation.payment(sheet()).left) == (value, {1: 8, 2: 3})
    assert read_sheet(write(sheet())) == sheet()
    evening.referee("set-ability", who="Ada", ability=ability, value=built.value(ability))
    assert sheet() == built
    evening.referee("set-ability", who="Ada", ability=ability, value=value)
    ann("spend", who="Ada", ability="Running")
    assert creation.payment(sheet()).left == {1: 7, 2: 3}


def test_the_last_word_in_the_questionnaire_is_the_referees(evening):
    ann = evening.join("Ann")
    with pytest.raises(NotAllowed):
        ann("questionnaire", name="Me", overrides="Strength 20")
    pages = ["".join(Screen(evening.table).panels(it.view).values()) for it in (ann, evening.referee)]
    assert ['name="overrides"' in page for page in pages] == [False, True]
    evening.referee("questionnaire", name="Me", overrides="Strength 6")
    assert ann.view.subject(ann.view.party[0]).sheet.value("Strength") == 6

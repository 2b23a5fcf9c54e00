import re

import pytest
from support.timelord import BEST, WORST, Party, labels

from rulewright.errors import InputError
from rulewright.systems.timelord import SYSTEM
from rulewright.table.real_dice import RollWanted
from rulewright.web.screen import Screen, Showing
from rulewright.web.story import Result, entries, passages

IDLE = "Tegan did not declare, and sits it out."


def status(sitter, name):
    return SYSTEM.status(sitter.view, sitter.view.character(name))


def part(party, sitter, kind, name, rest=""):
    who = sitter.view.character(name)
    wanted = f"{kind}/{who.id}{rest}"
    showing = Showing((wanted,), frozenset({f"errand-treat-{who.id}"}))
    return Screen(party.evening.table).update(sitter.view, showing)[wanted][1]


def read(sitter):
    """The latest event as the story shows it, with each result folded."""
    return [
        (it.title["text"], *(line["text"] for line in it.outcomes)) if isinstance(it, Result) else it["text"]
        for it in passages(sitter.events[-1]["lines"])
    ]


@pytest.mark.parametrize("role", ["open", "seen", "hidden"])
def test_nothing_tells_a_victim_stun_from_kill_until_the_referee_does(role):
    def seen_by_ann(party):
        try:
            odds = party.ann.odds("treat", who="Tegan", patient="Tegan", kind="shock")
        except InputError as error:
            odds = str(error)
        panels = Screen(party.evening.table).panels(party.ann.view)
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
            ("referee", "heal", {"who": "Tegan", "points": 3}),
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
    assert [party.ann.state["health"]["Tegan"]["wounds"] for party in twins] == [0, 2]


def test_a_blow_and_its_damage_are_one_result_and_a_secret_sheet_keeps_its_damage():
    party = Party("seen")
    party.ann.move("Dirk at Drekkar", "Jamie")
    party.attack("Drekkar", "Tegan", BEST * 6)
    hers = ("Drekkar attacks Tegan: blaster", "Tegan is down", "6 Wounds")
    assert read(party.ann)[:4] == ["Turn 1", IDLE, hers, ("Jamie attacks Drekkar: dirk", "Drekkar is down")]
    assert ("Jamie attacks Drekkar: dirk", "Drekkar is down", "4 Wounds") in read(party.referee)
    summaries = re.findall(
        "(?s)<summary>.*?</summary>", entries(party.referee.events[-1:], party.referee.view)
    )
    assert ("4 Wounds" in summaries[1], "secret" in summaries[1]) == (True, False)


def test_damage_from_an_unseen_attacker_is_not_added_to_another_blow(party):
    party.referee("add", example="Drekkar", name="Sniper", role="hidden")
    party.ann.move("Dirk at Drekkar", "Jamie")
    party.attack("Sniper", "Tegan", WORST)
    blow = ("Jamie attacks Drekkar: dirk", "Deflected")
    assert read(party.ann) == ["Turn 1", IDLE, blow, "Tegan takes 6 Wounds.", "Tegan goes down."]


def test_a_move_is_a_result_of_its_own(party):
    party.attack("Jamie", "Drekkar", WORST, range=5)
    assert read(party.ann) == ["Turn 1", IDLE, ("Jamie tries to move 5", "Falls short")]


@pytest.mark.parametrize(("target", "bad_news"), [("Drekkar", False), ("Tegan", True)])
def test_a_blow_at_a_companion_is_bad_news_whoever_strikes_it(party, target, bad_news):
    party.attack("Jamie", target, None)
    assert [line["foe"] for line in party.ann.events[-1]["lines"] if "foe" in line] == [bad_news]


def test_someone_who_has_fallen_is_never_unhurt(party):
    assert status(party.ann, "Tegan").words == "Unhurt"
    party.referee.move("Up, down or dead", "Tegan", state="down")
    assert (status(party.ann, "Tegan").words, status(party.ann, "Tegan").down) == ("Down", True)
    assert "Unhurt" not in part(party, party.ann, "sheet", "Tegan")


def test_the_turn_waits_for_those_who_stand_and_have_not_declared(party):
    def awaited(sitter):
        return [name for name in ("Drekkar", "Jamie", "Tegan") if status(sitter, name).awaited]

    assert (awaited(party.referee), SYSTEM.heading(party.ann.view)) == ([], "")
    party.ann.move("Dirk at Drekkar", "Jamie")
    assert (awaited(party.referee), awaited(party.ann)) == (["Drekkar", "Tegan"], ["Tegan"])
    assert SYSTEM.heading(party.ann.view) == "Turn 1"
    party.referee("fate", who="Tegan", state="down")
    assert awaited(party.ann) == []


def test_a_declaration_that_cannot_stand_says_why_on_its_row(party):
    party.ann.move("Dirk at Drekkar", "Jamie")
    party.ann("drop", who="Jamie", item="dirk")
    for sitter in (party.ann, party.referee):
        assert status(sitter, "Jamie").awaited
        assert status(sitter, "Jamie").intent == "must declare again. The dirk is gone."


def test_healing_by_hand_takes_wounds_first_and_is_offered_only_to_the_hurt(party):
    assert labels(party.referee, "Jamie", "heal") == []
    party.referee("damage", who="Jamie", points=2)
    party.referee("damage", who="Jamie", points=3, kind="shock")
    party.referee.move("Heal", "Jamie", points=1, kind="shock")
    assert party.damage("Jamie") == (2, 2)
    party.referee.move("Heal", "Jamie", points=3)
    assert party.damage("Jamie") == (0, 1)
    with pytest.raises(InputError, match="no Wounds"):
        party.referee("heal", who="Jamie", points=1, kind="wounds")


def test_the_referee_is_warned_of_a_request_from_someone_who_has_since_fallen(party):
    screen = Screen(party.evening.table)
    party.ann("request", who="Tegan", using="TARDIS", roll=True)
    assert "is now" not in screen.panels(party.referee.view)["waiting"]
    party.referee("fate", who="Tegan", state="down")
    assert "Tegan is now down" in screen.panels(party.referee.view)["waiting"]


def test_a_form_offers_only_the_fields_that_its_move_can_use(party):
    def fields(sitter, who, label):
        return set(re.findall(r' name="(\w+)"', part(party, sitter, "move", who, f"/{label}")))

    assert fields(party.ann, "Jamie", "Dodge") == {"move"}
    hers, its = (
        fields(party.ann, "Jamie", "Dirk at Drekkar"),
        fields(party.referee, "Drekkar", "Blaster at Jamie"),
    )
    assert {"range", "group", "modifier"} < hers
    assert its - hers == {"secret"}


def test_treating_someone_has_no_default_patient_and_never_offers_the_dead(party):
    party.referee("fate", who="Jamie", state="dead")
    [patients] = re.findall(
        r'(?s)<select name="patient".*?</select>', part(party, party.ann, "sheet", "Tegan")
    )
    assert re.findall(r">(\w+)</option>", patients) == ["Tegan", "Drekkar"]
    assert "selected" not in patients


def test_a_players_real_dice_are_asked_for_first_when_the_turn_is_resolved(party):
    party.ann.move("Dodge", "Tegan", **{"real-dice": True})
    party.referee.move("Blaster at Tegan", "Drekkar")
    assert status(party.ann, "Tegan").intent == "will dodge"
    assert [it["command"] for it in party.referee.moves() if it["kind"] == "answer"] == [{"do": "resolve"}]
    party.ann.move("Dirk at Drekkar", "Jamie", **{"real-dice": True})
    assert status(party.referee, "Jamie").intent == "will attack Drekkar with the dirk, on real dice"
    assert party.ann.last[-1] == "The referee will ask for your dice when the turn is resolved."
    with pytest.raises(RollWanted, match="Jamie attacks Drekkar"):
        party.referee.move("Resolve the turn")


def test_those_who_lose_the_turn_are_named_and_players_hear_only_of_the_party(party):
    party.referee("add", example="Patrolman", name="Guard", role="seen", count=2)
    party.referee("add", example="Patrolman", name="Sniper", role="hidden")
    party.ann.move("Dodge", "Jamie")
    party.referee.move("Resolve the turn without Tegan, Drekkar and 2 others")
    foes = "Drekkar, Guard 1 and Guard 2 did not declare, and sit it out."
    assert read(party.referee) == ["Turn 1", IDLE, foes, "Jamie dodges."]
    assert read(party.ann) == ["Turn 1", IDLE, "Jamie dodges."]


@pytest.mark.parametrize(
    ("dice", "answers"),
    [
        (WORST, ["It does not get through."]),
        (BEST + WORST, ["It gets through.", "It does not knock them down."]),
        (BEST * 2, ["It gets through.", "It knocks them down."]),
    ],
)
def test_the_working_answers_its_questions(party, dice, answers):
    party.referee("give", who="Jamie", item="mail (Armour 4)")
    party.attack("Tegan", "Jamie", BEST + dice)
    assert [line for line in party.ann.last if line.startswith("It ")] == answers


def test_the_story_says_why_someone_who_has_just_fallen_strikes(party):
    party.ann.move("Dirk at Drekkar", "Jamie")
    party.attack("Drekkar", "Jamie", BEST + WORST)
    assert read(party.ann)[2:5] == [
        ("Drekkar attacks Jamie: blaster", "Jamie is down", "6 Wounds"),
        "A turn’s blows land together, so Jamie still strikes.",
        ("Jamie attacks Drekkar: dirk", "Deflected"),
    ]


def test_the_four_pairs_are_one_result_with_no_pair_standing_for_the_rest(party):
    party.ann("build-roll", dice="3 3 1 2 5 2 4 6")
    [result] = passages(party.ann.events[-1]["lines"])
    assert (result.dice, result.outcomes[0]["text"]) == (None, "Four pairs give 6 extra tokens")
    assert [line["kind"] for line in result.working].count("dice") == 4

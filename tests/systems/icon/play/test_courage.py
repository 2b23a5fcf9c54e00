"""The pause for Courage, tests from chat, and the ends of scenes and episodes."""

import re

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.table import Store, Venue
from rulewright.table.summary import summary
from rulewright.web.screen import Screen

FIVE = [2, 2, 1]
"""With Garvey's Sensors, a result of 5."""


def scan(crew, difficulty=7, dice=FIVE):
    crew.ann("say", text=f"/test Sensors {difficulty}", dice=dice)


def prompts(sitter):
    return Screen(sitter.table).panels(sitter.view)["panel/decisions"]


def refused(crew, sender, message, do, **fields):
    before = crew.referee.view.state, crew.referee.events, sender.events
    with pytest.raises(InputError, match=message):
        sender(do, **fields)
    assert (crew.referee.view.state, crew.referee.events, sender.events) == before


def test_the_odds_with_and_without_and_the_least_spend(crew):
    odds = crew.ann.odds("test", who="Garvey", using="Sensors", difficulty=7)
    assert {label: it["success"] for label, it in odds.items()} == {
        "Garvey": "7/8",
        "With 4 Courage": "215/216",
    }
    scan(crew)
    member = crew.member(crew.ann, "Garvey")
    assert (member["dice"], member["least"]) == (FIVE, 2)
    assert [it["odds"]["success"] for it in member["options"]] == ["0", "0", "1", "1", "1"]
    crew.ann("say", text="/courage 2")
    assert (crew.outcome, crew.courage(), crew.open) == ("success", 2, [])
    assert "The result is 2 + skill 3 + Courage 2 = 7." in crew.bo.last


def test_undo_returns_the_points_and_reopens_the_roll(crew):
    scan(crew)
    waiting = crew.ann.state
    crew.ann("courage", points=3)
    crew.referee("undo")
    assert (crew.ann.state, crew.courage()) == (waiting, 4)
    crew.referee("undo")
    assert crew.open == []


def test_the_open_roll_outlives_a_restart(make_crew, tmp_path):
    crew = make_crew(path=tmp_path / "store")
    scan(crew)
    waiting = crew.ann.state
    crew.evening.venue.store.close()
    table = Venue(Store(tmp_path / "store")).table(crew.evening.table.charter.id)
    assert summary(table.view(crew.ann.seat)) == waiting
    table.do(crew.ann.seat, {"do": "courage", "points": 2})
    assert summary(table.view(crew.ann.seat))["courage"]["Garvey"] == 2


def test_the_referee_closes_forces_or_calls_off(crew):
    scan(crew)
    crew.referee("close")
    assert (crew.outcome, crew.courage()) == ("failure", 4)
    scan(crew)
    crew.referee("courage", who="Garvey", points=3)
    assert (crew.outcome, crew.courage()) == ("success", 1)
    assert "The referee has Garvey spend 3 Courage." in crew.ann.last
    scan(crew, 6)
    crew.referee("call-off")
    assert (crew.open, crew.courage()) == ([], 1)


def test_courage_named_before_the_dice_is_paid_with_no_pause(crew):
    crew.referee("ask", who="Garvey", using="Sensors", difficulty=7, courage=3)
    crew.ann("answer", dice=FIVE)
    assert (crew.outcome, crew.courage(), crew.open) == ("success", 1, [])
    refused(crew, crew.ann, "has 1 Courage", "test", who="Garvey", using="Sensors", difficulty=7, courage=2)


@pytest.mark.parametrize(
    ("difficulty", "dice", "outcome"),
    [(7, [6, 3, 5], "dramatic_success"), (7, [1, 1, 1], "dramatic_failure"), (10, FIVE, "failure")],
)
def test_there_is_no_pause_that_could_change_nothing(crew, difficulty, dice, outcome):
    scan(crew, difficulty, dice)
    assert (crew.outcome, crew.open) == (outcome, [])


def test_bad_spends_change_nothing(crew):
    refused(crew, crew.ann, "No roll of yours is waiting", "say", text="/courage 1")
    crew.referee("set", who="Garvey", courage_left=2)
    scan(crew)
    refused(crew, crew.ann, "from 0 to 4, not “5”", "say", text="/courage 5")
    refused(crew, crew.ann, "from 0 to 4", "courage", points=-1)
    refused(crew, crew.ann, "Garvey has 2 Courage to spend, and that takes 3", "courage", points=3)
    refused(crew, crew.bo, "You do not play Garvey", "courage", who="Garvey", points=1)
    refused(crew, crew.bo, "No roll of yours", "courage", roll=crew.open[0]["id"], points=1)
    with pytest.raises(NotAllowed):
        crew.ann("close")


def test_two_open_rolls_cannot_spend_the_same_points(crew):
    crew.ann("combine", team=["Garvey", "Okoro"], using="Engineering", difficulty=9)
    crew.ann("throw", dice=FIVE)
    scan(crew)
    refused(crew, crew.ann, "Several are waiting", "courage", points=1)
    team, solo = (roll["id"] for roll in crew.ann.state["open_rolls"])
    crew.ann("courage", roll=team, points=3)
    refused(crew, crew.ann, "has 1 Courage", "courage", roll=solo, points=2)


def test_someone_with_no_sheet_has_the_starting_courage(crew):
    cy = crew.evening.join("Cy")
    cy("add", name="Vale")
    cy("say", text="/test 2+1 7", dice=[3, 2])
    cy("say", text="/c 3")
    assert (crew.outcome, crew.courage("Vale")) == ("success", 0)
    refused(crew, cy, "Vale has no sheet", "say", text="/test Sensors 7")


def test_a_test_with_no_difficulty_gives_a_result(crew):
    crew.ann("say", text="/test Sensors dark # A first look", dice=FIVE)
    crew.ann("courage", points=2)
    assert (crew.ann.last[0], crew.ann.last[-1]) == (
        "Garvey: A first look (Shipboard Systems (Sensors))",
        "Result 6",
    )


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("/test Sensors 7", {"pool": 3, "skill": 3, "difficulty": 7}),
        ("/TEST  sensors   vs 7", {"pool": 3, "skill": 3, "difficulty": 7}),
        ("/t Shipboard Systems (Sensors), Moderate (8)", {"pool": 3, "skill": 3, "difficulty": 8}),
        ("/test shipboard-systems difficulty 9", {"pool": 3, "skill": 2, "difficulty": 9}),
        ("/test Intellect moderate", {"pool": 3, "difficulty": 7}),
        ("/test Garvey: perception nearly-impossible", {"pool": 4, "difficulty": 15}),
        ("/test Sensors + Perception 7 # why: because", {"pool": 4, "skill": 3, "difficulty": 7}),
        ("/test astron difficult", {"pool": 3, "skill": 4, "difficulty": 13}),
        ("/test Bluff routine", {"pool": 3, "difficulty": 4}),
        ("/test beam pistol 7 off-hand, zero g", {"pool": 3, "skill": 3, "difficulty": 9}),
        ("/test 4 + 2 7", {"pool": 4, "skill": 2, "difficulty": 7}),
    ],
)
def test_a_test_by_name_from_chat(crew, line, numbers):
    crew.ann("say", text=line, dice=[2] * numbers["pool"])
    if crew.open:
        crew.ann("courage", points=0)
    *_, result, difficulty = (
        re.findall(r"\d+", it) for it in crew.ann.story if it.startswith(("The res", "That "))
    )
    assert int(result[-1]) == 2 + numbers.get("skill", 0)
    assert str(numbers["difficulty"]) in difficulty


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/test Sensers 7", "no skill or attribute called “Sensers”. Did you mean Sensors?"),
        ("/test Sci 7", "could be Life Sciences or Physical Sciences"),
        ("/test Sensors modrate", "Did you mean moderate?"),
        ("/test Sensors 700", "from 0 to 99"),
        ("/test Sensors + Luck 7", "no edge called “Luck”"),
        ("/test Telepathy 7", "Garvey has no Psi"),
        ("/test Okoro: Drives 7", "You do not play Okoro"),
        ("/test Sensors 7 secret", "Only the referee"),
        ("/test", "Write it as /test Sensors 7"),
        ("/test Garvey:", "Write it as /test Sensors 7"),
        ("/oppose Stealth", "Write it as /oppose"),
    ],
)
def test_a_mistyped_test_is_told_to_its_sender_alone(crew, line, message):
    refused(crew, crew.ann, message.replace("?", r"\?"), "say", text=line)


def test_the_referee_must_say_who(crew):
    refused(crew, crew.referee, "Say who first", "say", text="/test Search 7")
    crew.referee("say", text="/test guard: Search 7 secret", dice=[5, 2])
    assert crew.outcome == "success"
    assert not [line for line in crew.ann.last if "7" in line and "difficulty" in line]


def test_an_advantage_can_lift_a_circumstance(crew):
    def chance(who, **more):
        return crew.referee.odds("test", who=who, using="Fitness", difficulty=5, **more)[who]["success"]

    assert chance("Okoro", zero_gravity=True) == chance("Okoro") != chance("Okoro", off_hand=True)
    assert chance("Garvey", zero_gravity=True) != chance("Garvey")


def test_the_end_of_a_scene_lists_spends_for_refund(crew):
    for points in (2, 1):
        scan(crew, 6)
        crew.ann("courage", points=points)
    crew.referee("grant-courage", who="Okoro", points=-1, reason="Code of Honour")
    crew.referee("end-scene")
    assert crew.bo.last[1:] == [
        "Garvey spent 2 Courage: Shipboard Systems (Sensors)",
        "Garvey spent 1 Courage: Shipboard Systems (Sensors)",
        "Okoro spent 1 Courage: Code of Honour",
    ]
    first = crew.referee.state["spent"][0]["id"]
    crew.referee("refund", spend=first)
    assert crew.courage() == 3
    refused(crew, crew.referee, "refunded already", "refund", spend=first)
    crew.referee("grant-courage", who="Okoro", points=-2)
    crew.referee("refund")
    assert (crew.courage(), crew.courage("Okoro")) == (4, 2)
    crew.referee("end-scene")
    crew.referee("keep-spent")
    assert (crew.courage("Okoro"), crew.referee.state["spent"]) == (2, [])


def test_the_end_of_an_episode_and_what_experience_buys(crew):
    crew.referee("award", who="Garvey", aspect="skill", experience=2)
    crew.referee("end-episode", experience=4)
    assert [crew.sheet(it).experience for it in ("Garvey", "Okoro", "Guard")] == [6, 4, 0]
    assert (crew.sheet("Garvey").renown["Skill"], crew.ann.state["episode"]) == (2, 2)
    refused(crew, crew.ann, "costs 9, and Garvey has 6", "improve", who="Garvey", buy="Dodge 5")
    refused(crew, crew.ann, "would not improve", "improve", who="Garvey", buy="Sworn Enemy")
    refused(crew, crew.ann, "would not improve", "improve", who="Garvey", buy="Dodge 1")
    refused(crew, crew.ann, "needs a specialization", "improve", who="Garvey", buy="Medicine 1")
    crew.ann("improve", who="Garvey", buy="dodge 3")
    crew.ann("improve", who="Garvey", buy="Dauntless")
    garvey = crew.sheet("Garvey")
    assert (garvey.skill("Dodge").level, garvey.experience, crew.courage()) == (3, 0, 5)
    crew.ann("sheet", who="Garvey", sheet=crew.evening.table.system.sheets.write(garvey))
    assert crew.sheet("Garvey") == garvey


def test_a_penalty_is_shown_at_the_pause_as_it_is_at_the_end(crew):
    crew.referee("set", who="Garvey", wounds="wounded")
    scan(crew)
    assert "The difficulty is 7 + 2 = 9." in crew.ann.last
    assert "There is a penalty of 2. The least that succeeds is 4 points." in prompts(crew.ann)
    crew.ann("courage", points=4)
    assert "That equals difficulty 7 + 2 = 9." in crew.ann.last


@pytest.mark.parametrize(
    ("highest", "their_courage", "advice"),
    [
        (5, 0, "You win whatever they spend."),
        (3, 0, "You need 1 to win."),
        (3, 2, "You need 1 if they spend nothing, and it takes 3 to be sure."),
        (5, 2, "You win if they spend nothing, and it takes 1 to be sure."),
        (3, 4, "You need 1 if they spend nothing, but no spend is sure to win."),
    ],
)
def test_the_advice_in_a_contest(crew, highest, their_courage, advice):
    crew.referee("set", who="Guard", courage_left=their_courage)
    crew.ann("oppose", who="Garvey", using="Stealth", against="Guard", against_using="Search")
    crew.ann("throw", dice=[3, highest, 2])
    crew.referee("throw", dice=[2, 4])
    assert advice in prompts(crew.ann)

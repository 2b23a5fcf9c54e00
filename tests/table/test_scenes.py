"""Loading an adventure, and running its scenes."""

import json

import pytest
from support.adventures import TOWER, add_picture, names, prepared

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import Role
from rulewright.table import offstage, portraits, prompts, requests, scenes, transcript
from rulewright.table.adventure import adventure_of, text_of
from rulewright.table.export import export, import_campaign
from rulewright.table.summary import summary
from rulewright.testing import Evening


@pytest.fixture
def referee(evening):
    evening.referee("adventure", text=TOWER)
    return evening.referee


@pytest.fixture
def ann(evening, referee):
    player = evening.join("Ann")
    player("claim", who="Ada")
    return player


def facts(evening):
    with evening.table.paused() as state:
        return [each for each in state if not each[0].startswith("draft:")]


def test_loading_adds_the_party_once_with_its_notes(referee, ann):
    events = referee.events
    referee("adventure", text=TOWER)
    assert referee.events == events
    assert ann.state["characters"][0]["fields"] == {"Notes": "A climber."}
    referee("rename", who="Ada", name="Ida")
    referee("adventure", text=TOWER + "\n## The roof\n")
    assert names(ann) == ["Ida"]
    referee("remove", who="Ida")
    referee("adventure", text=TOWER)
    assert names(referee) == []
    assert adventure_of(ann.view) is None


def test_a_file_with_problems_is_refused_with_them_all(referee):
    with pytest.raises(InputError, match=r"(?s)Line 3: .*Line 4: "):
        referee("adventure", text="# Bad\n## One\n- Cast: Zygon\n- Handout: Nothing\n")
    with pytest.raises(InputError, match=r"(?i)tucs"):
        referee("adventure", text="# Other\nSystem: tucs\n## One\n")
    assert text_of(referee.view) == TOWER.rstrip()


def test_only_the_cast_is_here_and_it_comes_back_as_it_left(referee, ann):
    referee("scene", name="courtyard")
    assert (ann.state["scene"], names(ann)) == ("The courtyard", ["Ada", "Guard 1", "Guard 2"])
    referee("condition", who="Guard 1", name="limping")
    referee("enter", who="Captain")
    before = referee.state["characters"]
    referee("scene", name="The cellar")
    assert names(referee) == ["Ada", "Guard 3", "Guard 4"]
    with pytest.raises(InputError, match="no character"):
        referee("condition", who="Captain", name="asleep")
    referee("scene", name="The courtyard")
    assert referee.state["characters"] == before


def test_a_named_character_is_the_same_in_every_scene(referee, ann):
    referee("scene", name="The courtyard")
    referee("condition", who="Captain", name="limping")
    referee("scene", name="The top")
    assert [(it["name"], it["conditions"]) for it in ann.state["characters"][1:]] == [
        ("Captain", ["limping"])
    ]


def test_the_removed_stay_away(referee):
    referee("scene", name="The courtyard")
    referee("remove", who="Captain")
    referee("remove", who="Guard 1")
    for name, cast in (("The top", []), ("The courtyard", ["Guard 2"])):
        referee("scene", name=name)
        assert names(referee)[1:] == cast
        assert "Captain was removed, and does not come back." in referee.last


def test_someone_added_belongs_to_the_scene_or_to_no_scene(referee, ann):
    for name in ("Innkeeper", "Dog"):
        referee("add", name=name, role="seen")
    referee("claim", who="Dog", player="Ann")
    referee("scene", name="The top")
    referee("add", name="Crow", role="open")
    referee("scene", name="The cellar")
    assert names(ann) == ["Ada", "Dog", "Guard 1", "Guard 2"]
    referee("scene", name="The top")
    assert names(ann) == ["Ada", "Captain", "Crow", "Dog"]
    referee("close-scene")
    assert (ann.state["scene"], names(ann)) == ("", ["Ada", "Dog", "Innkeeper"])
    referee("recall", who="crow")
    assert referee.view.character("Crow").role is Role.OPEN


def test_names_never_collide(referee, ann):
    referee("scene", name="The top")
    referee("scene", name="The cellar")
    ann("add", name="Captain")
    referee("scene", name="The top")
    assert names(ann) == ["Ada", "Captain", "Captain 2"]
    assert ann.view.character("Captain").role is Role.PARTY
    referee("add", name="Guard 1", role="seen")
    referee("close-scene")
    everyone = [*names(referee), *(who.name for who in offstage.waiting(referee.view))]
    assert len(everyone) == len(set(everyone)) == 6


def test_one_who_returns_to_find_its_number_taken_gets_the_next(referee):
    referee("scene", name="The cellar")
    referee("close-scene")
    referee("add", name="Guard 1", role="party")
    referee("scene", name="The cellar")
    assert names(referee) == ["Ada", "Guard 1", "Guard 2", "Guard 3"]
    assert referee.view.subject(referee.view.character("Guard 3")).sheet.name == "Guard 3"


def test_a_second_start_does_nothing_and_undo_takes_back_the_first(evening, referee):
    referee("scene", name="The courtyard")
    before = facts(evening)
    referee("scene", name="The cellar")
    after, events = facts(evening), referee.events
    referee("scene", name="The cellar")
    assert (facts(evening), referee.events) == (after, events)
    referee("undo")
    assert facts(evening) == before
    referee("redo")
    assert facts(evening) == after


def test_a_changed_file_keeps_what_has_happened(referee, ann):
    referee("scene", name="The courtyard")
    referee("read-aloud")
    referee("tick", name="Bomb")
    before, done = referee.state, scenes.progress(referee.view, "The courtyard")
    referee("adventure", text=TOWER.replace("## The courtyard\n", "## The courtyard\nMore.\n\n"))
    assert (referee.state, scenes.progress(referee.view, "The courtyard")) == (before, done)
    assert ann.story[-1] == "Rain falls on the yard."
    with pytest.raises(InputError, match="no passage left"):
        referee("read-aloud")


def test_the_referees_prose_cannot_be_read_aloud_by_its_key(referee):
    aside = adventure_of(referee.view).scenes[0].beats[1]
    with pytest.raises(InputError, match="no such passage"):
        referee("read-aloud", scene="The courtyard", beat=scenes.beat_key(aside))


def test_waiting_rolls_do_not_come_back(referee):
    referee("scene", name="The top")
    referee("ask", who="Captain", using="Control", difficulty=5, secret=True)
    referee("request", who="Captain", using="Strength")
    referee("scene", name="The cellar")
    referee("recall", who="Captain")
    assert referee.state["prompts"] == referee.state["requests"] == []


def test_a_late_picture_becomes_a_portrait_on_stage_or_off(evening, referee, ann):
    referee("scene", name="The top")
    referee("scene", name="The cellar")
    for name in ("ada", "captain"):
        add_picture(evening, name)
    assert portraits.portrait_of(ann.view, ann.view.character("Ada")).id == "ada"
    ann("remove-portrait", who="Ada")
    referee("scene", name="The top")
    assert [(it := portraits.portrait_of(ann.view, who)) and it.id for who in ann.view.characters] == [
        None,
        "captain",
    ]


def test_a_scene_is_made_with_no_adventure():
    referee = Evening("tugs").referee
    referee("new-scene", name="The ford", text="Cold water.", start=True)
    assert referee.state["scene"] == "The ford"
    assert "## The ford" in text_of(referee.view)
    with pytest.raises(InputError, match="already a scene"):
        referee("new-scene", name="the Ford")


def test_a_transcript_marks_a_scene_and_holds_what_was_read(evening, referee, ann):
    referee("scene", name="The courtyard")
    referee("read-aloud")
    text = "".join(transcript.as_text(evening.table, ann.seat))
    assert "Scene: The courtyard\n" in text
    assert "Rain falls on the yard.\n" in text


def test_a_forecast_view_changes_nothing(referee):
    view = scenes.forecast_view(referee.view, "The cellar")
    assert [who.name for who in view.characters] == ["Ada", "Guard 1", "Guard 2"]
    assert names(referee) == ["Ada"]


def test_a_player_runs_nothing(ann):
    for line in ("/scene The top", "/show Signal log", "/clock Doom 4", "/tick"):
        with pytest.raises(NotAllowed):
            ann("say", text=line)


@pytest.mark.parametrize(
    ("game", "hero", "said"),
    [
        ("timelord", "Jamie", "Control 5"),
        ("icon", "Okoro", "Intellect moderate"),
        ("tugs", "Aldith", "Notice -2"),
        ("tucs", "Bolog", "Strength -2"),
    ],
)
def test_a_prepared_test_is_asked_once_of_all_who_can_make_it(game, hero, said):
    evening = Evening(game)
    referee, ann = evening.referee, evening.join("Ann")
    referee("add", example=hero, name="Hero", role="party", count=2)
    referee("add", name="Dog", role="party")
    ann("claim", who="Hero 1")
    referee("adventure", text=f"# T\n## Wall\n- Test: {said} secret # Climb\n- Test: Hero 2: {said}\n")
    referee("say", text="/scene wall")
    first, second = prepared(referee)
    assert [who.name for who, _ in scenes.chances(referee.view, first)] == ["Hero 1", "Hero 2"]
    assert len(scenes.asks(referee.view, second)) == 1
    for _ in range(2):
        referee("ask-prepared", beat=scenes.beat_key(first))
        assert any(line.startswith("Dog is left out.") for line in referee.last)
    assert "Dog is left out" not in str(ann.story)
    assert [(it["reason"], it["secret"], it["odds"]) for it in ann.state["prompts"]] == [
        ("Climb", True, None)
    ]
    referee("ask-prepared")
    assert sorted(it["who"] for it in referee.state["prompts"]) == ["Hero 1", "Hero 2", "Hero 2"]
    ann("answer")
    referee("ask-prepared", beat="2", who="Hero 1")
    assert [it["secret"] for it in ann.state["prompts"]] == [False]


def test_a_prepared_test_with_no_difficulty_asks_the_referee_for_one(referee):
    referee("adventure", text="# T\n## Wall\n- Test: Control\n")
    referee("ask-prepared", scene="Wall")
    assert [(it["who"], it["using"]) for it in referee.state["requests"]] == [("Ada", "Control")]


def test_an_export_holds_those_off_stage_and_an_import_checks_them(evening, referee):
    referee("scene", name="The top")
    referee("scene", name="The cellar")
    file = "".join(export(evening.venue.store, evening.table))
    copy = import_campaign(Evening("tugs").venue, file.encode(), lambda table: None)
    copy.do("referee", {"do": "scene", "name": "The top"})
    assert "sheet" in summary(copy.view("referee"))["characters"][1]

    def sheet_is_a_number(packed):
        next(each for each in packed if each[0] == "sheets")[2]["value"] = 7

    def brings_a_seat(packed):
        packed.append(["seats", "thief", {**packed[0][2], "value": {"id": "thief", "name": "Thief"}}])

    for damage in (sheet_is_a_number, brings_a_seat):
        campaign = json.loads(file)
        damage(next(it for it in campaign["facts"] if it[0] == offstage.PACKED.name)[2]["value"]["facts"])
        with pytest.raises(InputError, match="wrong kind"):
            import_campaign(Evening("tugs").venue, json.dumps(campaign).encode(), lambda table: None)


def test_a_scene_that_is_renamed_in_mid_play_goes_on_with_the_same_foes(referee, ann):
    referee("scene", name="The courtyard")
    referee("damage", who="Guard 1", points=2)
    referee("read-aloud")
    guards = [who.id for who in ann.view.characters]
    referee("adventure", text=TOWER.replace("## The courtyard", "## The yard").replace("Dusk 4", "Dusk 6"))
    assert (ann.state["scene"], ann.state["clocks"][0]["size"]) == ("The yard", 6)
    assert len(scenes.progress(referee.view, "The yard").done) == 1

    referee("scene", name="The top")
    referee("adventure", text=TOWER.replace("## The courtyard", "## The bailey"))
    assert "bailey" not in str([ann.state, ann.story])
    referee("scene", name="The bailey")
    assert [who.id for who in ann.view.characters] == guards


def test_an_unlike_scene_in_a_played_ones_place_is_new(referee):
    referee("scene", name="The cellar")
    referee("adventure", text=TOWER.replace("## The cellar\n- Cast: 2 Guard", "## The well\n> Drip."))
    assert not scenes.progress(referee.view, "The well").started


def test_the_referee_is_told_that_a_running_scenes_new_cast_has_not_come(referee):
    referee("scene", name="The cellar")
    referee("adventure", text=TOWER.replace("cellar\n- Cast: 2 Guard", "cellar\n- Cast: 3 Guard"))
    assert "close it and start it again" in referee.last[-1]


@pytest.mark.parametrize("leaving", [{"do": "scene", "name": "The cellar"}, {"do": "close-scene"}])
def test_an_unanswered_test_ends_with_its_scene_until_that_is_undone(leaving):
    referee = Evening("timelord").referee
    referee("add", example="Jamie", role="party")
    referee("adventure", text="# Tower\n## The courtyard\n- Test: Control 5\n## The cellar\n")
    referee("scene", name="The courtyard")
    referee("ask-prepared")
    referee("request", who="Jamie", using="Strength")
    before = prompts.waiting(referee.view), requests.pending(referee.view)
    referee.table.do(referee.seat, leaving)
    assert prompts.waiting(referee.view) == requests.pending(referee.view) == []
    assert "Withdrawn with the last scene: 2 unanswered tests." in referee.last
    referee("undo")
    assert (prompts.waiting(referee.view), requests.pending(referee.view)) == before

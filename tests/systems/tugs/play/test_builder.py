"""The setting's editor and the builder, at a table."""

import pytest

from rulewright import InputError, NotAllowed
from rulewright.systems.tugs.pages.builder import create_panel
from rulewright.systems.tugs.pages.editor import setting_panel
from rulewright.systems.tugs.pages.sheet import sheet_context


@pytest.fixture
def marches(referee, ann, world, ines):
    referee("setting", text=world)
    ann("add", sheet=ines)


def sheet(sitter, name="Ines"):
    return next(who["sheet"] for who in sitter.state["characters"] if who["name"] == name)


def problems(sitter):
    return [each["rule"] for each in sitter.state["build"]["problems"]]


def misfits(player):
    [who] = player.view.own
    return [each.rule for each in sheet_context(player.view.subject(who))["appraise"]().problems]


def test_a_draft_is_the_referees_until_it_is_sound_and_saved(referee, ann, world):
    referee("setting-draft", text=world.but("Focus", "Fokus"))
    assert [each.rule for each in setting_panel(referee.view)["reading"].problems] == ["missing"]
    with pytest.raises(InputError, match="Line 14: Every setting has Focus"):
        referee("setting", text=world.but("Focus", "Fokus"))
    with pytest.raises(NotAllowed):
        ann("setting", text=world)
    assert (setting_panel(ann.view), ann.state["setting"]) == ({"saved": None}, None)
    referee("setting", text=world)
    assert ann.state["setting"] == "Marches"


def test_half_typed_text_is_kept_and_its_line_is_marked(referee, world):
    referee("setting-draft", text=world.but("Limp = 2", "Limp = { points"))
    [problem] = setting_panel(referee.view)["reading"].problems
    assert (problem.line, "never closes" in problem.message) == (27, True)


def test_a_template_does_not_lose_what_was_typed(referee, world):
    referee("setting-draft", text=world)
    referee("setting-template", template="farlight")
    referee("setting-trial", archetype="Medic", race="Drifter")
    assert setting_panel(referee.view)["trial"]().profile.familiar["Medicine"] == 15
    referee("setting-revert")
    assert setting_panel(referee.view)["draft"].text == world.rstrip()


@pytest.mark.usefixtures("marches")
def test_a_change_says_whom_it_breaks_and_rewrites_no_one(referee, ann, world):
    before, changed = sheet(ann), world.but("Botany =", "Herbs =", "// 3", "// 5")
    referee("setting-draft", text=changed)
    [(who, effect)] = setting_panel(referee.view)["effects"].items()
    assert (who.name, effect.moves[0]) == ("Ines", "Focus: 3 → 2")
    with pytest.raises(
        InputError, match=r"break 1 character.\nInes: The setting has no skill called “Botany”"
    ):
        referee("setting", text=changed)
    referee("setting", text=changed, despite=True)
    assert ann.last[1].startswith("Ines no longer fits the setting.")
    assert sheet(ann) == before
    ann("use", who="Ines", using="botany", dice=[8])
    assert ann.last[-1] == "Success"
    referee("undo")
    assert misfits(ann) == []


@pytest.mark.usefixtures("marches")
def test_a_new_average_does_not_move_an_attribute(referee, world):
    referee("build-finish", name="Plain")
    referee("setting", text=world.but("Strength = 10", "Strength = 12"))
    assert referee.state["numbers"]["Plain"]["hit_points"]["most"] == 10


@pytest.mark.usefixtures("marches")
def test_a_broken_character_is_mended_in_the_builder(referee, ann, world):
    referee("award", who="Ines", skill="Botany")
    referee("setting", text=world.but("Botany =", "Herbs ="), despite=True)
    ann("build-skill", skill="Swim", level=12)
    ann("build-open", who="Ines")
    referee("award", who="Ines", skill="Swim")
    assert problems(ann) == ["unknown-skill"]
    ann("build-tidy")
    ann("build-skill", skill="Herbs", level=8)
    ann("build-finish")
    assert (sheet(ann)["skills"]["Herbs"], sheet(ann)["awards"]) == (8, {"Swim": 1})
    assert ann.state["build"]["sheet"]["skills"] == {"Swim": 12}
    assert ann.state["numbers"]["Ines"]["improved"] == ["Swim"]
    referee("carry-over", kind="skill", old="botany", new="herbs")
    assert sheet(ann)["awards"] == {"Swim": 1, "Herbs": 1}


def test_an_uploaded_sheet_never_opens_a_file(referee, ann, world, ines, tmp_path, monkeypatch):
    (tmp_path / "world.toml").write_text(world)
    monkeypatch.chdir(tmp_path)
    sheets = [ines, ines.but("world.toml", (tmp_path / "world.toml").as_posix())]
    for text in sheets:
        with pytest.raises(InputError, match="This table has no setting yet"):
            ann("add", sheet=text)
    referee("setting", template="Starter")
    for text in sheets:
        with pytest.raises(InputError, match="no skill called “Biology”"):
            ann("add", sheet=text)
    with pytest.raises(InputError, match="That is a setting"):
        ann("add", sheet=world)
    with pytest.raises(InputError, match="This sheet is for Farlight, and the table plays Starter"):
        ann("add", example="Odo")


@pytest.mark.usefixtures("marches")
def test_a_player_gives_themself_no_waiver_award_or_late_gift(referee, ann, ines):
    for more in ('[[waivers]]\nrule = "all"\nreason = "Mine"', "[awards]\nSwim = 5"):
        for do, whose in (("add", {"name": "Other"}), ("sheet", {"who": "Ines"})):
            with pytest.raises(InputError, match="Only the referee"):
                ann(do, **whose, sheet=ines + more)
    ann("sheet", who="Ines", sheet=ines.but('"Ambidexterity"', ""))
    with pytest.raises(InputError, match="No gift is gained after creation"):
        ann("sheet", who="Ines", sheet=ines.but('"Ines"', '"Someone else"'))
    ann("build-open", who="Ines")
    ann("build-gift", name="Ambidexterity")
    assert problems(ann) == ["late-gift"]
    referee("award", who="Ines", skill="Swim")
    ann("sheet", who="Ines", sheet=ines.but('"Ambidexterity"', "") + "[awards]\nSwim = 1")


STEPS = [
    ("build-archetype", {"archetype": "scholar"}),
    ("build-attribute", {"attribute": "intelligence", "by": 1}),
    ("build-skill", {"skill": "Botany", "level": 8}),
    ("build-skill", {"skill": "Biology", "level": 16}),
    ("build-gift", {"name": "ambidexterity"}),
    ("build-attribute", {"attribute": "strength", "by": -1}),
    ("build-drawback", {"name": "limp"}),
    ("build-skill", {"skill": "Swim", "level": 7}),
]


@pytest.mark.usefixtures("marches")
@pytest.mark.parametrize("steps", [STEPS, STEPS[::-1]])
def test_ines_is_built_in_any_order(ann, steps):
    for do, fields in steps:
        ann(do, **fields)
    ann("build-skill", skill="Swim", hobby=True)
    ann("build-hobby", hobby="Chess", attribute="intelligence")
    ann("build-hobby", hobby="chess", by=2)
    assert ann.state["build"]["spent"] == {"common": 3, "free": 19, "hobby": 8}
    ann("build-finish", name="Twin")
    twin, first = sheet(ann, "Twin"), sheet(ann)
    assert twin == first | {"name": "Twin"}
    assert ann.state["build"] is None


def test_the_next_cost_is_what_the_next_step_takes(referee):
    referee("setting", template="Thornmarch")
    for skill in ["Edge weapons"] * 13 + ["Shield", "Dodge", "Shield"]:
        shown = create_panel(referee.view)
        receipt = shown["appraisal"].receipt
        referee("build-skill", skill=skill)
        paid = sum(referee.state["build"]["spent"].values()) - sum(receipt.spent)
        assert paid == receipt.next_cost(shown["setting"].skills[skill])
    assert referee.state["build"]["spent"] == {"common": 2, "free": 2 + 10 + 4 + 2, "hobby": 0}


def test_skills_are_repriced_when_an_attribute_or_the_race_moves(referee, ann):
    referee("setting", template="Thornmarch")
    ann("build-skill", skill="Ride", level=9)
    ann("build-skill", skill="Dodge")
    ann("build-attribute", attribute="Dexterity", by=3)
    build = ann.state["build"]
    assert (build["spent"]["free"], build["levels"]["Dodge"], problems(ann)) == (4, 7, ["attribute-balance"])
    ann("build-race", race="elf")
    assert ann.state["build"]["attributes"]["Dexterity"] == 14
    ann("build-skill", skill="Dodge", by=-1)
    assert ann.state["build"]["sheet"]["skills"] == {"Ride": 9}
    ann("build-discard")
    ann("build-back")
    assert ann.state["build"]["sheet"]["race"] == "Elf"


def test_a_waiver_keeps_its_reason(referee, ann):
    referee("setting", template="Thornmarch")
    ann("build-skill", skill="Ride", level=18)
    with pytest.raises(InputError, match=r"one skill may take 17 \(25% of 70\)"):
        ann("build-finish", name="Bors")
    with pytest.raises(NotAllowed):
        ann("waive", player="Ann", rule="skill-cap", reason="Please")
    with pytest.raises(InputError, match="Give reason"):
        referee("waive", player="Ann", rule="skill-cap")
    referee("waive", player="ann", rule="skill-cap", only="Ride", reason="Born in the saddle")
    ann("build-finish", name="Bors")
    assert sheet(ann, "Bors")["waivers"] == [
        {"rule": "skill-cap", "only": "Ride", "reason": "Born in the saddle"}
    ]
    ann("build-skill", skill="Ride", level=18)
    assert problems(ann) == ["skill-cap"]
    referee("unwaive", who="Bors", rule="skill-cap", only="ride")
    assert misfits(ann) == ["skill-cap"]


def test_undoing_a_finished_build_opens_it_again(referee, ann):
    referee("setting", template="Farlight")
    ann("build-archetype", archetype="Pilot")
    ann("build-hobby", hobby="Kites", attribute="Technology")
    ann("build-quick")
    built = ann.state["build"]
    assert (built["ok"], built["left"]["free"]) == (True, 0)
    ann("build-finish", name="Wen")
    referee("undo")
    assert ann.state["build"] == built


def test_search_finds_by_any_word_and_lists_only_so_many(referee, world):
    def found(**fields):
        referee("build-search", **fields)
        skills, more = create_panel(referee.view)["find"]()
        return [skill.name for skill in skills], more

    many = "".join(
        f'S{n} = {{ attribute = "Strength", difficulty = "e", category = "c" }}\n' for n in range(200)
    )
    referee("setting", text=world.but("[gifts]", f"{many}[gifts]"))
    referee("build-skill", skill="S199")
    names, more = found()
    assert (len(names), more, names[-1]) == (120, 83, "S199")
    assert found(search="LIFE moderate") == (["Botany"], 0)
    assert found(mine=True) == (["S199"], 0)

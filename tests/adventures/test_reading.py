"""An adventure reads the same however it was typed or exported, and what is in doubt is reported."""

import re
from dataclasses import asdict

import pytest

from rulewright import InputError
from rulewright.adventures.adventure import MAX_ADVENTURE, CastEntry, ClockEntry, Cue, Passage, PreparedTest
from rulewright.adventures.reading import parse, pictures_of, read_adventure
from rulewright.kit import Role
from rulewright.kit.registry import find_system

TIMELORD = find_system("timelord")
CLEAN = """\
# The Tower
System: timelord

For the referee.

## The yard
> The gate hangs open.

The Captain is watching.

- Plan: Tower
- Party: Gate
- Cast: 2 Guard at Stairs, Enforcer (hidden)
- Test: Mountaineering 5 secret # Climb the wall
- Handout: Keeper's log
- Clock: Bomb 6

## Handout: Keeper's log
![](tower.png)

## Character: Guard
```
Strength 4, Control 3, Size 3, Move 3
```

## Plan: Tower
Gate - Stairs
"""
DIRECTIVE = r"(?m)^- (\w+):"


def content(text):
    """Return an adventure with no line numbers, and check that nothing was reported."""
    adventure, findings = read_adventure(text, TIMELORD)
    assert findings.problems + findings.notes == []
    return asdict(
        adventure, dict_factory=lambda pairs: {k: v for k, v in pairs if not k.endswith(("line", "lines"))}
    )


def scene(body, more=""):
    """Return a scene whose body starts on line 2, with the rules and lines of its problems and notes."""
    adventure, findings = read_adventure(f"## Here\n{body}\n{more}", TIMELORD)
    problems, notes = ([(it.rule, it.line) for it in each] for each in (findings.problems, findings.notes))
    return adventure.scenes[0], problems, notes


def aloud(found):
    return [beat.text for beat in found.beats if isinstance(beat, Passage) and beat.aloud]


def test_every_part_is_read_with_its_line():
    adventure = parse(CLEAN, TIMELORD)
    [yard] = adventure.scenes
    assert (adventure.title, adventure.system) == ("The Tower", "timelord")
    assert (adventure.introduction, yard.plan, yard.party_area) == ("For the referee.", "Tower", "Gate")
    assert yard.beats == (
        Passage("The gate hangs open.", True, 7),
        Passage("The Captain is watching.", False, 9),
        PreparedTest("Mountaineering 5", True, "Climb the wall", 14),
        Cue("Keeper's log", 15),
    )
    assert yard.cast == (
        CastEntry("Guard", 2, Role.SEEN, "Stairs", 13),
        CastEntry("Enforcer", 1, Role.HIDDEN, "", 13),
    )
    assert yard.clocks == (ClockEntry("Bomb", 6, False, 16),)
    assert pictures_of(adventure) == ["tower.png"]


BULLETS = (
    "* ",
    "+ ",
    "1. ",
    "12) ",
    "• ",
    "•\t",
    "",
    "– ",
    "-",
    "  - ",
    "- [ ] ",
    "- [x] ",
    "\\- ",
    "1\\. ",
    "o\t",
)
LABELS = (r"**\1:**", r"**\1**:", r"__\1:__", r"*\1*:", r"`\1`:", r"\1 :", r"\1::", r"\\*\\*\1:\\*\\*")


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        *((r"(?m)^- ", bullet.replace("\\", "\\\\")) for bullet in BULLETS),
        *((DIRECTIVE, f"- {label}") for label in LABELS),
        (r"(\w+:|secret|hidden|timelord|2 Guard)", lambda found: found[0].upper()),
        (r"(\w+:|Enforcer)", lambda found: found[0].lower()),
        ("\n", "\r\n"),
        ("\n", "\r"),
        (r"\A", "\ufeff"),
        (" ", "\xa0"),
        ("\n", " \n"),
        ("- Handout: Keeper's log", "- Handout: “Keeper’s log”"),
        ("- Handout: Keeper's log", "- Handout: [[#Handout: Keeper's log|the log]]"),
        ("## Handout: ", "## Handout – "),
        ("## Handout: ", "### **Handout:** "),
        ("## The yard", "## The yard {#the-yard .unnumbered}"),
        ("## The yard", "# Act one\n\n##The yard ##"),
        ("[#']", r"\\\g<0>"),
        (r"(?m)^- .*", "\\g<0>\\\\"),
        (r"(?m)^## (.*)", r"\1\n--------"),
        (r"(?m)^# (.*)", r"\1\n========"),
        ("Stairs, ", "Stairs,\n    "),
        ("Cast: 2 Guard at Stairs, ", "Cast:\n  - 2 Guard at Stairs\n  - "),
        ("2 Guard at Stairs, ", "two guards at Stairs and the "),
        ("2 Guard", "[[Guard]] ×2"),
        ("2 Guard", "2x Guard"),
        ("5 secret", "5 (secret)"),
        ("the wall", "[[Where the traitor hides|the wall]]"),
        ("Bomb 6", "Bomb (6)"),
        ("```\n(.*)\n```", r"\n    \1"),
        ("```", "~~~"),
        ("```", r"\\`\\`\\`"),
        ("System: timelord", "**System:** TIME LORD"),
        ("# The Tower\nSystem: timelord", '---\ntitle: "The Tower"\nsystem: timelord\ntags:\n  - game\n---'),
        (r"!\[\]\(tower.png\)", "![[tower.png|300]]"),
        (r"!\[\]\(tower.png\)", '![](tower.png){width="3in"\nheight="2in"}'),
        (r"!\[\]\(tower.png\)", '<img src="tower.png" style="width:3in" />'),
        (r"!\[\]\(tower.png\)", "![][image1]\n\n[image1]: tower.png"),
        ("The Captain", "The [[People/Captain]]"),
        ("The gate", "[[The ambush|The gate]]"),
        ("> The", "> [!quote]- Read aloud\n> The"),
        ("hangs open.", "hangs %%a trap%% open. ^a1b2c3"),
        ("hangs open.", "hangs open.<!-- a\n> trap -->"),
        ("- Plan", "%%\n## Cut\n- Test: Size 9\n```\n%%\n- Plan"),
        ("The Captain", "> [!secret]\n> The Captain"),
    ],
)
def test_other_ways_of_writing_read_the_same(pattern, replacement):
    changed = re.sub(pattern, replacement, CLEAN)
    assert changed != CLEAN
    assert content(changed) == content(CLEAN)


@pytest.mark.parametrize(
    ("line", "rule", "hint"),
    [
        ("- Tset: Climbing 5", "unknown-directive", "Did you mean Test?"),
        ("csat: Enforcer", "unknown-directive", "Did you mean Cast?"),
        ("- Handouts: Log", "unknown-directive", "Did you mean Handout?"),
        ("- Test Climbing 5", "no-colon", "Test:"),
        ("- Clock – Bomb 6", "no-colon", "Clock:"),
        ("- Cast: Enforcr", "unknown-character", "Did you mean Enforcer?"),
        ("- Cast: Enforcer (hiden)", "bad-cast", "Did you mean hidden?"),
        ("- Cast: Enforcer at Roof hidden", "bad-cast", "(hidden)"),
        ("## Character: Ada (hidden)", "bad-character", "Cast: Ada (hidden)"),
        ("- Cast: 0 Enforcer", "bad-cast", "1 to 500"),
        ("- Cast:", "bad-cast", "name"),
        ("- Handout: Log", "unknown-handout", "## Handout:"),
        ("- Test: Size 5 secert", "bad-test", "Did you mean secret?"),
        ("- Test: # why", "bad-test", "Climbing 5"),
        ("- Clock: Bomb", "bad-clock", "Bomb 6"),
        ("- Clock: Bomb 0", "bad-clock", "from 1"),
        ("## Handuot: Log", "unknown-section", "Did you mean Handout?"),
        ("## Character: Ada (praty)", "bad-character", "(party)"),
        ("## here", "duplicate", "line 1"),
        ("## Handout:", "bad-name", "name"),
        ("```", "unclosed", "```"),
        ("%% the rest", "unclosed", "%%"),
        ("x" * 20_001, "too-long", "20,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_problem_has_its_line_and_a_suggestion(line, rule, hint):
    [problem] = read_adventure(f"## Here\n\n{line}", TIMELORD)[1].problems
    assert (problem.rule, problem.line) == (rule, 3)
    assert hint in problem.message


@pytest.mark.parametrize(
    "line",
    [
        "- Note: the door sticks",
        "- Cost: 5 shillings",
        "- Lock: Rusty",
        "- East: the stables",
        "- Tess: Innkeeper",
        "- Test the rope before anyone climbs.",
        "Cast iron railings line the path.",
        "Party of five, arriving at 9",
        "#ambush",
        "### If they run",
    ],
)
def test_ordinary_prose_is_left_alone(line):
    found, problems, notes = scene(line)
    assert (found.beats, problems, notes) == ((Passage(line, False, 2),), [], [])


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ("- Text: Climbing 5", "unknown-directive"),
        ("- Clock: stopped at ten past four.", "sentence"),
        ("They arrive. Test: Size 5", "misplaced"),
        ("They wait.\n---", "underlined"),
        ("![](https://example.org/a.png)", "web-picture"),
    ],
)
def test_what_may_be_prose_is_kept_with_a_warning(body, rule):
    found, problems, notes = scene(body)
    assert (found.beats, problems, notes) == ((Passage(body, False, 2),), [], [(rule, 2)])


@pytest.mark.parametrize(
    ("body", "reported"),
    [
        ("> Open.\nThe traitor waits.", [("lazy-quote", 3)]),
        ("> Open.\n- Test: Size 5 # traitor", []),
        ("> Open.\n> - Test: Size 5 secret # traitor", [("misplaced", 3)]),
        ("> Open.\n> Cast: traitor (hidden), Enforcer 2", [("misplaced", 3)]),
        ("> Open.\n> > [!secret] traitor\n> > traitor\n> traitor", []),
        ("> Open.\n> [!gm]\n> traitor", []),
        ("> [!quote] If the traitor is here\n> Open.", []),
        ("> Open.\n\n> [!note]\n> traitor\ntraitor\n> traitor", [("callout", 4)]),
        ("> Open. %%traitor\n> traitor%%", []),
        ("> Open. %%a\n\ncomment%% The traitor waits.", [("lazy-quote", 4)]),
        ("> Open.\n```\n> traitor\n```", []),
        ("\\> Open.", [("escaped-quote", 2)]),
    ],
)
def test_nothing_of_the_referees_is_read_aloud(body, reported):
    found, problems, notes = scene(body)
    assert (aloud(found), problems + notes) == (["Open."], reported)


def test_nothing_of_the_referees_is_in_a_handout():
    text = (
        "## Handout: Log\nDawn. %%forged%%\n\n> [!secret]\n> forged\n\n- Test: Size 5\n\n# Appendix\nforged"
    )
    adventure, findings = read_adventure(text)
    assert [each.text for each in adventure.handouts] == ["Dawn."]
    assert [(each.rule, each.line) for each in findings.problems] == [("misplaced", 7)]


def test_a_handout_within_a_scene_ends_at_the_next_heading_of_its_size():
    adventure = parse("## Here\n### Handout: Log\nDawn.\n#### Noon\n### Tactics\nThey lie.", None)
    assert adventure.handouts[0].text == "Dawn.\n#### Noon"
    assert adventure.scenes[0].beats == (Passage("### Tactics\nThey lie.", False, 5),)


def test_an_accent_reads_the_same_in_one_character_or_two():
    assert content("## Cafe\u0301") == content("## Caf\xe9")


def test_a_directive_outside_any_scene_is_a_problem():
    problems = read_adventure("# Title\n**The yard**\n- Cast: Enforcer", TIMELORD)[1].problems
    assert [(each.rule, each.line) for each in problems] == [("misplaced", 3)]


@pytest.mark.parametrize("name", ["Man at Arms", "Smith, John", "Bill and Ben", "Guard (old)", "2 Ton Ted"])
def test_a_name_that_looks_like_a_list_or_a_place_is_kept_whole(name):
    found, problems, _ = scene(f"- Cast: {name} (open), 3 {name} at Yard", f"## Character: {name}")
    assert not problems
    assert found.cast == (CastEntry(name, 1, Role.OPEN, "", 2), CastEntry(name, 3, Role.SEEN, "Yard", 2))


def test_what_is_never_used_is_a_warning():
    _, problems, notes = scene("", "## Handout: Log\nWords\n## Character: Ada\n## Character: Bo (party)")
    assert not problems
    assert [it for it in notes if it[0] != "no-sheet"] == [("unused-handout", 3), ("unused-character", 5)]


@pytest.mark.parametrize(("game", "rule"), [("tugs", "wrong-system"), ("timelrod", "unknown-system")])
def test_another_game_is_a_problem(game, rule):
    [problem] = read_adventure(f"# Title\nSystem: {game}", TIMELORD)[1].problems
    assert (problem.rule, problem.line) == (rule, 2)


def test_only_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="400,000"):
        read_adventure("x" * (MAX_ADVENTURE + 1))

"""What the page draws, without a browser."""

import re

from rulewright.web.screen import Screen


def parts(sitter):
    return Screen(sitter.table).panels(sitter.view)


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def test_ties_casting_windows_and_effects_share_one_line(fight):
    fight.ready("Bolog", "Fireball", due=10)
    fight.referee("declare", who=["Orc 1", "Orc 2"], due=10)
    fight.ready("Maud", due=4)
    fight.referee("effect", name="Fog", rounds=1)
    line = parts(fight.ann)["panel/timeline"]
    assert words(line) == "0 Ma 4 5 Bo 10 ×2 15 20 Fog until TU 10"
    squares = re.findall('<li class="([^"]*)"', line)
    assert {tu: it for tu, it in enumerate(squares) if it} == {
        7: "window",
        8: "window",
        9: "window",
        10: "ends",
    }


def test_only_the_referee_has_the_count(fight):
    assert "data-every" in parts(fight.referee)["panel/count"]
    assert parts(fight.ann)["panel/count"].strip() == ""


def test_names_stay_text(fight):
    fight.referee("add", sheet="<i>Imp: hp 1, AC 1, THAC0 1, <i>claw 1", role="open")
    fight.ready("<i>Imp")
    for sitter in (fight.referee, fight.ann):
        drawn = "".join(parts(sitter).values())
        assert "&lt;i&gt;claw" in drawn
        assert not re.search("<i>(Imp|claw)", drawn)


def test_the_time_line_does_not_grow_with_the_fight(fight):
    sizes = []
    for count in (20, 180):
        fight.referee("add", name=f"Band of {count} orc", example="Orc", role="seen", count=count)
        fight.referee("declare", who=[it.id for it in fight.referee.view.characters], due=5)
        sizes.append(len(parts(fight.referee)["panel/timeline"]))
    assert sizes[1] < sizes[0] + 10


def test_a_casters_spells_are_under_the_thumb_with_healing_for_the_worst_hurt(fight):
    fight.referee("add", example="Orc", role="seen")
    fight.ann("claim", who="Maud")
    dock = words(parts(fight.ann)["dock"])
    assert ("Fireball at" in dock, "Magic Missile at" in dock, "Cure on" in dock) == (True, True, False)
    fight.referee("damage", who="Sigrid", points=3)
    assert "Cure on Sigrid" in words(parts(fight.ann)["dock"])

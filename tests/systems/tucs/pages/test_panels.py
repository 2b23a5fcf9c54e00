"""What the time line draws, without a browser."""

import re

from rulewright.web.screen import Screen


def panel(sitter, name):
    return Screen(sitter.table).panels(sitter.view)[f"panel-{name}"]


def words(html):
    return " ".join(re.sub("<[^>]*>", "", html).split())


def test_a_phone_says_when_its_player_acts(fight):
    fight.ready("Bolog", due=19)
    fight.referee("advance", to=14)
    assert words(panel(fight.ann, "prompts")) == "Now 14, you act at 19"
    fight.referee("effect", name="Daze", rounds=1, who="Bolog", condition="stunned")
    assert words(panel(fight.ann, "prompts")) == "Now 14, you are stunned until TU 24"


def test_ties_casting_windows_and_effects_share_one_line(fight):
    fight.ready("Bolog", "Fireball", due=10)
    fight.ready("Orc 1", due=10)
    fight.ready("Maud", due=4)
    fight.referee("effect", name="Fog", rounds=1)
    expected = "4 Maud club 10 Together Fog ends Bolog Fireball Can be lost at TU 7 to 9 Orc 1 short sword"
    assert expected in words(panel(fight.ann, "timeline"))


def test_the_referee_can_act_for_all_their_own_at_once_and_for_a_player(fight):
    for who in ("Bolog", "Orc 1", "Orc 2"):
        fight.ready(who)
    shown = words(panel(fight.referee, "prompts"))
    assert "Act for all 2 of mine" in shown
    assert "Ann has Bolog’s quarterstaff to roll" in shown


def test_names_stay_text(fight):
    fight.referee("add", sheet="<i>Imp: hp 1, AC 1, THAC0 1, <i>claw 1", role="open")
    fight.ready("<i>Imp")
    for sitter in (fight.referee, fight.ann):
        drawn = "".join(Screen(sitter.table).panels(sitter.view).values())
        assert "&lt;i&gt;claw" in drawn
        assert not re.search("<i>(Imp|claw)", drawn)


def test_the_page_grows_no_faster_than_the_fight(fight):
    sizes = []
    for count in (20, 180):
        fight.referee("add", example="Orc", role="seen", count=count)
        sizes.append(len(panel(fight.referee, "timeline")))
    assert sizes[1] < 10 * sizes[0]

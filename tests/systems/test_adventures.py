"""The adventures that ship: each is sound, and is played to its end by commands and moves."""

import re

import pytest

from rulewright import InputError
from rulewright.adventures.adventure import Cue, Passage, PreparedTest
from rulewright.adventures.shelf import shipped
from rulewright.kit.registry import find_system
from rulewright.table.adventure import adventure_of
from rulewright.table.adventure_check import check_adventure
from rulewright.testing import Evening

GAMES = ("icon", "timelord", "tucs", "tugs")


class Run:
    """An evening with one of a game's own adventures, and a player for each of its party."""

    def __init__(self, game, name, seed=1):
        evening = Evening(game, seed)
        self.referee = evening.referee
        self.referee("adventure", example=name)
        self.adventure = adventure_of(self.referee.view)
        self.players = {who.name: evening.join(f"{who.name}’s player") for who in self.referee.view.party}
        for who, player in self.players.items():
            player("claim", who=who)
        self.player = next(iter(self.players.values()))
        self.scenes = iter(self.adventure.scenes)

    def next_scene(self, name):
        """Start it, use each of its beats, and type each chat command that it suggests."""
        scene = next(self.scenes)
        assert scene.name == name
        self.referee("scene", name=name)
        for beat in scene.beats:
            if isinstance(beat, Cue):
                self.referee("show", handout=beat.handout)
            elif isinstance(beat, PreparedTest):
                self.referee("ask-prepared")
                assert self.answer(), beat.said
            elif isinstance(beat, Passage) and beat.aloud:
                self.referee("read-aloud")
            else:
                for line in re.findall(r"`(/[^`]+)`", beat.text):
                    self.referee("say", text=line)
                    self.answer()

    def make(self, who, wanted):
        """Make a character's first move of this kind or action, and return whether it had one."""
        sitter = self.players.get(who, self.referee)
        for move in sitter.moves(who):
            if wanted in (move["kind"], move["command"]["do"]) and not move["needs"]:
                sitter.move(move["label"], who)
                return True
        return False

    def answer(self):
        """Give every answer that the table is waiting for, and return how many there were."""
        count = 0
        while made := sum(self.make(who.name, "answer") for who in self.referee.view.characters):
            count += made
        return count

    def go(self, who, *areas):
        for area in areas:
            self.players[who]("place", who=[who], area=area)

    @property
    def areas(self):
        return {area["name"] for area in self.player.state["plan"]["areas"]}

    @property
    def in_sight(self):
        return {who.name for who in self.player.view.characters} - set(self.players)

    def ends_with(self, words):
        assert next(self.scenes, None) is None
        assert any(words in line for line in self.player.story)
        held = {each["name"] for each in self.player.state["handouts"]}
        assert held == {each.name for each in self.adventure.handouts}
        assert not any("What happened" in line for line in self.player.story)


@pytest.mark.parametrize("game", GAMES)
def test_each_has_no_problem_or_warning_and_no_test_is_hopeless(game):
    [example] = shipped(find_system(game))
    report = check_adventure(find_system(game), example.text, ())
    assert (report.problems, report.notes) == ([], [])
    assert min(max(odds.success for _, odds in each.chances) for each in report.odds) >= 0.33


def test_ninety_candles_is_solved_with_no_fight():
    run = Run("timelord", "ninety-candles")
    for name in ("The door in the snow", "The falling tea", "Supper"):
        run.next_scene(name)
    run.next_scene("The house by candlelight")
    assert run.in_sight == set()
    run.go("Pim", "Office", "Tower")
    assert run.in_sight == {"Dr Pell", "Miss Rennie"}
    run.go("Yun", "Mess", "Kitchen", "Store")
    for shut in ("Darkroom", "Tunnel"):
        with pytest.raises(InputError):
            run.go("Yun", shut)
        run.referee("reveal-area", area=shut)
    run.go("Yun", "Tunnel", "Ice house")
    assert len(run.areas) == 11
    run.referee("tick", name="Midnight", by=4)
    run.next_scene("The ice house")
    assert run.in_sight == set()
    run.referee("enter", who=["Mrs Oddie"])
    run.next_scene("Midnight")
    run.referee("tick", name="Years struck off", by=6)
    run.next_scene("Nineteen minutes")
    run.next_scene("Morning")
    run.referee.move("End the adventure")
    run.ends_with("they come out soft")
    assert not any(each["wounds"] for each in run.player.state["health"].values())


def test_twelve_good_geese_ends_with_the_long_spell_read():
    run = Run("tucs", "twelve-good-geese")
    for name in ("The jury room", "The toll house gate", "The wrong side of the door"):
        run.next_scene(name)
    run.go("Father Gudgeon", "Pens")
    run.go("Tuppence", "Office", "Hall", "Garret")
    run.referee("reveal-area", area="Strongroom")
    assert run.in_sight == {"Nib", "Ottery Finch"}
    run.next_scene("The long spell")
    for _ in range(200):
        state = run.referee.state
        if not (waiting := state["waiting"]):
            assert run.make(None, "advance")
        elif waiting[0] != "Ysolt":
            assert run.make(waiting[0], "answer") or run.make(waiting[0], "attack")
        elif run.make("Ysolt", "act"):
            break
        else:
            run.players["Ysolt"]("declare", who="Ysolt", action="Undoing")
    assert "Undoing" in " ".join(run.player.last)
    run.referee("end-fight")
    run.next_scene("The verdict")
    run.ends_with("Fined fourpence")


def test_telling_the_bees_is_played_through_its_fight():
    run = Run("tugs", "telling-the-bees")
    assert "The table has a setting: Thornmarch." in run.player.story
    for name in ("The field that was not there", "Mother Orrey has a cold", "Into the Thorn"):
        run.next_scene(name)
    run.go("Corm", "Ford", "Kiln", "Orchard")
    assert (run.areas, run.in_sight) == ({"Gap", "Ford", "Kiln", "Orchard"}, {"Burner"})
    run.next_scene("The hurdle men")
    run.referee.move("Start a fight")
    for _ in range(200):
        state = run.referee.state
        if state["victory"]:
            break
        assert run.answer() if state["blows"] else run.make(state["turns"]["now"], "attack")
    assert state["victory"] == "party_wins"
    run.referee.move("End the fight")
    run.next_scene("The hollow oak")
    run.next_scene("Rent day")
    run.referee.move("Award a level in Persuade", "Osk")
    run.ends_with("the hives begin to hum")


def test_dead_weight_is_played_through_its_rounds_and_group_tests():
    run = Run("icon", "dead-weight")
    for name in ("A light in the clouds", "The keepers", "Two kilometres of ship"):
        run.next_scene(name)
    with pytest.raises(InputError):
        run.go("Issiri", "Hold Two")
    run.referee("reveal-area", area="Hold Two")
    run.go("Issiri", "Hold Two")
    run.next_scene("Cutting torches")
    run.referee("reveal-area", area="Foundry")
    assert run.in_sight == {"Cutter 1", "Cutter 2", "Cutter 3"}
    run.referee.move("Start rounds")
    for who in [*run.players, *sorted(run.in_sight)]:
        assert run.make(who, "declare")
    for plan in run.referee.state["order"]:
        run.make(plan["who"], "attack")
        run.make(plan["who"], "courage")
    assert any("Cutter" in line and "damage" in line for line in run.referee.story)
    run.referee("end-fight", call_off=True)
    run.next_scene("The meeting under the trees")
    run.next_scene("The burn")
    run.referee("end-episode", experience=3)
    run.ends_with("how to spell NEARLY")

"""A scene changes in the middle of a fight, in each game."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from support.adventures import names

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, By, Role, action
from rulewright.kit.registry import find_system
from rulewright.table import casting, catalogue, chat, clocks, handouts
from rulewright.testing import Evening
from rulewright.testing.adventure_checks import (
    adventures_that_differ_in_what_is_not_shown_send_a_player_the_same_bytes as check_secrets,
)
from rulewright.testing.made_up import choose_move, completed, some_moves

GAMES = {
    "timelord": ("Jamie", "Drekkar"),
    "tugs": ("Aldith", "Wolf"),
    "icon": ("Okoro", "Guard"),
    "tucs": ("Bolog", "Orc"),
}


def fight(game):
    """Return a referee and a player in Battle. One foe goes on to Chase, and none to Calm."""
    hero, foe = GAMES[game]
    evening = Evening(game)
    referee, ann = evening.referee, evening.join("Ann")
    referee("add", example=hero, name="Hero", role="party")
    ann("claim", who="Hero")
    text = f"# T\n## Battle\n- Cast: 2 {foe}, Boss\n## Chase\n- Cast: Boss\n## Calm\n## Character: Boss\n"
    referee("adventure", text=f"{text}```\n{evening.table.system.sheets.example(foe)}\n```\n")
    referee("scene", name="Battle")
    return evening, referee, ann


def shelves(referee):
    return {shelf for shelf, _, _ in referee.view.state}


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_under_way_a_change_of_scene_leaves_no_trace_and_no_victory(game):
    evening, referee, ann = fight(game)
    random = Random(0)
    for scene in ("Chase", "Battle", "Calm", "Battle"):
        for _ in range(12):
            sender = random.choice([referee, referee, ann])
            with suppress(InputError):
                if moves := some_moves(sender, random):
                    evening.table.do(sender.seat, completed(evening, choose_move(moves, random), random))
        before = {who.id: who for who in referee.view.characters}
        referee("scene", name=scene)
        assert not any(line.get("banner") or line["kind"] == "dice" for line in referee.events[-1]["lines"])
        offered = str(
            [
                referee.state | {"complications": "The hero’s own may name a foe."},
                referee.moves(),
                *map(referee.moves, names(referee)),
            ]
        )
        gone = before.keys() - {who.id for who in referee.view.characters}
        for word in (*gone, *(before[key].name for key in gone)):
            assert word not in offered


def test_time_lord_drops_declarations_by_and_against_those_who_leave():
    _, referee, ann = fight("timelord")
    ann("declare", who="Hero", stance="dodge")
    referee("resolve")
    ann("say", text="/attack Drekkar 1")
    referee("say", text="/attack Drekkar 2: Hero")
    referee("scene", name="Chase")
    assert "Hero’s target is gone. Declare again." in ann.last
    assert shelves(referee) & {"turns", "declarations"} == {"turns"}
    referee("scene", name="Calm")
    assert "The fight is over." in ann.last
    referee("scene", name="Battle")
    assert not shelves(referee) & {"turns", "declarations", "victory"}


@pytest.mark.parametrize("scene", ["Chase", "Calm"])
def test_tugs_calls_off_a_blow_and_passes_the_turn(scene):
    _, referee, ann = fight("tugs")
    referee("turns-add", who=["Wolf 1", "Hero", "Boss"])
    referee("turns-next")
    while not ann.state["blows"]:
        referee("attack", who="Wolf 1", target="Hero")
        if not ann.state["blows"]:
            referee("undo")
    referee("scene", name=scene)
    assert ann.state["blows"] == []
    assert ("Round 1: it is Hero’s turn." if scene == "Chase" else "The fight is over.") in ann.last
    referee("scene", name="Battle")
    if scene == "Chase":
        ann("end-turn", who="Hero")
        assert ann.last == ["Round 1: it is Boss’s turn."]
    else:
        referee("start-fight")


def test_icon_calls_off_open_rolls_and_ends_the_rounds():
    _, referee, ann = fight("icon")
    referee("rounds")
    referee("declare-foes")
    referee("say", text="/oppose Guard 1: Intellect vs Hero: Intellect")
    assert "parts" in shelves(referee)
    referee("scene", name="Chase")
    assert shelves(referee) & {"round", "terms", "parts"} == {"round"}
    referee("scene", name="Calm")
    assert "The fight is over. Back to free posting." in ann.last
    referee("scene", name="Battle")
    assert not shelves(referee) & {"round", "terms", "parts", "plans", "fighters", "won"}


def test_tucs_clears_the_time_line_and_keeps_the_dead_out_of_the_next_fight():
    _, referee, ann = fight("tucs")
    referee("effect", name="Haste", rounds="1", who="Orc 2")
    referee("damage", who="Orc 1", points="99")
    ann("say", text="/attack Orc 2")
    referee("say", text="/attack Orc 2: Hero")
    referee("scene", name="Chase")
    assert "Hero’s target is gone. Declare again." in ann.last
    assert not shelves(referee) & {"queue", "intents", "effects"}
    referee("advance", to=30)
    referee("scene", name="Calm")
    assert "The fight ends at TU 30, and the clock is at 0 for the next." in ann.last
    referee("recall", who="Orc 1")
    referee("advance", to=1)
    assert referee.view.system.hindrance(referee.view.state, referee.view.character("Orc 1")) == "dead"
    assert "result" not in shelves(referee)


def test_a_plug_in_keeps_its_own_names():
    tick = action("Tick", by=By.ANYONE, name="tick")(lambda scene: None)
    system = replace(find_system("tugs"), actions=(tick,))
    assert catalogue.actions(system)["tick"] is tick
    assert {"/clock", "/tick"} & {name for each in chat.commands(system) for name in each.names} == {"/clock"}


@pytest.mark.parametrize("leak", ["clock", "handout", "numbering"])
def test_the_check_of_secrets_fails_when_a_leak_is_put_in(leak, monkeypatch):
    parts_of = casting.parts_of
    if leak == "clock":
        monkeypatch.setattr(clocks.Clock, "audience", EVERYONE)
    elif leak == "handout":
        monkeypatch.setattr(handouts.Copy, "audience", EVERYONE)
    else:
        monkeypatch.setattr(
            casting,
            "parts_of",
            lambda it: sorted(parts_of(it), key=lambda p: p.entry.role is not Role.HIDDEN),
        )
    with pytest.raises(AssertionError) as failure:
        check_secrets(find_system("timelord"))
    assert failure.traceback[-1].name == "compare"

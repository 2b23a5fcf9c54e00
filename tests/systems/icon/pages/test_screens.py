"""What the table's page draws from ICON's hooks and moves."""

import pytest

from rulewright.systems.icon import SYSTEM
from rulewright.systems.icon.pages import builder
from rulewright.web.screen import Screen
from rulewright.web.story import Result, passages


def status(sitter, name):
    return SYSTEM.status(sitter.view, sitter.view.character(name))


def parts(sitter):
    return Screen(sitter.table).panels(sitter.view)


def labels(sitter, who, do):
    return [move["label"] for move in sitter.moves(who) if move["command"]["do"] == do]


@pytest.mark.parametrize(
    ("damage", "boxes", "words", "down", "dead"),
    [
        (3, 6, "Healthy, 3 damage", False, False),
        (4, 5, "Stunned, 1 damage", False, False),
        (13, 2, "Incapacitated", True, False),
        (19, 0, "Killed", True, True),
    ],
)
def test_a_row_shows_the_wound_level(crew, damage, boxes, words, down, dead):
    crew.referee.move("Damage", "Garvey", damage=damage)
    shown = status(crew.ann, "Garvey")
    assert (shown.health, shown.words, shown.down, shown.dead) == ((boxes, 6), words, down, dead)


def test_a_row_keeps_a_secret_sheets_numbers(make_crew):
    crew = make_crew("seen")
    crew.referee("set", who="Guard", courage_left=2, dodge=9, wounds="stunned", points=1)
    assert status(crew.referee, "Guard").pools == ("Courage 2", "Dodge 9")
    assert (status(crew.ann, "Guard").words, status(crew.ann, "Guard").pools) == ("Stunned", ())


def test_a_round_waits_for_declarations_and_then_for_each_in_turn(crew):
    def awaited():
        return [name for name in ("Garvey", "Okoro", "Guard") if status(crew.referee, name).awaited]

    crew.referee.move("Start rounds")
    assert (SYSTEM.heading(crew.ann.view), awaited()) == ("Round 1", ["Garvey", "Okoro", "Guard"])
    crew.referee.move("Declare for the foes", dice=[6, 6])
    crew.ann.move("Declare: Beam Pistol", "Garvey", dice=[2, 2, 2, 2])
    crew.referee("set", who="Okoro", initiative=1)
    assert [who.name for who in SYSTEM.turn_order(crew.ann.view)] == ["Guard", "Garvey", "Okoro"]
    assert (awaited(), status(crew.ann, "Garvey").intent) == (["Guard"], "waits for Guard to act")
    crew.referee.move("Beam Rifle at Garvey", "Guard", dice=[1, 1])
    assert (awaited(), status(crew.ann, "Guard").intent) == (["Garvey"], "has acted")
    for who in ("Garvey", "Okoro"):
        crew.referee("act", who=who, text="waits")
    answers = [move["label"] for move in crew.referee.moves() if move["kind"] == "answer"]
    assert answers == ["Next round, foes as before"]


def test_a_bystander_is_not_declared_for_after_the_first_round(crew):
    crew.referee("add", example="Guard", name="Envoy", role="seen")
    crew.referee("add", example="Guard", name="Lurker", role="hidden")
    crew.referee("rounds")
    crew.referee.move("Declare: Beam Rifle", "Guard")
    crew.referee("next-round")
    crew.referee.move("Declare for the foes")
    assert [plan["who"] for plan in crew.referee.state["order"]] == ["Guard"]


def test_foes_who_move_at_once_go_in_order_of_initiative(crew):
    crew.referee("add", example="Guard", name="Sentry", role="seen")
    crew.referee("rounds")
    crew.referee("set", who="Guard", initiative=3)
    crew.referee("set", who="Sentry", initiative=9)
    crew.referee("make-moves", moves={"Guard": "Beam Rifle at Garvey", "Sentry": "Beam Rifle at Okoro"})
    shots = [line.partition(":")[0] for line in crew.referee.last if "Beam Rifle at" in line]
    assert shots == ["Sentry", "Guard"]


def test_a_wound_is_the_victims_result_and_not_the_attackers(crew):
    crew.referee("attack", who="Guard", target="Garvey", using="12+20", damage=7)
    results = [it for it in passages(crew.ann.events[-1]["lines"]) if isinstance(it, Result)]
    shown = [(it.title["foe"], it.outcomes[0]["outcome"], it.outcomes[0]["tone"]) for it in results]
    assert shown == [(True, "hit", "good"), (False, "injured", "bad")]


def test_courage_is_offered_once_with_what_each_point_buys(crew):
    crew.ann.move("Stealth", "Garvey", difficulty=7, dice=[3, 3, 3])
    drawn = parts(crew.ann)
    assert "Spend 1: result 6, Failure" in drawn["panel/decisions"]
    assert "Spend 2: result 7, Success" in drawn["panel/decisions"]
    assert "<button" not in drawn["dock"]
    assert "Spend" not in parts(crew.referee)[f"deeds/{crew.ann.view.own[0].id}"]


def test_no_attack_is_offered_on_the_dead(crew):
    crew.referee("set", who="Guard", wounds="killed")
    assert labels(crew.ann, "Garvey", "attack") == []
    guard = crew.ann.view.character("Guard").id
    assert [name for name, html in parts(crew.ann).items() if f'value="{guard}"' in html] == []


def test_the_worst_hurt_is_treated_first_and_the_healer_last(crew):
    assert labels(crew.bo, "Okoro", "heal") == []
    for who, level in (("Okoro", "wounded"), ("Garvey", "stunned"), ("Guard", "injured")):
        crew.referee("set", who=who, wounds=level)
    assert labels(crew.bo, "Okoro", "heal") == ["Treat Guard", "Treat Garvey", "Treat Okoro"]
    dock = parts(crew.bo)["dock"]
    assert [name for name in ("Guard", "Garvey", "Okoro") if f"Treat {name}" in dock] == ["Garvey"]


def test_a_second_end_of_the_scene_keeps_the_refunds(crew):
    crew.referee("grant-courage", who="Garvey", points=-2)
    crew.referee("end-scene")
    crew.referee("end-scene")
    crew.referee.move("Refund all of the party’s Courage")
    assert crew.courage() == 4


def test_a_new_scenes_refunds_replace_the_last_ones(crew):
    for points in (-2, -1):
        crew.referee("grant-courage", who="Garvey", points=points)
        crew.referee("end-scene")
    assert [spend["points"] for spend in crew.referee.state["spent"]] == [1]


def test_two_taps_in_the_builder_before_it_is_drawn_again_both_count(crew):
    def rows():
        return {row.name: row for row in builder.context(crew.ann.view)["skills"]}

    crew.ann("build-choose", template="Human", overlay="Engineer")
    drawn = rows()
    for command in (drawn["Engineering"].choices[4], drawn["Power"].choices[6]):
        crew.ann.table.do(crew.ann.seat, command)
    assert (rows()["Engineering"].level, rows()["Power"].level) == (4, 6)


def test_attacks_are_at_hand_only_in_turn_and_otherwise_ask_first(crew):
    def attack():
        moves = SYSTEM.moves(crew.ann.view, crew.ann.view.character("Garvey"))
        [move] = (it for it in moves if it.label == "Beam Pistol at Guard")
        at_hand = move.label in parts(crew.ann)["dock"].replace("</small>", "")
        return at_hand, move.confirm.removesuffix(" Act out of turn?")

    crew.referee("wear", who="Guard", armour=99)
    crew.referee("rounds")
    assert attack() == (False, "Garvey has not declared.")
    crew.ann.move("Declare: Beam Pistol", "Garvey", dice=[2, 2, 2, 2])
    assert attack() == (False, "Garvey waits for the others to declare.")
    assert not status(crew.ann, "Garvey").awaited
    crew.referee("set", who="Okoro", initiative=20)
    assert attack() == (False, "Garvey waits for Guard to declare.")
    crew.referee("add", name="Bystander", role="seen")
    crew.referee("set", who="Guard", initiative=1)
    assert attack() == (False, "Garvey waits for Okoro to act.")
    crew.bo("act", who="Okoro", text="waits")
    assert attack() == (True, "")
    crew.ann.move("Beam Pistol at Guard", "Garvey", dice=[1, 1, 1])
    assert attack() == (False, "Garvey has acted.")


def test_the_foes_declare_as_before_only_when_asked_and_with_no_stale_penalty(crew):
    crew.referee("rounds")
    crew.referee("declare", who="Guard", using="Energy Weapon", actions=3, intent="Beam Rifle", dice=[4, 4])
    before = crew.referee.state["order"]
    crew.referee.move("Next round, foes as before", dice=[4, 4])
    [plan] = crew.referee.state["order"]
    assert (plan["intent"], plan["actions"], crew.referee.state["round"]) == ("Beam Rifle", 3, 2)
    assert plan["initiative"] >= before[0]["initiative"]
    crew.referee.move("Next round")
    assert crew.referee.state["order"] == []


@pytest.mark.parametrize(
    ("label", "do", "fields"),
    [
        ("End the fight", "end-fight", {}),
        ("Review the scene’s Courage", "end-scene", {}),
        ("End the episode", "end-episode", {"experience": 0}),
    ],
)
def test_no_attack_outlives_a_move_that_ends_the_fight(crew, label, do, fields):
    crew.ann.move("Beam Pistol at Guard", "Garvey", dice=[5, 5, 5])
    crew.ann.move("Stealth", "Garvey", difficulty=7, dice=[3, 3, 3])
    crew.referee(do)
    assert [roll["kind"] for roll in crew.open] == ["attack", "test"]
    crew.referee("undo")
    crew.referee.move(label, **fields)
    assert [roll["kind"] for roll in crew.open] == ["test"]


def test_no_complication_is_asked_for_the_dead(crew):
    def asked():
        drawn = parts(crew.referee)["panel/decisions"]
        return "A complication for Guard?" in drawn, labels(crew.referee, "Guard", "complication")

    crew.referee.move("Beam Rifle at Garvey", "Guard", dice=[1, 1])
    assert asked() == (True, ["No complication"])
    crew.referee("set", who="Guard", wounds="killed")
    assert asked() == (False, [])


def test_purchases_are_folded_away(crew):
    crew.referee("award", who="Garvey", experience=20)
    moves = SYSTEM.moves(crew.ann.view, crew.ann.view.character("Garvey"))
    assert {(move.label.startswith("Buy"), move.rare) for move in moves} == {(True, True), (False, False)}


def test_healing_reads_as_healing(crew):
    crew.referee("set", who="Garvey", wounds="injured")
    crew.referee.move("Rest", "Garvey", levels=1)
    assert crew.ann.last[-1] == "Garvey recovers from Injured to Stunned."


def test_a_roll_that_succeeds_says_what_courage_could_add(crew):
    crew.ann.move("Stealth", "Garvey", difficulty=4, dice=[5, 5, 5])
    assert "It succeeds. Spend 3 only if you want a dramatic success." in parts(crew.ann)["panel/decisions"]

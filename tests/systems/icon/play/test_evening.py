"""Fights from start to end."""

import pytest

from rulewright.systems.icon import Level


def take(sitter, who, *actions):
    """Make the first move on offer with one of these actions, and return whether there was one."""
    offered = [move for move in sitter.moves(who) if move["command"]["do"] in actions]
    if offered:
        sitter.move(offered[0]["label"], who)
    return bool(offered)


def fight(crew, foe):
    cast = {"Garvey": crew.ann, "Okoro": crew.bo, foe: crew.referee}
    crew.referee.move("Start rounds")
    state = crew.referee.state
    assert (state["round"], state["order"], state["victory"]) == (1, [], None)
    for _ in range(20):
        for who, sitter in cast.items():
            take(sitter, who, "declare")
        for plan in crew.referee.state["order"]:
            who = plan["who"]
            take(cast[who], who, "attack")
            take(cast[who], who, "courage")
            if won := crew.ann.state["victory"]:
                return won
        crew.referee.move("Next round")
    return None


def test_two_fights_with_healing_and_advancement_between(make_crew):
    crew = make_crew(seed=2)
    crew.referee("add", example="Guard", name="Raider", role="hidden")
    assert fight(crew, "Guard") == "party_wins"
    assert crew.referee.moves()[0]["label"] == "End the fight"
    crew.referee.move("End the fight")
    hurt = Level(crew.wounds("Garvey"))
    crew.bo.move("Treat Garvey", "Okoro")
    crew.bo.move("Spend 1 Courage", "Okoro")
    assert Level(crew.wounds("Garvey")).lost == hurt.lost - 1
    crew.referee.move("Rest", "Garvey", levels=5)
    crew.referee.move("End the episode", experience=3)
    crew.ann.move("Buy Dodge 3, for 3 points", "Garvey")
    assert (crew.wounds("Garvey"), crew.sheet("Garvey").skill("Dodge").level) == ("healthy", 3)
    crew.referee("enter", who=["Raider"])
    assert fight(crew, "Raider") == "party_wins"
    assert victories(crew) == ["party_wins"] * 2


def victories(crew):
    outcomes = (line.get("outcome", "") for event in crew.ann.events for line in event["lines"])
    return [it for it in outcomes if it.startswith(("party_", "both_"))]


def fell(crew, *who):
    crew.referee("damage", who=list(who), damage=99)


def test_a_fall_outside_a_fight_wins_nothing(crew):
    fell(crew, "Guard")
    assert victories(crew) == []


def test_the_end_is_told_once_and_waits_for_every_foe_in_sight(crew):
    crew.referee("add", example="Guard", name="Sentry", role="seen")
    crew.referee("add", example="Guard", name="Lurker", role="hidden")
    crew.ann("attack", who="Garvey", target="Guard", dice=[1, 1, 1])
    fell(crew, "Guard")
    assert victories(crew) == []
    for who in ("Sentry", "Sentry", "Garvey"):
        fell(crew, who)
    assert victories(crew) == ["party_wins"]


def test_a_bystander_does_not_keep_a_fight_going(crew):
    crew.referee("add", name="Envoy", role="seen")
    crew.referee("rounds")
    crew.referee("attack", who="Guard", target="Garvey", dice=[1, 1])
    crew.referee("next-round")
    fell(crew, "Guard")
    assert victories(crew) == ["party_wins"]


@pytest.mark.parametrize(("fallen", "end"), [((), "party_loses"), (("Guard",), "both_sides_fall")])
def test_a_fight_can_be_lost(crew, fallen, end):
    crew.referee("rounds")
    fell(crew, "Garvey", "Okoro", *fallen)
    assert crew.ann.state["victory"] == end


def test_new_rounds_clear_away_a_fight_that_was_won(crew):
    crew.referee("rounds")
    crew.referee("next-round")
    crew.referee("attack", who="Guard", target="Garvey", dice=[1, 1])
    crew.referee("set", who="Garvey", initiative=9)
    crew.referee("set", who="Guard", wounds="killed")
    assert (crew.ann.state["round"], crew.ann.state["victory"]) == (2, "party_wins")
    crew.referee("rounds")
    assert [crew.ann.state[key] for key in ("round", "order", "victory")] == [1, [], None]


def test_a_dodge_does_not_outlast_its_fight_in_free_posting(crew):
    crew.referee("attack", who="Guard", target="Garvey", dice=[1, 1])
    crew.referee("set", who="Garvey", dodge=30)
    fell(crew, "Guard")
    crew.referee("add", example="Guard", name="Raider", role="open")
    crew.referee("attack", who="Raider", target="Garvey", dice=[5, 5])
    assert (crew.outcome, crew.ann.state["victory"]) == ("hit", None)

"""Forecasts, held to the table's own play."""

from fractions import Fraction

import pytest
from support.adventures import on_a_plan
from support.fights import begin, check_bands, check_duels, check_share, exactly, simulate, wins

from rulewright.chance import GivenDice, solve
from rulewright.kit import Odds, area_of
from rulewright.kit.forecast.tally import Ending
from rulewright.systems.tugs import SYSTEM
from rulewright.systems.tugs.play.attacks import defend
from rulewright.systems.tugs.play.shelves import hit_points_of, is_struck, pools_of, turn_list
from rulewright.testing.enumeration import Enumeration

SETTING = """
system = "tugs"
kind = "setting"
name = "Pit"
points = { common = 0, free = 70 }
attributes = { Body = 4, Speed = 10 }
secondary = { "Hit Points" = "Body", Focus = 1, Breath = 1 }
combat = { initiative = "Speed", defences = ["Dodge"] }
pools.Breath = { spent_by = ["Spark", "Dodge"], when_empty = -5 }
armour = { Hide = 1, Wall = 9 }

[skills]
Fight = { attribute = "Speed", difficulty = "easy", category = "occupation" }
Spark = { attribute = "Speed", difficulty = "easy", category = "occupation" }
Dodge = { attribute = "Speed", difficulty = "easy", category = "occupation" }

[weapons]
Club = { skill = "Fight", damage = "d3" }
Spark = { skill = "Spark", damage = "d4", kind = "trained", ranged = true }
"""


def sheet(name, speed=10, body=4, skills="Fight = 13, Dodge = 9", wearing=""):
    gear = f'equipment = ["Club", "{wearing}"]\nwearing = "{wearing}"' if wearing else 'equipment = ["Club"]'
    return (
        f'system = "tugs"\nname = "{name}"\n{gear}\nskills = {{ {skills} }}\n'
        f"attributes = {{ Body = {body}, Speed = {speed} }}\n"
        'waivers = [{ rule = "all", reason = "A test." }]'
    )


ADA = sheet("Ada", speed=11, skills="Fight = 12, Spark = 12, Dodge = 9")
THUG = sheet("Thug", wearing="Hide")


@pytest.fixture
def pit(referee):
    referee("setting", text=SETTING)

    def fill(hero, *foes):
        referee("add", sheet=hero, role="party")
        for foe in foes:
            referee("add", sheet=foe, role="open")
        return referee

    return fill


def names(fight, keys):
    return [fight.cast.members[key].who.name for key in keys]


def check_a_step(referee, command):
    """Assert that the forecast's next step has the exact odds of a command at the table."""
    start = begin(referee.view)
    everyone = [it.who for it in start.cast.members.values()]

    def at_the_table(scene):
        state = scene.state
        if struck := next((who for who in everyone if is_struck(state, who)), None):
            return defend.function(scene, struck)
        bodies = [(hit_points_of(state, who), pools_of(state, who), area_of(state, who)) for who in everyone]
        return repr((bodies, all(not it.down for it, *_ in bodies) and turn_list(state).now.id))

    def in_the_forecast(dice):
        it = start.step(dice)
        areas = it.positions.areas if it.positions else {}
        bodies = [(it.hit_points[key], dict(it.pools[key]), areas.get(key)) for key in it.fighters]
        return repr((bodies, all(it.standing) and it.to_come[0]))

    table = Enumeration(referee.table, referee.seat, command).outcomes(Odds("", (), at_the_table))
    assert table == solve(in_the_forecast).chances()
    return table


def test_a_turn_is_the_tables_with_armour_and_pools(pit):
    referee = pit(ADA, THUG)
    referee("start-fight")
    assert (
        len(check_a_step(referee, {"do": "attack", "who": "Ada", "target": "Thug", "weapon": "Spark"})) == 6
    )


def test_a_turn_is_the_tables_with_wounds_and_empty_pools(pit):
    referee = pit(ADA, THUG)
    referee("start-fight")
    referee("damage", who="Thug", amount=1)
    for who in ("Ada", "Thug"):
        referee("spend", who=who, pool="Breath")
    check_a_step(referee, {"do": "attack", "who": "Ada", "target": "Thug", "weapon": "Club"})


@pytest.mark.parametrize("in_turn", [True, False])
def test_a_waiting_blow_is_answered_first(pit, ann, in_turn):
    referee = pit(ADA, THUG)
    ann("claim", who="Ada")
    referee("start-fight")
    if in_turn:
        referee("turns-next")
    referee("attack", who="Thug", target="Ada", dice=[10, 3])
    assert sorted(check_a_step(referee, {"do": "defend", "who": "Ada"}).values()) == [
        Fraction(9, 20),
        Fraction(11, 20),
    ]


def test_a_blow_closes_at_a_run_and_a_spell_reaches(evening, referee):
    referee("setting", text=SETTING)
    on_a_plan(evening, {"sheet": ADA}, {"sheet": THUG}, "Roof")
    referee("start-fight")
    check_a_step(referee, {"do": "attack", "who": "Ada", "target": "Thug", "weapon": "Spark"})
    referee("turns-next")
    assert len(check_a_step(referee, {"do": "run", "who": "Thug", "target": "Ada"})) == 1
    assert wins(referee, rulings={"running": 1}) > wins(referee) > wins(referee, rulings={"running": 3})


def test_the_order_is_the_turn_list_with_latecomers_at_its_end(pit):
    referee = pit(ADA, THUG, sheet("Cur", speed=12), sheet("Ox", speed=9))
    fight = begin(referee.view)
    assert names(fight, fight.to_come) == ["Cur", "Ada", "Thug", "Ox"]
    referee("start-fight", who=["Ada", "Thug", "Ox"])
    referee("turns-next")
    referee("turns-move", who="Ox", to=1)
    fight = begin(referee.view)
    assert names(fight, fight.to_come) == ["Thug", "Ox", "Cur"]
    assert names(fight, fight.fighters) == ["Ox", "Ada", "Thug", "Cur"]


def test_an_exact_duel_agrees_with_duels_at_the_table(pit):
    referee = pit(sheet("Ada", speed=11, body=2), sheet("Thug", body=3))
    ada, thug = referee.view.characters

    def duel():
        referee("start-fight")
        while all(SYSTEM.tactic.standing(referee.view.state, who) for who in (ada, thug)):
            turns = turn_list(referee.view.state)
            referee("attack", who=turns.now.id, target=(ada if turns.now == thug else thug).id)
        won = SYSTEM.tactic.standing(referee.view.state, ada)
        referee("turns-clear")
        referee("heal", who=[ada.id, thug.id], amount=9)
        referee("rest", who=[ada.id, thug.id])
        return won, turns.round

    check_duels(exactly(referee), [duel() for _ in range(120)])


@pytest.mark.parametrize("play", ["plain", "best"])
def test_bands_change_no_answer(pit, monkeypatch, play):
    check_bands(monkeypatch, pit(ADA.replace("Body = 4", "Body = 9"), sheet("Thug", body=11)), play=play)


def test_best_play_is_no_worse_than_any_habit_and_a_simulation_agrees(pit):
    referee = pit(ADA, sheet("Thug", body=3, skills="Fight = 17"), sheet("Cur", body=2, skills="Fight = 6"))
    chances = {play: wins(referee, play=play) for play in ("plain", *SYSTEM.tactic.habits)}
    best = exactly(referee, play="best")
    assert len(set(chances.values())) == 4
    assert best.exact_chance(Ending.WIN) == best.options[0].chance >= max(chances.values())
    # A Spark does more, but takes the Breath that she needs to dodge.
    assert (best.options[0].move, len(best.options)) == ("Ada: Club at Thug", 4)
    tally = simulate(referee, margin=4)
    check_share(tally.endings[Ending.WIN], tally.fights, chances["plain"])


@pytest.mark.parametrize(("play", "target"), [("gang-up", "Cur"), ("deadliest-first", "Thug")])
def test_a_habit_picks_its_foe(pit, play, target):
    referee = pit(ADA, sheet("Thug", skills="Fight = 17"), sheet("Cur", body=2, skills="Fight = 6"))
    fight = begin(referee.view, play=play)
    strike = fight.cast.by_habit(GivenDice(()), fight.to_come[0], fight.standing[1], fight.pools, None)
    assert names(fight, [strike.target]) == [target]


@pytest.mark.parametrize("play", ["plain", "best"])
def test_armour_that_stops_every_blow_makes_a_fight_that_never_ends(pit, play):
    referee = pit(sheet("Ada", wearing="Wall"), sheet("Thug", wearing="Wall"))
    assert exactly(referee, play=play).exact_chance(Ending.UNDECIDED) == 1
    assert set(simulate(referee, margin=25).endings) == {Ending.UNDECIDED}


def test_so_does_a_locked_door_or_having_no_weapon(evening, referee):
    referee("setting", text=SETTING)
    on_a_plan(evening, {"sheet": sheet("Ada")}, {"sheet": THUG})
    referee("place", who="Thug", area="Cell")
    assert exactly(referee).exact_chance(Ending.UNDECIDED) == 1
    referee("place", who="Thug", area="Yard")
    for who in ("Ada", "Thug"):
        referee("unequip", who=who, item="Club")
    assert exactly(referee, play="best").duration.startswith("This fight can never end")

"""Forecasts, held to the table's own play."""

import pytest
from support.adventures import on_a_plan
from support.fights import begin, check_bands, check_duels, check_share, exactly, simulate, wins

from rulewright.chance import solve
from rulewright.kit import Odds
from rulewright.kit.forecast.tally import Ending
from rulewright.systems.icon import SYSTEM
from rulewright.systems.icon.play import answers, courage, health, initiative, odds, rounds
from rulewright.systems.icon.play.open_rolls import Stage, open_rolls
from rulewright.systems.icon.play.shelves import DODGES, ROUND
from rulewright.testing import Evening
from rulewright.testing.enumeration import Enumeration

GUN = "Shooting"


def sheet(name, fitness=1, courage=0, skill=1, reaction=0):
    return (
        f'system = "icon"\nname = "{name}"\ncourage = {courage}\n'
        f'skills = ["{GUN} {skill} on Coordination", "Dodge 2"]\n'
        f"attributes = {{ Fitness = {fitness}, Coordination = 2, Intellect = 2, Presence = 2 }}\n"
        f'edges = {{ Reaction = {reaction} }}\nweapons.Gun = {{ skill = "{GUN}", damage = "1d4+2" }}'
    )


ADA, THUG = sheet("Ada", courage=2, reaction=1), sheet("Thug", fitness=2)


def duel(hero=ADA, *foes, **rulings):
    referee = Evening("icon").referee
    for name, value in rulings.items():
        referee("ruling", name=name, value=value)
    referee("add", sheet=hero, role="party")
    for foe in foes or [THUG]:
        referee("add", sheet=foe, role="open")
    return referee


def declare(referee, first, second, actions=1):
    """Start a round in which the `first` has the better initiative."""
    referee("rounds")
    for who, face, count in ((first, 5, actions), (second, 2, 1)):
        referee("declare", who=who, using=GUN, actions=count, dice=[face] * (3 if who == "Ada" else 2))


def check_an_action(referee, command, play="plain"):
    """Assert that the forecast's next action has the exact odds of a command at the table."""
    start, everyone = begin(referee.view, play=play), referee.view.characters

    def body(injury, points):
        return "down" if injury.level.down else injury, points

    def at_the_table(scene):
        for roll in open_rolls(scene.state):
            [who] = roll.at(Stage.COURAGE)
            points = odds.least(odds.options(scene.view, roll, who)) if play == "spend-courage" else 0
            return answers.spend.function(scene, points or 0, who)
        left = (courage.left(scene.state, scene.rulings, who) for who in everyone)
        bodies = list(map(body, (health.injury_of(scene.state, who) for who in everyone), left))
        return repr((bodies, scene.state.all(DODGES) if command["do"] == "dodge" else {}))

    def in_the_forecast(dice):
        it = start.step(dice)
        it = it.step(dice) if it.blows else it
        bodies = [body(it.injuries[who.id], it.courage[who.id]) for who in everyone]
        return repr((bodies, dict(it.dodges) if command["do"] == "dodge" else {}))

    table = Enumeration(referee.table, referee.seat, command).outcomes(Odds("", (), at_the_table))
    assert table == solve(in_the_forecast).chances()
    return table


SHOT = {"do": "attack", "who": "Ada", "target": "Thug"}


@pytest.mark.parametrize(
    ("play", "rulings"),
    [("plain", {}), ("spend-courage", {"resistance": "soak", "courage_limits": "dramatic"})],
)
def test_an_attack_is_the_tables_with_wounds_and_haste(play, rulings):
    referee = duel(**rulings)
    referee("damage", who=["Ada", "Thug"], damage="3")
    declare(referee, "Ada", "Thug", actions=2)
    assert len(check_an_action(referee, SHOT, play)) >= 3


@pytest.mark.parametrize("points", [0, 1])
def test_an_attack_must_reach_a_dodge_even_one_that_waits_for_courage(points):
    referee = duel(ADA, sheet("Thug", fitness=2, courage=points))
    declare(referee, "Thug", "Ada")
    referee("dodge", who="Thug", dice=[4, 2])
    fight = begin(referee.view)
    assert [result for _, result in fight.dodges] == [6]
    if points:
        referee("courage", points=0)
    check_an_action(referee, SHOT)


def test_a_dodge_is_the_tables():
    referee = duel()
    referee("damage", who="Ada", damage="2")
    declare(referee, "Ada", "Thug", actions=2)
    referee("act", who="Ada", text="takes cover")
    assert len(check_an_action(referee, {"do": "dodge", "who": "Ada"}, "dodge-when-hurt")) == 12


def test_the_range_is_the_plans():
    evening = Evening("icon")
    on_a_plan(evening, {"sheet": ADA}, {"sheet": THUG}, "Stairs")
    declare(evening.referee, "Ada", "Thug")
    check_an_action(evening.referee, SHOT)
    moves = {it.removeprefix("Ada: ") for it in begin(evening.referee.view, play="best").choices}
    assert moves == {"Gun at Thug", "close, then Gun at Thug", "close, then Unarmed at Thug", "dodge"}


def test_initiative_is_the_tables_and_the_party_wins_ties():
    referee = duel(sheet("Zoe", reaction=1))
    referee("damage", who="Zoe", damage="2")
    referee("rounds")

    def at_the_table(scene):
        if foes := initiative.undeclared_foes(scene.view):
            return initiative.declare.function(scene, foes[0][0], GUN)
        return rounds.still_to_act(scene.state)[0].id

    table = Enumeration(referee.table, referee.seat, {"do": "declare", "who": "Zoe", "using": GUN})
    start = begin(referee.view)
    first = solve(lambda dice: start.step(dice).to_come[0][0]).chances()
    assert table.outcomes(Odds("", (), at_the_table)) == first


def test_a_roll_that_waits_for_courage_is_best_plays_first_choice():
    referee = duel(sheet("Ada", courage=1, reaction=1), sheet("Thug"))
    declare(referee, "Ada", "Thug")
    referee("set", who="Ada", wounds="wounded")
    referee("attack", who="Ada", target="Thug", dice=[4, 4])
    options = dict(exactly(referee, play="best").options)
    assert list(options) == ["Ada: spend 1 Courage", "Ada: let the dice stand"]
    plain = wins(referee)
    referee("courage", points=1)
    assert [it.first.stage for it in open_rolls(referee.view.state)] == [Stage.DAMAGE]
    assert wins(referee, play="best") == options["Ada: spend 1 Courage"]
    assert wins(referee) > plain


def test_a_round_that_is_spent_or_won_gives_way_to_the_next():
    referee = duel()
    fresh = exactly(referee).outcome
    declare(referee, "Ada", "Thug")
    for who in ("Ada", "Thug"):
        referee("act", who=who, text="glares")
    assert exactly(referee).outcome == fresh


def test_an_exact_duel_agrees_with_duels_at_the_table():
    referee = duel(sheet("Ada", reaction=1), sheet("Thug", skill=2))
    ada, thug = referee.view.characters

    def is_up(who):
        return SYSTEM.tactic.standing(referee.view.state, who)

    def fight():
        referee("rounds")
        while is_up(ada) and is_up(thug):
            if not rounds.order(referee.view.state):
                referee("declare", who="Ada", using=GUN)
                referee("declare-foes")
            elif waiting := rounds.still_to_act(referee.view.state):
                referee("attack", who=waiting[0].id, target=(ada if waiting[0] == thug else thug).id)
            else:
                referee("next-round")
        result = is_up(ada), referee.view.state.get(ROUND)
        referee("end-fight")
        for who in (ada, thug):
            referee("set", who=who.id, wounds="healthy")
        return result

    check_duels(exactly(referee), [fight() for _ in range(100)])


def test_bands_change_no_answer(monkeypatch):
    check_bands(monkeypatch, duel(sheet("Ada", fitness=2, courage=1)), play="spend-courage")


def test_best_play_is_no_worse_than_any_habit_and_a_simulation_agrees():
    referee = duel(sheet("Ada", courage=1), sheet("Thug"))
    chances = {play: wins(referee, play=play) for play in ("plain", *SYSTEM.tactic.habits)}
    best = exactly(referee, play="best")
    assert len(set(chances.values())) == 4  # In a duel, to gang up changes nothing.
    assert best.exact_chance(Ending.WIN) == best.options[0].chance > max(chances.values())
    tally = simulate(referee, margin=4, play="attack-twice")
    check_share(tally.endings[Ending.WIN], tally.fights, chances["attack-twice"])


def test_a_gang_attacks_the_foe_who_can_take_least():
    referee = duel(ADA, sheet("Cur", fitness=2), sheet("Ox", fitness=3))
    referee("damage", who="Ox", damage="5")
    fight = begin(referee.view, play="gang-up")
    attacks = solve(lambda dice: fight.cast.by_habit(dice, fight.standing[0][0], fight.standing[1], None))
    assert [fight.cast.members[it.target].name for it in attacks.weights] == ["Ox"]


def test_resistance_that_soaks_every_hit_makes_a_fight_that_never_ends():
    tough = 'armour = 5\nsystem = "icon"'
    referee = duel(*(it.replace('system = "icon"', tough) for it in (ADA, THUG)), resistance="soak")
    assert exactly(referee).duration.startswith("This fight can never end")
    assert set(simulate(referee, margin=25).endings) == {Ending.UNDECIDED}


def test_so_does_a_locked_door_between_fists():
    evening = Evening("icon")
    ada, thug = ({"sheet": it.partition("weapons")[0]} for it in (ADA, THUG))
    on_a_plan(evening, ada, thug)
    evening.referee("place", who="Thug", area="Cell")
    assert exactly(evening.referee, play="best").exact_chance(Ending.UNDECIDED) == 1
    evening.referee("place", who="Thug", area="Roof")
    assert exactly(evening.referee).exact_chance(Ending.UNDECIDED) == 0

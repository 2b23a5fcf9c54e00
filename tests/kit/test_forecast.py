"""Forecasts against exact answers, and against the same fight at a real table."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import Scene, View
from rulewright.kit.forecast import tally as tallying
from rulewright.kit.forecast.question import Question, ask
from rulewright.kit.forecast.rehearsal import Rehearsal
from rulewright.kit.forecast.report import Estimate, Forecast
from rulewright.kit.forecast.tally import Ending, Tally, play_on
from rulewright.kit.registry import find_system
from rulewright.testing import Evening

D10 = range(1, 11)


def table(game, party, foes):
    """Each combatant is a ready-made's name, or a sheet."""
    referee = Evening(game).referee
    for role, side in (("party", party), ("hidden", foes)):
        for each in side:
            referee("add", role=role, **{"example" if each.isalpha() else "sheet": each})
    return referee


def forecast(referee, **fields):
    question, tally = ask(referee.view, {"seed": 1, "margin": 10, **fields}), Tally()
    while tally.fights < question.fights:
        play_on(question, tally)
    return Forecast(question, tally)


def holds(estimate, exact):
    return estimate.low <= exact <= estimate.high


@pytest.fixture
def duel():
    """The first hit kills. Ada hits on 11 with speed 2, and the brute on 7 with speed 7."""
    return table("tucs", ["Ada: hp 1, AC 6, THAC0 16, dagger"], ["Brute: hp 1, AC 5, THAC0 13, battle axe"])


def first_hit(speed, chance, horizon=600):
    """For each TU, the chance that it brings a combatant's first hit."""
    swings = [0.0] * (horizon + 20)
    for now in range(horizon):
        for face in D10:
            swings[now + face + speed] += (swings[now] * (1 - chance) if now else 1) / 10
    return [each * chance for each in swings[:horizon]]


def test_a_duels_exact_chances_fall_inside_the_intervals(duel):
    ways = [
        (mine, theirs, one * other)
        for (mine, one), (theirs, other) in product(
            enumerate(first_hit(2, 0.5)), enumerate(first_hit(7, 0.7))
        )
    ]
    found = forecast(duel, margin=2)
    assert holds(found.chance(Ending.WIN), sum(chance for mine, theirs, chance in ways if mine < theirs))
    assert holds(found.chance(Ending.DRAW), sum(chance for mine, theirs, chance in ways if mine == theirs))
    assert holds(found.fallen[0].estimate, sum(chance for mine, theirs, chance in ways if mine >= theirs))
    assert holds(found.length, sum(min(mine, theirs) * chance for mine, theirs, chance in ways))
    assert all(row.estimate.high - row.estimate.low <= 0.04 for row in (*found.endings, *found.fallen))


def swordsman(name, control):
    abilities = f"[abilities]\nStrength = 1\nControl = {control}\nSize = 4"
    sword = '[[equipment]]\nname = "sword"\nkind = "edged"\nwounds = 4'
    return f'system = "timelord"\nname = "{name}"\n{abilities}\n{sword}'


def test_a_time_lord_duels_exact_chances_fall_inside_the_intervals():
    # Any hit fells. The differences are 1 and 2.
    mine, theirs = Fraction(20, 36), Fraction(12, 36)
    ends = 1 - (1 - mine) * (1 - theirs)
    found = forecast(table("timelord", [swordsman("Ada", 3)], [swordsman("Brute", 2)]), margin=3)
    assert holds(found.chance(Ending.WIN), mine * (1 - theirs) / ends)
    assert holds(found.chance(Ending.DRAW), mine * theirs / ends)
    assert holds(found.length, 1 / ends)


class Watched(Scene):
    """A table's own scene, with its stored state and its log, whose sender looks again before each action."""

    @property
    def view(self):
        return View(self._system, self.state, self._seat)

    @view.setter
    def view(self, view):
        self._system, self._seat = view.system, view.seat


def brawl(scene, sides):
    """A tactic as released plug-ins write one. Each side's first deals 1d4 to the other's, by an action."""
    damage = next(each for each in scene.view.system.actions if each.name == "damage")
    for first, *_ in sides:
        damage.function(scene, who=(first,), points="1d4")
    return 1


@pytest.fixture
def by_actions(monkeypatch):
    system = find_system("tucs")
    system = replace(system, tactic=replace(system.tactic, begin=None, step=brawl))
    monkeypatch.setattr(Question, "system", system)


@pytest.mark.usefixtures("by_actions")
def test_a_tactic_may_play_by_the_games_actions():
    # The first blow fells the brute, and Ada too unless it is a 1.
    found = forecast(table("tucs", ["Ada: hp 2, AC 6, THAC0 16"], ["Brute: hp 1, AC 5, THAC0 13"]), margin=5)
    assert holds(found.chance(Ending.WIN), 1 / 4)
    assert holds(found.chance(Ending.DRAW), 3 / 4)
    assert found.length.value == 1


@pytest.mark.usefixtures("by_actions")
def test_a_rehearsal_goes_as_the_same_dice_would_at_a_table():
    question = ask(table("tucs", ["Bolog", "Maud"], ["Orc", "Spider"]).view, {})
    view, tactic = View(question.system, question.state, question.seat), question.tactic
    rehearsal, lender = Rehearsal(view), Rehearsal(view)

    def course(scene):
        sides = question.sides
        while all(sides):
            took = tactic.step(scene, sides)
            sides = tuple([who for who in side if tactic.standing(scene.state, who)] for side in sides)
            yield took, sides

    for seed in "abcde":
        rehearsal.restart(seed)
        lender.restart(seed)
        real = Watched(question.state, view, lender.dice, "event", "")
        assert list(course(rehearsal)) == list(course(real))
        rehearsed, played = (question.system.summary(scene.view) for scene in (rehearsal, real))
        assert rehearsed["combatants"] == played["combatants"]
        assert real.lines


def test_a_seed_repeats_wherever_the_reports_fall(duel, monkeypatch):
    whole = forecast(duel).to_json()
    assert forecast(duel, seed=2).to_json() != whole
    monkeypatch.setattr(tallying, "SITTING", -1)
    assert play_on(ask(duel.view, {}), Tally()).fights == 1
    assert forecast(duel).to_json() == whole


def test_it_starts_from_the_fight_as_it_stands_and_leaves_it_alone():
    referee = table("tucs", ["Bolog"], ["Spider", "Orc"])
    referee("damage", who=["Spider", "Orc"], points=12)
    referee("declare", who="Bolog", action="Magic Missile", due=22)
    referee("advance", to=20)
    before = referee.state, referee.events
    found = forecast(referee).to_json()
    assert (found["against"], found["outcomes"]["win"]["estimate"]) == (["Spider"], "1.0000")
    assert found["length"]["estimate"] == "2.0000"
    assert (referee.state, referee.events) == before


def test_another_ruling_changes_the_forecast_and_not_the_table():
    referee = table("tucs", ["Bolog"], ["Spider"])
    usual, slow = forecast(referee), forecast(referee, rulings={"Spell Expense": "20"})
    assert slow.chance(Ending.WIN).high < usual.chance(Ending.WIN).low
    assert (usual.question.changed, slow.question.changed) == ((), ("Spell expense 20",))
    assert not referee.view.rulings.chosen


def test_the_sides_can_be_named():
    referee = table("tucs", ["Bolog", "Sigrid", "Maud"], ["Orc"])
    found = forecast(referee, side="Sigrid", against="Maud")
    assert found.title == "Sigrid against Maud"
    assert found.chance(Ending.WIN).low > 0.5


def test_a_blow_declared_at_someone_who_is_left_out_comes_to_nothing():
    referee = table("timelord", ["Jamie", "Tegan"], ["Drekkar"])
    referee("declare", who="Drekkar", target="Tegan")
    assert forecast(referee, side="Jamie", against="Drekkar", margin=25).finished


def test_a_fight_that_no_one_can_win_is_given_up():
    found = forecast(table("tucs", ["Ada: hp 1, AC 6, THAC0 16"], ["Rock: hp 1, AC 0, THAC0 20"]), margin=25)
    assert found.endings[-1].label == "Undecided after 1,000 TUs"
    assert found.chance(Ending.UNDECIDED).value == 1


@pytest.mark.parametrize(
    ("count", "out_of", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_wilsons_interval(count, out_of, low, high):
    assert Estimate.of_share(count, out_of)[1:3] == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"side": "Adda"}, "Did you mean Ada"),
        ({"side": "Ada", "against": "Ada"}, "on both sides"),
        ({"side": ["Ada", "Brute"]}, "needs two sides"),
        ({"side": "Ghost"}, "no sheet"),
        ({"margin": 0}, "Margin must be"),
        ({"rulings": {"spell-expense": -1}}, "Spell expense must be"),
        ({"rulings": {"ties": "no"}}, "no alternative"),
        ({"rulings": [1]}, "as an object"),
    ],
)
def test_a_bad_question_is_refused(duel, fields, message):
    duel("add", name="Ghost")
    with pytest.raises(InputError, match=message):
        ask(duel.view, fields)


def test_only_a_referee_may_ask_and_only_of_a_game_with_a_tactic(no_tactic):
    evening = Evening("tugs")
    with pytest.raises(NotAllowed):
        ask(evening.join("Ann").view, {})
    with pytest.raises(InputError, match="no forecasts"):
        ask(evening.referee.view, {})

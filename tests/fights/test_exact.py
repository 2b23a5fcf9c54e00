"""Exact fights, against Storm, brute force and the table's own play."""

from fractions import Fraction
from random import Random

import pytest

from rulewright import InputError, TooMuchWork
from rulewright.chance import solve
from rulewright.chance.states import Effort, explore, play_best
from rulewright.fights import Fight
from rulewright.kit.forecast.question import ask
from rulewright.kit.forecast.report import fraction_text
from rulewright.testing import Evening

# From stormpy 2.0.0, for the duel in the first test.
STORM = Fraction(
    "7444611463207208160347346789893897734377938959100760366004188336337694207875477070287333033801042657"
    "543482249468851746154965375747133/131377551289632099906359072033322620285043038364412307598581547022"
    "21506335422796437345297050459345515490656187215646634800045883392000"
)


def card(name, hit_points, arms, ac=6):
    return f"{name}: hp {hit_points}, AC {ac}, THAC0 16, save 14, {arms}"


def sheet(name, strength, control, arms):
    return f"Name: {name}\nStrength {strength}, Control {control}, Size 3, Move 3\nEquipment: {arms}"


def brute_force(fight):
    """Return the first side's best chance, from every state's own step, with nothing shared between them."""
    start = ask(fight._view, fight._fields).begin()
    fights, numbers = [], {}

    def number(it):
        if not all(it.standing):
            return -1 if it.standing[0] else -2
        if numbers.setdefault(it.situation, len(fights)) == len(fights):
            fights.append(it)
        return numbers[it.situation]

    def expand(state):
        if state < 0:
            return (), None
        if choices := fights[state].choices:
            return dict.fromkeys(map(number, choices.values())), None
        weights = solve(lambda dice: number(fights[state].step(dice).settled())).weights
        return weights, tuple(weights.values())

    graph = explore(number(start), expand, Effort())
    return play_best(graph, (-1).__eq__, Effort()).values[0]


def test_a_duel_has_the_chance_that_storm_finds():
    duel = Fight.between("tucs", [card("A", 3, "dagger")], [card("B", 2, "short sword")])
    assert duel.exact().win == STORM


@pytest.mark.parametrize(
    ("arms", "baseline"),
    [
        ("Zap (ct 4, 1d2, x1)", None),
        ("Mend (ct 1, heals 2, x1)", None),
        ("Mend (ct 1, heals 1d2, x2)", "rounds"),
        ("Grip (ct 2, stunned for 1 round, save negates, x1)", "rounds"),
    ],
)
def test_a_duel_with_spells_agrees_with_brute_force(arms, baseline):
    duel = Fight.between(
        "tucs", [card("A", 4, f"jab 1 (speed 0), {arms}")], [card("B", 2, "cut 1d2 (speed 1)")]
    )
    duel = duel.under({"spell-expense": 0}, baseline=baseline)
    result = duel.exact()
    assert result.win == brute_force(duel)
    assert result.win + result.lose + result.draw == 1
    assert result.falls == {"A": result.lose + result.draw, "B": result.win + result.draw}


@pytest.mark.parametrize("seed", range(6))
def test_a_small_random_fight_agrees_with_brute_force(seed):
    random = Random(seed)
    arms = ["none", "club", "knife", "revolver, Armour 3", "club, bullet-proof watch"]
    side, foes = (
        [sheet(name, random.randint(2, 3), random.randint(2, 4), random.choice(arms)) for name in names]
        for names in (["AB", "C"], ["A", "CD"])[seed % 2]
    )
    play = ["plain", "best", "dodge-when-hurt", "best", "gang-up", "plain"][seed]
    fight = Fight.between("timelord", side, foes).playing(play, foes="gang-up" if seed == 5 else "plain")
    assert fight.exact().win == brute_force(fight)


def test_a_duel_that_one_blow_ends_has_the_sums_that_can_be_done_by_hand():
    # Each hits on a gap above 0, which is 5 in 6, and a hit fells.
    result = Fight.between("timelord", [sheet("A", 3, 3, "knife")], [sheet("B", 3, 3, "knife")]).exact()
    assert (result.win, result.draw, result.length) == (Fraction(5, 35), Fraction(25, 35), Fraction(36, 35))


def play_timelord(referee):
    while not referee.view.state.fact("victory", ""):
        for who, foe in ("AB", "BA"):
            referee("declare", who=who, target=foe)
        referee("resolve")
        for who in "AB":
            for label in ("Test against death", "Confirm the death"):
                if label in [move["label"] for move in referee.moves(who)[:3]]:
                    referee.move(label, who)


def play_tucs(referee):
    for who, foe in ("AB", "BA"):
        referee("declare", who=who, target=foe)
    while not referee.view.state.fact("result", ""):
        referee("advance")
        referee("act")


@pytest.mark.parametrize(
    ("game", "sheets", "play"),
    [
        ("timelord", [sheet("A", 4, 4, "knife"), sheet("B", 3, 2, "club")], play_timelord),
        ("tucs", [card("A", 6, "dagger"), card("B", 4, "two-handed sword")], play_tucs),
    ],
)
def test_the_tables_own_play_comes_out_as_the_exact_answer_says(game, sheets, play):
    exact, fights, wins = Fight.between(game, sheets[:1], sheets[1:]).exact().win, 60, 0
    for seed in range(fights):
        referee = Evening(game, seed).referee
        for text, role in zip(sheets, ("party", "open"), strict=True):
            referee("add", sheet=text, role=role)
        play(referee)
        wins += any(
            line.get("outcome") == "party_wins" for event in referee.events for line in event["lines"]
        )
    assert abs(wins - exact * fights) < 3 * (fights * exact * (1 - exact)) ** 0.5


def test_a_simulation_holds_the_exact_answer_within_its_intervals():
    duel = Fight.between("tucs", [card("A", 6, "dagger")], [card("B", 6, "two-handed sword")])
    for fight in (duel, duel.under(baseline="rounds")):
        exact, simulated = fight.exact(), fight.simulate(seed=1)
        for figure in ("win", "draw", "length"):
            assert getattr(simulated, figure).low < getattr(exact, figure) < getattr(simulated, figure).high


def test_best_play_says_what_each_move_is_worth_and_beats_every_habit():
    fight = Fight.between("timelord", ["Jamie", "Tegan"], ["Halberdier"])
    best = fight.playing("best").exact()
    assert best.win == max(best.moves.values()) == next(iter(best.moves.values()))
    assert best.moves["Jamie: dodge; Tegan: dodge"] < best.win
    assert all(
        fight.playing(habit).exact().win <= best.win for habit in ("plain", "gang-up", "dodge-when-hurt")
    )
    with pytest.raises(InputError, match="cannot be simulated"):
        fight.playing("best").simulate()


def test_best_play_in_tucs_takes_the_better_weapon_wherever_it_is_on_the_card():
    foe = [card("B", 2, "cut 1 (speed 0)")]
    best = (
        Fight.between("tucs", [card("A", 2, "poke 1 (speed 0), chop 2 (speed 0)")], foe)
        .playing("best")
        .exact()
    )
    assert list(best.moves) == ["A: chop at B", "A: poke at B"]
    assert best.win == Fight.between("tucs", [card("A", 2, "chop 2 (speed 0)")], foe).exact().win


def test_sparing_the_spells_is_fighting_with_none():
    foe = [card("B", 3, "dagger")]
    spared = Fight.between("tucs", [card("A", 3, "dagger, Zap (ct 1, 1d6, x1)")], foe).playing("spare-spells")
    assert spared.exact().win == Fight.between("tucs", [card("A", 3, "dagger")], foe).exact().win


def test_a_fight_that_can_never_end_is_reported_as_that():
    result = Fight.between("timelord", [sheet("A", 3, 3, "Armour 9")], [sheet("B", 3, 3, "Armour 9")]).exact()
    assert (result.undecided, result.length, result.falls["A"]) == (1, None, 0)
    assert result.to_json()["length"]["mean"] is None


@pytest.mark.parametrize(("side", "foes"), [(["Sigrid", "Maud"], ["2 Spider"]), (["Sigrid"], ["20 Orc"])])
def test_a_fight_that_is_too_large_is_refused_with_the_simulation_offered(side, foes):
    with pytest.raises(TooMuchWork, match=r"too large to work out exactly\. Simulate it"):
        Fight.between("tucs", side, foes).exact()


def test_a_fraction_of_any_length_can_be_printed():
    assert fraction_text(Fraction(1, 10**5000)) == "1/1" + "0" * 5000

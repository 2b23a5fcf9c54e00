import json
from dataclasses import asdict
from fractions import Fraction
from random import Random

import pytest
from click.testing import CliRunner
from support.docs import ROOT

from rulewright import InputError, TooMuchWork
from rulewright.cli import main
from rulewright.gamebooks import Gamebook, Reading, read

CELLAR, FAULTY = (ROOT / f"examples/books/{name}.twee" for name in ("cellar", "faulty"))


def printed(*words):
    return json.loads(CliRunner().invoke(main, ["book", *map(str, words), "--json"]).stdout)


def as_json(value):
    return json.loads(json.dumps(asdict(value), default=str))


@pytest.mark.parametrize("play", ["best", "random"])
def test_a_solution_is_the_commands_in_plain_values(play):
    solution, expected = read(CELLAR).solve(play=play), printed("solve", CELLAR, "--play", play)
    expected["losses"] = {each["section"]: each["chance"] for each in expected["losses"]}
    assert as_json(solution).items() <= expected.items()
    assert {type(solution.win), type(solution.win.numerator), type(solution.endings[0].kind)} == {
        Fraction,
        int,
        str,
    }


def test_faults_are_the_commands():
    book = read(FAULTY)
    found = [as_json(fault) | {"story": book.title} for fault in book.check()]
    assert found == printed("check", FAULTY)["problems"]


@pytest.mark.parametrize("seed", range(4))
def test_a_reading_plays_to_an_ending_and_resumes_anywhere(seed):
    book, random = read("switchback"), Random(seed)
    who = random.choice(book.characters)
    reading = start = Reading(book, who)
    while not reading.outcome:
        assert bool(reading.choices) != bool(reading.to_roll)
        if reading.choices:
            reading = reading.choose(random.randrange(len(reading.choices)))
        else:
            reading = reading.roll(random=random)
        resumed = Reading(book, who, moves=reading.moves)
        assert (resumed.route, resumed.text) == (reading.route, reading.text)
    assert reading.outcome in {each.kind for each in book.solve(who, play="random").endings}
    assert start.moves == ""


def test_a_book_with_two_sections_of_one_name_is_checked_but_not_played():
    book = Gamebook(":: Start [win]\n:: Start\n", name="twice.twee")
    assert [fault.rule for fault in book.check()] == ["duplicate"]
    for use in book.solve, lambda: Reading(book):
        with pytest.raises(InputError, match=r"twice\.twee:2"):
            use()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: read("nowhere.twee"), "nowhere.twee"),
        (lambda: Gamebook(""), "no sections"),
        (lambda: read("switchback").solve(), "Name one as the character"),
        (lambda: read(CELLAR).solve(play="worst"), "worst"),
        (lambda: Reading(read(CELLAR)).choose(-1), "from 0 to"),
        (lambda: Reading(read(CELLAR)).roll(), "nothing to roll"),
        (lambda: Reading(read(CELLAR)).choose(0).choose(0), "nothing to choose"),
        (lambda: Reading(read(CELLAR)).choose(0).roll(dice=[99, 99]), "cannot show 99"),
        (lambda: Reading(read(CELLAR), moves="x"), "cannot be read"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


def test_work_has_a_budget():
    with pytest.raises(TooMuchWork, match="3 states"):
        read(CELLAR).solve(max_states=3)

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from support.books import CELLAR, book_of
from support.cli import refusal, run, run_json

from rulewright.books.solving import solve_at_random, solve_best
from rulewright.chance.states import Effort
from rulewright.errors import TooMuchWork

COUNTER = ":: Rules\n[counters]\nn = {max = 2}\n:: Start\n"


@pytest.mark.parametrize(
    ("who", "play", "win"),
    [
        ("Jamie", "best", "31/81"),
        ("Jamie", "random", "47399/139968"),
        ("tegan", "best", "1957/4374"),
        ("Tegan", "random", "61351/202662"),
    ],
)
def test_switchback(who, play, win):
    answer = run_json(f"book solve switchback --as {who} --play {play}")
    assert (answer["win"], answer["exact"]) == (win, True)
    assert {each["section"] for each in answer["endings"]} <= {"6", "12", "14", "18"}
    assert sum(Fraction(each["chance"]) for each in answer["endings"]) == 1
    assert sum(Fraction(each["chance"]) for each in answer["losses"]) == 1 - Fraction(win)


def test_the_cellar():
    assert run_json("book solve", CELLAR)["win"] == "2741573891/3057647616"
    assert run_json("book solve --play random", CELLAR)["win"] == "736236187133/2348273369088"


def test_a_book_with_several_characters_needs_one_named():
    assert "Jamie and Tegan" in refusal("book solve switchback")
    assert "Did you mean Tegan?" in refusal("book solve switchback --as Teagan")


def invent(random):
    """Sections as (rule lines, choices). Sections 3 and 4 win and lose, and luck runs from 0 to 2."""
    target = lambda: random.randrange(5)  # noqa: E731
    rules = [
        lambda: ("go", target(), random.randint(1, 3)),
        lambda: ("set", random.choice([-1, 1]), random.randint(1, 2)),
    ]
    return [
        (
            [random.choice(rules)() for _ in range(random.randint(0, 2))],
            [(target(), random.choice([0, 0, 2])) for _ in range(random.randint(1, 2))],
        )
        for _ in range(3)
    ]


def spell(sections):
    lines = [':: StoryData\n{"start": "0"}\n:: Rules\nlose_if = "luck == 0"\n[counters]']
    lines += ["luck = { start = 2, max = 2 }\n:: 3 [win]\n:: 4 [lose]"]
    for name, (rules, choices) in enumerate(sections):
        lines.append(f":: {name}")
        for kind, first, second in rules:
            go, change = (
                f"@go [[{first}]] if d4 <= {second}",
                f"@set luck = luck + {first} * (d2 >= {second})",
            )
            lines.append(go if kind == "go" else change)
        lines += [f"@choice [[{target}]] if luck >= {least}" for target, least in choices]
    return "\n".join(lines)


def by_every_policy(sections):
    """Plays the lines literally. Each chance comes from many steps in floats, so it is approximate."""

    @cache
    def falls(name, luck, at=0):
        rules = sections[name][0]
        if at == len(rules):
            return [(("choose", name, luck), 1)]
        kind, first, second = rules[at]
        if kind == "go":
            rest = [(state, p * (1 - second / 4)) for state, p in falls(name, luck, at + 1)]
            return [(("enter", first, luck), second / 4), *rest]
        afters = [min(2, luck + first * (face >= second)) for face in (1, 2)]
        return [(state, p / 2) for after in afters if after for state, p in falls(name, after, at + 1)]

    places = list(product(range(3), (1, 2)))
    offered = [[to for to, least in sections[name][1] if luck >= least] for name, luck in places]

    def chance(taken):
        worth = {("enter", 3, 1): 1, ("enter", 3, 2): 1}
        for _, ((name, luck), ways) in product(range(250), zip(places, taken, strict=True)):
            worth["choose", name, luck] = sum(worth.get(("enter", to, luck), 0) / len(ways) for to in ways)
            worth["enter", name, luck] = sum(worth.get(state, 0) * p for state, p in falls(name, luck))
        return worth["enter", 0, 2]

    policies = product(*([[to] for to in set(ways)] or [[]] for ways in offered))
    return max(map(chance, policies)), chance(offered)


def test_small_random_books_agree_with_trying_every_policy():
    undecided = 0
    for seed in range(80):
        sections = invent(Random(seed))
        book, (best, at_random) = book_of(spell(sections)), by_every_policy(sections)
        found = [solve(book, book.cast[0], Effort()).win for solve in (solve_best, solve_at_random)]
        assert list(map(float, found)) == pytest.approx([best, at_random], abs=1e-6), spell(sections)
        undecided += 0 < at_random < best < 1
    assert undecided >= 5


@pytest.mark.parametrize(
    ("text", "win"),
    [
        (":: Start\n[[a->Won]] [[b->Won]] [[Lost]]\n:: Won [win]\n:: Lost [death]", "2/3"),
        (":: Start\n[[Won]] [[Stuck]] [[Round]]\n:: Won [win]\n:: Stuck\n:: Round\n@go [[Round]]", "1/3"),
        (":: Start [win]\n[[After]]\n:: After [lose]", "1"),
        (":: Start [lose]\n[[After]]\n:: After [win]", "0"),
        (":: Start\n@go [[Won]] if d6! >= 13\n:: Won [win]", "1/36"),
        (':: Rules\nlose_if = "n"\n[counters]\nn = {max = 1}\n:: Start [win]\n@set n = 1', "1"),
        (
            COUNTER + "@set n = d6 / 2\n@go [[W]] if n == 2\n:: W [win]",
            "1/2",
        ),
        (COUNTER + "@choice [[W]] if n\n@set n = 1\n:: W [win]", "1"),
    ],
)
def test_what_counts_as_a_win(write, text, win):
    answer = run_json("book solve --play random", write(text))
    assert (answer["win"], answer["exact"]) == (win, True)


def test_the_best_choice_depends_on_the_state():
    choices = run_json("book solve --all", CELLAR)["choices"]
    at_door = {each["counters"]["key"]: each["target"] for each in choices if each["section"] == "Door"}
    assert at_door == {1: "Free"}
    assert "The crypt, otherwise: Wind up the sluice" in run("book solve low-water --as Wren").stdout


def test_an_answer_that_runs_out_of_time_for_fractions_says_so():
    def out_of_time(stage, done, total):
        if stage == "Proving":
            raise TooMuchWork("Time is up.")

    book = book_of(CELLAR.read_text(encoding="utf-8").replace("= 6", "= 60"))
    exact, rough = (solve_best(book, book.cast[0], Effort(report=report)) for report in (None, out_of_time))
    assert (exact.exact, rough.exact) == (True, False)
    assert rough.win == pytest.approx(float(exact.win), rel=1e-12)


def test_too_many_states_are_refused():
    assert "more than 100 states" in refusal("book solve low-water --as Osk --max-states 100")

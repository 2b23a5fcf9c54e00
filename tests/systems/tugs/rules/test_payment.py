"""The text's three tables, and the payment finder beside a search of every way to pay."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from rulewright.kit import Rulings
from rulewright.systems.tugs import Sheet, appraise, read_setting
from rulewright.systems.tugs.files.library import review

ATTRIBUTES = (1, 2, 5, 6, 10, 11, 14, 15, 22, 23)
DIFFICULTIES = ("easy", "moderate", "hard", "very hard")


def setting_text(skills, common=0, free=999, hobby=0, average=10, more=""):
    lines = ['name = "T"', f"[points]\ncommon = {common}\nfree = {free}\nhobby = {hobby}"]
    lines += [f"[attributes]\nA = {average}", '[secondary]\n"Hit Points" = 9\nFocus = 3', "[skills]"]
    for name, (difficulty, category, rest) in skills.items():
        fields = ('attribute = "A"', f'difficulty = "{difficulty}"', f'category = "{category}"', rest)
        lines.append(f"{name} = {{ {', '.join(filter(None, fields))} }}")
    return "\n".join([*lines, more])


def priced(difficulty, attribute, level=None):
    setting = read_setting(setting_text({"S": (difficulty, "occupation", "")}, average=attribute))
    return appraise(Sheet(skills={} if level is None else {"S": level}), setting)


def cells(*rows):
    return [
        (difficulty, attribute, value)
        for difficulty, row in zip(DIFFICULTIES, rows, strict=True)
        for attribute, value in zip(ATTRIBUTES, row, strict=True)
    ]


@pytest.mark.parametrize(
    ("difficulty", "attribute", "level"),
    cells((0, 0, 2, 2, 4, 5, 6, 7, 10, 10), (0, 0, 1, 1, 3, 4, 5, 5, 5, 5), (0,) * 10, (0,) * 10),
)
def test_the_table_of_unbought_levels(difficulty, attribute, level):
    assert priced(difficulty, attribute).profile.levels == {"S": level}


@pytest.mark.parametrize(
    ("difficulty", "attribute", "level"),
    cells(
        (2, 2, 4, 4, 6, 7, 8, 9, 12, 13),
        (1, 1, 3, 3, 5, 6, 7, 8, 11, 12),
        (1, 1, 2, 2, 4, 5, 6, 7, 10, 11),
        (0, 0, 1, 1, 3, 4, 5, 6, 9, 10),
    ),
)
def test_the_table_of_bought_levels(difficulty, attribute, level):
    bought = priced(difficulty, attribute, level)
    assert (bought.problems, bought.receipt.spent.free) == ([], 2)
    assert priced(difficulty, attribute, level + 1).receipt.spent.free == 3
    assert [it.rule for it in priced(difficulty, attribute, level - 1).problems] == ["starting-level"]


@pytest.mark.parametrize(
    ("difficulty", "attribute", "limit"),
    cells(*[(6, 7, 10, 11, 15, 16, 19, 20, 27, 28)] * 2, *[(4, 5, 8, 9, 13, 14, 17, 18, 25, 26)] * 2),
)
def test_the_table_of_limits(difficulty, attribute, limit):
    below, at, above = (priced(difficulty, attribute, limit + by).receipt.spent.free for by in (-1, 0, 1))
    assert (at - below, above - at) == (1, 2)


def test_a_hard_skill_at_sixteen():
    [item] = priced("hard", 11, 16).receipt.items
    assert (item.free, item.working) == (15, "2 to buy at 5 + 9 levels at 1 + 2 levels at 2, above 14")


class Case:
    """A small character whose purses, cap and archetype all bind often. Its attribute is 4."""

    def __init__(self, random):
        self.names = list("PQRSTU"[: random.randint(1, 6)])
        self.difficulty = {name: random.choice(DIFFICULTIES) for name in self.names}
        self.common_skill = {name: random.random() < 0.55 for name in self.names}
        self.cascade = {name: random.choice(["", "x", "x", "y", "y", "z"]) for name in self.names}
        self.free, self.common = random.randint(8, 19), random.randint(0, 6)
        self.cap = self.free // 4
        self.raised = {
            it: max(0, self.cap + random.choice([-3, -2, -2, -1, -1, -1, -1, 0])) for it in self.names
        }
        self.hobby = {name: int(random.random() < 0.15) for name in self.names}
        self.least = {
            name: self.raised[name] + self.hobby_cost(name) + random.choice([1, 2, 2])
            for name in self.names
            if random.random() < 0.25
        }
        self.gift, self.drawback = random.choice([0, 0, 1, 3]), random.choice([0, 0, 2])

    def hobby_cost(self, name):
        return self.hobby[name] * (4 if self.common_skill[name] else 5)

    def appraised(self, order):
        skills = {
            name: (
                self.difficulty[name],
                "common" if self.common_skill[name] else "occupation",
                f'cascade = "{self.cascade[name]}"',
            )
            for name in order
        }
        least = "".join(f"{name} = {points}\n" for name, points in self.least.items())
        more = f"[gifts]\nG = {self.gift}\n[drawbacks]\nD = {self.drawback}\n[archetypes.K]\n{least}"
        setting = read_setting(setting_text(skills, self.common, self.free, 30, 4, more))
        starts = dict(zip(DIFFICULTIES, (3, 2, 1, 0), strict=True))
        levels = {it: starts[self.difficulty[it]] + self.raised[it] + self.hobby[it] for it in order}
        sheet = Sheet(archetype="K", skills=levels, hobby_levels=self.hobby, gifts=("G",), drawbacks=("D",))
        return appraise(sheet, setting)

    def legal_payments(self):
        """Every opener of every cascade, and every split of every skill between the two purses."""
        lists = [[it for it in self.names if self.cascade[it] == name] for name in "xyz"]
        for openers in product(*filter(None, lists)):
            costs = {
                it: self.raised[it] + (1 if self.cascade[it] and it not in openers else 2)
                for it in self.names
            }
            if any(costs[name] + self.hobby_cost(name) < least for name, least in self.least.items()):
                continue
            for commons in product(
                *(range(costs[it] + 1 if self.common_skill[it] else 1) for it in self.names)
            ):
                frees = [cost - common for cost, common in zip(costs.values(), commons, strict=True)]
                within = sum(commons) <= self.common and sum(frees) + self.gift <= self.free + self.drawback
                if within and max(frees) <= self.cap:
                    yield tuple(zip(commons, frees, strict=True))


def test_the_payment_finder_agrees_with_an_exhaustive_search():
    random, verdicts = Random(5), Counter()
    for _ in range(1200):
        case = Case(random)
        legal, found = set(case.legal_payments()), case.appraised(case.names)
        assert bool(legal) == (not found.problems), vars(case)
        verdicts[found.problems[0].rule if found.problems else "legal"] += 1
        if legal:
            paid = tuple((item.common, item.free) for item in found.receipt.skills.values())
            assert paid in legal
            assert sum(free for _, free in paid) == min(sum(free for _, free in each) for each in legal)
    assert min(verdicts[kind] for kind in ("legal", "skill-cap", "free-points", "archetype")) > 15


def test_the_order_of_skills_has_no_effect():
    random = Random(6)
    for _ in range(100):
        case = Case(random)
        first, second = case.appraised(case.names), case.appraised(case.names[::-1])
        assert (first.receipt.items, set(first.problems)) == (second.receipt.items, set(second.problems))


def test_three_hundred_cascades_with_a_choice_in_each():
    """Each could open with a common point or a free one. There are just enough of both together."""
    skills = {}
    for n in range(300):
        skills[f"C{n}"] = ("moderate", "common", f'cascade = "c{n}"')
        skills[f"O{n}"] = ("moderate", "occupation", f'cascade = "c{n}"')
    levels = {name: 5 + (name[0] == "C") * 10 for name in skills}

    def problems(common):
        setting = read_setting(
            setting_text(skills, common, 1100, more="[drawbacks]\nD = 999\nE = 999\nF = 702")
        )
        sheet = Sheet(skills=levels, drawbacks=("D", "E", "F"))
        return [it.rule for it in appraise(sheet, setting, Rulings((("skill-cap", 1),))).problems]

    assert (problems(100), problems(99)) == ([], ["free-points"])


def test_an_archetype_is_called_unaffordable_only_if_no_sheet_meets_it():
    random, verdicts = Random(7), Counter()
    for _ in range(40):
        skills = {
            name: (random.choice(DIFFICULTIES), random.choice(["common", "occupation"]), rest)
            for name, rest in (("P", random.choice(["", 'requires = "Q"'])), ("Q", ""))
        }
        more = f"[archetypes.K]\nP = {random.randint(2, 7)}\nQ = {random.randint(0, 6)}"
        text = setting_text(
            skills, random.choice([0, 3]), random.randint(8, 20), random.choice([0, 5]), 2, more
        )
        setting, problems, notes = review(text, Rulings())
        sheets = (
            Sheet(archetype="K", attributes={"A": a}, skills={"P": p} | q, hobby_levels=hobby)
            for a, p in product((2, 1), range(9))
            for q in ({}, *({"Q": level} for level in range(9)))
            for hobby in ({}, {"P": 1}, {"Q": 1})
        )
        possible = any(not appraise(sheet, setting).problems for sheet in sheets)
        doubted = any(note.rule == "costly-archetype" for note in notes)
        assert doubted or possible == (not problems), text
        verdicts["doubted" if doubted else possible] += 1
    assert min(verdicts[True], verdicts[False]) > 5

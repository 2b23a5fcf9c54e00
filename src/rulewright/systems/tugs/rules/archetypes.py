"""Whether anyone can afford an archetype.

A legal quick build proves that someone can. To prove that no one can, every doubt goes the player's way:
the best budgets, every drawback, and for each skill whichever value of its attribute suits.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import product
from math import inf, prod
from typing import NamedTuple

from rulewright.kit import Findings, Problem, Rulings
from rulewright.systems.tugs.rules.quick_build import least_build
from rulewright.systems.tugs.rules.rulings import SKILL_CAP
from rulewright.systems.tugs.rules.setting import AGE, MOST_SHIFT, Purses, Setting
from rulewright.systems.tugs.rules.sheet import Sheet
from rulewright.systems.tugs.rules.skills import CASCADE_PURCHASE, HIGHEST, HOBBY_CEILING, PURCHASE, Skill

_MOST_EVALUATIONS = 30_000
_MOST_SKILLS = 10_000
"""Bought for all archetypes together. Each of them could need the same long chain of prerequisites."""


def check_archetypes(setting: Setting, rulings: Rulings) -> Findings:
    """Return a problem for each archetype that no one can afford, and a note for a doubtful one."""
    findings, means = Findings(), _Means(setting, rulings)
    bought = 0
    for name, archetype in setting.archetypes.items():
        place = f"archetypes.{name}"
        if bought > _MOST_SKILLS:
            cause = f"those above it need over {_MOST_SKILLS:,} skills between them"
            message = f"The cost of {name} and later archetypes was not checked: {cause}."
            findings.notes.append(Problem("unchecked-archetype", message, place))
            break
        built = least_build(Sheet(archetype=name), setting, rulings)
        bought += len(built.receipt.skills)
        if not built.problems:
            continue
        if reason := means.shortfall(dict(archetype.least)):
            message = f"No one can afford {name}: {reason}. Ask for less, or give more points."
            findings.problems.append(Problem("unaffordable-archetype", message, place))
        else:
            doubt = "It may be possible with drawbacks, hobby points, or another race, age or attributes."
            message = f"The quick build cannot afford {name}. {doubt} {built.problems[0].message}"
            findings.notes.append(Problem("costly-archetype", message, place))
    return findings


class _Way(NamedTuple):
    """One way to meet what is asked of a skill."""

    hobby: int
    points: int
    level: int


class _Means:
    """The most that any character in a setting could have to spend."""

    def __init__(self, setting: Setting, rulings: Rulings) -> None:
        self._setting, self._percentage = setting, rulings[SKILL_CAP]

    @cached_property
    def _ranges(self) -> dict[str, range]:
        races = [self._setting.averages(race) for race in ("", *self._setting.races)]
        averages = {name: [race[name] for race in races] for name in self._setting.attributes}
        return {
            name: range(max(1, min(each) - MOST_SHIFT), max(each) + MOST_SHIFT + 1)
            for name, each in averages.items()
        }

    @cached_property
    def _best(self) -> Purses | None:
        """The most that each purse can hold, or None if there are too many cases to try."""
        setting = self._setting
        ranges = {**self._ranges, AGE: setting.ages}
        varied = {name: ranges[name] for name in setting.roots(setting.points.values())}
        if prod(map(len, varied.values())) * (len(setting.secondary) + 1) > _MOST_EVALUATIONS:
            return None
        cases = (dict(zip(varied, values, strict=True)) for values in product(*varied.values()))
        budgets = [setting.derive(setting.averages() | case, case.get(AGE)).budget for case in cases]
        return Purses(*map(max, zip(*budgets, strict=True)))

    def shortfall(self, least: dict[str, int]) -> str | None:
        """Return why no one can make these least spends, or None if someone perhaps can."""
        setting, best = self._setting, self._best
        if best is None:
            return None
        cap = best.free * self._percentage // 100
        earned = sum(drawback.points for drawback in setting.drawbacks.values() if not drawback.innate)
        free = best.free + (earned if setting.drawback_cap is None else min(earned, setting.drawback_cap))

        ways = {}
        for skill, found in self._demands(least, best.hobby):
            ways[skill] = [way for way in found if way.points <= cap + best.common * skill.common]
            if not ways[skill]:
                what = skill.name if skill.name in least else f"its prerequisite {skill.name}"
                return f"{what} would take more than the {cap} free points that one skill may have"

        def fewest(count: Callable[[Skill, int], int]) -> float:
            """The least total, over all ways of sharing out the hobby points."""
            totals = {0: 0}
            for skill, options in ways.items():
                steps = [(way.hobby, count(skill, way.points)) for way in options]
                sums = [
                    (used + hobby, so_far + more) for used, so_far in totals.items() for hobby, more in steps
                ]
                totals = {used: total for used, total in sorted(sums, reverse=True) if used <= best.hobby}
            return min(totals.values(), default=inf)

        if fewest(lambda skill, points: max(0, points - cap)) > best.common:
            return f"common and hobby points cannot keep all of its skills within {cap} free points each"
        if (need := fewest(lambda skill, points: 0 if skill.common else points)) > free:
            return f"its occupation skills take at least {need} free points, and there are at most {free}"
        if (need := fewest(lambda skill, points: points)) > free + best.common:
            return f"its skills take at least {need} points, and there are at most {free + best.common}"
        return None

    def _demands(self, least: dict[str, int], hobby: int) -> Iterator[tuple[Skill, list[_Way]]]:
        """Yield each skill that must be bought and the ways to do it, before its prerequisites."""
        skills, requires, waiting = self._setting.skills, {}, list(least)
        while waiting:
            if (name := waiting.pop()) not in requires:
                requires[name] = skills[name].requires
                waiting += requires[name]
        levels = dict.fromkeys(requires, 0)
        for name in reversed([*TopologicalSorter(requires).static_order()]):
            skill = skills[name]
            if name in least or levels[name] > skill.unbought(self._ranges[skill.attribute][-1]):
                ways = list(self._ways(skill, least.get(name, 0), levels[name], hobby))
                yield skill, ways
                for need in skill.requires:
                    levels[need] = max(levels[need], min(way.level for way in ways))

    def _ways(self, skill: Skill, least: int, level: int, hobby: int) -> Iterator[_Way]:
        attribute = self._ranges[skill.attribute]
        price = CASCADE_PURCHASE if skill.cascade else PURCHASE
        for count in range(min(hobby // skill.hobby_price, HOBBY_CEILING) + 1):
            owed = least - count * skill.hobby_price
            lowest = max(level, skill.reach(attribute[0], owed - PURCHASE) + count)
            if lowest <= (HOBBY_CEILING if count else HIGHEST):
                points = max(owed, price + skill.raising(attribute[-1], lowest - count))
                yield _Way(count * skill.hobby_price, points, lowest)

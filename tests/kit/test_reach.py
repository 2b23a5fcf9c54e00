"""Who can get at whom on a plan, and how little a step disturbs."""

from random import Random

import pytest
from support.plans import KEEP

from rulewright.kit import Reach, distance, is_apart, reach_of, steps
from rulewright.kit.memory import Work
from rulewright.table.offers import without_steps
from rulewright.testing import Evening

AREAS = ("Gate", "Yard", "Tower", "Cellar", "Vault")


def reach_by_hand(view, who):
    apart = [foe for foe in view.foes(who) if is_apart(view.state, who, foe)]
    return Reach(
        frozenset(foe.id for foe in apart),
        frozenset(foe.id for foe in apart if steps(view.state, who, foe) is None),
        frozenset(foe.id for foe in apart if distance(view.state, who, foe) is None),
    )


def kept_reach(view, who):
    return reach_of(view.state, who)


def test_a_kept_reach_agrees_with_the_distances_whatever_happens_on_the_plan():
    evening, random = Evening("timelord"), Random(1)
    referee, ann = evening.referee, evening.join("Ann")
    referee("adventure", text=KEEP)
    referee("scene", name="Arrival")
    for area in AREAS:
        referee("reveal-area", area=area)
    works: dict[object, Work] = {}
    seen = set()
    for _ in range(60):
        who = random.choice(["Ada", "Guard", "Cook"])
        if (lot := random.random()) < 0.3:
            referee("way", area="Gate", to="Cellar", passing=random.choice(["open", "locked", "secret"]))
        elif lot < 0.4:
            referee("lift-figure", who=who)
        else:
            referee("place", who=who, area=random.choice(AREAS))
        for sitter in (referee, ann):
            for each in (view := sitter.view).characters:
                work = works[sitter, each] = view.recall((kept_reach, (each,)), works.get((sitter, each)))
                assert work.result == reach_by_hand(view, each)
                seen.add(tuple(map(bool, work.result)))
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("game", "hero", "foe"),
    [
        ("timelord", "Jamie", "Drekkar"),
        ("tugs", "Aldith", "Wolf"),
        ("icon", "Okoro", "Guard"),
        ("tucs", "Bolog", "Orc"),
    ],
)
def test_a_step_that_meets_no_one_lists_no_ones_moves_again(game, hero, foe):
    referee = Evening(game).referee
    referee("add", name="Hero", role="party", example=hero)
    referee("add", name="Foe", role="open", example=foe)
    referee("new-plan", name="Road", text=" - ".join(AREAS))
    for area in AREAS:
        referee("reveal-area", area=area)
    referee("place", who="Hero", area="Gate")
    referee("place", who="Foe", area="Vault")
    calls = [(without_steps, (who,)) for who in referee.view.characters]
    works = [referee.view.recall(call, None) for call in calls]
    referee("place", who="Hero", area="Yard")
    referee("place", who="Foe", area="Cellar")
    assert all(referee.view.recall(call, work) is work for call, work in zip(calls, works, strict=True))

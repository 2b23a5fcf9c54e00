"""Finding skills in a long list, and what each person has open on their pages."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from rulewright.kit import Audience, By, Character, Scene, Shelf, Switch, Text, View, Who, action, fold
from rulewright.systems.tugs.rules.setting import Setting
from rulewright.systems.tugs.rules.skills import Skill

_LISTED = 120


@dataclass(frozen=True)
class Desk:
    """What one person has open, and has searched for."""

    who: str | None = None
    """Whose sheet a program has asked to show. The pages fold each sheet instead."""
    sheet_search: str = ""
    build_search: str = ""
    only_mine: bool = False


DESKS = Shelf("desks", Desk, draft=True)

Search = Annotated[str, Text("Search", 100)]


class Found(NamedTuple):
    """The skills that a search lists."""

    skills: list[Skill]
    more: int
    """How many others match."""


def find_skills(setting: Setting, search: str, first: Container[str], *, only_first: bool = False) -> Found:
    """Return the skills that have every word, in order. If they are too many, `first` are kept."""
    found = [it for it in setting.skills.values() if it.name in first or not only_first]
    for word in map(fold, search.split()):
        found = [skill for skill in found if word in skill.keywords]
    kept = {it.name for it in sorted(found, key=lambda skill: skill.name not in first)[:_LISTED]}
    return Found([skill for skill in found if skill.name in kept], len(found) - len(kept))


def desk_of(view: View) -> Desk:
    """Return what this person has open."""
    return view.state.get(DESKS, view.seat.id) or Desk()


def _keep(scene: Scene, desk: Desk) -> None:
    scene.put(DESKS, scene.view.seat.id, desk, Audience.seat(scene.view.seat.id))


@action("Show", by=By.ANYONE, name="sheet-show", undoable=False)
def show(scene: Scene, who: Annotated[Character, Who("Character", own=True)]) -> None:
    """Note which character this person is looking at."""
    _keep(scene, replace(desk_of(scene.view), who=who.id))


@action("Search", by=By.ANYONE, name="sheet-search", undoable=False)
def search_sheet(scene: Scene, search: Search = "") -> None:
    """Narrow a sheet's list of the skills that it has not bought."""
    _keep(scene, replace(desk_of(scene.view), sheet_search=search))


@action("Search", by=By.ANYONE, name="build-search", undoable=False)
def search_build(
    scene: Scene, search: Search = "", mine: Annotated[bool, Switch("Only mine")] = False
) -> None:
    """Narrow the list of skills in the builder."""
    _keep(scene, replace(desk_of(scene.view), build_search=search, only_mine=mine))


ACTIONS = (show, search_sheet, search_build)

"""What people do on the plan: moving figures, revealing areas and opening doors."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any

from rulewright.adventures.adventure import AdventurePlan
from rulewright.adventures.writing import with_plan
from rulewright.errors import InputError
from rulewright.kit import (
    CHARACTERS,
    EVERYONE,
    REFEREE,
    By,
    Character,
    Choice,
    Move,
    Role,
    Scene,
    Several,
    Slash,
    Text,
    View,
    action,
    fold,
    listed,
    pick_short,
)
from rulewright.kit.figures import area_of, explores, move_figures, reveal_area, show_only, stand
from rulewright.kit.outlines import bearing
from rulewright.kit.plans import KNOWN_PLAN, WHOLE_PLAN, Door, Passing, Plan, Way, is_revealed, plan_of
from rulewright.kit.positions import area_names, steps
from rulewright.table import adventure, casting, pictures, plans
from rulewright.table.adventure import adventure_of

_PASSINGS = {Passing.OPEN: "Open", Passing.LOCKED: "Locked", Passing.SECRET: "Secret"}


def _plan_names(view: View) -> list[str]:
    loaded = adventure_of(view)
    return [each.name for each in loaded.plans] if loaded else []


_AREA = Text("Area", 200, suggestions=area_names, menu=True)
_Movers = Annotated[tuple[Character, ...], Several("Who", own=True)]


def _plan(view: View) -> Plan:
    plan = plan_of(view.state)
    if plan is None:
        raise InputError("There is no plan on the table.")
    return plan


def _area(view: View, name: str) -> str:
    return pick_short(name, _plan(view).named, "area")


def _exits(scene: Scene) -> Iterator[tuple[Door, str]]:
    """Yield each way out of a revealed area that the players know of, with the area beyond it."""
    whole = scene.state.get(WHOLE_PLAN)
    for door, beyond in whole.exits.values() if whole else ():
        if beyond and is_revealed(scene.state, door.area):
            yield door, beyond


@action("Move a figure", by=By.ANYONE, undoable=None)
def place(
    scene: Scene,
    who: _Movers,
    area: Annotated[str | None, _AREA] = None,
    door: Annotated[str | None, Text("Door", 100, rare=True, help="One to go through, by its key.")] = None,
) -> None:
    """Move figures to an area, or through a door. A player's go by open ways, and the referee's anywhere."""
    _plan(scene.view)
    if (area is None) == (door is None):
        raise InputError("Say where to: give an area, or else a door.")
    way_in, end = _through(scene, door) if door else _towards(scene, who, area or "")
    for each in who:
        if not scene.view.seat.referee:
            _require_walk(scene, each, way_in, end)
            _pass_unrevealed(scene, each, way_in.area if way_in else end)
        elif explores(scene.state, each) and (start := area_of(scene.state, each)):
            _open_if_only_way(scene, [start], end)
    move_figures(scene, who, end)


def _through(scene: Scene, key: str) -> tuple[Door | None, str]:
    for door, far in _exits(scene):
        if door.key == key:
            return door, far
    raise InputError("There is no such door. The plan may have changed.")


def _towards(scene: Scene, movers: Sequence[Character], name: str) -> tuple[Door | None, str]:
    """Return an area by name. A player who has been told what lies behind an open door may name that too."""
    if not scene.view.seat.referee and not any(fold(name) == fold(it) for it in area_names(scene.view)):
        for door, far in _exits(scene):
            if fold(far) == fold(name) and not door.locked and _can_reach(scene, movers[0], door.area):
                return door, far
    return None, _area(scene.view, name)


def _can_reach(scene: Scene, who: Character, area: str) -> bool:
    return area_of(scene.state, who) is None or steps(scene.view.state, who, area) is not None


def _require_walk(scene: Scene, who: Character, door: Door | None, end: str) -> None:
    if area_of(scene.state, who) == end:
        return
    scene.require_able(who)
    if door and door.locked:
        raise InputError("That door is locked. Tell the referee what you do about it.")
    if not _can_reach(scene, who, goal := door.area if door else end):
        raise InputError(f"{who.name} knows of no open way to {goal}. Ask the referee.")


def _pass_unrevealed(scene: Scene, who: Character, goal: str) -> None:
    """Reveal the areas that lie on a player's way, which may run through some that they have not seen."""
    whole, start = scene.state.get(WHOLE_PLAN), area_of(scene.state, who)
    for area in (whole.route(start, goal) or ()) if whole and start and start != goal else ():
        reveal_area(scene, area)


def _open_if_only_way(scene: Scene, starts: Sequence[str], end: str) -> None:
    """Open a shut way into an area, if none of `starts` has an open walk to it."""
    whole = _plan(scene.view)
    shut = [way for start in starts if (way := whole.way(start, end)) and way.passing is not Passing.OPEN]
    if shut and all(whole.route(start, end) is None for start in starts):
        _change(scene, min(shut, key=lambda way: way.passing is Passing.SECRET), Passing.OPEN)


def _change(scene: Scene, way: Way, passing: Passing) -> None:
    whole = scene.state.get(WHOLE_PLAN)
    assert whole
    if way not in whole.ways or way.passing is passing:
        return
    plans.set_passing(scene, way, passing)
    news = {Passing.OPEN: "is open", Passing.LOCKED: "is locked", Passing.SECRET: "is hidden"}[passing]
    seen = [area for area in way.areas if is_revealed(scene.state, area)]
    if passing is Passing.SECRET or not seen:
        scene.tell(REFEREE, f"The way between {listed(way.areas)} {news}.")
    else:
        which = "A secret way" if way.passing is Passing.SECRET else "A way"
        scene.tell(EVERYONE, f"{which} {'between' if seen[1:] else 'out of'} {listed(seen)} {news}.")


@action("Take a figure off", by=By.REFEREE, name="lift-figure", undoable=None)
def lift_figure(scene: Scene, who: _Movers) -> None:
    """Take figures off the plan. One that the plan had hidden is in view again."""
    for each in who:
        if area_of(scene.state, each):
            scene.tell(stand(scene, each, None).seen, f"{each.name} is off the plan.")


@action("Reveal an area", by=By.REFEREE, name="reveal-area", undoable=None)
def reveal(scene: Scene, area: Annotated[str, _AREA]) -> None:
    """Let the players see an area and those in it. If the only way there is shut, it opens."""
    area = _area(scene.view, area)
    if not is_revealed(scene.state, area):
        _open_if_only_way(scene, _revealed(scene), area)
        reveal_area(scene, area)


def _revealed(scene: Scene) -> list[str]:
    known = scene.state.get(KNOWN_PLAN)
    return list(known.named) if known else []


@action("Hide an area", by=By.REFEREE, name="hide-area", undoable=None)
def hide(scene: Scene, area: Annotated[str, _AREA]) -> None:
    """Take an area, and the referee's characters in it, out of the players' sight."""
    state, area = scene.state, _area(scene.view, area)
    if there := [
        it.name for it in scene.view.characters if area_of(state, it) == area and explores(state, it)
    ]:
        raise InputError(f"Move {listed(there)} out of {area} first.")
    if is_revealed(state, area):
        show_only(scene, set(_revealed(scene)) - {area})
        scene.tell(EVERYONE, f"{area} is out of sight.")


@action("Open or lock a way", by=By.REFEREE, name="way", undoable=None)
def set_way(
    scene: Scene,
    area: Annotated[str, _AREA],
    to: Annotated[str, Text("To", 200, suggestions=area_names, menu=True)],
    passing: Annotated[Passing, Choice("Make it", _PASSINGS)] = Passing.OPEN,
) -> None:
    """Open, lock or hide the way between two areas."""
    area, to = _area(scene.view, area), _area(scene.view, to)
    way = _plan(scene.view).way(area, to)
    if way is None:
        raise InputError(f"No way joins {area} and {to}. Add one in the adventure: {area} - {to}")
    _change(scene, way, passing)


@action("Put a plan on the table", by=By.REFEREE, name="plan", undoable=None)
def show_plan(
    scene: Scene, name: Annotated[str, Text("Plan", 200, suggestions=_plan_names, menu=True)]
) -> None:
    """Put one of the adventure's plans on the table, as it was left."""
    loaded, name = adventure_of(scene.view), pick_short(name, _plan_names(scene.view), "plan")
    written, current = loaded and loaded.plan(name), plan_of(scene.state)
    if written and (current is None or current.name != name):
        _swap_for(scene, written)


def _swap_for(scene: Scene, written: AdventurePlan) -> None:
    plans.put_away(scene)
    hidden = [who for who in scene.view.characters if who.role is Role.HIDDEN]
    plans.lay_out_as_left(scene, written)
    plans.place_party(scene, None)
    scene.tell(EVERYONE, "A plan is on the table.")
    now = (scene.state.get(CHARACTERS, who.id) for who in hidden)
    casting.announce(scene, [who for who in now if who and who.role is not Role.HIDDEN])


@action("Put the plan away", by=By.REFEREE, name="close-plan", undoable=None)
def close_plan(scene: Scene) -> None:
    """Clear the table. The plan remembers what was revealed, and who stood where."""
    if plan_of(scene.state):
        plans.put_away(scene)
        scene.tell(EVERYONE, "The plan is put away.")


@action("Make a plan", by=By.REFEREE, name="new-plan")
def new_plan(
    scene: Scene,
    name: adventure.SectionName,
    text: Annotated[str, Text("Areas", 20_000, lines=True, help="Join them: Gate - Yard - Stairs")] = "",
    picture: Annotated[str, pictures.NAME] = "",
) -> None:
    """Add a plan to the end of the adventure, and put it on the table."""
    adventure.check_new(name, _plan_names(scene.view), "plan")
    written = adventure.extend(scene, with_plan(adventure.text_of(scene.view), name, text, picture)).plans[-1]
    if not written.areas and not written.picture:
        raise InputError("Give the plan a picture, or some areas, as in Gate - Yard - Stairs.")
    _swap_for(scene, written)


def moves(view: View, who: Character, but: Collection[str]) -> Iterator[Move]:
    """Yield a step to each area next to a character's and through each open door, `but` for some goals."""
    start = area_of(view.state, who)
    plan = start and plan_of(view.state)
    if not plan or not start or view.system.hindrance(view.state, who):
        return
    for area in plan.next_to(start):
        if area not in but:
            yield Move(f"Go to {area}", place, {"who": who, "area": area}, options=())
    for goal, (door, beyond) in plan.exits.items() if plan.doors else ():
        if door.area == start and not (beyond or door.locked or goal in but):
            label = f"Go through the {bearing(plan.named[start].outline, door.at)} door"
            yield Move(label, place, {"who": who, "door": door.key}, options=())


def summary(view: View) -> dict[str, Any] | None:
    """Return the plan as someone may see it, as JSON for programs."""
    plan, state = plan_of(view.state), view.state
    if plan is None:
        return None
    return {
        "areas": [
            {"name": it.name, "outline": [*map(list, it.outline)], "revealed": is_revealed(state, it.name)}
            for it in plan.areas
        ],
        "ways": [{"areas": list(way.areas), "passing": str(way.passing)} for way in plan.ways],
        "doors": [{"area": door.area, "door": door.key, "locked": door.locked} for door in plan.doors],
        "figures": [{"who": who.name, "area": at} for who in view.characters if (at := area_of(state, who))],
    }


def _go_from_chat(view: View, text: str) -> dict[str, Any]:
    name, colon, area = text.rpartition(":")
    movers = [name.strip()] if colon else [it.id for it in (view.party if view.seat.referee else view.own)]
    if not area.strip() or not movers:
        raise InputError("Write it as /go Yard, or /go Guard 1: Yard.")
    return {"do": place.name, "who": movers, "area": area}


ACTIONS = (place, lift_figure, reveal, hide, set_way, show_plan, close_plan, new_plan)
SLASH = Slash(("/go",), "move your figure: /go Yard. The referee moves the party", _go_from_chat)

"""Where each character stands on the plan. One in an unrevealed area is hidden until the area is not."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rulewright.kit.audience import EVERYONE, REFEREE, REFEREE_SEAT
from rulewright.kit.characters import CHARACTERS, CLAIMS, Character, Role
from rulewright.kit.names import in_order, listed
from rulewright.kit.plans import KNOWN_PLAN, WHOLE_PLAN, is_revealed, plan_of
from rulewright.kit.scene import Scene
from rulewright.kit.state import Shelf, State

FIGURES = Shelf("figures", str)
"""The name of each character's area."""
UNSEEN = Shelf("unseen", Role)
"""The role that a character takes again when its figure comes into sight."""


def area_of(state: State, who: Character) -> str | None:
    """Return the name of the area that a character is in, or None if its figure is not on the plan."""
    return state.get(FIGURES, who.id)


def explores(state: State, who: Character) -> bool:
    """Return whether a character is the players', and so reveals the areas that it enters."""
    return who.role is Role.PARTY or state.get(CLAIMS, who.id) not in (None, REFEREE_SEAT)


def move_figures(scene: Scene, movers: Sequence[Character], area: str) -> None:
    """Put characters in an area of the plan, and tell those who can see it."""
    movers = [who for who in movers if area_of(scene.state, who) != area]
    found = not is_revealed(scene.state, area) and any(explores(scene.state, who) for who in movers)
    met = uncover(scene, [area]) if found else []
    placed = [stand(scene, who, area) for who in movers]
    if in_sight := [who for who in placed if who.role is not Role.HIDDEN]:
        scene.tell(EVERYONE, f"{_names(in_sight, 'goes', 'go')} to {area}.")
    if hidden := [who for who in placed if who.role is Role.HIDDEN]:
        if vanished := [who for who in movers if who.role is not Role.HIDDEN and who not in in_sight]:
            scene.tell(EVERYONE, f"{_names(vanished, 'goes', 'go')} out of sight.")
        scene.tell(REFEREE, f"{_names(hidden, 'goes', 'go')} to {area}, unseen.")
    if found:
        _describe(scene, area, met)


def reveal_area(scene: Scene, area: str) -> None:
    """Let the players see an area, and those who are in it."""
    if not is_revealed(scene.state, area):
        met = uncover(scene, [area])
        scene.tell(EVERYONE, f"{area} comes into view.")
        _describe(scene, area, met)


def _describe(scene: Scene, area: str, met: Sequence[Character]) -> None:
    if met:
        scene.tell(EVERYONE, f"{_names(met, 'is', 'are')} there.")
    if (plan := plan_of(scene.state)) and (note := plan.named[area].note):
        scene.write(REFEREE, "note", f"{area}: {note}")


def _names(characters: Sequence[Character], one: str, several: str) -> str:
    names = sorted((who.name for who in characters), key=in_order)
    return f"{listed(names)} {several if names[1:] else one}"


def uncover(scene: Scene, areas: Collection[str]) -> list[Character]:
    """Reveal areas without a word, and return those who come into sight."""
    known = scene.state.get(KNOWN_PLAN)
    assert known
    return show_only(scene, {*known.named, *areas})


def show_only(scene: Scene, areas: Collection[str]) -> list[Character]:
    """Make these the revealed areas, and return those who come into sight."""
    whole = scene.state.get(WHOLE_PLAN)
    assert whole
    scene.put(KNOWN_PLAN, "", whole.revealed(areas), EVERYONE)
    met = []
    for key, area in scene.state.all(FIGURES).items():
        if (who := scene.state.get(CHARACTERS, key)) and (now := stand(scene, who, area)) != who:
            met += [now] if who.role is Role.HIDDEN else []
    return met


def stand(scene: Scene, who: Character, area: str | None) -> Character:
    """Put a figure in an area or off the plan without a word, and return the character as it then is."""
    in_sight, role = area is None or is_revealed(scene.state, area), who.role
    if area is None:
        scene.drop(FIGURES, who.id)
    else:
        scene.put(FIGURES, who.id, area, who.seen if in_sight else REFEREE)
    if in_sight and (kept := scene.state.get(UNSEEN, who.id)):
        scene.drop(UNSEEN, who.id)
        role = kept
    elif not in_sight and role is not Role.HIDDEN and not explores(scene.state, who):
        scene.put(UNSEEN, who.id, role, REFEREE)
        role = Role.HIDDEN
    if role is not who.role:
        who = replace(who, role=role)
        scene.put(CHARACTERS, who.id, who, who.seen)
    return who


def follow_role(scene: Scene, who: Character) -> None:
    """Keep the plan true to a role that the referee has just given. To show someone shows where they are."""
    scene.drop(UNSEEN, who.id)
    if who.role is not Role.HIDDEN and (area := area_of(scene.state, who)):
        reveal_area(scene, area)

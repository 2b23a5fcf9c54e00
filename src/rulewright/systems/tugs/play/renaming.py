"""Carrying all that a table holds over to a setting's new names."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Character,
    Choice,
    Scene,
    Text,
    View,
    action,
    give_sheet,
    pick,
)
from rulewright.systems.tugs.play.builder import BUILDS, Build
from rulewright.systems.tugs.play.shelves import (
    GRANTS,
    IMPROVED,
    KEPT_AWARDS,
    SHEETS,
    SPENT,
    profile_of,
    setting_at_table,
)
from rulewright.systems.tugs.rules.renaming import KINDS, Renamer, Renames, missing_names, names_by_kind
from rulewright.systems.tugs.rules.setting import Index, Setting


def carry_over(scene: Scene, renames: Renames) -> None:
    """Rename things on every sheet and build, and in awards, waivers and pools."""
    renamer, state = Renamer(renames), scene.state
    for who in scene.view.characters:
        _carry_character(scene, who, renamer)
    for seat, waivers in state.all(GRANTS).items():
        scene.put(GRANTS, seat, renamer.waivers(waivers), REFEREE | Audience.seat(seat))
    for seat, build in state.all(BUILDS).items():
        scene.put(BUILDS, seat, _carried_build(build, renamer), REFEREE | Audience.seat(seat))


def _carry_character(scene: Scene, who: Character, renamer: Renamer) -> None:
    state = scene.state
    if spent := state.get(SPENT, who.id):
        scene.put(SPENT, who.id, renamer.keys("pool", spent), who.known)
    if improved := state.get(IMPROVED, who.id):
        scene.put(IMPROVED, who.id, tuple(renamer.keys("skill", dict.fromkeys(improved))), who.known)
    if sheet := state.get(SHEETS, who.id):
        kept = state.get(KEPT_AWARDS, who.id) or {}
        found = {name: levels for name, levels in kept.items() if renamer.name("skill", name) != name}
        if found:
            scene.put(KEPT_AWARDS, who.id, {it: kept[it] for it in kept if it not in found}, who.known)
        give_sheet(scene, who, renamer.sheet(replace(sheet, awards=sheet.awards | found)))


def _carried_build(build: Build, renamer: Renamer) -> Build:
    paused = build.paused and _carried_build(build.paused, renamer)
    base = build.base and renamer.sheet(build.base)
    return replace(build, steps=tuple(map(renamer.sheet, build.steps)), paused=paused, base=base)


def names_to_carry(view: View, setting: Setting) -> list[tuple[str, str]]:
    """Return the kind and name of all that characters still use, and the setting no longer has."""
    found: set[tuple[str, str]] = set()
    for who in view.characters:
        found.update(missing_names(profile_of(view.state, who, setting)))
        found.update(("skill", name) for name in view.state.get(KEPT_AWARDS, who.id) or ())
        found.update(("pool", it) for it in view.state.get(SPENT, who.id) or () if not setting.pools.has(it))
    return sorted(found)


@action("Carry the sheets over", by=By.REFEREE, name="carry-over")
def carry_one_over(
    scene: Scene,
    kind: Annotated[str, Choice("Kind", {kind: kind.capitalize() for kind in KINDS})],
    old: Annotated[str, Text("Old name", 60)],
    new: Annotated[str, Text("New name", 60)],
) -> None:
    """Rename one thing on every sheet, after the setting has been saved."""
    setting = setting_at_table(scene.state)
    names = Index(kind, dict.fromkeys(names_by_kind(setting)[kind]))
    new = names.pick(new)
    if kind != "item":
        missing = [name for each, name in names_to_carry(scene.view, setting) if each == kind]
        old = pick(old, missing, f"lost {kind}")
    elif names.has(old):
        raise InputError(f"The setting still has {names.spelt(old)}. Rename it there first.")
    carry_over(scene, {(kind, old): new})
    scene.tell(EVERYONE, f"On every sheet, the {kind} {old} is now {new}.")

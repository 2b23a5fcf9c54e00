"""Changing the scene: who leaves, who comes in, and where each stands on its plan."""

from dataclasses import replace

from rulewright.adventures.adventure import Adventure, AdventureScene
from rulewright.kit import CHARACTERS, REFEREE, Character, Role, Scene, fold
from rulewright.kit.figures import UNSEEN, explores, stand, uncover
from rulewright.kit.plans import is_revealed, plan_of
from rulewright.table import casting, plans
from rulewright.table.casting import Part
from rulewright.table.offstage import Stage
from rulewright.table.visits import RUNNING, VISITS, Visit, visit_key


def set_scene(scene: Scene, loaded: Adventure, chosen: AdventureScene) -> tuple[str, ...]:
    """Put a scene's plan and its own characters in place of the rest, and return the ids of its cast."""
    plans.put_away(scene)
    written = loaded.plan(chosen.plan)
    left_at = plans.lay_out(scene, written) if written else {}
    for who in scene.view.characters:
        if who.id in left_at and explores(scene.state, who):
            stand(scene, who, left_at[who.id])
    plans.place_party(scene, chosen.party_area or None)
    if written:
        uncover(scene, [each.area for each in chosen.cast if each.role is Role.PARTY])
    change = _CastChange(scene, loaded, chosen, left_at)
    cast = change.make()
    casting.announce(scene, change.arrivals)
    casting.give_portraits(scene, loaded)
    return cast


def clear(scene: Scene) -> None:
    """Put away a scene's plan and characters, and bring back any who were here before all scenes."""
    plans.put_away(scene)
    stage = Stage(scene)
    _send_off(scene, stage, set())
    casting.announce(scene, [stand(scene, who, None) for who in _bring_guests(stage, "", but=set())])


class _CastChange:
    def __init__(
        self, scene: Scene, loaded: Adventure, chosen: AdventureScene, left_at: dict[str, str]
    ) -> None:
        self._scene, self._loaded, self._chosen, self._left_at = scene, loaded, chosen, left_at
        self._stage = Stage(scene)
        self.arrivals: list[Character] = []

    def make(self) -> tuple[str, ...]:
        scene, stage = self._scene, self._stage
        parts = list(casting.parts_of(self._chosen))
        # Like the hidden, those in unrevealed areas come last, so that no one else's name depends on them.
        parts.sort(key=self._is_unseen)
        roles = {key: self._role(part) for part in parts for key in casting.players_of(scene, stage, part)}
        # One who is to hide leaves like the rest, or the players could tell the difference.
        staying = {
            who.id for who in scene.view.characters if roles.get(who.id) is who.role is not Role.HIDDEN
        }
        _send_off(scene, stage, staying)
        for guest in _bring_guests(stage, self._chosen.name, but=set(roles)):
            self.arrivals.append(stand(scene, guest, self._left_at.get(guest.id)))
        return tuple(key for part in parts for key in self._fill(part))

    def _role(self, part: Part) -> Role:
        return Role.HIDDEN if self._is_unseen(part) else part.entry.role

    def _is_unseen(self, part: Part) -> bool:
        area = self._area(part)
        return area is not None and not is_revealed(self._scene.state, area)

    def _area(self, part: Part) -> str | None:
        return (part.entry.area or None) if plan_of(self._scene.state) else None

    def _fill(self, part: Part) -> list[str]:
        scene, stage = self._scene, self._stage
        cast = list(casting.players_of(scene, stage, part))
        for key in cast:
            packed, here = stage.packed.get(key), scene.state.get(CHARACTERS, key)
            area = self._area(part) or self._left_at.get(key)
            if packed and fold(packed.scene) == fold(self._chosen.name):
                as_it_left = stage.bring_back(key, packed.who.role)
                self.arrivals.append(stand(scene, as_it_left, self._left_at.get(key, area)))
            elif packed:
                self._enter(stage.bring_back(key, self._role(part)), part, area)
            elif here is None:
                scene.write(REFEREE, "note", f"{part.entry.name} was removed, and does not come back.")
            elif area and (self._area(part) or not explores(scene.state, here)):
                stand(scene, here, area)
        as_it_begins = Part(part.key, replace(part.entry, role=self._role(part)))
        for who in casting.fill(scene, stage, self._loaded, as_it_begins):
            self._enter(who, part, self._area(part))
            cast.append(who.id)
        return cast

    def _enter(self, who: Character, part: Part, area: str | None) -> None:
        if who.role is part.entry.role:
            self._scene.drop(UNSEEN, who.id)
        else:
            self._scene.put(UNSEEN, who.id, part.entry.role, REFEREE)
        self.arrivals.append(stand(self._scene, who, area))


def _send_off(scene: Scene, stage: Stage, staying: set[str]) -> None:
    view = scene.view
    leaving = [who for who in view.characters if not explores(view.state, who) and who.id not in staying]
    left = view.state.get(RUNNING) or ""
    stage.send_off(leaving, left, (scene.state.get(VISITS, visit_key(left)) or Visit()).cast)


def _bring_guests(stage: Stage, name: str, but: set[str]) -> list[Character]:
    """Bring back those who were in a scene, or at the table before any, without being cast."""
    guests = [it.who for it in stage.packed.values() if it.guest and fold(it.scene) == fold(name)]
    guests.sort(key=lambda who: (who.role is Role.HIDDEN, who.name))
    return [stage.bring_back(who.id, who.role) for who in guests if who.id not in but]

"""Carrying play over to a changed adventure: scenes under new names, and clocks of new sizes."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.adventures.adventure import Adventure, AdventureScene
from rulewright.kit import EVERYONE, REFEREE, Scene, fold
from rulewright.table import casting, clocks, plans
from rulewright.table.offstage import PACKED
from rulewright.table.visits import RUNNING, VISITS, visit_key


def carry_over(play: Scene, old: Adventure, new: Adventure) -> None:
    """Make what has happened fit the new text, and tell the referee of what has yet to take effect."""
    plans.refresh(play, new)
    for before, after in _versions(play, old, new):
        if before.name != after.name:
            _rename(play, before, after)
        _resize_clocks(play, before, after)
        if after.name == play.state.get(RUNNING) and _on_arrival(after) - _on_arrival(before):
            hint = f"To bring in the new cast or clocks of {after.name}, close it and start it again."
            play.write(REFEREE, "note", hint)


def _versions(play: Scene, old: Adventure, new: Adventure) -> Iterator[tuple[AdventureScene, AdventureScene]]:
    """Yield each scene that has been played, with what it has become.

    One whose name has gone is taken to be the newcomer that has most of its contents, if any has half.
    """
    newcomers = {each: _contents(each) for each in new.scenes if not old.scene(each.name)}
    for before in (each for each in old.scenes if play.state.get(VISITS, visit_key(each.name))):
        if after := new.scene(before.name):
            yield before, after
        elif newcomers and (had := _contents(before)):
            _, likest = max(((len(had & has), each) for each, has in newcomers.items()), key=lambda it: it[0])
            if 2 * len(had & newcomers[likest]) >= len(had):
                del newcomers[likest]
                yield before, likest


def _contents(scene: AdventureScene) -> set[object]:
    return {replace(each, line=0) for each in scene.beats} | _on_arrival(scene)


def _on_arrival(scene: AdventureScene) -> set[object]:
    return {(each.name, each.count) for each in scene.cast} | {each.name for each in scene.clocks}


def _rename(play: Scene, before: AdventureScene, after: AdventureScene) -> None:
    visit = play.state.get(VISITS, visit_key(before.name))
    assert visit
    play.drop(VISITS, visit_key(before.name))
    play.put(VISITS, visit_key(after.name), visit, REFEREE)
    for was, now in zip(
        casting.parts_of(before), casting.parts_of(replace(before, name=after.name)), strict=True
    ):
        if ids := play.state.get(casting.PLAYED_BY, was.key):
            play.drop(casting.PLAYED_BY, was.key)
            play.put(casting.PLAYED_BY, now.key, ids, REFEREE)
    for key, packed in play.state.all(PACKED).items():
        if fold(packed.scene) == fold(before.name):
            play.put(PACKED, key, replace(packed, scene=after.name), REFEREE)
    if fold(play.state.get(RUNNING) or "") == fold(before.name):
        play.put(RUNNING, "", after.name, EVERYONE)


def _resize_clocks(play: Scene, before: AdventureScene, after: AdventureScene) -> None:
    sizes = {fold(each.name): each.size for each in before.clocks}
    for entry in after.clocks:
        if sizes.get(fold(entry.name), entry.size) != entry.size and clocks.named(play.state, entry.name):
            clocks.clock.function(play, entry.name, entry.size)

"""How play reaches each outcome whose odds are shown. The conformance suite holds the odds to these."""

from collections.abc import Collection, Mapping

from rulewright.kit import REFEREE, Character, Scene
from rulewright.systems.tucs.files.fields import MOST
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.inputs import LAST_TU
from rulewright.systems.tucs.play.shelves import DAMAGE, EFFECTS, INTENTS, LOST_SPELLS, QUEUE, effects_on
from rulewright.systems.tucs.play.spells import clear
from rulewright.systems.tucs.rules.initiative import order
from rulewright.systems.tucs.rules.sheet import Deed
from rulewright.systems.tucs.rules.timeline import Declaration, Intent

FATES = ("safe", "a_blow_lands", "stunned_first")
"""The outcome for each `Fate` of a spell."""


def race_the_declared(who: Character, theirs: int, scene: Scene) -> str:
    """Return how a character's action stands to a rival's TU."""
    return order(_declared(scene, who).due, theirs)


def race_the_undeclared(who: Character, rival: Character, due: Deed | None, deed: Deed, scene: Scene) -> str:
    """Have a rival declare, after doing what is `due` to no one, and return who comes first."""
    if due and timeline.pending(scene.state, rival):
        scene.put(INTENTS, rival.id, Intent(due), REFEREE)
    _do(scene, "declare", who=(rival,), action=deed.name)
    return order(_declared(scene, who).due, _declared(scene, rival).due)


def compare_the_dues(caster: Character, dues: Collection[int], scene: Scene) -> str:
    """Return whether any of these TUs is in a caster's window."""
    return "one_is_due" if any(due in _declared(scene, caster).window for due in dues) else "clear"


def rolled(target: Character, scene: Scene) -> str:
    """Return how the first attack roll or saving throw against a target has ended."""
    return scene.outcomes[target.id]


def strike_when_due(who: Character, target: Character, scene: Scene) -> str | None:
    """Wait for a character's action while no one else does anything, and carry it out."""
    now = timeline.now(scene.state)
    if _declared(scene, who).due == now:
        _do(scene, "act", who=(who,), target=(target,), again=False)
        return rolled(target, scene)
    _clear_all_but(scene, [who], poisoned=None)
    if effects_on(scene.state, target):
        _do(scene, "advance")
    else:
        # The TU makes no difference, and this way all ten rolls become one case.
        _do(scene, "move", who=who, to=now)
    return None


def keep_at_the_caster(
    caster: Character, foes: Mapping[Character, Deed | None], start: int, scene: Scene
) -> str | None:
    """Have the foes repeat their attacks, and cast any spell once, until a caster's spell is due or gone."""
    declared, now = timeline.pending(scene.state, caster), timeline.now(scene.state)
    if declared is None:
        lost = any(loss.at > start for loss in scene.state.get(LOST_SPELLS, caster.id) or ())
        return "a_blow_lands" if lost else "stunned_first"
    if declared.due == now:
        return "safe"
    hostile = {foe: deed for foe, deed in foes.items() if deed and deed.hostile}
    _clear_all_but(scene, [caster, *hostile], poisoned=caster)
    # The odds are those of a caster who lives, as their label says.
    scene.put(DAMAGE, caster.id, -MOST, REFEREE)
    for foe, deed in hostile.items():
        theirs = timeline.pending(scene.state, foe)
        if theirs and theirs.due == now:
            # A player's view has no foe's intent.
            intent = scene.state.get(INTENTS, foe.id) or Intent(deed)
            scene.put(INTENTS, foe.id, intent, REFEREE)
            _do(scene, "act", who=(foe,), target=(caster,))
            if deed.spell or intent.once:
                scene.put(QUEUE, foe.id, Declaration("rest", LAST_TU), REFEREE)
            # Forget what tells apart cases that go on alike.
            scene.drop(DAMAGE, caster.id)
            scene.outcomes.clear()
            return None
        if not (theirs or timeline.hindrance(scene.state, foe)):
            _do(scene, "declare", who=(foe,), action=deed.name, target=(caster,))
            return None
    _do(scene, "advance")
    return None


def _do(scene: Scene, name: str, **fields: object) -> None:
    """Play an action. It is found by its name, since the actions import this module."""
    next(each for each in scene.view.system.actions if each.name == name).function(scene, **fields)


def _declared(scene: Scene, who: Character) -> Declaration:
    declared = scene.state.get(QUEUE, who.id)
    assert declared
    return declared


def _clear_all_but(scene: Scene, kept: Collection[Character], poisoned: Character | None) -> None:
    """Take everyone else's action off the time line, and all poison but that in one character."""
    for who, _ in timeline.queue(scene.state):
        if who not in kept:
            clear(scene, who)
    for key, effect in scene.state.all(EFFECTS).items():
        if effect.poison and not (poisoned and effect.bearer == poisoned.id):
            scene.drop(EFFECTS, key)

"""Running an adventure: the list of scenes, one scene's beats, clocks, and handouts."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from rulewright.adventures.adventure import AdventureScene, Cue, Passage, PreparedTest
from rulewright.adventures.prose import anonymous
from rulewright.adventures.shelf import shipped
from rulewright.kit import Character, Odds, Role, View, fold, plan_of
from rulewright.table import clocks as table_clocks
from rulewright.table import handouts as table_handouts
from rulewright.table import offstage, pictures, scenes
from rulewright.table.adventure import adventure_of
from rulewright.web.parts.canvas import Canvas, Gone
from rulewright.web.parts.figures import status_of
from rulewright.web.picture_tags import illustrated


class _Beat(NamedTuple):
    """One thing in a scene. Just one of `html`, `test` and `handout` is there."""

    key: str
    done: bool = False
    html: Markup = Markup()
    aloud: bool = False
    test: PreparedTest | None = None
    chances: Iterable[tuple[Character, Odds]] = ()
    handout: str = ""


def scene_list(canvas: Canvas, about: str) -> str:
    """Draw the adventure's scenes, each of which starts with a tap."""
    canvas.require_referee()
    view = canvas.view
    adventure = adventure_of(view)
    names = [each.name for each in adventure.scenes] if adventure else []
    return canvas.draw(
        "parts/scene_list.html",
        adventure=adventure,
        examples=[] if adventure else shipped(view.system),
        scenes=[(name, scenes.progress(view, name).started) for name in names],
        running=scenes.current(view),
        question=view.once(_before_leaving),
    )


def _before_leaving(view: View) -> str:
    """Return what to ask before another scene starts, which is nothing unless that would end a fight."""
    foes = (status_of(view, who) for who in view.characters if who.role in (Role.SEEN, Role.OPEN))
    fighting = any(not status.down and (status.awaited or status.intent) for status in foes)
    return "A fight is going on. End it, and start this scene?" if fighting else ""


def introduction(canvas: Canvas, about: str) -> str:
    """Draw what the referee reads before the evening."""
    adventure = adventure_of(canvas.view)
    if adventure is None:
        raise Gone
    return f'<div class="prose">{_for_the_referee(canvas, adventure.introduction)}</div>'


def scene(canvas: Canvas, about: str) -> str:
    """Draw the scene of this name, with a button for each thing that it has ready."""
    view, adventure = canvas.view, adventure_of(canvas.view)
    found = adventure and adventure.scene(about)
    if not (adventure and found):
        raise Gone
    written, plan = adventure.plan(found.plan), plan_of(view.state)
    return canvas.draw(
        "parts/scene.html",
        scene=found,
        running=fold(found.name) == fold(scenes.current(view)),
        question=view.once(_before_leaving),
        beats=[_beat(canvas, found, each) for each in found.beats],
        plan_is_away=bool(written and not (plan and plan.name == written.name)),
    )


def _beat(canvas: Canvas, owner: AdventureScene, beat: Passage | PreparedTest | Cue) -> _Beat:
    view, key = canvas.view, scenes.beat_key(beat)
    done = key in scenes.progress(view, owner.name).done
    match beat:
        case Passage():
            return _Beat(key, done, _for_the_referee(canvas, beat.text), beat.aloud)
        case PreparedTest():
            return _Beat(key, done, test=beat, chances=view.once(scenes.chances, beat))
        case Cue():
            return _Beat(
                key,
                bool(_shown(view, beat.handout)) and not _has_changed(view, beat.handout),
                handout=beat.handout,
            )


def prepared(canvas: Canvas, about: str) -> str:
    """Draw the choice of whom to ask a scene's test, which is named by its key and its scene."""
    key, _, name = about.partition("/")
    adventure = adventure_of(canvas.view)
    found = adventure and adventure.scene(name)
    for beat in found.beats if found else ():
        if isinstance(beat, PreparedTest) and scenes.beat_key(beat) == key:
            return canvas.draw("parts/prepared.html", test=beat, named={"scene": name, "beat": key})
    raise Gone


def _for_the_referee(canvas: Canvas, markdown: str) -> Markup:
    return illustrated(canvas.base, markdown, pictures.named(canvas.view).values())


def _shown(view: View, name: str) -> table_handouts.Shown | None:
    return next((each for each in table_handouts.shown(view) if fold(each.name) == fold(name)), None)


def _has_changed(view: View, name: str) -> bool:
    """Return whether a handout's words in the adventure differ from those that were last shown."""
    adventure, shown = adventure_of(view), _shown(view, name)
    written = adventure and adventure.handout(name)
    return bool(written and shown and anonymous(written.text)[0] != shown.text)


def setting(canvas: Canvas, about: str) -> str:
    """Draw the scene's name and the clocks, above the stage."""
    view = canvas.view
    return canvas.draw("parts/setting.html", scene=scenes.current(view), clocks=table_clocks.clocks(view))


def clock(canvas: Canvas, about: str) -> str:
    """Draw what else the referee can do with a clock."""
    canvas.require_referee()
    found = table_clocks.named(canvas.view.state, about)
    if found is None:
        raise Gone
    return canvas.draw("parts/clock.html", clock=found)


def handout_list(canvas: Canvas, about: str) -> str:
    """Draw every handout, for the referee to show."""
    canvas.require_referee()
    adventure, shown = adventure_of(canvas.view), {it.name: it for it in table_handouts.shown(canvas.view)}
    names = dict.fromkeys([*(each.name for each in (adventure.handouts if adventure else ())), *shown])
    return canvas.draw("parts/handout_list.html", handouts=[(name, shown.get(name)) for name in names])


def handout(canvas: Canvas, about: str) -> str:
    """Draw a player's copy of a handout or, for the referee, the handout and whom to show it to."""
    view, adventure = canvas.view, adventure_of(canvas.view)
    shown, written = _shown(view, about), adventure and adventure.handout(about)
    if written:
        name, html = written.name, _for_the_referee(canvas, written.text)
    elif shown:
        name, html = shown.name, illustrated(canvas.base, shown.text, shown.pictures)
    else:
        raise Gone
    return canvas.draw(
        "parts/handout.html", name=name, html=html, shown=shown, changed=_has_changed(view, name)
    )


def journal(canvas: Canvas, about: str) -> str:
    """Draw a player's handouts, the latest open, and a place for their notes."""
    return canvas.draw("parts/journal.html", handouts=table_handouts.shown(canvas.view))


def off_stage(canvas: Canvas, about: str) -> str:
    """Draw those whom earlier scenes have left behind."""
    canvas.require_referee()
    return canvas.draw("parts/off_stage.html", waiting=offstage.waiting(canvas.view))

"""Running an adventure's scenes: who is in one, and what of it has been read aloud or asked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from hashlib import blake2b
from itertools import groupby
from typing import Annotated, Any, NamedTuple, TypeVar

from rulewright.adventures.adventure import Adventure, AdventureScene, Cue, Passage, PreparedTest
from rulewright.adventures.prose import anonymous, picture_key, plain
from rulewright.adventures.writing import with_scene
from rulewright.chance import GivenDice
from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Odds,
    Role,
    Scene,
    Several,
    Slash,
    Switch,
    Text,
    View,
    action,
    counted,
    fold,
    listed,
)
from rulewright.kit.figures import stand
from rulewright.kit.names import pick_short
from rulewright.table import (
    adventure,
    casting,
    clocks,
    handouts,
    offstage,
    pictures,
    plans,
    prompts,
    requests,
    staging,
)
from rulewright.table.adventure import adventure_of
from rulewright.table.asking import Asking, askings, is_waiting
from rulewright.table.dice import TableDice
from rulewright.table.offstage import Stage
from rulewright.table.pictures import Picture
from rulewright.table.visits import RUNNING, VISITS, Visit, visit_key

Beat = TypeVar("Beat", Passage, PreparedTest)


class Progress(NamedTuple):
    """How far a scene has got."""

    started: bool
    done: frozenset[str]
    """The keys of the beats that have been read aloud or asked."""


def current(view: View) -> str:
    """Return the name of the scene that is running, or "" if none is."""
    return view.state.get(RUNNING) or ""


def progress(view: View, name: str) -> Progress:
    """Return how far a scene has got, which only the referee knows."""
    visit = view.state.get(VISITS, visit_key(name)) or Visit()
    return Progress(visit.started, frozenset(visit.done))


def beat_key(beat: Passage | PreparedTest | Cue) -> str:
    """Return what a command calls a beat. It comes from the content, so it outlasts edits around it."""
    return blake2b(repr(replace(beat, line=0)).encode(errors="replace"), digest_size=6).hexdigest()


def asks(view: View, test: PreparedTest, who: Sequence[Character] = ()) -> list[dict[str, Any]]:
    """Return the command for each who can make a test: of `who`, or else those named, or else the party."""
    return [each.command for each in askings(view, test, who)[0]]


def chances(view: View, test: PreparedTest) -> list[tuple[Character, Odds]]:
    """Return the odds of each whom a test would be asked of."""
    found = []
    for who, _, attempt in askings(view, test, ())[0]:
        with suppress(InputError):  # The player has a number to give, or the sum is too long.
            found += [(who, attempt.odds(view))] if attempt else []
    return found


def forecast_view(view: View, name: str) -> View:
    """Return the referee's view as it would be if a scene had started. Nothing is changed."""
    rehearsal = Scene(view.state, view, TableDice(GivenDice([])), "forecast", "")
    _start(rehearsal, *_find(view, name))
    return View(view.system, rehearsal.state, view.seat)


def add_picture(scene: Scene, picture: Picture, *, beside: bool = False) -> Picture:
    """Name a picture, put it wherever the adventure was waiting for it, and return it.

    It replaces any other of its name or, `beside` that one, is given a number.
    """
    added = (pictures.add_beside if beside else pictures.add_named)(scene, picture)
    is_new = added not in pictures.named(scene.view).values()
    handouts.add_late_pictures(scene)
    if loaded := adventure_of(scene.view):
        casting.give_portraits(scene, loaded)
        plans.refresh(scene, loaded)
        if is_new:
            key = picture_key(added.name)
            plans.note_misfits(scene, (it for it in loaded.plans if picture_key(it.picture) == key))
    return added


def _give_portraits(scene: Scene) -> None:
    if loaded := adventure_of(scene.view):
        casting.give_portraits(scene, loaded)


def _visit(scene: Scene, name: str) -> Visit:
    return scene.state.get(VISITS, visit_key(name)) or Visit()


def _names(view: View) -> list[str]:
    loaded = adventure_of(view)
    return [each.name for each in loaded.scenes] if loaded else []


def _find(view: View, name: str) -> tuple[Adventure, AdventureScene]:
    loaded = adventure_of(view)
    if loaded is None:
        raise InputError("There is no adventure yet. Load one, or make a scene.")
    found = loaded.scene(name) or loaded.scene(pick_short(name, _names(view), "scene"))
    assert found
    return loaded, found


_SCENE = Text("Scene", 200, suggestions=_names, menu=True)


@action("Start a scene", by=By.REFEREE, name="scene", undoable=None)
def start_scene(scene: Scene, name: Annotated[str, _SCENE]) -> None:
    """Bring in a scene's cast and start its clocks. The referee's other characters go off stage."""
    _start(scene, *_find(scene.view, name))


def _start(scene: Scene, loaded: Adventure, chosen: AdventureScene) -> None:
    if fold(chosen.name) == fold(current(scene.view)):
        return
    scene.write(EVERYONE, "title", chosen.name, scene=True)
    if current(scene.view):
        _withdraw_tests(scene)
    scene.put(RUNNING, "", chosen.name, EVERYONE)
    cast = staging.set_scene(scene, loaded, chosen)
    visit = _visit(scene, chosen.name)
    started = list(visit.clocks)
    # Open ones come first, so that a secret one never takes the last place from one of them.
    for entry in sorted(chosen.clocks, key=lambda entry: entry.secret):
        if fold(entry.name) in started or clocks.named(scene.state, entry.name):
            continue
        if clocks.has_room(scene.state):
            clocks.begin(scene, clocks.Clock(entry.name, entry.size, secret=entry.secret))
            started.append(fold(entry.name))
        else:
            scene.write(REFEREE, "note", f"There is no room for the clock {entry.name}. Drop another.")
    scene.put(VISITS, visit_key(chosen.name), Visit(True, cast, tuple(started), visit.done), REFEREE)


def _withdraw_tests(scene: Scene) -> None:
    """Withdraw what the party has yet to roll, which belongs to the scene that they are leaving."""
    asked = [each for each in prompts.waiting(scene.view) if each.who.role is Role.PARTY]
    tried = [each for each in requests.pending(scene.view) if each.who.role is Role.PARTY]
    for prompt in asked:
        prompts.close(scene, prompt)
    for request in tried:
        scene.drop(requests.REQUESTS, request.key)
    if count := len(asked) + len(tried):
        scene.write(REFEREE, "note", f"Withdrawn with the last scene: {counted(count, 'unanswered test')}.")


@action("Close the scene", by=By.REFEREE, name="close-scene", undoable=None)
def close_scene(scene: Scene) -> None:
    """Send the scene's characters off stage, and bring back any who were here before it."""
    if name := current(scene.view):
        scene.tell(EVERYONE, f"The scene ends: {name}")
        _withdraw_tests(scene)
        scene.drop(RUNNING, "")
        staging.clear(scene)
        _give_portraits(scene)


_OFF_STAGE = Text("Who", suggestions=lambda view: [who.name for who in offstage.waiting(view)], menu=True)


@action("Recall", by=By.REFEREE)
def recall(scene: Scene, who: Annotated[str, _OFF_STAGE]) -> None:
    """Bring a character back from off stage, as it left."""
    found = offstage.called(scene.view, who)
    casting.announce(scene, [stand(scene, Stage(scene).bring_back(found.id, found.role), None)])
    _give_portraits(scene)


@action("Make a scene", by=By.REFEREE, name="new-scene")
def new_scene(
    scene: Scene,
    name: adventure.SectionName,
    text: adventure.SectionText = "",
    start: Annotated[bool, Switch("Start it now")] = False,
) -> None:
    """Add a scene to the end of the adventure."""
    adventure.check_new(name, _names(scene.view), "scene")
    loaded = adventure.extend(scene, with_scene(adventure.text_of(scene.view), name, text))
    if start:
        _start(scene, loaded, loaded.scenes[-1])
    else:
        scene.tell(REFEREE, f"A new scene is ready: {loaded.scenes[-1].name}")


_BeatName = Annotated[str | None, Text("Beat", help="Its key, or its number among the scene’s own kind.")]
_InScene = Annotated[str | None, replace(_SCENE, help="The one that is running, if it is left out.")]


def _take_beat(play: Scene, kind: type[Beat], what: str, beat: str | None, name: str | None) -> Beat:
    """Return a beat by key or number, or else the first that is still to do, and note that it is done."""
    if not (name := name or current(play.view)):
        raise InputError("No scene is running. Start one, or say which.")
    _, chosen = _find(play.view, name)
    beats = [it for it in chosen.beats if isinstance(it, kind) and (not isinstance(it, Passage) or it.aloud)]
    visit: Visit = _visit(play, chosen.name)
    for number, each in enumerate(beats, 1):
        key = beat_key(each)
        if (beat in (key, str(number))) if beat else (key not in visit.done):
            done = tuple(dict.fromkeys((*visit.done, key)))
            play.put(VISITS, visit_key(chosen.name), replace(visit, done=done), REFEREE)
            return each
    if beat:
        raise InputError(f"{chosen.name} has no such {what}. The adventure may have been changed.")
    raise InputError(f"{chosen.name} has no {what} left.")


@action("Read aloud", by=By.REFEREE, name="read-aloud")
def read_aloud(
    play: Scene, beat: _BeatName = None, scene: _InScene = None, text: adventure.SectionText = ""
) -> None:
    """Send everyone a scene's passage, or some text. With neither, it is the next passage."""
    if text and beat:
        raise InputError("Give a passage of the scene or some text, and not both.")
    text, names = anonymous(text or _take_beat(play, Passage, "passage", beat, scene).text)
    shown = handouts.pictures_for(play.state, names)
    for picture in shown:
        pictures.share(play, f"aloud/{picture.id}", [picture], EVERYONE)
    words = plain(text) or "The referee shows a picture."
    play.write(EVERYONE, "story", words, aloud=text, pictures=[asdict(each) for each in shown])


@action("Ask for a prepared test", by=By.REFEREE, name="ask-prepared", undoable=None)
def ask_prepared(
    play: Scene,
    beat: _BeatName = None,
    scene: _InScene = None,
    who: Annotated[tuple[Character, ...], Several("Who", own=False)] = (),
) -> None:
    """Ask for a scene's test: of `who`, or else of those that it names, or else of the party."""
    view = play.view
    found, reasons = askings(view, _take_beat(play, PreparedTest, "test", beat, scene), who)
    if not found:
        raise InputError("\n".join(["No one can make that test.", *(reasons or ["There is no party yet."])]))
    waiting = [each.who for each in found if is_waiting(view, each)]
    for shared, alike in groupby((each for each in found if each.who not in waiting), _all_but_who):
        asking = prompts.ask if shared["do"] == prompts.ask.name else requests.request
        fields = {name: it for name, it in shared.items() if name != "do"}
        fields["who"] = [each.who.id for each in alike]
        asking.function(play, **asking.parameters.read(fields, view))
    if waiting:
        reasons.append(f"That test is waiting already for {listed(each.name for each in waiting)}.")
    for reason in reasons:
        play.write(REFEREE, "note", reason)


def _all_but_who(asking: Asking) -> dict[str, Any]:
    return {name: it for name, it in asking.command.items() if name != "who"}


def _from_chat(view: View, text: str) -> dict[str, Any]:
    if not text:
        raise InputError("Write it as /scene The courtyard.")
    return {"do": start_scene.name, "name": text}


ACTIONS = (start_scene, close_scene, recall, new_scene, read_aloud, ask_prepared)
SLASH = Slash(("/scene",), "start one, as the referee: /scene The courtyard", _from_chat)

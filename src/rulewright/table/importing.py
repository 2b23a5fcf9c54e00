"""Checks an exported campaign whole, piece by piece, and writes it to a store of its own."""

import gc
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple
from itertools import islice
from pathlib import Path
from time import thread_time
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from rulewright.errors import InputError
from rulewright.kit import State, System, View
from rulewright.kit.lines import speaker, spell
from rulewright.kit.registry import find_system
from rulewright.kit.state import Change, Fact
from rulewright.table.album import Album
from rulewright.table.events import Event
from rulewright.table.json_pieces import JsonPieces, PieceTooLarge, Unreadable
from rulewright.table.ledger import Ledger
from rulewright.table.picture_export import Exported, check_held, take_in
from rulewright.table.soundness import Shelves, Unsound, read_through, unsound_if_it_fails, views_of
from rulewright.table.store import Charter, Store
from rulewright.table.table import Table
from rulewright.table.world import World

T = TypeVar("T")

FORMAT = 2
FORMAT_WITHOUT_PICTURES = 1
"""An export says the lowest format that holds it, so that an older Rulewright takes all that it can."""
MAX_FILE = 1024**3
"""Bytes. They take room on the disk, and not in memory."""
MAX_STATE = 8_000_000
"""Characters in all the current facts, not counting indentation. These do stay in memory."""
UNDO_SECONDS = 0.25
"""How long undos are tried for, from the latest, when the log adds up to the state as play leaves it."""
EDITED_UNDO_SECONDS = 120
"""When it does not, every undo is tried, and the file is refused if that takes longer than this."""

MOVE_THE_STORE = (
    "Nothing was imported. To move so large a campaign, run `rulewright backup` where it was played, and "
    "`rulewright restore` here with a new --data folder."
)
_AGAIN = "Nothing was imported. Choose a file that Export made, as it made it."

_FORMAT: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=1)])
_CHARTER = TypeAdapter(Charter)
_FACT = TypeAdapter(tuple[str, str, Fact])
_EVENT = TypeAdapter(Event)
_PICTURE = TypeAdapter(Exported)
_SILENT_EVENT = TypeAdapter(str)
_IDS = TypeAdapter(list[str])
_ID = re.compile(r"[\w-]{1,40}", re.ASCII)
_LONGEST_IN_CHARTER = 1000


class Pages:
    """Draws what a table shows, to see that it can be drawn. The layer that has the templates fills it in."""

    def panels(self, table: Table, view: View) -> None:
        """Draw one seat's panels."""

    def lines(self, system: System, lines: list[dict[str, Any]], by: str) -> None:
        """Draw one event's lines."""


class _ShelvesWithAlbum(Shelves):
    """They also check that each picture that a fact is about has come with the file."""

    def __init__(self, system: System, album: Album) -> None:
        super().__init__(system)
        self._album = album

    def check(self, name: str, fact: Fact | None) -> None:
        super().check(name, fact)
        check_held(self._album, name, fact)


def stage(file: Path, store: Path, pages: type[Pages]) -> Charter:
    """Check the campaign in a file, and write it to a new store, from which a venue can adopt it.

    It raises `InputError` for a file that is not sound. It is slow, so a server calls it in another process.
    """
    try:
        return _stage(file, store, pages())
    finally:
        # That process then lies idle, and would hold on to the table while the server opens its own copy.
        gc.collect()


def _stage(file: Path, store: Path, pages: Pages) -> Charter:
    charter, has_pictures = _charter(file)
    system = find_system(charter.system)
    with closing(Store(store)) as staged, closing(Ledger()) as ledger:
        album = staged.album(charter.id)
        if has_pictures:
            _store_pictures(file, album)
        shelves = _ShelvesWithAlbum(system, album)
        staged.add_table(charter, _state(file, shelves), _log(file, system, shelves, ledger, pages))
        _try_out(Table(charter, system, staged, World()), ledger, pages)
    return charter


@contextmanager
def _opened(file: Path) -> Iterator[JsonPieces]:
    try:
        with file.open(encoding="utf-8-sig") as text:
            yield JsonPieces(text)
    except UnicodeDecodeError:
        raise InputError(f"That file is not UTF-8 text. {_AGAIN}") from None
    except PieceTooLarge as error:
        raise InputError(f"{error}, which is the limit for one event or fact. {MOVE_THE_STORE}") from None
    except Unreadable as error:
        raise InputError(f"That is not a whole campaign. {error}. {_AGAIN}") from None


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Unsound as fault:
        raise InputError(f"The campaign in that file is damaged {place}: {fault}. {_AGAIN}") from None


def _load(kind: TypeAdapter[T], text: str) -> T:
    try:
        return kind.validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = ".".join(map(str, first["loc"]))
        # Only a missing field's name is sure to be ours, and not a key that was read from the file.
        if "forced" in first["loc"]:
            field = "replay.forced"
        elif field.startswith("files."):
            field = "files"
        fault = "is missing" if first["type"] == "missing" else "is of the wrong kind"
        raise Unsound(f"its {field or 'value'} {fault}") from None


def _charter(file: Path) -> tuple[Charter, bool]:
    """Return the file's table, which an editor may have moved to the end, and whether it has pictures."""
    parts: dict[str, str] = {}
    wanted = ("rulewright_campaign", "table", "facts", "log")
    with _opened(file) as pieces:
        for key in pieces.members():
            if key in parts:
                raise Unreadable(f"Line {pieces.line:,} has a second “{key}”")
            if key in ("rulewright_campaign", "table"):
                parts[key] = pieces.value()
            else:
                pieces.skip()
                parts |= {key: ""} if key in (*wanted, "pictures") else {}
            if key == "rulewright_campaign":
                _check_format(parts[key])
        pieces.finish()
        if missing := [key for key in wanted if key not in parts]:
            raise Unreadable(f"It has no “{missing[0]}”")
    with _at("in its table"):
        charter = _load(_CHARTER, parts["table"])
        if not _ID.fullmatch(charter.id):
            raise Unsound("the id is not one of ours")
        if max(map(len, astuple(charter))) > _LONGEST_IN_CHARTER:
            raise Unsound(f"a value is over {_LONGEST_IN_CHARTER:,} characters")
    return charter, "pictures" in parts


def _check_format(text: str) -> None:
    with _at("in its “rulewright_campaign”"):
        if _load(_FORMAT, text) > FORMAT:
            raise InputError("That file was exported by a newer Rulewright. Upgrade to import it.")


def _items(file: Path, wanted: str) -> Iterator[tuple[int, tuple[int, str]]]:
    """Yield the number, line and text of each item in one of the file's lists."""
    with _opened(file) as pieces:
        for key in pieces.members():
            if key == wanted:
                yield from enumerate(pieces.items(), 1)
                return
            pieces.skip()


def _store_pictures(file: Path, album: Album) -> None:
    for number, (line, text) in _items(file, "pictures"):
        with _at(f"at picture {number:,}, on line {line:,}"):
            take_in(album, _load(_PICTURE, text))


def _state(file: Path, shelves: Shelves) -> State:
    facts: dict[str, dict[str, Fact]] = {}
    size = 0
    for number, (line, text) in _items(file, "facts"):
        size += len(text)
        if size > MAX_STATE:
            raise InputError(f"That table’s facts are over {MAX_STATE:,} characters. {MOVE_THE_STORE}")
        with _at(f"at fact {number:,}, on line {line:,}"):
            shelf, key, fact = _load(_FACT, text)
            shelves.check(shelf, fact)
            if key in facts.setdefault(shelf, {}):
                raise Unsound("an earlier fact has the same shelf and key")
            facts[shelf][key] = fact
    return State(facts)


def _log(file: Path, system: System, shelves: Shelves, ledger: Ledger, pages: Pages) -> Iterator[Event | str]:
    for number, (line, text) in _items(file, "log"):
        with _at(_event_at(number, line)):
            event = _load(_SILENT_EVENT, text) if text.startswith('"') else _load(_EVENT, text)
            if not _ID.fullmatch(event if isinstance(event, str) else event.id):
                raise Unsound("the id is not one of ours")
            if isinstance(event, Event):
                _check_changes(event, shelves)
                _check_lines(event, system, pages)
                _check_replay(event)
            ledger.enter(event, line)
        yield event
        # Or two of the largest would be in memory at once.
        del event


def _event_at(number: int, line: int) -> str:
    return f"at event {number:,} of the log, on line {line:,}"


def _check_changes(event: Event, shelves: Shelves) -> None:
    for change in event.changes:
        if change.draft:
            raise Unsound("it changes a draft, and drafts are never logged")
        shelves.check(change.shelf, change.before)
        shelves.check(change.shelf, change.after)


def _check_lines(event: Event, system: System, pages: Pages) -> None:
    lines = [line.to_json() for line in event.lines]
    with unsound_if_it_fails("one of its lines cannot be shown"):
        for line in event.lines:
            if line.details.keys() & {"kind", "text", "private"}:
                raise Unsound("a line’s details contradict it")
            _IDS.validate_python(line.details.get("overrules", []))
        if event.corrects is not None and not (event.is_talk and isinstance(lines[0].get("was"), str)):
            raise Unsound("it corrects a post, but lacks the words")
        for shown in lines:
            speaker(shown, event.by)
            spell(shown, system.rulings)
        pages.lines(system, lines, event.by)


def _check_replay(event: Event) -> None:
    """An overruled action is played again with these faces, so each must be one that its die has."""
    if event.replay is None:
        return
    faces = iter(event.faces)
    counts = [count for count, _, _ in event.replay.throws]
    if min(counts, default=0) < 0 or sum(counts) != len(event.faces):
        raise Unsound("its throws do not match its faces")
    for count, sides, lowest in event.replay.throws:
        if not all(lowest <= face < lowest + sides for face in islice(faces, count)):
            raise Unsound("it has a face that its die has not")
    for decision in event.replay.decisions:
        if decision.options and decision.outcome not in decision.options:
            raise Unsound("it has an outcome that is not among its options")


def _try_out(table: Table, ledger: Ledger, pages: Pages) -> None:
    """Show the table to every seat, as it stands and then after each undo in turn."""
    with table.paused() as state:
        with _at("in its facts"):
            _show(table, state, pages, "they do not fit together, so the table would not open")
        as_played = ledger.adds_up_to(state)
    deadline = thread_time() + (UNDO_SECONDS if as_played else EDITED_UNDO_SECONDS)
    for number, line, event_id in ledger.undoable():
        if thread_time() > deadline:
            if as_played:
                return
            raise InputError(
                "That campaign has been edited, so that its log does not add up to its facts, and it is too "
                f"long for every undo to be tried. {MOVE_THE_STORE}"
            )
        event = table.log.get(event_id)
        assert event
        state = state.after(Change(it.shelf, it.key, None, it.before) for it in event.changes)
        with _at(_event_at(number, line)):
            _show(table, state, pages, "undoing it would bring back facts that do not fit together")


def _show(table: Table, state: State, pages: Pages, fault: str) -> None:
    with unsound_if_it_fails(fault):
        for view in views_of(table.system, state):
            read_through(view)
            pages.panels(table, view)

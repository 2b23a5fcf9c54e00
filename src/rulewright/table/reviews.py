"""What a player builds or changes is shown to the referee, who may refuse it, or approve it first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    CHARACTERS,
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Character,
    Move,
    MoveKind,
    Scene,
    Shelf,
    State,
    Switch,
    Text,
    View,
    action,
)
from rulewright.kit.state import Change, Fact
from rulewright.table.differences import Conflict, differences, merge

MAX_LISTED = 60
"""Differences that are kept for one review."""


@dataclass(frozen=True)
class Review:
    """What one player has done to one character. It is keyed by the character's id."""

    seat: str
    player: str
    name: str
    """The character's."""
    differences: tuple[str, ...]
    changes: tuple[Change, ...]
    held: bool
    """If so, the changes have not been made."""

    @property
    def new(self) -> bool:
        """Whether it is a whole new character."""
        return any(each.shelf == CHARACTERS.name and each.before is None for each in self.changes)

    @property
    def backwards(self) -> list[Change]:
        """The changes that would take it back."""
        return [Change(each.shelf, each.key, each.after, each.before) for each in self.changes]

    @property
    def title(self) -> str:
        """What was done, in a few words."""
        return (
            f"{self.player}’s new character {self.name}"
            if self.new
            else f"{self.player}’s change to {self.name}"
        )


REVIEWS = Shelf("table:reviews", Review)
HOLDING = Shelf("table:holding", bool)

ReviewId = Annotated[str | None, Text("Change")]


def put_up_for_review(scene: Scene) -> None:
    """Show the referee what a player's action has just done, and take it back if such changes are held."""
    changes = tuple(change for change in scene.changes if not change.draft)
    who = next(
        filter(None, (scene.state.get(CHARACTERS, each.key.partition("/")[0]) for each in changes)), None
    )
    if who is None:
        return
    seat, held = scene.view.seat, bool(scene.state.get(HOLDING))
    review = Review(seat.id, seat.name, who.name, (), changes, held)
    _refuse_if_waiting(scene, who, review)
    earlier = scene.state.get(REVIEWS, who.id)
    if earlier and not held and earlier.seat == seat.id:
        review = replace(review, changes=_one_after_another(earlier.changes, changes))
    review = replace(review, differences=_differences(scene, who, review.changes))
    audience = REFEREE | Audience.seat(seat.id)
    if held:
        for change in changes:
            scene.set_fact(change.shelf, change.key, change.before)
        scene.lines.clear()
        scene.tell(audience, f"{review.title} waits for the referee’s approval.")
    if review.changes:
        scene.put(REVIEWS, who.id, review, audience)
    else:
        scene.drop(REVIEWS, who.id)


def _refuse_if_waiting(scene: Scene, who: Character, review: Review) -> None:
    for key, other in scene.view.state.all(REVIEWS).items():
        if other.held and (key == who.id or (other.new and review.new)):
            raise InputError(f"{other.title} is waiting for the referee. To change it, withdraw it first.")


def _one_after_another(first: tuple[Change, ...], second: tuple[Change, ...]) -> tuple[Change, ...]:
    """Return two changes as one, keeping whatever anyone else did between them."""
    combined = {(each.shelf, each.key): each for each in first}
    for change in second:
        before, earlier = change.before, combined.get((change.shelf, change.key))
        if earlier:
            try:
                before = earlier.before and _merged(earlier.after, earlier.before, change.before)
            except Conflict:
                return second
        combined[change.shelf, change.key] = replace(change, before=before)
    return tuple(each for each in combined.values() if each.before != each.after)


def _differences(scene: Scene, who: Character, changes: tuple[Change, ...]) -> tuple[str, ...]:
    sheets = scene.view.system.sheets
    before = scene.state.after(Change(each.shelf, each.key, None, each.before) for each in changes)
    found = []
    if sheets and (sheet := scene.state.get(sheets.shelf, who.id)):
        found = differences(sheets, before.get(sheets.shelf, who.id), sheet)
    elif (was := before.get(CHARACTERS, who.id)) and was.name != who.name:
        found = [f"Name: {was.name} → {who.name}"]
    more = [f"And {len(found) - MAX_LISTED:,} more."] if len(found) > MAX_LISTED else []
    return (*found[:MAX_LISTED], *more)


def _merged(before: Fact | None, after: Fact | None, now: Fact | None) -> Fact | None:
    """Return a fact as it is `now`, with one change made in it."""
    if before and after and now:
        return Fact(merge(before.value, after.value, now.value), now.audience)
    if now in (before, after):
        return after
    raise Conflict


def _make(scene: Scene, changes: Iterable[Change], otherwise: str) -> None:
    for change in changes:
        try:
            merged = _merged(change.before, change.after, scene.state.fact(change.shelf, change.key))
        except Conflict:
            raise InputError(f"The same part of the sheet has been changed since. {otherwise}") from None
        scene.set_fact(change.shelf, change.key, merged)


def _take(scene: Scene, key: str | None) -> tuple[str, Review]:
    found = [(each, it) for each, it in scene.view.state.all(REVIEWS).items() if key in (None, each)]
    if not found:
        raise InputError("That change is not waiting. It may have been approved or refused.")
    if len(found) > 1:
        raise InputError("Several changes are waiting. Say which, by its id.")
    scene.drop(REVIEWS, found[0][0])
    return found[0]


@action("Approve", by=By.REFEREE)
def approve(scene: Scene, change: ReviewId = None) -> None:
    """Let a player's change stand, and make it if it was held."""
    key, review = _take(scene, change)
    if review.held:
        _make(scene, review.changes, f"Refuse this one, and let {review.player} make it again.")
    who = scene.state.get(CHARACTERS, key)
    scene.tell(who.known if who and review.held else REFEREE, f"The referee approves {review.title}.")


@action("Refuse", by=By.ANYONE)
def refuse(scene: Scene, change: ReviewId = None) -> None:
    """Turn down a player's change, and take it back if it was made. A player may withdraw a held one."""
    key, review = _take(scene, change)
    if not (scene.view.seat.referee or review.held):
        raise NotAllowed("That change has been made. Change it back, or ask the referee to refuse it.")
    who, audience = scene.state.get(CHARACTERS, key), REFEREE | Audience.seat(review.seat)
    verb = "The referee refuses" if scene.view.seat.referee else "Withdrawn:"
    scene.tell(who.known | audience if who and not review.held else audience, f"{verb} {review.title}.")
    if review.held:
        return
    if who and review.new:
        scene.forget(who)
    else:
        _make(scene, review.backwards, "Edit the sheet instead.")


@action("Hold players’ changes", by=By.REFEREE, name="hold-changes")
def hold_changes(
    scene: Scene, hold: Annotated[bool, Switch("Hold them until they are approved")] = True
) -> None:
    """Choose whether what players build or change waits for approval, or counts at once."""
    scene.put(HOLDING, "", hold, EVERYONE)
    rule = "wait for the referee’s approval" if hold else "count at once"
    scene.tell(EVERYONE, f"From now on, new characters and changes to sheets {rule}.")


def reviews(view: View) -> dict[str, Review]:
    """Return, by id, the changes that this person has to look at, or is waiting on."""
    return {key: it for key, it in view.state.all(REVIEWS).items() if view.seat.referee or it.held}


def moves(view: View) -> Iterator[Move]:
    """Yield the seat's answers to changes."""
    for key, review in reviews(view).items():
        if view.seat.referee and (not review.held or _can_make(view.state, review.changes)):
            kind = MoveKind.ANSWER if review.held else MoveKind.OTHER
            yield Move(f"Approve {review.title}", approve, {"change": key}, kind=kind)
        if review.held or review.new or _can_make(view.state, review.backwards):
            yield Move(
                f"{'Refuse' if view.seat.referee else 'Withdraw'} {review.title}", refuse, {"change": key}
            )


def _can_make(state: State, changes: Iterable[Change]) -> bool:
    try:
        for change in changes:
            _merged(change.before, change.after, state.fact(change.shelf, change.key))
    except Conflict:
        return False
    return True


def drop_held(scene: Scene, seat: str) -> None:
    """Drop the held changes of a seat that is revoked."""
    for key, review in scene.state.all(REVIEWS).items():
        if review.held and review.seat == seat:
            scene.drop(REVIEWS, key)


def to_json(key: str, review: Review) -> dict[str, Any]:
    """Return a change for a program."""
    return {
        "id": key,
        "player": review.player,
        "who": review.name,
        "new": review.new,
        "held": review.held,
        "differences": list(review.differences),
    }


ACTIONS = (approve, refuse, hold_changes)

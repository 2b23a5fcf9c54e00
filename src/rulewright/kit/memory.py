"""Results that are worked out from a view, and kept for as long as what they rest on is the same.

A function of a view can learn only three things: facts, the results of other such functions, and who is
looking. All three are noted. So a result stands for any view that gives the same answers, whether it is a
later one or someone else's, and it can hold no secret that this view would not have given it.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from rulewright.kit.characters import Seat
from rulewright.kit.state import Place, State

K = TypeVar("K")

Call = tuple[Callable[..., Any], tuple[Hashable, ...]]
"""A function of a view, and its further arguments."""

_MOST_KEPT = 20_000
"""Results, for one view. Past that it starts afresh."""
_MOST_COMPARED = 64
_BITS = [1 << place for place in range(1024)]


class Notes:
    """What a call has learnt from its view so far."""

    __slots__ = ("places", "seat", "state", "uses")

    def __init__(self, state: State) -> None:
        self.state = state
        self.places: set[Place] = set()
        self.uses: dict[Call, Work] = {}
        """The calls that it made, in order."""
        self.seat: Seat | None = None
        """Who was looking, if it asked more than whether that was the referee."""

    def absorb(self, failed: "Notes") -> None:
        """Take in all that led another call to raise an error, which this one may catch."""
        self.places |= failed.places
        self.uses |= failed.uses
        self.seat = self.seat or failed.seat

    def agrees_with(self, later: State) -> bool:
        """Return whether every fact that was read, at any remove, is the same in a later state."""
        changed = later.differences(self.state)
        return changed.isdisjoint(self.places) and not any(it.rests_on(changed) for it in self.uses.values())


class Masks(dict[int, int]):
    """A bit for each place, by its hash. If two masks share no bit, they share no place.

    The first places, up to `room`, have a bit each. The rest share, so more work needs more than a glance.
    """

    def __init__(self, room: int) -> None:
        self._room = room

    def __missing__(self, key: int) -> int:
        taken = len(self)
        return self.setdefault(key, _BITS[taken]) if taken < self._room else _BITS[key % len(_BITS)]

    def of(self, places: Iterable[Place]) -> int:
        """Return the bits of these places."""
        return reduce(or_, map(self.__getitem__, map(hash, places)), 0)


_ANYWHERE = Masks(room=0)
"""For views that are of no table, so that work can pass from one to the next."""

_Own = tuple[tuple[Place, ...], int, Seat | None, Masks]
"""What a call learnt by itself: places, their mask, and who was looking. Last is what made the mask."""


class Work:
    """One call's result, and all that it rests on."""

    __slots__ = ("__weakref__", "mask", "own", "result", "seat", "state", "uses")

    def __init__(self, result: Any, own: _Own, uses: dict[Call, "Work"], state: State) -> None:
        self.result, self.own, self.uses = result, own, uses
        self.state = state
        """Any state in which it would read the same. It is moved on, so that old ones can be freed."""
        _, mask, seat, _ = own
        for used in uses.values():
            mask |= used.mask
            seat = seat or used.seat
        # These two take in all that it uses, so that most work is seen to stand at a glance.
        self.mask: int = mask
        self.seat: Seat | None = seat

    def rests_on(self, places: set[Place]) -> bool:
        """Return whether it read any of these places, at any remove."""
        own, *_ = self.own
        return not places.isdisjoint(own) or any(it.rests_on(places) for it in self.uses.values())


class WatchedSeat(Seat):
    """A seat that makes a note when it is asked whose it is."""

    _seat: Seat
    _notes: Notes

    def __init__(self, seat: Seat, notes: Notes) -> None:
        self.__dict__.update(_seat=seat, _notes=notes)

    def __getattr__(self, name: str) -> object:
        self._notes.seat = self._seat
        return getattr(self._seat, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seat) and (self.id, self.name) == (other.id, other.name)

    __hash__ = Seat.__hash__

    @property
    def referee(self) -> bool:
        """Whether it is the referee's. The referee's work is kept apart, so this needs no note."""
        return self._seat.referee


class Shared(dict[tuple[bool, bool], WeakValueDictionary[Call, Work]]):
    """The latest work on each call at one table, for as long as anything rests on it.

    It is kept apart by whether the seat is the referee's, and whether it is borrowed.
    """

    def __init__(self, masks: Masks | None = None) -> None:
        self.masks = Masks(room=len(_BITS)) if masks is None else masks

    def __missing__(self, kind: tuple[bool, bool]) -> WeakValueDictionary[Call, Work]:
        return self.setdefault(kind, WeakValueDictionary())


Runner = Callable[[Call, Notes, Work | None], object]
"""It makes a call, and notes what that reads. It is given the last work on the same call."""


class Memory:
    """The work that stands for one view. Threads may share it: at worst two work out the same thing."""

    def __init__(self, state: State, seat: Seat, *, borrowed: bool, shared: Shared | None = None) -> None:
        self.state, self.seat = state, seat
        self.shared = Shared(_ANYWHERE) if shared is None else shared
        self.kept: dict[Call, Work] = {}
        self._latest = self.shared[seat.referee, borrowed]
        self._compared: dict[object, tuple[set[Place], int]] = {}
        self._ours = None, seat
        """What the seat of some work may be, for it to stand here."""

    def keep(self, call: Call, earlier: Work | None, run: Runner) -> Work:
        """Do as `recall` does, and keep the work for as long as the view."""
        if len(self.kept) >= _MOST_KEPT:
            self.kept.clear()
        work = self.kept[call] = self.recall(call, earlier, run)
        return work

    def recall(self, call: Call, earlier: Work | None, run: Runner) -> Work:
        """Return the `earlier` work or another viewer's if either stands, or else new work."""
        other = self._latest.get(call)
        if other and (other is earlier or other.seat not in self._ours):
            other = None
        # Most often someone who sees the same has just done it.
        if other and self._is_untouched(other):
            return other
        work = (earlier and self._standing(earlier, run)) or (other and self._standing(other, run))
        if not work:
            notes, masks = Notes(self.state), self.shared.masks
            result = run(call, notes, earlier or other)
            own = tuple(notes.places), masks.of(notes.places), notes.seat, masks
            work = self._latest[call] = Work(result, own, notes.uses, self.state)
        elif work is not earlier and work is not other and not (work.seat or self.seat.referee):
            self._latest[call] = work  # It was renewed, which the other players need not do again.
        return work

    def can_use(self, work: Work) -> bool:
        """Return whether some work's masks mean here what they meant where it was done."""
        *_, masks = work.own
        return masks is self.shared.masks

    def _is_untouched(self, work: Work) -> bool:
        _, mask = self._compared.get(work.state.mark) or self._compare(work.state)
        if work.mask & mask or work.seat not in self._ours:
            return False
        work.state = self.state
        return True

    def untouched(self, works: Mapping[K, Work], before: "Memory") -> dict[K, Work]:
        """Return those works that a glance shows to stand here, given that they all stood `before`."""
        if before._latest is not self._latest or before._ours != self._ours:
            return {}
        standing = {}
        _, mask = self._compared.get(before.state.mark) or self._compare(before.state)
        for key, work in works.items():
            if work.mask & mask:
                work.state = before.state  # Another viewer may have moved it to a state that is less alike.
            else:
                work.state, standing[key] = self.state, work
        return standing

    def _compare(self, other: State) -> tuple[set[Place], int]:
        """Return and remember the places in which another state differs, and their mask."""
        if len(self._compared) >= _MOST_COMPARED:
            self._compared.clear()
        places = self.state.differences(other)
        found = self._compared[other.mark] = places, self.shared.masks.of(places)
        return found

    def _standing(self, work: Work, run: Runner) -> Work | None:
        state, ours, (places, own_mask, seat, _) = self.state, self._ours, work.own
        changed, mask = self._compared.get(work.state.mark) or self._compare(work.state)
        if seat not in ours or (own_mask & mask and not changed.isdisjoint(places)):
            return None
        renewed = {}
        # In order, so that each is a call that the function would have come to for this view too.
        for call, used in work.uses.items():
            if not used.mask & mask and used.seat in ours:
                used.state = state
                continue
            try:
                now = self.kept.get(call) or self.keep(call, used, run)
            except Exception:  # The function may catch it, so it has to be run.
                return None
            if now is not used:
                if now.result is not used.result and now.result != used.result:
                    return None
                renewed[call] = now
        if renewed:
            return Work(work.result, work.own, work.uses | renewed, state)
        work.state = state
        return work

"""Results that are worked out from a view, and kept for as long as what they rest on is the same.

A function of a view can learn only three things: facts, the results of other such functions, and who is
looking. All three are noted. So a result stands for any view that gives the same answers, whether it is a
later one or someone else's, and it can hold no secret that this view would not have given it.
"""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakValueDictionary

from rulewright.kit.characters import Seat
from rulewright.kit.state import Place, State, mask_of

Call = tuple[Callable[..., Any], tuple[Hashable, ...]]
"""A function of a view, and its further arguments."""

_MOST_KEPT = 20_000
"""Results, for one view. Past that it starts afresh."""


class Work:
    """One call's result, and all that it rests on."""

    __slots__ = ("__weakref__", "any_seat", "mask", "places", "result", "seat", "state", "uses")

    def __init__(self, state: State) -> None:
        self.result: Any = None
        self.places: set[Place] = set()
        """Those that it read."""
        self.uses: dict[Call, Work] = {}
        """The calls that it made, in order."""
        self.seat: Seat | None = None
        """Who was looking, if it asked more than whether that was the referee."""
        self.state = state
        """Any state in which it, and all that it uses, would read the same."""
        self.mask = 0
        """Of its places, and those of all that it uses."""
        self.any_seat: Seat | None = None
        """Who was looking, if it or anything that it uses asked."""

    def finish(self, result: object) -> "Work":
        """Take the result, and sum up what it rests on."""
        self.result, self.mask, self.any_seat = result, mask_of(self.places), self.seat
        for used in self.uses.values():
            self.mask |= used.mask
            self.any_seat = self.any_seat or used.any_seat
        return self

    def agrees_with(self, later: State) -> bool:
        """Return whether every fact that it rests on, at any remove, is the same in a later state."""
        same = self.places.isdisjoint(later.differences(self.state).places)
        return same and all(work.agrees_with(later) for work in self.uses.values())

    def absorb(self, failed: "Work") -> None:
        """Rest on all that led another call to raise an error, which this one may catch."""
        self.places |= failed.places
        self.uses |= failed.uses
        self.seat = self.seat or failed.seat


class WatchedSeat(Seat):
    """A seat that notes in some work when it is asked whose it is."""

    _seat: Seat
    _work: Work

    def __init__(self, seat: Seat, work: Work) -> None:
        self.__dict__.update(_seat=seat, _work=work)

    def __getattr__(self, name: str) -> object:
        self._work.seat = self._seat
        return getattr(self._seat, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seat) and (self.id, self.name) == (other.id, other.name)

    __hash__ = Seat.__hash__

    @property
    def referee(self) -> bool:
        """Whether it is the referee's. The referee's work is kept apart, so this needs no note."""
        return self._seat.referee


Shared = WeakValueDictionary[tuple[Call, tuple[bool, bool]], Work]
"""The latest work on each call at one table, for as long as anyone's screen rests on it."""

Runner = Callable[[Call, Work, Work | None], object]
"""It makes a call, and notes in the first work what that reads. The second is the last on the same call."""


class Memory:
    """The work that stands for one view. Threads may share it: at worst two work out the same thing."""

    def __init__(self, state: State, seat: Seat, *, borrowed: bool, shared: Shared | None = None) -> None:
        self.state, self.seat = state, seat
        self.shared = Shared() if shared is None else shared
        self.kept: dict[Call, Work] = {}
        self._kind = seat.referee, borrowed

    def keep(self, call: Call, earlier: Work | None, run: Runner) -> Work:
        """Do as `recall` does, and keep the work for as long as the view."""
        if len(self.kept) >= _MOST_KEPT:
            self.kept.clear()
        work = self.kept[call] = self.recall(call, earlier, run)
        return work

    def recall(self, call: Call, earlier: Work | None, run: Runner) -> Work:
        """Return the `earlier` work if it stands, or else another viewer's, or else new work."""
        if earlier and (work := self._standing(earlier, run)):
            return work
        key = call, self._kind
        other = self.shared.get(key)
        if other and (other is earlier or not self._is_ours(other.any_seat)):
            other = None
        if other and (work := self._standing(other, run)):
            return work
        work = Work(self.state)
        self.shared[key] = work.finish(run(call, work, earlier or other))
        return work

    def is_untouched(self, work: Work, since: State) -> bool:
        """Return True if a glance shows that work still stands, which stood in another state."""
        if work.mask & self.state.differences(since).mask or not self._is_ours(work.any_seat):
            return False
        work.state = self.state  # So that the older one can be freed.
        return True

    def _is_ours(self, seat: Seat | None) -> bool:
        return seat is None or seat is self.seat or seat == self.seat

    def _standing(self, work: Work, run: Runner) -> Work | None:
        since = work.state
        if self.is_untouched(work, since):
            return work
        if not (self._is_ours(work.seat) and work.places.isdisjoint(self.state.differences(since).places)):
            return None
        renewed = {}
        # In order, so that each is a call that the function would have come to for this view too.
        for call, used in work.uses.items():
            if self.is_untouched(used, since):
                continue
            try:
                now = self.kept.get(call) or self.keep(call, used, run)
            except Exception:  # The function may catch it, so it has to be run.
                return None
            if now is not used:
                if now.result is not used.result and now.result != used.result:
                    return None
                renewed[call] = now
        if not renewed:
            work.state = self.state
            return work
        later = Work(self.state)
        later.places, later.seat, later.uses = work.places, work.seat, work.uses | renewed
        return later.finish(work.result)

"""Results that are worked out from a view, and kept for as long as what they rest on is the same.

A function of a view can learn only three things: facts, the results of other such functions, and who is
looking. All three are noted. So a result stands for any view that gives the same answers, whether it is a
later one or someone else's, and it can hold no secret that this view would not have given it.
"""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakValueDictionary

from rulewright.kit.characters import Seat
from rulewright.kit.state import Place, State

Call = tuple[Callable[..., Any], tuple[Hashable, ...]]
"""A function of a view, and its further arguments."""

_MOST_KEPT = 20_000
"""Results, for one view. Past that it starts afresh."""


class Work:
    """One call's result, and all that it rests on."""

    __slots__ = ("__weakref__", "places", "result", "seat", "state", "uses")

    def __init__(self, state: State) -> None:
        self.result: Any = None
        self.places: set[Place] = set()
        """Those that it read."""
        self.state = state
        """Any state that holds in those places what it found there."""
        self.uses: dict[Call, Work] = {}
        """The calls that it made, in order."""
        self.seat: Seat | None = None
        """Who was looking, if it asked more than whether that was the referee."""

    def agrees_with(self, later: State) -> bool:
        """Return whether every fact that it rests on, at any remove, is the same in a later state."""
        same = self.places.isdisjoint(later.differences(self.state))
        return same and all(work.agrees_with(later) for work in self.uses.values())

    def reads_the_same(self, state: State, seat: Seat) -> bool:
        """Return whether it would find the same facts and the same seat, leaving aside its `uses`."""
        if self.seat is not None and self.seat is not seat and self.seat != seat:
            return False
        if not self.places.isdisjoint(state.differences(self.state)):
            return False
        self.state = state  # So that the older one can be freed.
        return True

    def using(self, uses: dict[Call, "Work"]) -> "Work":
        """Return the same result, resting on other work that came to the same."""
        work = Work(self.state)
        work.result, work.places, work.seat, work.uses = self.result, self.places, self.seat, uses
        return work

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


Shared = WeakValueDictionary[tuple[Call, bool, bool], Work]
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
        key = call, *self._kind
        other = self.shared.get(key)
        if other and other is not earlier and (work := self._standing(other, run)):
            return work
        work = Work(self.state)
        work.result = run(call, work, earlier or other)
        self.shared[key] = work
        return work

    def _standing(self, work: Work, run: Runner) -> Work | None:
        if not work.reads_the_same(self.state, self.seat):
            return None
        uses = work.uses
        # In order, so that each is a call that the function would have come to for this view too.
        for call, used in work.uses.items():
            try:
                now = self.kept.get(call) or self.keep(call, used, run)
            except Exception:  # The function may catch it, so it has to be run.
                return None
            if now is not used:
                if now.result is not used.result and now.result != used.result:
                    return None
                uses = dict(uses) if uses is work.uses else uses
                uses[call] = now
        return work if uses is work.uses else work.using(uses)

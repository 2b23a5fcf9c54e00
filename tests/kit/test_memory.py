"""Results that outlast a change of state, and pass between viewers, only when they must be the same."""

from collections import Counter
from contextlib import suppress

import pytest

from rulewright.errors import InputError
from rulewright.kit import Shelf, View
from rulewright.kit.audience import EVERYONE, REFEREE, Audience
from rulewright.kit.characters import CHARACTERS, CLAIMS, Character, Role, Seat, with_audiences
from rulewright.kit.memory import Shared
from rulewright.kit.state import Change, Fact, State

NUMBERS = Shelf("numbers", int)
ANN, BOB, GM = Seat("ann", "Ann"), Seat("bob", "Bob"), Seat("referee", "Referee")


class Room:
    """Three people's views of one state, each holding on to its last work."""

    def __init__(self):
        self.whole, self.runs, shared = State(), Counter(), Shared()
        self.views = {seat: View(None, self.whole, seat, shared=shared) for seat in (ANN, BOB, GM)}
        self._work = {}

    def put(self, key, value, audience=EVERYONE, shelf=NUMBERS):
        fact = None if value is None else Fact(shelf.dump(value), audience)
        changes = [Change(shelf.name, key, None, fact)]
        self.whole = self.whole.after(changes)
        self.views = {seat: it.after(with_audiences(changes, self.whole)) for seat, it in self.views.items()}

    def counted(self, function):
        def run(view):
            self.runs[run] += 1
            return function(view)

        return run

    def ask(self, seat, function):
        work = self.views[seat].recall((function, ()), self._work.get((seat, function)))
        self._work[seat, function] = work
        return work.result


@pytest.fixture
def room():
    return Room()


@pytest.mark.parametrize(
    ("read", "unrelated"),
    [
        (lambda view: view.state.get(NUMBERS, "a/1"), ("a/2", NUMBERS)),
        (lambda view: view.state.about(NUMBERS, "a"), ("b/1", NUMBERS)),
        (lambda view: view.state.all(NUMBERS), ("a/1", Shelf("others", int))),
    ],
)
def test_a_result_stands_until_what_it_read_changes(room, read, unrelated):
    counted = room.counted(read)
    for value in (None, 1, 2, None):
        room.put("a/1", value)
        assert room.ask(ANN, counted) == read(room.views[ANN])
        room.put(unrelated[0], room.runs[counted], shelf=unrelated[1])
        assert room.ask(ANN, counted) == read(room.views[ANN])
    assert room.runs[counted] == 4


def test_what_used_a_result_stands_if_that_comes_out_the_same(room):
    is_odd = room.counted(lambda view: view.state.get(NUMBERS, "a") % 2)
    word = room.counted(lambda view: "odd" if view.once(is_odd) else "even")
    words = [room.put("a", number) or room.ask(ANN, word) for number in (1, 3, 5, 6)]
    assert (words, room.runs[is_odd], room.runs[word]) == (["odd", "odd", "odd", "even"], 4, 2)


def test_a_watched_view_tells_whether_a_later_state_would_read_the_same(room):
    watched, work = room.views[ANN].watched()
    assert watched.characters == []
    room.put("a", 1)
    assert work.agrees_with(room.views[ANN].state)
    room.put("r", Character("r", "Rat", Role.SEEN), shelf=CHARACTERS)
    assert not work.agrees_with(room.views[ANN].state)


def test_what_caught_an_error_rests_on_its_cause(room):
    def outer(view):
        with suppress(InputError):
            return view.once(lambda view: view.character("Rat").id)

    assert room.ask(ANN, outer) is None
    room.put("r", Character("r", "Rat", Role.SEEN), shelf=CHARACTERS)
    assert room.ask(ANN, outer) == "r"
    room.put("r", None, shelf=CHARACTERS)
    assert room.ask(ANN, outer) is None


def test_a_result_is_shared_only_by_those_who_see_the_same(room):
    read = room.counted(lambda view: (view.state.get(NUMBERS, "a"), view.seat.referee))
    room.put("a", 1)
    assert [room.ask(seat, read) for seat in (ANN, BOB, GM)] == [(1, False), (1, False), (1, True)]
    assert room.runs[read] == 2
    room.put("a", 2, Audience.seat("ann"))
    assert [room.ask(seat, read) for seat in (ANN, BOB, GM)] == [(2, False), (None, False), (None, True)]


@pytest.mark.parametrize(
    "mine",
    [
        lambda view: view.seat.id == "ann",
        lambda view: view.seat.name == "Ann",
        lambda view: view.seat == ANN,
        lambda view: view.seat in {ANN},
        lambda view: view.admits(Audience.seat("ann")),
    ],
)
def test_a_result_that_asked_who_is_looking_is_not_shared(room, mine):
    def outer(view):
        return view.once(mine)

    assert [room.ask(seat, it) for it in (outer, mine) for seat in (ANN, BOB)] == [True, False] * 2


def test_a_glance_leaves_out_just_the_work_whose_facts_changed(room):
    works = {key: room.views[ANN].recall((_number, (key,)), None) for key in map(str, range(300))}
    before = room.views[ANN]
    room.put("7", 1)
    room.put("8", 1, REFEREE)
    assert works.keys() - room.views[ANN].untouched(works, before).keys() == {"7"}
    assert room.views[BOB].untouched(works, before) == {}


def test_a_change_is_still_noticed_past_the_places_that_have_a_bit_each(room):
    works = {key: room.views[ANN].recall((_number, (key,)), None) for key in map(str, range(1200))}
    for key in ("0", "1199"):
        room.put(key, 1)
        assert room.views[ANN].recall((_number, (key,)), works[key]).result == 1


def test_work_from_another_table_is_not_trusted(room):
    other = Room()
    work = other.views[ANN].recall((_number, ("a",)), None)
    room.views[ANN].recall((_number, ("b",)), None)
    room.put("a", 1)
    assert room.views[ANN].recall((_number, ("a",)), work).result == 1


def _number(view, key):
    return view.state.get(NUMBERS, key)


def test_a_view_follows_roles_and_claims_as_a_new_one_would(room):
    rat = Character("r", "Rat", Role.HIDDEN)
    for key, audience in {"a": rat.seen, "b": rat.known, "c": rat.played, "d": REFEREE}.items():
        room.put(key, 1, audience)
    steps = [(CHARACTERS, Character("r", "Rat", role)) for role in (*Role, Role.SEEN)]
    seen = set()
    for shelf, value in (*steps, (CLAIMS, "ann"), (CLAIMS, "bob"), (CLAIMS, None), (CHARACTERS, None)):
        room.put("r", value, rat.seen, shelf)
        for seat, view in room.views.items():
            assert view.state == View(None, room.whole, seat).state
        seen.add("".join(room.views[ANN].state.all(NUMBERS)))
    assert seen == {"", "a", "ab", "abc"}

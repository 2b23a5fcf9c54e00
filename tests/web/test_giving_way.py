from contextvars import copy_context

import pytest

from rulewright.web import giving_way


@pytest.fixture
def clock(monkeypatch):
    """A clock that moves only when it is told to, or slept on."""

    class Clock:
        now = worked = slept = 0.0

        def work(self, seconds):
            self.now += seconds
            self.worked += seconds

        def sleep(self, seconds):
            self.now += seconds
            self.slept += seconds

    clock = Clock()
    monkeypatch.setattr(giving_way, "_clear_at", 0.0)
    monkeypatch.setattr(giving_way, "monotonic", lambda: clock.now)
    monkeypatch.setattr(giving_way, "thread_time", lambda: clock.worked)
    monkeypatch.setattr(giving_way, "sleep", clock.sleep)
    return clock


@pytest.mark.parametrize(
    ("worked", "asked", "slept"), [(0.001, True, 0), (1, False, 0), (1, True, giving_way.WAY)]
)
def test_only_long_drawing_pauses_and_only_when_it_is_asked_to(clock, worked, asked, slept):
    with giving_way.drawing():
        clock.work(worked)
        if asked:
            giving_way.ask_for_way()
        giving_way.give_way()
    assert clock.slept == pytest.approx(slept)


def test_a_busy_queues_drawing_pauses_from_its_start(clock):
    def draw():
        giving_way.at_once.set(True)
        with giving_way.drawing():
            giving_way.ask_for_way()
            giving_way.give_way()

    copy_context().run(draw)
    assert clock.slept == pytest.approx(giving_way.WAY)


def test_drawing_gets_on_however_often_way_is_asked_for(clock):
    with giving_way.drawing():
        for _ in range(1000):
            clock.work(0.001)
            giving_way.ask_for_way()
            giving_way.give_way()
    assert 2 < clock.slept / clock.worked < 4

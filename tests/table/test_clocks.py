"""Clocks."""

import pytest
from support.adventures import TOWER

from rulewright.errors import InputError
from rulewright.table import clocks


def test_a_clock_ticks_up_and_down_and_says_when_it_is_full(referee, bob):
    for line in ("/clock Room 2 3", "/tick", "/tick Room 2", "/tick room 2 -1", "/tick 9"):
        referee("say", text=line)
    assert bob.story[-4:] == [
        *(f"Room 2: {n} of 3." for n in (1, 2, 1)),
        "Room 2: 3 of 3. The clock is full.",
    ]
    with pytest.raises(InputError, match="full already"):
        referee("tick")


def test_a_secret_clock_is_made_open_with_its_count(referee, bob):
    referee("say", text="/clock Bomb 6 secret")
    referee("tick", name="bomb", by=2)
    assert "Bomb" not in str([bob.state, bob.events])
    referee("say", text="/clock Bomb open")
    assert bob.state["clocks"] == [{"name": "Bomb", "size": 6, "filled": 2, "secret": False}]


def test_starting_a_scene_again_neither_resets_a_clock_nor_brings_one_back(referee):
    referee("adventure", text=TOWER)
    referee("scene", name="The courtyard")
    referee("tick", name="Bomb")
    referee("drop-clock", name="Dusk")
    referee("scene", name="The top")
    referee("scene", name="The courtyard")
    assert clocks.clocks(referee.view) == [clocks.Clock("Bomb", 2, 1, secret=True)]


def test_a_full_table_refuses_a_clock_and_still_starts_a_scene(referee, monkeypatch):
    monkeypatch.setattr(clocks, "MAX_CLOCKS", 1)
    referee("adventure", text=TOWER)
    referee("scene", name="The courtyard")
    assert "There is no room for the clock Bomb. Drop another." in referee.last
    with pytest.raises(InputError, match="Drop one first"):
        referee("clock", name="Doom", size=4)

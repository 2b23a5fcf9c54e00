"""A program written against a release keeps working. What `released` holds for a version is never edited."""

from dataclasses import make_dataclass
from enum import Enum

import pytest
from support.interface import interface, listed
from support.pins.compare import breaks
from support.pins.python import describe
from support.pins.releases import KINDS, releases
from support.pins.shapes import shape


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_released_is_broken(kind):
    today, released = KINDS[kind](), releases(kind)
    assert released
    for version, facts in released.items():
        broken = breaks(facts, today)
        assert not broken, "\n".join([f"A program written for {version} could break:", *broken])


def test_nothing_is_exported_by_accident():
    assert interface() == listed(), "Run python tests/support/interface.py"


def broken(then, now):
    return bool(breaks(set(describe("it", then, {})), set(describe("it", now, {}))))


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (lambda a, b=1, *, c=2: 0, False),
        (lambda a, b=1, d=3, *, e=4, c=2: 0, False),
        (lambda a=0, b=1, c=2: 0, False),
        (lambda a, *, c=2: 0, True),
        (lambda z, b=1, *, c=2: 0, True),
        (lambda a, d=3, b=1, *, c=2: 0, True),
        (lambda a, b=2, *, c=2: 0, True),
        (lambda a, b, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, d: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, /, b=1, *, c=2: 0, True),
    ],
)
def test_a_signature_may_only_grow(now, is_break):
    assert broken(lambda a, b=1, *, c=2: 0, now) is is_break


def a_class(*fields, **members):
    return make_dataclass("Hand", fields, namespace={"__module__": __name__, **members})


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (a_class("pool", ("edge", int, 0), throw=lambda self: 0, keep=lambda self, count: 0), False),
        (a_class("pool", "edge", throw=lambda self: 0), True),
        (a_class("dice", throw=lambda self: 0), True),
        (a_class("pool"), True),
        (a_class("pool", throw=lambda self, dice: 0), True),
        (a_class("pool", throw=property(lambda self: 0)), True),
    ],
)
def test_a_class_may_only_grow(now, is_break):
    assert broken(a_class("pool", throw=lambda self: 0), now) is is_break


@pytest.mark.parametrize(
    ("now", "is_break"), [({"A": "a", "B": "b"}, False), ({"B": "a"}, True), ({"A": "b"}, True)]
)
def test_an_enum_may_only_grow(now, is_break):
    assert broken(Enum("Tone", {"A": "a"}), Enum("Tone", now)) is is_break


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        ({"dice": [{"face": 6, "marks": []}], "total": 6}, False),
        ({"dice": [{"side": 1}]}, True),
        ({"dice": [{"face": "1"}]}, True),
        ({"dice": [{"face": 1}, {"face": None}]}, True),
        ({"dice": {"face": 1}}, True),
    ],
)
def test_json_may_only_gain_keys(now, is_break):
    assert bool(breaks(set(shape("", {"dice": [{"face": 1}]})), set(shape("", now)))) is is_break

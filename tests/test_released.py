"""A program written against a release keeps working, so no line ever leaves `released.txt`."""

from support.interface import interface, released


def test_no_name_flag_or_route_is_taken_away():
    assert released() - interface() == set()


def test_none_is_added_by_accident():
    assert interface() - released() == set(), "Run python tests/support/interface.py"

"""No expression is a fault in the program, when it is read, rolled, solved or drawn."""

import re
from functools import partial

import pytest
from support.mutation import expressions, refusals, survives
from support.readers import EXPRESSIONS, use_expression

from rulewright import NotationError, parse

QUICKLY = partial(use_expression, budget=0.02)


def test_spoilt_expressions():
    survives(use_expression, re.findall(r"[^|\s][^|\n]*", EXPRESSIONS), 200)


def test_unlikely_expressions():
    assert 0 < refusals(QUICKLY, expressions(200)) < 200


@pytest.mark.parametrize("dice", ["d6" + "!dl1" * 60, "d1000000" + "!>=2" * 200], ids=len)
def test_explosions_past_all_bounds_are_refused_with_their_place(dice):
    with pytest.raises(NotationError) as caught:
        parse(f"1 + {dice}").odds()
    assert (caught.value.start, caught.value.end) == (4, 4 + len(dice))

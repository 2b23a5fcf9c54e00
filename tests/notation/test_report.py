import csv
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notation.strategies import one_of

from rulewright import InputError, odds
from rulewright.notation.report import VIEWS, Report, Summary, to_csv, to_svg

AWKWARD = f"7 0d6 d2 -d4/3 d20>=20 300d6 d6! -d6! d6*d6*d6 d1000/1000 d100*1{'0' * 400} 9d100kh1>1"


def report(*texts, view="exactly"):
    return Report([(text, odds(text)) for text in texts], view)


@pytest.mark.parametrize(
    ("view", "percents"),
    [
        ("exactly", [("50.0%", "0%"), ("50.0%", "50.0%"), ("0%", "50.0%")]),
        ("at-least", [("100%", "100%"), ("50.0%", "100%"), ("0%", "50.0%")]),
        ("at-most", [("50.0%", "0%"), ("100%", "50.0%"), ("100%", "100%")]),
    ],
)
def test_views(view, percents):
    assert [row.percents for row in report("d2", "d2+1", view=view).rows()] == percents


@given(one_of(AWKWARD), st.integers(4, 60))
def test_rows_fit_and_lose_nothing(text, most):
    rows = report(text).rows(most)
    assert len(rows) <= most
    assert sum(row.chances[0] for row in rows) == 1 - odds(text).unresolved


def test_many_totals_are_gathered_in_round_ranges():
    labels = [row.label for row in report("100d6").rows(20)]
    assert (labels[0], labels[1], labels[-1]) == ("289 or less", "290 to 299", "410 or more")


def test_an_endless_roll_is_never_shown_as_impossible_or_certain():
    exactly, at_least, at_most = (report("d6!", "1000", view=view).rows() for view in VIEWS)
    assert (exactly[-1].percents[0], at_most[-1].percents[0]) == ("<0.1%", ">99.9%")
    assert (at_least[0].percents[0], at_least[3].chances[0]) == ("100%", Fraction(1, 2))


def test_summaries_say_when_a_mean_is_not_exact():
    plain, endless = report("4d6kh3", "2d6!!kh1").summaries
    assert plain == Summary("4d6kh3", "12.24", "2.85", "")
    assert endless.mean == "about 5.8"
    assert 0 < float(endless.unresolved) < 1e-9


def test_a_comparison_is_summed_up_by_its_chance_of_success():
    short, long, plain = map(str, report("2d20kh1+5>=15", "(100d6)>350", "d2").summaries)
    assert (short, long, plain) == ("success 79.8% (319/400)", "success 48.8%", "mean 1.5, deviation 0.5")


def test_an_unknown_view_is_refused():
    with pytest.raises(InputError, match="at-least"):
        report("d6", view="sideways")


def test_csv_has_numbers_and_no_formulas():
    labels = ["-d2 / 2", "=cmd()", "\t@x;=y"]
    rows = list(csv.reader(to_csv(Report([(label, odds("-d2/2")) for label in labels])).splitlines()))
    assert rows == [
        ["exactly", "'-d2 / 2", "'=cmd()", "'@x,=y"],
        ["-1", *["0.5"] * 3],
        ["-0.5", *["0.5"] * 3],
    ]
    assert to_csv(report("d6!")).splitlines()[-1].startswith("unresolved,9.")


@given(st.lists(one_of(AWKWARD), min_size=1, max_size=3), st.sampled_from(VIEWS), st.integers(300, 900))
def test_a_chart_is_small_unstyled_and_inside_its_frame(texts, view, width):
    svg = to_svg(report(*texts, view=view), width)
    root = ElementTree.fromstring(svg)
    assert len(svg) < 200_000
    assert "style" not in svg
    for element in root.iter():
        assert 0 <= float(element.get("x", 0)) <= float(root.get("width"))
        assert 0 <= float(element.get("y", 0)) <= float(root.get("height"))


def test_a_chart_escapes_labels():
    root = ElementTree.fromstring(to_svg(Report([('<script>"&\x00', odds("d2"))])))
    assert '<script>"& ' in root.itertext()
    assert len([element for element in root.iter() if element.get("class") == "column"]) == 2

import pytest
from support.books import CELLAR
from support.cli import run, run_json
from support.docs import ROOT

KEY = ":: Rules\n[counters]\nkey = {max = 1}\n"
CAST = ":: Rules\n[characters.Strong]\nMight = 2\n[characters.Weak]\nMight = 1\n"


@pytest.mark.parametrize(("book", "sections"), [("switchback", 19), ("low-water", 23), (CELLAR, 7)])
def test_the_books_that_ship_have_no_faults(book, sections):
    assert run_json("book check", book) == {"ok": True, "sections": sections, "problems": []}


@pytest.mark.parametrize(
    ("text", "fault", "status"),
    [
        (":: Start\n[[A]]\n:: A [end]\n\n[[Gone]]", ("dead-link", "A", 5, ["Start", "A"]), 1),
        (":: Start [end]\n:: Start [end]", ("duplicate", "Start", 2, ["Start"]), 1),
        (":: Start [end]\n:: Attic [end]", ("unreachable", "Attic", 2, []), 0),
        (":: Start\n[[Long]] [[B]]\n:: Long\n[[B]]\n:: B", ("dead-end", "B", 5, ["Start", "B"]), 0),
        (":: Start\n[[A]] [[Z]]\n:: A\n[[B]]\n:: B\n[[A]]\n:: Z [end]", ("trap", "A", 3, ["Start", "A"]), 0),
        (KEY + ":: Start\n[[Z]]\n@choice [[Z]] if key\n:: Z [end]", ("never-open", "Start", 6, ["Start"]), 0),
        (CAST + ":: Start [end]\n@go [[W]] if Might > 1\n:: W [win]", ("unwinnable", "Start", 6, []), 1),
        (":: Opening [end]", ("no-start", "Opening", 1, ["Opening"]), 0),
        (":: Start [end] {broken", ("bad-json", "Start", 1, ["Start"]), 0),
        (":: Start\n(goto: $where)\n:: Attic [win]", ("computed-link", "Start", 2, ["Start"]), 0),
        (":: Start [end]\n@sett key = 1", ("unknown-rule", "Start", 2, ["Start"]), 0),
    ],
)
def test_each_fault_has_its_line_and_shortest_route(write, text, fault, status):
    report = run_json("book check", write(text), status=status)
    assert [(it["rule"], it["section"], it["line"], it["route"]) for it in report["problems"]] == [fault]
    assert report["ok"] == (not status)


def test_a_dead_end_that_only_some_states_meet(write):
    text = KEY + ":: Start\n[[Door]] [[Hook]]\n:: Hook\n@set key = 1\n[[Door]]\n"
    [fault] = run_json("book check", write(text + ":: Door\n@choice [[Z]] if key\n:: Z [win]"))["problems"]
    assert (fault["rule"], fault["route"]) == ("dead-end", ["Start", "Door"])
    assert "key = 0" in fault["message"]


def test_a_loop_that_wears_the_reader_down_is_no_trap(write):
    rules = ':: Rules\nlose_if = "hp <= 0"\n[counters]\nhp = {start = 3, max = 3}\n'
    assert run_json("book check", write(rules + ":: Start\n@set hp = hp - 1\n[[Start]]"))["problems"] == []


def test_a_dead_link_gets_a_suggestion():
    assert "Did you mean “River”?" in run("book check", ROOT / "examples/books/faulty.twee", status=1).stdout

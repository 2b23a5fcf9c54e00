"""No gamebook, saved game or address is a fault in the program, however it is spoilt."""

import json
import unicodedata
from functools import partial

import pytest
from support.books import book_of
from support.mutation import expressions, refusals, survives
from support.readers import BOOKS, play, use_book

from rulewright import InputError
from rulewright.books.checking import check_book
from rulewright.books.journey import Journey, read_moves
from rulewright.books.reading import read_stories
from rulewright.books.runner import Runner
from rulewright.books.saves import load_game, save_game
from rulewright.books.story import MAX_HEADINGS
from rulewright.chance.states import Effort
from rulewright.errors import TooMuchWork

PAGE = '<tw-storydata name="Pit">\n<tw-passagedata name="Top">'
ROLLING = ":: Rules\n[counters]\na = { start = 2, max = 3 }\n:: Start\n@set a = %s\n[[Out]]\n:: Out [win]\n"


def journey_in(book, moves=""):
    return Journey(Runner(book, book.cast[0]), read_moves(moves))


def test_spoilt_books():
    survives(use_book, BOOKS, 80)


def test_unlikely_rule_lines():
    books = (ROLLING % text for text in expressions(60, names=["a"]))
    assert 0 < refusals(partial(use_book, seconds=0.02), books) < 60


def test_spoilt_moves():
    book = book_of(BOOKS[1])
    survives(partial(journey_in, book), [play(book, seed) for seed in range(5)], 200)


def test_spoilt_saves(tmp_path):
    book, file = book_of(BOOKS[1]), tmp_path / "save.json"
    save_game(journey_in(book, play(book)), file)

    def load(text):
        file.write_text(text, encoding="utf-8", errors="surrogatepass")
        load_game(book, file, None)

    survives(load, [file.read_text(encoding="utf-8")], 150)


@pytest.mark.parametrize("markup", ["&#" + "9" * 5000 + ";", "<!-- <b>", "<a " * 50_000], ids=len)
def test_broken_html_is_refused_with_its_line(markup):
    with pytest.raises(InputError, match="page:2:"):
        read_stories(PAGE + markup, "page")


def test_a_stray_marked_section_is_no_crash():
    """Some versions of Python refuse it, and others take it for a comment."""
    assert refusals(use_book, [f"{PAGE}a <![ b</tw-passagedata>"]) in (0, 1)


@pytest.mark.parametrize("end", ["", "</tw-passagedata></tw-storydata><!-- <b> <b>"])
def test_a_page_that_is_cut_short_keeps_its_words(end):
    [story] = read_stories(f"{PAGE}Salt &amp pepper &co{end}", "page")
    assert [passage.body for passage in story.passages] == ["Salt & pepper &co"]


@pytest.mark.parametrize("value", [r'"\ud800"', "[" * 500 + "]" * 500], ids=len)
def test_json_that_could_not_be_written_again_is_ignored(value):
    book = book_of(f':: StoryData\n{{"a": {value}}}\n:: Start\n')
    assert ([fault.rule for fault in book.faults], book.story.data) == (["bad-json"], {})


def test_json_as_twine_writes_it_is_kept():
    data = {"start": "Start", "tag-colors": {"🎲": "red"}}
    assert book_of(f":: StoryData\n{json.dumps(data)}\n:: Start\n").story.data == data


@pytest.mark.parametrize("heading", [":: \n", "1\n", "<tw-storydata><tw-passagedata>"])
def test_far_too_many_sections_are_refused_unread(heading):
    with pytest.raises(TooMuchWork):
        read_stories(heading * MAX_HEADINGS, "book")


def test_a_run_of_accents_is_read_in_one_pass():
    """In quadratic time this would take minutes."""
    body = "e\u0301 x" + "\u0301\u0316" * 200_000
    [story] = read_stories(f":: Start\n{body}", "book")
    read = story.passages[0].body
    assert (read[:100], len(read)) == (unicodedata.normalize("NFC", body[:104])[:100], len(body) - 1)


def test_escaped_quotes_in_a_macro_are_part_of_its_text():
    book = book_of(':: Start\n(link-goto: "Say \\"no\\"", "Start")')
    assert [(way.label, way.target) for way in book.start.ways] == [('Say "no"', "Start")]


def test_a_loop_through_a_long_section_is_refused():
    rules = ":: Rules\n[counters]\nn = { max = 1000000 }\n"
    book = book_of(rules + ":: Start\n" + "On.\n\n" * 5000 + "@set n = n + 1\n@go [[Start]]")
    with pytest.raises(TooMuchWork):
        journey_in(book)


def test_the_odds_of_a_rule_line_come_out_of_the_budget():
    with pytest.raises(TooMuchWork):
        check_book(book_of(ROLLING % "d1000000 + dF"), Effort(0.01))

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.books import CELLAR, book_of
from support.cli import refusal, run, run_json

from rulewright.books.reading import MAX_SECTIONS, read_stories
from rulewright.books.story import Passage, Story
from rulewright.books.twee import write_twee
from rulewright.errors import InputError

ARCHIVE = """
<tw-storydata name="Well" startnode="2"><style>::selection { color: red }</style>
<tw-passagedata pid="1" name="Tom &amp; Jo" tags="win">Out at last.</tw-passagedata>
<tw-passagedata pid="2" name="Bottom">[[Climb-&gt;Tom &amp; Jo]]
:: not a header</tw-passagedata></tw-storydata>
<tw-storydata name="Other" startnode="1"><tw-passagedata pid="1" name="Only" tags="end"></tw-passagedata>
</tw-storydata>
"""


def targets(line):
    return [way.target for way in book_of(f":: Start\n{line}\n:: A").start.ways]


@pytest.mark.parametrize(
    "line",
    [
        "[[A]]",
        "[[ A ]]",
        "[[go -> on->A]]",
        "[[A<-back <- there]]",
        "[[this|that|A]]",
        "[[go->A][$gold to 1]]",
        "(if: $x)[[[A]]]",
        '(link-goto: "Onward", "A")',
        '<<goto "A">>',
        '<<link "Onward" "A">><</link>>',
        "{embed passage: 'A'}",
        "[[The web->https://example.org/]] [[A]]",
    ],
)
def test_links_and_macros(line):
    assert targets(line) == ["A"]


def test_what_is_not_a_section():
    text = ":: StoryTitle\nT\n:: Code [script]\n[[x]]\n:: Look [stylesheet]\n:: Start\n:: rules"
    assert list(book_of(text).sections) == ["Start", "rules"]


def test_escapes_in_a_header_and_backslashes_in_a_body():
    [story] = read_stories(':: Größe, \\[sic\\] [a\\]b c] {"size":"9"}\n\\:: no header\n\\frac{1}{n}', "x")
    [passage] = story.passages
    assert (passage.name, passage.tags, passage.metadata) == ("Größe, [sic]", ("a]b", "c"), {"size": "9"})
    assert passage.body == ":: no header\n\\frac{1}{n}"


@given(st.text("ab \\[]{}:", min_size=1).map(str.strip).filter(bool), st.text("a\\:[ \n").map(str.rstrip))
def test_what_is_written_reads_back(name, body):
    [story] = read_stories(write_twee(Story("T", {}, [Passage(name, body)])), "x")
    assert [(each.name, each.body) for each in story.passages] == [(name, body)]


@given(st.lists(st.sampled_from([*CELLAR.read_text("utf-8").split(" "), "\n", "[[", "]]", "\n::"])))
def test_any_jumble_is_read_or_refused(words):
    try:
        outcome = book_of(" ".join(words)).sections
    except InputError as error:
        outcome = str(error)
    assert outcome


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "My draft, third go\n\n" + text.replace("\n", " \t\n\n"),
        lambda text: text.replace(":: ", "::").replace("@go", "  @GO").replace("[win]", "[Win]"),
        lambda text: text.replace(" = ", "\u00a0=\u00a0").replace("[counters]", "[Counters]"),
        lambda text: text.replace('"stamina <= 0"', "“Stamina <= 0”"),
    ],
)
def test_a_book_as_editors_save_it(write, saved):
    text = saved(CELLAR.read_text(encoding="utf-8"))
    assert run_json("book solve", write(text))["win"] == run_json("book solve", CELLAR)["win"]


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("@set glod = 1", "Did you mean gold?"),
        ("@set gold += 1", "Write @set gold = gold + 1"),
        ("@set gold", "@set NAME = EXPRESSION"),
        ("@go Start", "@go [[Start]]"),
        ("@go [[Start]] when gold", "Put if before"),
        ("@choice [[Start]] if d6 > 3", "cannot roll dice"),
        ("@go [[Start]] if __import__('os')", "__import__"),
    ],
)
def test_a_mistake_in_a_rule_line_gives_file_line_and_fix(write, line, fix):
    message = refusal("book check", write(f":: Rules\n[counters]\ngold = {{max = 9}}\n:: Start\n{line}"))
    assert "book.twee:5:" in message
    assert fix in message


def test_a_games_abilities_default_to_0_and_other_names_are_refused(write):
    text = (
        ':: Rules\nsystem = "timelord"\n[characters.A]\nMove = 1\n:: Start\n@go [[W]] if not {}\n:: W [win]'
    )
    assert run_json("book solve", write(text.format("Running")))["win"] == "1"
    assert "book.twee:6:" in refusal("book solve", write(text.format("Juggling")))


def test_files_that_are_no_book(write):
    assert "not UTF-8" in refusal("book check", write(":: Café".encode("cp1252")))
    assert "has no sections" in refusal("book check", write("Just some words."))
    assert "switchback" in refusal("book check swichback")
    many = "".join(f":: {number}\n" for number in range(MAX_SECTIONS + 1))
    assert "20,000 sections" in refusal("book check", write(many))


def test_a_twine_archive_is_checked_story_by_story_and_imported_by_title(write):
    archive = write(ARCHIVE, "archive.html")
    assert run_json("book check", archive) == {"ok": True, "sections": 3, "problems": []}
    assert "--story" in refusal("book import", archive)
    run("book import --story well -o well.twee", archive)
    assert run_json("book check well.twee") == {"ok": True, "sections": 2, "problems": []}
    assert run_json("book solve well.twee")["win"] == "1"


@pytest.mark.parametrize("heading", ["Module {}", "SECTION {}.", "## Paragraph {}", "  {}"])
def test_numbered_text_is_imported(write, heading):
    one, two, three = map(heading.format, (1, 2, 3))
    text = f"The Ford\n\nA lead-in.\n{one}\nIf you have 2 coins, turn to\nModule 3. If not, go to 2.\n"
    book = book_of(run("book import", write(f"{text}{two}\nWet.\n{three}\nDry.", "ford.txt")).stdout)
    assert (book.title, list(book.sections)) == ("The Ford", ["1", "2", "3"])
    assert [way.target for way in book.start.ways] == ["3", "2"]
    assert book.story.passages[0].body.startswith("A lead-in.")

"""Prose is drawn safely, and what is typed on the spot stays prose."""

import pytest
from markupsafe import Markup

from rulewright.adventures.adventure import Passage
from rulewright.adventures.prose import picture_key, pictures_in, plain, to_html
from rulewright.adventures.reading import pictures_of, read_adventure
from rulewright.adventures.writing import with_handout, with_scene


def html(markdown):
    return to_html(markdown, lambda name: Markup("<img data-name='{}'>").format(name)).strip()


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("[a](javascript:x) [b](/tables) [c](file:///x)", "a b c"),
        ("[a <javascript:x>](data:x)", "a javascript:x"),
        ("![<b>](https://example.org/a.png)", "&lt;b&gt;"),
        ("![](//example.org/a.png)", ""),
        ("![](../../art/my%20tower.png)", "<img data-name='my tower.png'>"),
        ("![](my tower (1).png)", "<img data-name='my tower (1).png'>"),
        ("One\nTwo", "One<br>\nTwo"),
    ],
)
def test_text_stays_text_and_nothing_is_fetched(markdown, expected):
    assert html(markdown) == f"<p>{expected}</p>"


def test_a_link_to_the_web_is_kept():
    assert '<a href="https://example.org/&quot;x"' in html('[a](<https://example.org/"x>)')


def test_a_table_has_no_inline_style_and_is_never_padded_out():
    assert "<td>1</td>" in html("|a|b|\n|-:|:-|\n|1|2|")
    assert "<td>" not in html("x|" * 200 + "\n" + "-|" * 200 + "\n" + "x|\n" * 200)


def test_plain_words_have_no_marks_or_pictures():
    assert plain("At **dawn** ![x](a.png)\n\n- [[Plot|one]]\n- two &amp; `3`") == "At dawn\n\none\n\ntwo & 3"


def test_a_picture_is_known_by_its_files_name():
    assert pictures_in("![](a/Map.PNG) ![[map.png]] `![](no.png)` ![](http://x/no.png)") == ["Map.PNG"]
    assert picture_key("art\\Caf%C3%A9.png") == picture_key("cafe\u0301.PNG")


@pytest.mark.parametrize(
    "body",
    [
        "## Heading",
        "- Test: Size 5",
        "**Cast:** Nobody",
        "Tset: Size 5",
        "- Test Size 5",
        "Title\n---",
        "```",
        "50%% off <!-- or more",
        "a\r## b\u2028## c",
    ],
)
def test_what_is_typed_stays_prose(body):
    adventure, findings = read_adventure(with_handout(with_scene("", "A", body), "B", body))
    [scene], [handout] = adventure.scenes, adventure.handouts
    [passage] = scene.beats
    assert isinstance(passage, Passage)
    assert not findings.problems
    assert (
        plain(passage.text).split()
        == plain(handout.text).split()
        == body.replace("**", "").removeprefix("- ").split()
    )


@pytest.mark.parametrize(
    "name", ["Handout: Log", "Plan - B", "Characters", "*A* #1 {#x}", "a_b & [[c]]", "%%"]
)
def test_a_name_reads_back_as_it_was_typed(name):
    adventure, findings = read_adventure(
        with_handout(with_scene("# Title", name, ""), name, "", "a (1) 5%.png")
    )
    assert not findings.problems
    assert [each.name for each in (*adventure.scenes, *adventure.handouts)] == [name, name]
    assert pictures_of(adventure) == ["a (1) 5%.png"]

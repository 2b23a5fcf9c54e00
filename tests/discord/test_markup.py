"""Discord's Markdown."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright.adventures.prose import to_html
from rulewright.discord import markup
from rulewright.web.markup import post_html


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("2*3*4 ||x|| `y`", r"2\*3\*4 \|\|x\|\| \`y\`"),
        ("# a\n> b\n-# c", "\\# a\n\\> b\n\\-# c"),
        ("[a](https://b.example) <#1> <t:1>", r"[a]\(https://b.example) \<#1> \<t:1>"),
        ("2d6 <= 7 - 1 # why", "2d6 <= 7 - 1 # why"),
    ],
)
def test_plain_text_stays_text(text, sent):
    assert markup.escaped(text) == sent


@pytest.mark.parametrize(
    ("post", "sent"),
    [
        ("_a_ __b__ ~~c~~ `d*e` 2*3*4", r"*a* **b** ~~c~~ `d*e` 2\*3\*4"),
        ("a\nb\n\n> c\n> d\ne", "a\nb\n\n> c\n> d\n\ne"),
        ("*a*\n**b**", "*a*\n**b**"),
        (
            "[a](https://b.example/c_(d)) https://e.example/f_g",
            "[a](<https://b.example/c_%28d%29>) <https://e.example/f_g>",
        ),
        ("[a](javascript:b) <b>c</b>", r"[a]\(javascript:b) \<b>c\</b>"),
        ("# a", "\\# a"),
    ],
)
def test_a_post_reads_as_it_does_on_the_page(post, sent):
    assert markup.from_html(post_html(post)) == sent


@pytest.mark.parametrize(
    ("prose", "sent"),
    [
        ("# Log\nA " + "long " * 12 + "\nline.", "**Log**\n\nA " + "long " * 12 + "line."),
        ("Short\nverse", "Short\nverse"),
        ("3. a\n4. b\n   - c", "3. a\n4. b\n  - c"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "a · b\n1 · 2"),
        ("```\na  b\nc\n```\n---", "`a  b`\n`c`\n\n⁂"),
    ],
)
def test_so_does_an_adventures_prose(prose, sent):
    assert markup.from_html(to_html(prose, lambda name: None)) == sent


@given(st.text("ab \n*\\>", max_size=200))
def test_pieces_fit_lose_nothing_and_stay_quoted(text):
    pieces = markup.pieces(markup.quoted(markup.escaped(text)), 20)
    lines = [line for piece in pieces for line in piece.split("\n")]
    assert all(len(piece) <= 20 for piece in pieces)
    assert all(line.startswith(">") for line in lines)
    unescaped = (re.sub(r"\\(.)", r"\1", line[2:]) for line in lines)
    assert "".join("".join(unescaped).split()) == "".join(text.split())

import re
from random import Random

import pytest

from rulewright.web.markup import post_html


def link(address, words=None):
    attributes = f'href="{address}" title="{address}" rel="noopener noreferrer" target="_blank"'
    return f"<a {attributes}>{words or address}</a>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **b** ~~c~~ `*d*`", "<em>a</em> <strong>b</strong> <s>c</s> <code>*d*</code>"),
        ("one\ntwo\n\nthree", "one<br>\ntwo<p>three</p>"),
        ("> Who\n> goes?\nMe", "<blockquote>Who<br>\ngoes?</blockquote><p>Me</p>"),
        ("[a *map*](https://a.example/)", link("https://a.example/", "a <em>map</em>")),
        ("(See http://a.example/b_c_(d)?e&f.)", f"(See {link('http://a.example/b_c_(d)?e&amp;f')}.)"),
        ("![map](https://a.example/m.png)", f"!{link('https://a.example/m.png', 'map')}"),
        ("<b>*a*</b> &amp;", "&lt;b&gt;<em>a</em>&lt;/b&gt; &amp;amp;"),
        (r"\*a\*", "*a*"),
        (">_<", "&gt;_&lt;"),
    ],
)
def test_a_post_has_emphasis_quotes_and_links(text, html):
    assert post_html(text) == html


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 and [7]*2*[3]",
        "# 1 - snake_case_name",
        "1984. A year",
        "[a](javascript:alert(1))",
        "[a](data:text/html,b)",
        "[a]()",
        pytest.param("*a* " * 151, id="too many marks"),
        "[a](/tables/b)",
        "[a](//a.example)",
    ],
)
def test_all_else_stays_as_it_was_typed(text):
    assert post_html(text) == text


def test_no_mixture_of_marks_makes_any_other_tag():
    pieces = [*"*_`[]()<>\"'\\\n! &", "**", "~~", "> ", "](", "https://a.b", "javascript:", "<img src=x>"]
    ours = r"</?(?:em|strong|s|code|p|blockquote|br)>|</a>"
    ours += r'|<a href="(https://[^"<>]*)" title="\1" rel="noopener noreferrer" target="_blank">'
    random = Random(0)
    for _ in range(1000):
        html = post_html("".join(random.choices(pieces, k=14)))
        assert not set('<>"') & set(re.sub(ours, "", html))

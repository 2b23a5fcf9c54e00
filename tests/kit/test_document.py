import tomllib

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from rulewright.errors import InputError
from rulewright.kit import Findings, Number
from rulewright.kit.document import Section, read_document
from rulewright.kit.names import fold


def plain(value):
    if isinstance(value, Section):
        return {entry.key: plain(entry.value) for entry in value}
    return [plain(entry.value) for entry in value] if isinstance(value, list) else value


def read(text):
    findings = Findings()
    document = plain(read_document(text, findings))
    findings.insist()
    return document


def tables(values):
    keys = st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=6)
    return st.lists(st.tuples(keys, values), max_size=4, unique_by=lambda pair: fold(pair[0])).map(dict)


words = st.text(st.characters(exclude_categories=["Cs", "Cc"], include_characters="\n\t"))
values = st.recursive(
    st.integers() | st.booleans() | words, lambda inner: st.lists(inner, max_size=3) | tables(inner)
)


@given(tables(values))
def test_valid_toml_means_what_toml_says(document):
    text = tomlkit.dumps(document)
    assert read(text) == tomllib.loads(text)


@given(st.text("ab1 \n\"'[]{}=:,.#\\“”", max_size=40))
def test_any_text_is_read_or_refused(text):
    try:
        assert isinstance(read(text), dict)
    except InputError as error:
        refusal = str(error)
    else:
        return
    assert "ine " in refusal


def test_toml_as_people_type_it():
    typed = (
        "```toml\nSheet: first go\r\n\r\nname: Tegan O'Brien  # me\r\nmotto = “Brave heart”\r\n"
        "[ Some Things ]\r\n"
        "Cheat Death\u00a0= +2\r\nlist = [a b,\r\n  c]\r\nSwim = { attribute: Strength, level = 3 }\r\n"
    )
    things = {"Cheat Death": 2, "list": ["a b", "c"], "Swim": {"attribute": "Strength", "level": 3}}
    assert read(typed) == {"name": "Tegan O'Brien", "motto": "Brave heart", "Some Things": things}


def test_long_strings_keep_their_lines_and_the_count_of_lines():
    findings = Findings()
    root = read_document('a = """x\n[b]\n"""\nSize = 1\nsize = 2\nsighs = 3\n', findings)
    assert (root.entry("a").value, root.get("size", Number("Size", 0, 9))) == ("x\n[b]\n", 1)
    root.finish()
    assert [(each.rule, each.line) for each in findings.problems] == [("duplicate", 5), ("unknown-key", 6)]


@pytest.mark.parametrize(
    "text", ["a = 1\nb = [1,\n", "a = 1\nwhat", 'a = 1\nb = "open', "a = 1\nb = " + "[" * 9999]
)
def test_broken_syntax_names_its_line(text):
    with pytest.raises(InputError, match="Line 2"):
        read(text)


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000, "0b" + "1" * 20_000], ids=len)
def test_a_number_too_long_to_print_is_text(number):
    assert read(f"a = {number}\nb = [{number}]\nc = 0xff") == {"a": number, "b": [number], "c": 255}


@pytest.mark.parametrize(
    "value",
    [
        "{" + "b." * 3000 + "b = 1}",
        "{" + "“b”." * 3000 + "b = 1}",
        "\u200b" + "[" * 3000,
        "{'b'.'b'.'b'.'b'.'b' = " * 19 + "1" + "}" * 19,
    ],
    ids=len,
)
def test_a_value_nested_too_deep_is_refused(value):
    with pytest.raises(InputError, match="Line 2"):
        read(f"a = 1\nb = {value}")


def test_full_stops_in_a_long_list_or_a_sentence_are_not_depth():
    text = f"a = [{'1.5, ' * 50}]\nb = {{ c = “{'No. ' * 50}” }}\nd = {'No.' * 50}"
    assert read(text) == {"a": [1.5] * 50, "b": {"c": "No. " * 50}, "d": "No." * 50}


@pytest.mark.parametrize("name", ["# a", "a = {} #", "a = 1 #"])
def test_a_heading_is_a_name_and_never_more_toml(name):
    assert read(f"[{name}]") == {name: {}}


def test_a_run_of_escaped_quotes_is_read_in_one_pass():
    """In quadratic time this would take many minutes."""
    with pytest.raises(InputError, match="Line 2"):
        read("a = 1\n" + '\\"' * 200_000)


def test_a_name_may_not_be_vast():
    assert read("k" * 1000 + " = 1") == {"k" * 1000: 1}
    with pytest.raises(InputError, match="Line 1"):
        read("k" * 1001 + " = 1")


def test_a_blank_value_is_missing():
    findings = Findings()
    assert read_document('size = " "', findings).get("size", Number("Size", 0, 9), required=True) is None
    assert [each.rule for each in findings.problems] == ["missing"]

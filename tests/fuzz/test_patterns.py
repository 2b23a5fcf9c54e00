"""Python 3.11.0 to 3.11.4 mismatch a possessive group, such as `(?:ab)*+` (CPython 106052).

An atomic group, `(?>(?:ab)*)`, means the same and is sound there. So is a possessive on one character.
"""

import ast
import importlib
import pkgutil
import re
import warnings
from pathlib import Path
from re import _parser

import pytest

import rulewright

POSSESSIVE = re.compile(r"[*+?}]\+")
ONE_CHARACTER = {_parser.LITERAL, _parser.NOT_LITERAL, _parser.IN, _parser.ANY}


def has_possessive_group(node):
    if not isinstance(node, tuple | list | _parser.SubPattern):
        return False
    if len(node) == 2 and node[0] is _parser.POSSESSIVE_REPEAT:
        _, _, repeated = node[1]
        return len(repeated) != 1 or repeated[0][0] not in ONE_CHARACTER
    return any(map(has_possessive_group, node))


def is_unsound(text):
    with warnings.catch_warnings(action="ignore"):
        try:
            return has_possessive_group(_parser.parse(text))
        except re.error:
            return False


def patterns_in(module):
    """Yield a module's compiled patterns, and each string in it that could be used as one."""
    yield from (value.pattern for value in vars(module).values() if isinstance(value, re.Pattern))
    source = Path(module.__file__).read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(source)) if POSSESSIVE.search(source) else ():
        if isinstance(node, ast.Constant | ast.JoinedStr):
            parts = getattr(node, "values", [node])
            # Whatever an f-string fills in may be a group.
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "(?:ab)" for part in parts)


@pytest.mark.parametrize("pattern", ["(?:ab)*+", "x(a|(?:b|cd)++)", "(?=(a){0,9}+)", "(?:ab)?+"])
def test_a_possessive_group_is_found(pattern):
    assert is_unsound(pattern)


@pytest.mark.parametrize("pattern", ["(?>(?:ab)*)", r"\s*+[a-z]++x?+", r"\)++"])
def test_sound_patterns_pass(pattern):
    assert not is_unsound(pattern)


def test_no_pattern_has_a_possessive_group():
    found = pkgutil.walk_packages(rulewright.__path__, "rulewright.")
    modules = [importlib.import_module(each.name) for each in found if not each.name.endswith("__main__")]
    patterns = [(module.__name__, text) for module in modules for text in patterns_in(module)]
    possessive = [(name, text) for name, text in patterns if POSSESSIVE.search(text)]
    assert possessive
    assert [(name, text) for name, text in possessive if is_unsound(text)] == []

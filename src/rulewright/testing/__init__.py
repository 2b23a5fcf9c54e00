"""For the tests of a game. It needs the extra `testing`."""

import pytest

_ASSERTING = (
    "rule_checks",
    "table_checks",
    "move_checks",
    "secret_checks",
    "adventure_checks",
    "twins",
    "enumeration",
)
pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in _ASSERTING))

from rulewright.testing.evening import Evening, Sitter  # noqa: E402
from rulewright.testing.suite import conformance  # noqa: E402

__all__ = ["Evening", "Sitter", "conformance"]

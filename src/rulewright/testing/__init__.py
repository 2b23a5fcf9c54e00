"""For the tests of a game. It needs the extra `testing`."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}_checks" for name in ("rule", "table", "secret")))

from rulewright.testing.evening import Evening, Sitter  # noqa: E402
from rulewright.testing.suite import conformance  # noqa: E402

__all__ = ["Evening", "Sitter", "conformance"]

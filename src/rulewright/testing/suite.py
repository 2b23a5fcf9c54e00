"""The checks that every game must pass, as one pytest test."""

from collections.abc import Callable

import pytest

from rulewright.kit import System
from rulewright.kit.registry import find_system
from rulewright.testing import move_checks, rule_checks, secret_checks, table_checks

_CHECKS = (*rule_checks.CHECKS, *table_checks.CHECKS, *move_checks.CHECKS, *secret_checks.CHECKS)


def conformance(*games: str) -> Callable[..., None]:
    """In a test file, write `test_conformance = conformance("your-game")`."""

    @pytest.mark.parametrize("check", _CHECKS)
    @pytest.mark.parametrize("game", games)
    def test(game: str, check: Callable[[System], None]) -> None:
        check(find_system(game))

    return test

import pytest

from rulewright.kit import EVERYONE, Scene
from rulewright.kit.registry import find_system, system_ids
from rulewright.testing import conformance
from rulewright.testing.secret_checks import evenings_that_differ_in_secrets_send_a_player_the_same_bytes

test_conformance = conformance(*system_ids())


def test_the_twin_evenings_catch_a_game_that_leaks(monkeypatch):
    monkeypatch.setattr(Scene, "settle", lambda scene, audience: EVERYONE)
    with pytest.raises(AssertionError):
        evenings_that_differ_in_secrets_send_a_player_the_same_bytes(find_system("timelord"))

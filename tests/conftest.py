import os
import subprocess
import sys
from functools import cache

import httpx
import pytest
from hypothesis import HealthCheck, settings
from support.docs import ROOT
from support.servers import PATIENCE

from rulewright.kit.registry import find_system

# A stored plug-in has tests of its own, which run only where it is installed.
collect_ignore = ["stored"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# httpx has no setting for either. It gives up after 5 seconds, and reads every certificate for each client.
vars(httpx._config.DEFAULT_TIMEOUT_CONFIG).update(httpx.Timeout(PATIENCE).as_dict())
httpx._transports.default.create_ssl_context = cache(httpx.create_ssl_context)

# Where Python is told to keep no bytecode, each process that a test starts would compile all that it imports.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(ROOT / ".bytecode_cache"))


_SLOW = (
    "the_odds_of_every_move_are_what_its_action_does",
    "every_screen_keeps_up_with_every_command",
    "test_the_released_plug_in_passes_todays_conformance_suite",
    "test_no_acknowledged_command_is_lost_or_doubled_by_sigkill",
    "test_a_mutated_export_is_refused_or_can_be_undone_to_its_start",
    "test_the_payment_finder_agrees_with_an_exhaustive_search",
    "test_a_player_is_told_what_they_missed_and_takes_it_up_on_another_device",
    "test_an_adventure_is_written_on_two_devices_and_put_into_play",
    "test_a_plan_is_outlined_by_mouse_keyboard_and_touch",
    "test_a_player_mends_compares_and_shares_from_a_phone",
    "test_a_caster_keeps_a_spell_through_the_steady_count_and_chooses_its_targets",
    "test_an_officer_is_built_and_printed",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the slowest tests here, since the conformance suite's have no function of ours to mark."""
    for item in items:
        if any(name in item.name for name in _SLOW):
            item.add_marker(pytest.mark.slow)


def _installed(package, folder):
    install = "-m pip install --quiet --no-deps --no-index --no-build-isolation --target"
    subprocess.run([sys.executable, *install.split(), folder, package], check=True)
    return folder


@pytest.fixture(scope="session")
def lantern(tmp_path_factory):
    """A folder with the example plug-in installed, for the PYTHONPATH of another process."""
    return _installed(ROOT / "examples/lantern", tmp_path_factory.mktemp("plug-ins"))


@pytest.fixture(scope="session")
def released_lantern(tmp_path_factory):
    """The same for the plug-in as it was first released."""
    return _installed(ROOT / "tests/stored/1/lantern", tmp_path_factory.mktemp("plug-ins"))


@pytest.fixture
def no_tactic(monkeypatch):
    """TUGS has no forecasts, as a plug-in may not."""
    monkeypatch.setitem(vars(find_system("tugs")), "tactic", None)

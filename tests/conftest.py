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

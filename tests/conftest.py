import subprocess
import sys

import pytest
from hypothesis import settings
from support.docs import ROOT

# A stored plug-in has tests of its own, which run only where it is installed.
collect_ignore = ["stored"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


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

import subprocess
import sys

import pytest
from hypothesis import settings
from support.docs import ROOT

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def lantern(tmp_path_factory):
    """A folder with the example plug-in installed, for the PYTHONPATH of another process."""
    folder = tmp_path_factory.mktemp("plug-ins")
    install = "-m pip install --quiet --no-deps --no-index --no-build-isolation --target"
    subprocess.run([sys.executable, *install.split(), folder, ROOT / "examples/lantern"], check=True)
    return folder

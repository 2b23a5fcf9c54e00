"""run.py, as far as it goes before it needs the internet."""

import shutil
import subprocess
import sys

import pytest
from support.docs import ROOT


@pytest.mark.parametrize(
    ("python", "advice"),
    [("sys.modules['ensurepip'] = None", "apt install python3-venv"), ("sys.version_info = (3, 10)", "3.11")],
)
def test_a_python_that_will_not_do_is_told_why_and_leaves_nothing(tmp_path, python, advice):
    shutil.copy(ROOT / "run.py", tmp_path)
    script = f"import runpy, sys; {python}; runpy.run_path('run.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert advice in done.stderr
    assert [each.name for each in tmp_path.iterdir()] == ["run.py"]

from pathlib import Path

import pytest
from support.cli import run_json

from rulewright.testing import Evening

EXAMPLES = Path(__file__).parents[3] / "examples" / "tugs"


class Text(str):
    def but(self, *changes):
        """With each old piece, which must be there, replaced by the new one that follows it."""
        text = str(self)
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return Text(text)


@pytest.fixture
def world():
    return Text((EXAMPLES / "world.toml").read_text(encoding="utf-8"))


@pytest.fixture
def ines():
    return Text((EXAMPLES / "ines.toml").read_text(encoding="utf-8"))


@pytest.fixture
def check(tmp_path, world):
    """Runs `rulewright check` on a text, beside a `world.toml`."""

    def run(text, setting=world, *, status=0, flags=""):
        (tmp_path / "world.toml").write_bytes(setting.encode())
        (tmp_path / "checked.toml").write_bytes(text.encode())
        return run_json(f"check {flags}", tmp_path / "checked.toml", status=status)

    return run


@pytest.fixture
def evening():
    return Evening("tugs")


@pytest.fixture
def referee(evening):
    return evening.referee


@pytest.fixture
def ann(evening):
    return evening.join("Ann")

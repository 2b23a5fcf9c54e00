import pytest

from rulewright.testing import Evening


@pytest.fixture
def evening():
    return Evening("timelord")


@pytest.fixture
def referee(evening):
    return evening.referee


@pytest.fixture
def ann(evening, referee):
    player = evening.join("Ann")
    referee("add", name="Tegan", role="party")
    player("claim", who="tegan")
    return player


@pytest.fixture
def bob(evening):
    return evening.join("Bob")

import pytest
from support.timelord import Party


@pytest.fixture
def party():
    return Party()

import pytest


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A slow machine must not turn a test's answer into a late one."""
    monkeypatch.setattr("rulewright.discord.limits.PATIENCE", 600)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Starting a worker would be most of a test's time."""

    async def call(function, *arguments):
        return function(*arguments)

    monkeypatch.setattr("rulewright.web.workers._in_worker", call)

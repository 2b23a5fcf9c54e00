"""Long sums go to another process, since on a thread they would hold up every table."""

from collections.abc import Callable
from typing import Any, TypeVar

from anyio import from_thread, to_process

T = TypeVar("T")


async def apart(function: Callable[..., T], *args: Any) -> T:
    """The function must be at the top of its module, and its arguments, result and errors must pickle."""
    return await to_process.run_sync(function, *args, cancellable=True)


def apart_from_thread(function: Callable[..., T], *args: Any) -> T:
    """The same for a handler that runs on one of the server's threads."""
    return from_thread.run(lambda: apart(function, *args))

"""Long sums go to another process, since on a thread they would hold up every table."""

from collections.abc import Callable
from typing import Any, TypeVar

from anyio import to_process

T = TypeVar("T")


async def apart(function: Callable[..., T], *args: Any) -> T:
    """The function must be at the top of its module, and its arguments, result and errors must pickle."""
    return await to_process.run_sync(function, *args, cancellable=True)

"""Small conveniences over anyio's task groups."""

from collections.abc import Awaitable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import anyio

from brownout.core.errors import leaves

_T = TypeVar("_T")


async def gather(awaitables: Iterable[Awaitable[_T]]) -> list[_T]:
    """Run them at once, and give their results in order."""
    results: dict[int, _T] = {}

    async def keep(index: int, awaitable: Awaitable[_T]) -> None:
        results[index] = await awaitable

    with ungrouped():
        async with anyio.create_task_group() as tasks:
            for index, awaitable in enumerate(awaitables):
                tasks.start_soon(keep, index, awaitable)
    return [results[index] for index in sorted(results)]


@contextmanager
def ungrouped() -> Iterator[None]:
    """Raise the first real cause, and not the exception group that task groups wrap it in."""
    try:
        yield
    except ExceptionGroup as group:
        cause = next(leaves(group))
        raise cause from cause.__cause__

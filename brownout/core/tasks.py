"""Small conveniences over anyio's task groups."""

import asyncio
import contextvars
import threading
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Future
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


async def in_daemon_thread(function: Callable[[], _T]) -> _T:
    """For what may never return. It is left behind if we are cancelled, and does not hold up our exit."""
    done: Future[_T] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(function())
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return await asyncio.wrap_future(done)


@contextmanager
def ungrouped() -> Iterator[None]:
    """Raise the first real cause, and not the exception group that task groups wrap it in."""
    try:
        yield
    except ExceptionGroup as group:
        cause = next(leaves(group))
        raise cause from cause.__cause__

"""Long blocking work, off the event loop, that still gives way to Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import anyio

T = TypeVar("T")

_GRACE_SECONDS = 2


class Stopped(Exception):
    """Unwinds work whose caller has gone."""


class Stop(threading.Event):
    def check(self) -> None:
        if self.is_set():
            raise Stopped


async def in_thread(work: Callable[[Stop], T]) -> T:
    """Run `work`, which must check its Stop often. Cancelling sets the Stop."""
    stop, outcome = Stop(), Future[T]()

    def run() -> None:
        try:
            outcome.set_result(work(stop))
        except BaseException as error:
            outcome.set_exception(error)

    # A daemon, unlike anyio's workers, so that a stalled download cannot keep the process alive.
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        while not outcome.done():
            await anyio.to_thread.run_sync(thread.join, 0.1)
        return outcome.result()
    finally:
        if not outcome.done():
            stop.set()
            with anyio.CancelScope(shield=True):  # Time to remove a half-written file.
                await anyio.to_thread.run_sync(thread.join, _GRACE_SECONDS)

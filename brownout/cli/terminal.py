"""What the commands share: output, and an event loop that stops cleanly on a signal."""

import signal
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import click

from brownout.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_T = TypeVar("_T")


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    wide = None if (sys.stderr if stderr else sys.stdout).isatty() else 120  # A log has no width to wrap to.
    return Console(stderr=stderr, width=wide, markup=False, highlight=False, emoji=False)


def warn(text: str) -> None:
    click.echo(f"warning: {printable(text)}", err=True)


def run_async(main: Callable[[], Awaitable[_T]]) -> _T:
    """Ctrl-C, SIGTERM or a closed terminal cancels `main`, lets it clean up, and raises KeyboardInterrupt."""
    import logging

    import anyio

    from brownout.core.tasks import ungrouped

    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # It logs a traceback for each broken reply.

    async def cancel_on_signal(scope: anyio.CancelScope) -> None:
        if sys.platform != "win32":  # There, asyncio's own handling of Ctrl-C is all that there is.
            hangup = [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN else []
            with anyio.open_signal_receiver(signal.SIGINT, signal.SIGTERM, *hangup) as signals:
                await anext(signals)
            scope.cancel()

    async def guarded() -> list[_T]:
        results = []
        with ungrouped():
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(cancel_on_signal, tasks.cancel_scope)
                results.append(await main())
                tasks.cancel_scope.cancel()
        return results

    if results := anyio.run(guarded):
        return results[0]
    raise KeyboardInterrupt

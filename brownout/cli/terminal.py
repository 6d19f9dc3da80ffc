"""What the commands share: output, and an event loop that stops cleanly on a signal."""

import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import click

from brownout.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

_T = TypeVar("_T")
_OPEN_FILES = 4096


def console(*, stderr: bool = False, colour: bool = True) -> "Console":
    from rich.console import Console

    wide = None if (sys.stderr if stderr else sys.stdout).isatty() else 120  # A log has no width to wrap to.
    return Console(
        stderr=stderr,
        width=wide,
        color_system="auto" if colour else None,
        markup=False,
        highlight=False,
        emoji=False,
    )


class _Quantity(click.ParamType[float]):
    """Spelled as in files: 0.9 or 90%, 90 or 1.5m."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self._kind = name, kind

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        from pydantic import TypeAdapter, ValidationError

        from brownout.core import spec

        try:
            return float(TypeAdapter(getattr(spec, self._kind)).validate_python(value))
        except ValidationError as error:
            self.fail(str(error.errors()[0]["ctx"]["error"]), param, ctx)


RATE, DURATION = _Quantity("rate", "Fraction"), _Quantity("time", "Seconds")


def fail_gate(failures: list[str], status: int = 1) -> None:
    for failure in failures:
        click.echo(f"gate failed: {printable(failure)}", err=True)
    if failures:
        sys.exit(status)


def warn(text: str) -> None:
    click.echo(f"warning: {printable(text)}", err=True)


def run_async(main: Callable[[], Awaitable[_T]]) -> _T:
    """Ctrl-C, SIGTERM or a closed terminal cancels `main`, lets it clean up, and raises KeyboardInterrupt."""
    import logging

    import anyio

    from brownout.core.tasks import ungrouped

    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # It logs a traceback for each broken reply.

    if sys.platform != "win32":  # Concurrent episodes need more open files than macOS's usual 256.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))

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

"""Run a user's command so that neither it nor anything that it starts outlives us."""

import os
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from anyio.abc import Process

from brownout.core.errors import UsageError

# If we are killed outright, its input ends, and it does what we no longer can.
_WATCHDOG = 'read _; kill -s KILL -- "-$0"'
_GRACE_SECONDS = 0.5


@asynccontextmanager
async def child(command: Sequence[str], **options: Any) -> AsyncIterator[Process]:
    """The command, with three pipes, in a process group that is ended with the block."""
    watchdog = None
    with anyio.CancelScope(shield=True):
        try:
            process = await anyio.open_process(command, start_new_session=True, **options)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot run {command[0]!r}: {getattr(error, 'strerror', error)}") from None
        if sys.platform != "win32":
            watch = ["/bin/sh", "-c", _WATCHDOG, str(process.pid)]
            quiet = subprocess.DEVNULL
            watchdog = await anyio.open_process(watch, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        yield process
    finally:
        with anyio.CancelScope(shield=True):
            end_group(process, gently=True)
            with anyio.move_on_after(_GRACE_SECONDS):
                await exited(process)
            end_group(process)
            if watchdog:
                with suppress(ProcessLookupError):
                    watchdog.kill()
                await watchdog.aclose()
            with anyio.move_on_after(_GRACE_SECONDS), suppress(OSError, anyio.BrokenResourceError):
                await process.aclose()


async def exited(process: Process) -> int:
    """Unlike `wait`, this does not also wait for the pipes, which a grandchild may hold open."""
    pause = 0.002
    while process.returncode is None:
        await anyio.sleep(pause := min(pause * 1.5, 0.1))
    return process.returncode


def end_group(process: Process, *, gently: bool = False) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            if process.returncode is None:  # There are no groups, but this ends its children too.
                subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGTERM if gently else signal.SIGKILL)

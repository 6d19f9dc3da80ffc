"""Somebody else's stdio server."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.abc import Process
from starlette.types import ASGIApp

from brownout.core.children import child, end_group, exited
from brownout.core.errors import UsageError
from brownout.scenarios.server_spec import ServerSpec
from brownout.servers import stderr
from brownout.servers.backends import Backend
from brownout.servers.pipes import GONE, Pipe, one_at_a_time, split_lines

_LAST_OUTPUT_SECONDS = 1


class CommandBackend(Backend):
    def __init__(self, spec: ServerSpec) -> None:
        assert spec.command
        self._env, self._cwd = os.environ | spec.env, spec.cwd
        program, *arguments = spec.command
        beside = os.path.join(spec.cwd or "", program) if os.sep in program else program  # noqa: PTH118
        found = shutil.which(beside, path=self._env.get("PATH"))
        if found is None:
            raise UsageError(f"cannot run {program!r}: it is not a program, or not on PATH")
        self._command = [os.path.abspath(found), *arguments]  # noqa: PTH100 (a venv's python is a link)

    @asynccontextmanager
    async def pipe(self) -> AsyncIterator[Pipe]:
        async with (
            child(self._command, env=self._env, cwd=self._cwd) as process,
            anyio.create_task_group() as tasks,
        ):
            assert process.stdin and process.stdout
            tasks.start_soon(_pass_stderr, process)
            tasks.start_soon(_end_output_on_exit, process)
            yield Pipe(split_lines(process.stdout), one_at_a_time(process.stdin.send), process.stdin.aclose)
            tasks.cancel_scope.cancel()

    @asynccontextmanager
    async def app(self) -> AsyncIterator[ASGIApp]:
        from brownout.servers.backends.pipe_app import PipeApp

        async with anyio.create_task_group() as tasks:
            yield PipeApp(self.pipe, tasks)
            tasks.cancel_scope.cancel()


async def _pass_stderr(process: Process) -> None:
    assert process.stderr
    with suppress(*GONE):
        async for chunk in process.stderr:
            stderr.pass_on(chunk)


async def _end_output_on_exit(process: Process) -> None:
    """A server's own child may keep its stdout open, and the client must still learn that it has died."""
    await exited(process)
    await anyio.sleep(_LAST_OUTPUT_SECONDS)
    end_group(process)

"""Start server processes, keep them warm, and set them up afresh for each episode."""

import itertools
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

import anyio
from anyio.abc import Process
from pydantic import TypeAdapter

from brownout.core import rpc
from brownout.core.clock import Clock, SimulatedClock
from brownout.core.errors import BrownoutError, HarnessError, UsageError
from brownout.core.rpc import Json
from brownout.core.scratch import scratch_folder
from brownout.faults.profile import Profile
from brownout.servers.commands import SendCommand
from brownout.servers.reset import reset
from brownout.servers.spec import ProxySpec, ServerSpec
from brownout.servers.transport.pipes import GONE, split_lines

_ANSWER_SECONDS = 120
_SPEC = TypeAdapter(ProxySpec)


class _Worker:
    """Our end of the private channel to one `worker.py`."""

    def __init__(self, name: str, process: Process) -> None:
        assert process.stdin and process.stdout
        self.name, self.process = name, process
        self._input, self._output = process.stdin, process.stdout
        self._ids = itertools.count()
        self._lock = anyio.Lock()
        self._lines = split_lines(self._output)

    async def ask(self, command: Json) -> Json:
        order_id = next(self._ids)
        async with self._lock:
            # Shielded, since a cancelled read would end the stream of answers for every other episode.
            with suppress(*GONE), anyio.move_on_after(_ANSWER_SECONDS, shield=True):
                await self._input.send(rpc.encode(command | {"id": order_id}) + b"\n")
                async for line in self._lines:
                    if (answer := rpc.decode(line)).pop("id", None) != order_id:
                        continue
                    if "error" in answer:
                        raise (UsageError if answer["usage"] else HarnessError)(
                            f"{self.name}: {answer['error']}"
                        )
                    return answer
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()
        raise HarnessError(f"the process of the {self.name} server died or stopped answering")

    async def stop(self) -> None:
        with anyio.move_on_after(5), suppress(*GONE):
            await self._input.aclose()
            await self.process.wait()
        if self.process.returncode is None:
            self.process.kill()
        await self.process.aclose()


class SharedClock(SimulatedClock):
    """A simulated clock that the agent and its servers all keep to."""

    def __init__(self) -> None:
        super().__init__()
        self.servers: list[SendCommand] = []

    async def sleep(self, seconds: float) -> None:
        self.advance_to(max([self.elapsed() + seconds, *await self._tell()]))
        await self._tell()

    async def _tell(self) -> list[float]:
        return [
            (await send_command({"op": "clock", "elapsed": self.elapsed()}))["busy_until"]
            for send_command in self.servers
        ]


@dataclass
class RunningServers:
    """The servers of one episode, by name."""

    config: dict[str, Json] = field(default_factory=dict)
    """The entries of a client's `mcpServers`."""
    tools: dict[str, list[str] | None] = field(default_factory=dict)
    send_command: dict[str, SendCommand] = field(default_factory=dict)


class ProxyPool:
    """One process for each server's name. Each ends when we do, however we end: its input closes."""

    def __init__(self) -> None:
        self._workers: dict[str, _Worker] = {}
        self._episodes = itertools.count()
        self._starting = anyio.Lock()
        self._turns: dict[object, anyio.Lock] = defaultdict(anyio.Lock)

    async def __aenter__(self) -> Self:
        self._cleanup = ExitStack()
        self._worlds = self._cleanup.enter_context(scratch_folder())
        return self

    async def __aexit__(self, *_: object) -> None:
        with anyio.CancelScope(shield=True):
            async with anyio.create_task_group() as tasks:
                for worker in self._workers.values():
                    tasks.start_soon(worker.stop)
        self._cleanup.close()

    async def _worker(self, name: str) -> _Worker:
        async with self._starting:
            if name not in self._workers or self._workers[name].process.returncode is not None:
                # -P: a user's folder may shadow a module. A new session: Ctrl-C is ours to act on.
                command = [sys.executable, "-P", "-m", "brownout.servers.processes.worker", name]
                with anyio.CancelScope(shield=True):
                    process = await anyio.open_process(command, stderr=None, start_new_session=True)
                    self._workers[name] = _Worker(name, process)
        return self._workers[name]

    async def list_tools(self, name: str, server: ServerSpec) -> list[Json]:
        """Those of the healthy server. This warms its process too."""
        spec = _sendable(ProxySpec(name, server, Profile(), "stdio"))
        worker = await self._worker(name)
        if server.reset:  # It may not start until its data is there.
            with suppress(HarnessError):
                return list((await worker.ask({"op": "list", "spec": spec}))["tools"])
            await reset(name, server)
        return list((await worker.ask({"op": "list", "spec": spec}))["tools"])

    @asynccontextmanager
    async def reserved(self, servers: Mapping[str, ServerSpec]) -> AsyncIterator[None]:
        """Wait until no other episode uses those that have a reset, under this name or with this command."""
        keys = {key for name, server in servers.items() if server.reset for key in (name, repr(server.reset))}
        async with AsyncExitStack() as stack:
            for key in sorted(keys):
                await stack.enter_async_context(self._turns[key])
            yield

    @asynccontextmanager
    async def start(
        self, specs: Sequence[ProxySpec], clock: Clock, secrets: set[str] | None = None
    ) -> AsyncIterator[RunningServers]:
        """Fresh servers, with a fresh world and counters, for as long as the block lasts.

        When it ends, the credentials that passed through them are added to `secrets`.
        """
        episode, running = str(next(self._episodes)), RunningServers()
        world = self._worlds / f"{episode}.db"
        named = {spec.name: spec for spec in specs}
        begun: dict[str, tuple[SendCommand, Json]] = {}

        async def begin(name: str) -> None:
            worker = await self._worker(name)

            async def send_command(command: Json) -> Json:
                return await worker.ask(command | {"episode": episode})

            spec = _sendable(replace(named[name], ledger=world, start=clock.start))
            begun[name] = send_command, await send_command({"op": "begin", "spec": spec})

        async def end(name: str) -> None:
            answer = await begun[name][0]({"op": "end"})
            if secrets is not None:
                secrets.update(answer["secrets"])

        for name, spec in named.items():
            await reset(name, spec.server)
        try:
            await _for_each(begin, list(named))
            for name in named:  # In the scenario's order, which is the order of the model's tools.
                running.send_command[name], answer = begun[name]
                running.config[name], running.tools[name] = answer["config"], answer["tools"]
            if isinstance(clock, SharedClock):
                clock.servers = list(running.send_command.values())
            yield running
        finally:
            with anyio.CancelScope(shield=True):
                try:
                    await _for_each(end, list(begun))
                finally:
                    world.unlink(missing_ok=True)
                    world.with_suffix(".writes").unlink(missing_ok=True)


def _sendable(spec: ProxySpec) -> Json:
    source = spec.source and replace(spec.source, server=spec.source.server.expanded())
    trace, credentials = spec.trace and spec.trace.resolve(), tuple(spec.all_credentials())
    spec = replace(spec, server=spec.server.expanded(), source=source, trace=trace, credentials=credentials)
    sent: Json = _SPEC.dump_python(spec, mode="json", exclude_defaults=True)
    return sent | ({"notes": spec.notes.model_dump(mode="json", exclude_unset=True)} if spec.notes else {})


async def _for_each(action: Callable[[str], Awaitable[Any]], names: Sequence[str]) -> None:
    """All at once, and each to its end even if another fails."""
    errors: list[BrownoutError] = []

    async def attempt(name: str) -> None:
        try:
            await action(name)
        except BrownoutError as error:
            errors.append(error)

    async with anyio.create_task_group() as tasks:
        for name in names:
            tasks.start_soon(attempt, name)
    if errors:
        raise errors[0]

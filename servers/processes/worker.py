"""A warm server process. It hosts a fresh proxy for each episode, and ends when its input does.

Its standard streams are the private channel by which `pool.py` begins an episode, moves its clock and
changes its faults.
"""

import logging
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

import anyio
from anyio.abc import TaskGroup, TaskStatus
from pydantic import TypeAdapter

from brownout.core import rpc
from brownout.core.clock import SimulatedClock
from brownout.core.errors import UsageError, describe, leaves
from brownout.core.garbage import collect_seldom
from brownout.core.rpc import Json
from brownout.core.secrets import redact
from brownout.servers.commands import apply_command
from brownout.servers.hosts.http import PATH, host_http
from brownout.servers.hosts.listener import LOOPBACK, bind, url_of
from brownout.servers.hosts.relayed import host_relayed
from brownout.servers.proxy import Proxy, open_proxy
from brownout.servers.spec import ProxySpec
from brownout.servers.transport.pipes import GONE, own_stdio
from brownout.servers.upstreams import open_upstream
from brownout.servers.upstreams.listing import LastingClient, list_tools
from brownout.servers.upstreams.recording import RecordingUpstream

_SPEC = TypeAdapter(ProxySpec)


@dataclass
class _RunningProxy:
    proxy: Proxy
    scope: anyio.CancelScope
    ended: anyio.Event
    failure: Exception | None = None


class _Worker:
    def __init__(self, tasks: TaskGroup) -> None:
        self.tasks = tasks
        self.episodes: dict[str, _RunningProxy] = {}
        self.refusals: dict[str, Json | None] = {}
        """Of `server/discover`, by the server that made it."""
        self.sources: dict[str, LastingClient] = {}

    async def handle(self, command: Json) -> Json:
        if command["op"] == "list":
            with open_proxy(spec := _SPEC.validate_python(command["spec"]), alone=False) as proxy:
                listing = await list_tools(proxy.upstream)
            self.refusals[repr(spec.server)] = listing.discover_refusal
            return {"tools": listing.tools}
        if command["op"] == "begin":
            started: Json = await self.tasks.start(
                self._host, command["episode"], _SPEC.validate_python(command["spec"])
            )
            return started
        episode = self.episodes[command["episode"]]
        if command["op"] == "end":
            episode.scope.cancel()
            await episode.ended.wait()
            del self.episodes[command["episode"]]
        if episode.failure:
            raise episode.failure
        if command["op"] == "clock":
            assert isinstance(episode.proxy.clock, SimulatedClock)
            episode.proxy.clock.advance_to(command["elapsed"])
            return {"busy_until": episode.proxy.busy_until}
        if command["op"] == "end":
            return {"secrets": episode.proxy.secrets.known}
        return await apply_command(episode.proxy, command)

    async def _source(self, spec: ProxySpec, proxy: Proxy) -> LastingClient:
        if (key := repr(spec.server)) not in self.sources:
            upstream = open_upstream(spec, proxy.clock, None)
            self.sources[key] = await self.tasks.start(
                LastingClient.run, upstream, not self.refusals.get(key)
            )
        return self.sources[key]

    async def _host(self, key: str, spec: ProxySpec, *, task_status: TaskStatus[Json]) -> None:
        try:
            with ExitStack() as stack:
                stack.callback((ended := anyio.Event()).set)
                proxy = stack.enter_context(open_proxy(spec, alone=False))
                proxy.discover_refusal = self.refusals.get(repr(spec.server))
                if spec.source and isinstance(proxy.upstream, RecordingUpstream):
                    proxy.upstream.real = await self._source(replace(spec, server=spec.source.server), proxy)
                sock = stack.enter_context(bind(LOOPBACK, spec.port)) if spec.transport == "http" else None
                async with anyio.create_task_group() as tasks:
                    if sock:
                        await tasks.start(host_http, proxy, sock)
                        config = {"type": "http", "url": url_of(sock, PATH)}
                    else:
                        config = await tasks.start(host_relayed, proxy)
                    tools = await proxy.tool_names()
                    running = self.episodes[key] = _RunningProxy(proxy, tasks.cancel_scope, ended)
                    task_status.started({"config": config, "tools": tools})
                    await anyio.sleep_forever()
        except Exception as error:
            if key not in self.episodes:
                raise
            running.failure = error


async def _serve() -> None:
    stdio = own_stdio()
    async with anyio.create_task_group() as tasks:
        worker = _Worker(tasks)
        async for line in stdio.lines:
            command = rpc.decode(line)
            try:
                answer = await worker.handle(command)
            except Exception as error:
                said = redact(describe(error), command.get("spec", {}).get("credentials", ()))
                answer = {"error": said, "usage": isinstance(next(leaves(error)), UsageError)}
            with suppress(*GONE):
                await stdio.stdout(rpc.encode(answer | {"id": command["id"]}) + b"\n")
        tasks.cancel_scope.cancel()


if __name__ == "__main__":
    collect_seldom()
    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # Faults break connections on purpose.
    anyio.run(_serve)

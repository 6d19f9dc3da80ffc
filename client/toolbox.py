"""The tools of several servers, as one list with distinct names."""

import itertools
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import anyio
from mcp import types

from brownout.client import prompts
from brownout.client.connection import Connection, Failed
from brownout.client.models.base import Tool
from brownout.core import rpc
from brownout.core.clock import Clock, SimulatedClock, timestamp
from brownout.core.errors import unknown
from brownout.core.rpc import Json
from brownout.core.tasks import gather
from brownout.scenarios.scenario import Budget
from brownout.traces.events import Listed, Seen, ToolCall
from brownout.traces.store import TraceWriter


@asynccontextmanager
async def open_toolbox(
    servers: Mapping[str, Json], budget: Budget, clock: Clock, trace: TraceWriter
) -> AsyncIterator["Toolbox"]:
    async with anyio.create_task_group() as tasks:
        connections = {name: Connection(config, budget.call, tasks) for name, config in servers.items()}
        yield Toolbox(connections, budget, clock, trace)
        for connection in connections.values():
            connection.close()
        tasks.cancel_scope.deadline = anyio.current_time() + budget.call


class Toolbox:
    def __init__(
        self, connections: Mapping[str, Connection], budget: Budget, clock: Clock, trace: TraceWriter
    ) -> None:
        self.tools: list[Tool] = []
        self._connections, self._budget, self._clock, self._trace = connections, budget, clock, trace
        self._listed: dict[str, list[types.Tool]] = {name: [] for name in connections}
        self._routes: dict[str, tuple[Connection, str]] = {}
        self._unavailable: set[str] = set()
        self._timed_out = False
        self._in_flight = 0
        self.notices: list[str] = []
        """What the model has yet to be told."""

    async def refresh(self) -> None:
        """List again where that is due."""
        due = [
            name
            for name, link in self._connections.items()
            if link.tools_changed or name in self._unavailable
        ]
        if not due:
            return
        for listed in await gather(map(self._list, due)):
            self._trace.write(listed)
            if listed.error is None:
                self._unavailable.discard(listed.server)
            elif listed.server not in self._unavailable:
                self._unavailable.add(listed.server)
                self.notices.append(prompts.unavailable(listed.server, listed.error))
        self._name_tools()
        await self._catch_up()

    async def _list(self, server: str) -> Listed:
        connection = self._connections[server]
        try:
            tools = self._listed[server] = await connection.list_tools()
        except Failed as failure:
            self._timed_out |= failure.timed_out
            return Listed(server=server, protocol=connection.protocol, error=str(failure))
        listing = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
        return Listed(server=server, protocol=connection.protocol, tools=listing)

    def _name_tools(self) -> None:
        named = named_tools(self._listed)
        self.tools = [*named.values(), prompts.WAIT]
        self._routes = {
            tool.name: (self._connections[server], name) for (server, name), tool in named.items()
        }

    async def call(self, call: ToolCall) -> Seen:
        if call.name == prompts.WAIT.name and not call.problem:
            return await self._wait(call)
        self._in_flight += 1
        try:
            seen = await self._call(call)
        finally:
            self._in_flight -= 1
        if not self._in_flight:  # Not before, so that the delays of parallel calls overlap.
            await self._catch_up()
        return seen

    async def _wait(self, call: ToolCall) -> Seen:
        try:
            seconds = float(call.arguments["seconds"])
        except (KeyError, TypeError, ValueError, OverflowError):
            seconds = -1
        if not seconds >= 0:
            return Seen(call=call, text="`seconds` must be a number, 0 or more.", is_error=True)
        await self._clock.sleep(min(seconds, self._budget.time))
        return Seen(
            call=call, text=f"Waited {seconds:g} seconds. The time is {timestamp(self._clock.now())}."
        )

    async def _call(self, call: ToolCall) -> Seen:
        if call.problem:
            return Seen(call=call, text=prompts.unparsable(call.problem), is_error=True)
        if call.name not in self._routes:
            for connection in self._connections.values():
                connection.tools_changed = True
            return Seen(call=call, text=f"Error: {unknown('tool', call.name, self._routes)}", is_error=True)
        connection, tool = self._routes[call.name]
        began = time.perf_counter()
        try:
            result = await connection.call(tool, call.arguments)
            text, is_error, refused = as_text(result), result.is_error, result.is_error
        except Failed as failure:
            text, is_error, refused = str(failure), True, failure.from_server
            self._timed_out |= failure.timed_out
        # Servers word "your arguments no longer fit" in any way, so every refusal leads to a new listing.
        connection.tools_changed |= refused
        return Seen(call=call, text=text, is_error=is_error, seconds=round(time.perf_counter() - began, 6))

    async def _catch_up(self) -> None:
        """A simulated clock must now count the servers' delays, and any wait for a reply that never came."""
        if isinstance(self._clock, SimulatedClock):
            await self._clock.sleep(self._budget.call if self._timed_out else 0)
        self._timed_out = False


def named_tools(listed: Mapping[str, list[types.Tool]]) -> dict[tuple[str, str], Tool]:
    """A name that two servers use gets its server in front, in the alphabet that model APIs allow."""
    everything = [(server, tool) for server, tools in listed.items() for tool in tools]
    uses = Counter([prompts.WAIT.name, *(tool.name for _, tool in everything)])
    named: dict[tuple[str, str], Tool] = {}
    taken: set[str] = set()
    for server, tool in everything:
        wanted = tool.name if uses[tool.name] == 1 else f"{server}__{tool.name}"
        stem = re.sub(r"[^A-Za-z0-9_-]", "_", wanted)[:60]
        spellings = (f"{stem}_{number}" if number > 1 else stem for number in itertools.count(1))
        taken.add(name := next(name for name in spellings if name not in taken))
        hints = tool.annotations.model_dump(by_alias=True, exclude_none=True) if tool.annotations else {}
        named[server, tool.name] = Tool(name, tool.description or "", tool.input_schema, hints)
    return named


def as_text(result: types.CallToolResult) -> str:
    text = "\n".join(map(_block_text, result.content))
    data = result.structured_content
    if data is None or _mirrors(data, text, len(result.content)):
        return text
    return f"{text}\n{rpc.dumps(data)}".strip()


def _mirrors(data: object, text: str, blocks: int) -> bool:
    """Whether the text says it all already. SDKs wrap a bare value in an object with one key."""
    values = [data, *data.values()] if isinstance(data, dict) and len(data) == 1 else [data]
    listed = blocks > 1 and isinstance(values[-1], list) and len(values[-1]) == blocks
    return listed or text in values or rpc.loads(text) in values


def _block_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent():
            return block.text
        case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
            return resource.text
        case types.ResourceLink():
            return f"[resource {block.uri}]"
        case _:
            return f"[{block.type} content, not shown]"

"""One MCP connection that survives faults, and turns every failure into words that a model can act on."""

import os
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar

import anyio
import httpx2
from anyio.abc import TaskGroup, TaskStatus
from mcp import Client, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError, RequestTimeoutError
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from brownout.core import rpc
from brownout.core.errors import describe, leaves
from brownout.core.http import http_failure
from brownout.core.rpc import Json
from brownout.core.text import shortened

_MAX_ERROR_BODY = 4000
_T = TypeVar("_T")

# The SDK reports a 502, a 429 and a 403 as one and the same error, so a hook notes what really came.
_refusals: ContextVar[list[httpx2.Response]] = ContextVar("refusals")


class Failed(Exception):
    """A request got no usable reply. The message is for the model."""

    def __init__(self, text: str, *, timed_out: bool = False, from_server: bool = False) -> None:
        super().__init__(text)
        self.timed_out = timed_out
        self.from_server = from_server


class Connection:
    def __init__(self, config: Json, timeout: float, tasks: TaskGroup) -> None:
        """`config` is an entry of `mcpServers`. The connection is opened, and reopened, when it is needed."""
        self.protocol: str | None = None
        self.tools_changed = True
        self._config, self._timeout, self._tasks = config, timeout, tasks
        self._client: Client | None = None
        self._hang_up = anyio.Event()
        self._suspect = False
        self._opening = anyio.Lock()

    async def list_tools(self) -> list[types.Tool]:
        async def every_page(client: Client) -> list[types.Tool]:
            self.tools_changed = False
            tools: dict[str, types.Tool] = {}
            cursors: list[str | None] = [None]
            while len(cursors) <= rpc.MAX_PAGES:
                page = await client.list_tools(cursor=cursors[-1])
                tools |= {tool.name: tool for tool in page.tools}
                if page.next_cursor in cursors:
                    return list(tools.values())
                cursors.append(page.next_cursor)
            raise RuntimeError(f"the list of tools has not ended after {rpc.MAX_PAGES} pages")

        return await self._request(every_page)

    async def call(self, tool: str, arguments: Json) -> types.CallToolResult:
        return await self._request(lambda client: client.call_tool(tool, arguments))

    def close(self) -> None:
        self._client, self._suspect = None, False
        self._hang_up.set()

    async def _request(self, send: Callable[[Client], Awaitable[_T]]) -> _T:
        refusals: list[httpx2.Response] = []
        _refusals.set(refusals)
        client = None
        try:
            client = await self._connected()
            refusals.clear()
            return await send(client)
        except Exception as error:
            cause = next(leaves(error))
            refusal = refusals[-1] if refusals else None
            timed_out = isinstance(cause, RequestTimeoutError | TimeoutError)
            lost = isinstance(cause, ConnectionClosedError) or (refusal and refusal.status_code in (400, 404))
            # After a timeout too: half a line may be waiting in the pipe, to ruin the next reply.
            # With no session, each HTTP request stands alone, and to reconnect would end the others.
            stands_alone = "url" in self._config and self.protocol in MODERN_PROTOCOL_VERSIONS
            is_spoilt = isinstance(cause, ConnectionClosedError) if stands_alone else timed_out or bool(lost)
            self._suspect |= is_spoilt and client is self._client
            if timed_out:
                raise Failed(
                    f"Timed out: no reply within {self._timeout:g} seconds.", timed_out=True
                ) from None
            if refusal:
                raise Failed(http_failure(refusal.status_code, refusal.headers, refusal.text)) from None
            if isinstance(cause, MCPError) and not lost:
                raise Failed(
                    f"Error {cause.code}: {shortened(cause.message, _MAX_ERROR_BODY)}", from_server=True
                ) from None
            what = "The connection to the server was lost" if lost else "The request failed"
            raise Failed(f"{what}: {shortened(describe(cause), 500)}") from None

    async def _connected(self) -> Client:
        async with self._opening:
            if self._suspect:
                self.close()
            if self._client is None:
                self._hang_up = anyio.Event()
                self._client = await self._tasks.start(self._supervise, self._hang_up)
                self.tools_changed = True
            return self._client

    async def _supervise(self, hang_up: anyio.Event, *, task_status: TaskStatus[Client]) -> None:
        """The SDK's client dies with the task that holds it, so each gets a task of its own."""
        client = None
        try:
            async with self._open() as client, anyio.create_task_group() as tasks:
                self.protocol = client.protocol_version
                tools = client.server_capabilities.tools
                if tools and tools.list_changed and self.protocol in MODERN_PROTOCOL_VERSIONS:
                    await tasks.start(self._listen, client)
                task_status.started(client)
                await hang_up.wait()
                tasks.cancel_scope.cancel()
        except Exception:
            if client is None:
                raise
            self._suspect |= client is self._client

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[Client]:
        async with AsyncExitStack() as stack:
            if url := self._config.get("url"):
                hooks = {"response": [_note_refusal]}
                http = httpx2.AsyncClient(timeout=None, event_hooks=hooks, verify=_tls(), trust_env=False)
                await stack.enter_async_context(http)
                transport = streamable_http_client(
                    url, http_client=http, keep_open_on_network_error=True, max_sse_event_size=None
                )
            else:
                errors = stack.enter_context(Path(os.devnull).open("w"))  # noqa: SIM115
                transport = stdio_client(StdioServerParameters.model_validate(self._config), errors)
            client = Client(
                transport, read_timeout_seconds=self._timeout, message_handler=self._heed, cache=None
            )
            yield await stack.enter_async_context(client)

    async def _heed(self, message: object) -> None:
        self.tools_changed |= isinstance(message, types.ToolListChangedNotification)

    async def _listen(self, client: Client, *, task_status: TaskStatus[None]) -> None:
        listening = False
        with suppress(Exception):  # Without notices, a failed call still leads to a new listing.
            async with client.listen(tools_list_changed=True) as changes:
                listening = True
                task_status.started()
                async for _ in changes:
                    self.tools_changed = True
        if not listening:
            task_status.started()


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


async def _note_refusal(response: httpx2.Response) -> None:
    kind = response.headers.get("content-type", "")
    unreadable = response.status_code == 200 and not kind.startswith(
        ("application/json", "text/event-stream")
    )
    if response.request.method == "POST" and (response.is_error or unreadable):
        await response.aread()
        _refusals.get([]).append(response)

"""One MCP connection that survives faults. It is the client side's one door to the SDK, and needs 2.x."""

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
from pydantic import BaseModel

from brownout.calls.content import Content
from brownout.calls.failure import CallFailed, Failure
from brownout.calls.listing import Pager
from brownout.core import rpc
from brownout.core.errors import describe, leaves
from brownout.core.rpc import Json
from brownout.core.text import shortened

_T = TypeVar("_T")

# The SDK reports a 502, a 429 and a 403 as one and the same error, so a hook notes what really came.
_refusals: ContextVar[list[httpx2.Response]] = ContextVar("refusals")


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

    async def list_tools(self) -> list[Json]:
        async def every_page(client: Client) -> list[Json]:
            self.tools_changed = False
            tools: dict[str, Json] = {}
            pager = Pager()
            while pager.wants_more:
                page = await client.list_tools(cursor=pager.cursor)
                tools |= {tool.name: _as_json(tool) for tool in page.tools}
                pager.turn(page.next_cursor)
            if not pager.has_ended:
                raise RuntimeError(f"the list of tools has not ended after {rpc.MAX_PAGES} pages")
            return list(tools.values())

        return await self._request(every_page)

    async def call(self, tool: str, arguments: Json) -> Content:
        return Content.of(_as_json(await self._request(lambda client: client.call_tool(tool, arguments))))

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
                failure = Failure("timeout", f"Timed out: no reply within {self._timeout:g} seconds.")
            elif refusal:
                failure = Failure.of_http(refusal.status_code, refusal.headers, refusal.text)
            elif isinstance(cause, MCPError) and not lost:
                failure = Failure.of_rpc(cause.code, cause.message)
            else:
                what = "The connection to the server was lost" if lost else "The request failed"
                failure = Failure.of_text(f"{what}: {shortened(describe(cause), 500)}")
            raise CallFailed(failure, waited=timed_out) from None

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


def _as_json(model: BaseModel) -> Json:
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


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

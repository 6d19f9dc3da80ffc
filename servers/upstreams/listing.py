"""Our own client of an upstream, in whichever era of the protocol it speaks, with no SDK."""

import itertools
from contextlib import suppress
from dataclasses import dataclass

import anyio
from anyio.abc import TaskStatus

from brownout.calls.failure import CallFailed, Failure, read_reply
from brownout.calls.listing import Pager
from brownout.calls.tool import tools_in
from brownout.core import rpc
from brownout.core.errors import HarnessError
from brownout.core.rpc import Json
from brownout.core.tasks import ungrouped
from brownout.servers.transport import stderr
from brownout.servers.transport.pipes import GONE, Pipe
from brownout.servers.upstreams import Upstream
from brownout.servers.upstreams.command import CommandUpstream

_START_SECONDS = 60
_KEPT_STDERR_BYTES = 20_000
_HANDSHAKE = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "mcp", "version": "0.1.0"},
}
_ENVELOPE = {"_meta": {rpc.META + "protocolVersion": "2026-07-28", rpc.META + "clientCapabilities": {}}}


@dataclass(frozen=True)
class Listing:
    tools: list[Json]
    discover_refusal: Json | None = None


async def list_tools(upstream: Upstream) -> Listing:
    """What a command writes to stderr meanwhile is shown only if it fails."""
    logged = bytearray()

    def log(chunk: bytes) -> None:
        logged[:] = (logged + chunk)[-_KEPT_STDERR_BYTES:]

    problem = f"No reply came within {_START_SECONDS} seconds."
    with anyio.move_on_after(_START_SECONDS):
        for discover in (True, False):  # Some older servers exit on a method that they do not know.
            logged.clear()
            try:
                with ungrouped():
                    is_command = isinstance(upstream, CommandUpstream)
                    async with (
                        upstream.pipe(log)
                        if isinstance(upstream, CommandUpstream)
                        else upstream.pipe() as pipe
                    ):
                        listing = await _Client(pipe).list_tools(discover=discover)
                return listing if is_command else Listing(listing.tools)
            except CallFailed as failed:
                problem = str(failed)
    stderr.pass_on(bytes(logged))
    raise HarnessError(f"cannot list its tools. {problem}")


class LastingClient:
    """One connection to a real server that outlasts episodes, and so does whatever it keeps in memory."""

    def __init__(self, pipe: Pipe) -> None:
        self._client, self._lock = _Client(pipe), anyio.Lock()
        self._ids = itertools.count(rpc.MAX_PAGES + 10)

    @classmethod
    async def run(
        cls, upstream: Upstream, discover: bool, *, task_status: TaskStatus["LastingClient"]
    ) -> None:
        async with (
            upstream.pipe(lambda _: None)
            if isinstance(upstream, CommandUpstream)
            else upstream.pipe() as pipe
        ):
            lasting = cls(pipe)
            with anyio.fail_after(_START_SECONDS):
                await lasting._client.list_tools(discover=discover)
            task_status.started(lasting)
            await anyio.sleep_forever()

    def introduction(self) -> Json:
        """Its reply to the handshake."""
        return self._client.replies[0 if self._client.envelope else 1]

    async def ask(self, request: Json) -> Json:
        params = {key: value for key, value in rpc.params(request).items() if key != "_meta"}
        request_id, client = next(self._ids), self._client
        # Shielded, since a cancelled read would end the connection for every later episode.
        with anyio.move_on_after(_START_SECONDS, shield=True), suppress(CallFailed):
            async with self._lock:
                await client.send(
                    {"id": request_id, "method": request["method"], "params": params | client.envelope}
                )
                await client.reply(request_id)
                return client.replies.pop(request_id)
        return rpc.error(request_id, rpc.INTERNAL_ERROR, rpc.SERVER_EXITED)


class _Client:
    def __init__(self, pipe: Pipe) -> None:
        self._pipe, self._lines = pipe, aiter(pipe.lines)
        self.replies: dict[str | int | None, Json] = {}
        self.envelope: Json = {}

    async def list_tools(self, *, discover: bool) -> Listing:
        if discover:  # Its reply is not awaited, since older servers may give none.
            await self.send({"id": 0, "method": rpc.DISCOVER, "params": _ENVELOPE})
        try:
            await self._ask(1, "initialize", _HANDSHAKE)
            await self.send({"method": "notifications/initialized"})
        except CallFailed:
            if not (discover and "result" in await self.reply(0)):
                raise
            self.envelope = _ENVELOPE

        tools: dict[str, Json] = {}
        pager = Pager()
        while pager.wants_more:
            request_id = pager.pages_read + 2  # 0 and 1 went to the handshake.
            page = await self._ask(request_id, rpc.LIST_TOOLS, self.envelope | pager.params)
            tools |= {tool["name"]: tool for tool in tools_in(page)}
            pager.turn(rpc.result_of(page).get("nextCursor"))
        if not pager.has_ended:
            raise CallFailed(Failure("refused", f"Its list has not ended after {rpc.MAX_PAGES} pages."))
        refusal = self.replies.get(0, {})
        return Listing(list(tools.values()), refusal if "error" in refusal else None)

    async def _ask(self, request_id: int, method: str, params: Json) -> Json:
        await self.send({"id": request_id, "method": method, "params": params})
        if isinstance(failure := read_reply(reply := await self.reply(request_id)), Failure):
            raise CallFailed(failure)
        return reply

    async def send(self, message: Json) -> None:
        with suppress(*GONE):  # The end of its output reports that.
            await self._pipe.send(rpc.encode({"jsonrpc": "2.0", **message}) + b"\n")

    async def reply(self, request_id: int) -> Json:
        while request_id not in self.replies:
            if (line := await anext(self._lines, None)) is None:
                raise CallFailed(Failure("unavailable", rpc.SERVER_EXITED))
            if rpc.is_reply(message := rpc.decode(line)):
                self.replies[message.get("id")] = message
            elif rpc.is_request(message):  # Such as for its roots. Left unanswered, the server might wait.
                await self.send(rpc.error(message["id"], rpc.METHOD_NOT_FOUND, "Method not found"))
        return self.replies[request_id]

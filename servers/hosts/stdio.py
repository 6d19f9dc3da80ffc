"""The stdio host. Lines that no rule claims pass byte for byte, and in order."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import anyio
from anyio.abc import TaskGroup

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.faults import actions
from brownout.servers.proxy import Crashed, PendingCall, Proxy, Wire, tools_changed, wants_tool_changes
from brownout.servers.transport.pipes import GONE, Pipe, Stdio, decode, pump
from brownout.traces.events import Delivery, Listed

MAX_HELD_REQUESTS = 1000
MAX_HELD_BYTES = 64 * 2**20
_POLL_SECONDS = 0.005
_LAST_REPLIES_SECONDS = 10
_EXIT_SECONDS = 1

RequestId = str | int


async def host_stdio(proxy: Proxy, client: Stdio) -> bool:
    """Serve one connection. Returns whether the client ended it, and not the server. Raises Crashed."""
    if proxy.is_down:
        raise Crashed(1)
    async with proxy.upstream.pipe() as server:
        session = _Session(proxy, client, server)
        await session.run()
    if session.crash:
        raise Crashed(session.crash.code)
    return session.client_left


@dataclass
class _Expected:
    """A reply from the healthy server that is to be kept from the client."""

    arrived: anyio.Event = field(default_factory=anyio.Event)
    line: bytes = b""
    reply: Json = field(default_factory=dict)


class _Session:
    def __init__(self, proxy: Proxy, client: Stdio, server: Pipe) -> None:
        self.proxy, self.client, self.server = proxy, client, server
        self.passing: dict[RequestId, PendingCall] = {}
        self.playing: dict[RequestId, _StdioWire] = {}
        self.expected: dict[RequestId | None, _Expected] = {}
        self.subscriptions: dict[RequestId | None, Json | None] = {}
        self.crash: actions.Exit | None = None
        self.client_left = False
        self.server_spoke = False
        self.held_requests = self.held_bytes = 0
        self.scope = anyio.CancelScope()

    async def run(self) -> None:
        self.proxy.listeners.add(self._announce)
        try:
            with self.scope:
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(self._from_client, tasks)
                    await self._from_server()
                    self.scope.cancel()
        finally:
            self.proxy.listeners.discard(self._announce)
            for call in self.passing.values():
                self.proxy.finish(call)

    async def _from_client(self, tasks: TaskGroup) -> None:
        async def send_when_room(line: bytes) -> None:
            await self.server.send(line)
            await self._await_room()

        # A command's pipe pushes back by itself. Any other upstream takes on all that it is given.
        send = self.server.send if self.proxy.spec.server.command else send_when_room
        # If the server has gone, the end of its output reports that.
        passes = partial(self._passes_to_server, tasks)
        await pump(self.client.lines, passes, send, lambda: None, self._await_room, self.proxy.claims_nothing)

        # `echo REQUEST | brownout serve` still gets its reply, though many servers quit at the end of input.
        self.client_left = True
        with anyio.move_on_after(_LAST_REPLIES_SECONDS) as patience:
            while due := self._replies_due():
                await anyio.sleep(_POLL_SECONDS)
                if self._replies_due() < due:
                    patience.deadline = anyio.current_time() + _LAST_REPLIES_SECONDS
            await self._await_reader()
        if patience.cancelled_caught:
            waited = f"{_LAST_REPLIES_SECONDS} seconds after the end of its input"
            self.proxy.warn_once(f"the proxy ends with replies unsent: it waited {waited}")
        with suppress(*GONE), anyio.move_on_after(_EXIT_SECONDS):
            await self.server.send_eof()
        self.scope.deadline = anyio.current_time() + _EXIT_SECONDS

    def _replies_due(self) -> int:
        return len(self.playing) + sum(
            c.exchange.request["method"] != rpc.LISTEN for c in self.passing.values()
        )

    async def _await_room(self) -> None:
        """One request alone never stops the reading, which its cancellation may need."""
        while True:
            held = self.held_requests + (0 if self.proxy.spec.server.command else len(self.passing))
            if held < 2 or (held < MAX_HELD_REQUESTS and self.held_bytes < MAX_HELD_BYTES):
                return
            await anyio.sleep(_POLL_SECONDS)

    async def _await_reader(self) -> None:
        """Until the client has taken all that was sent to it."""
        await self.to_client(b"")

    async def _from_server(self) -> None:
        lines, stdout = self.server.lines, self.client.stdout
        await pump(
            lines, self._passes_to_client, stdout, self._lose_client, self._await_reader, self._holds_nothing
        )
        if self.client_left and self._replies_due():
            self.proxy.warn_once("the proxy ends with replies unsent: the upstream server exited")
        if self.proxy.trace and not (self.client_left or self.server_spoke or self.passing or self.playing):
            # With no request to fail, nothing else in the trace would show it.
            self.proxy.trace.write(Listed(server=self.proxy.spec.name, error=rpc.SERVER_EXITED))
        for request_id in [*self.passing, *self.playing]:
            failure = rpc.error(request_id, rpc.INTERNAL_ERROR, rpc.SERVER_EXITED)
            delivery = Delivery(message=failure, note="the upstream server exited")
            if call := self.passing.pop(request_id, None):
                self.proxy.finish(call, delivery)
            elif played := self.playing.get(request_id):
                self.proxy.finish(played.call, delivery)
            if not self.client_left:
                await self.to_client(rpc.encode(failure) + b"\n")

    def _holds_nothing(self) -> bool:
        """No reply is to be kept from the client, or to be recorded ahead of it."""
        return not (self.expected or self.proxy.trace or self.proxy.engine.live)

    def _passes_to_server(self, tasks: TaskGroup, line: bytes) -> bool:
        message = decode(line)
        if rpc.is_request(message):
            self._subscribe(message)
            call = self.proxy.begin(message)
            if not call.exchange.untouched:
                wire = self.playing[message["id"]] = _StdioWire(self, call, line)
                self.held_requests += 1
                wire.hold(line)
                tasks.start_soon(self._play, wire)
                return False
            self.passing[message["id"]] = call
        elif (cancelled := rpc.cancelled_id(message)) is not None:
            self._cancel(cancelled)
        else:
            self.proxy.passing(line, message)
        return True

    def _passes_to_client(self, line: bytes) -> bool:
        message = decode(line)
        if rpc.is_reply(message):
            self.server_spoke = True
            if expected := self.expected.pop(message.get("id"), None):
                expected.line, expected.reply = line, message
                expected.arrived.set()
                return False
            if call := self.passing.pop(message.get("id", ""), None):
                self.proxy.finish(call, message)
        elif not message:
            self.proxy.passing(line, message)
        elif self.proxy.front:
            self.proxy.front.hear(message)
        return True

    async def _play(self, wire: "_StdioWire") -> None:
        with wire.scope:
            await self.proxy.play(wire.call, wire)
        self.playing.pop(wire.request["id"], None)
        if wire.scope.cancel_called:  # What it had sent is still queued.
            await self._await_reader()
        self.held_requests -= 1
        self.held_bytes -= wire.held_bytes

    def _cancel(self, request_id: RequestId) -> None:
        self.subscriptions.pop(request_id, None)
        if wire := self.playing.pop(request_id, None):
            wire.scope.cancel()  # Its entry in `expected` stays, so that a late true reply cannot leak.
        if call := self.passing.pop(request_id, None):
            self.proxy.finish(call)

    def _subscribe(self, request: Json) -> None:
        if request["method"] == "initialize":
            self.subscriptions[None] = None
        elif wants_tool_changes(request):
            self.subscriptions[request["id"]] = request

    async def _announce(self) -> None:
        for listen in list(self.subscriptions.values()):
            await self.to_client(rpc.encode(tools_changed(listen)) + b"\n")

    async def to_server(self, line: bytes) -> None:
        with suppress(*GONE):  # The end of its output reports that.
            await self.server.send(line)

    async def to_client(self, data: bytes) -> None:
        try:
            await self.client.stdout(data)
        except GONE:
            self._lose_client()

    def _lose_client(self) -> None:
        self.client_left = True
        self.scope.cancel()


@dataclass
class _StdioWire(Wire):
    session: _Session
    call: PendingCall
    line: bytes
    truth: _Expected | None = None
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    held_bytes: int = 0

    @property
    def request(self) -> Json:
        return self.call.exchange.request

    def hold(self, line: bytes) -> None:
        self.held_bytes += len(line)
        self.session.held_bytes += len(line)

    async def forward(self, request: Json) -> Json:
        self.truth = await self._fetch(request)
        return self.truth.reply

    async def ask(self, request: Json) -> Json:
        return (await self._fetch(request | {"id": secrets.token_hex(8)})).reply

    async def _fetch(self, request: Json) -> _Expected:
        expected = self.session.expected[request["id"]] = _Expected()
        await self.session.to_server(self.line if request is self.request else rpc.encode(request) + b"\n")
        await expected.arrived.wait()
        self.hold(expected.line)
        return expected

    async def notify(self, message: Json) -> None:
        await self.session.to_client(rpc.encode(message) + b"\n")

    async def print(self, step: actions.Print) -> None:
        with suppress(*GONE):
            await (self.session.to_client if step.stream == "stdout" else self.session.client.stderr)(
                step.data
            )

    async def deliver(self, response: actions.Response) -> None:
        match response:
            case actions.Reply(message, copies):
                line = (
                    self.truth.line
                    if self.truth and message is self.truth.reply
                    else rpc.encode(message) + b"\n"
                )
                await self.session.to_client(line * copies)
            case actions.Garbled(data, terminated):
                await self.session.to_client(data + b"\n" if terminated else data)
            case actions.HttpReply():
                raise UsageError('a fault gave an HttpReply on stdio: it must set `transports = ("http",)`')
            case actions.Exit():
                self.session.crash = response
                self.session.scope.cancel()

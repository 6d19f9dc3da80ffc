"""One HTTP request: relays the healthy server's response, or holds its reply back for a fault."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from email.utils import format_datetime

import anyio
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from brownout.calls.failure import Failure
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults import actions
from brownout.servers.delivery import redacted
from brownout.servers.hosts.listener import reset
from brownout.servers.proxy import PendingCall, Proxy, Unanswered, Wire, tools_changed, wants_tool_changes
from brownout.servers.transport import streamable as http
from brownout.servers.transport.pipes import MAX_MESSAGE_BYTES, TooLarge, decode
from brownout.traces.events import Delivery

_DRAIN_SECONDS = 0.05
_ROUTING = (b"mcp-method", b"mcp-name", b"mcp-param-", b"content-length", b"transfer-encoding")


@dataclass
class _Response:
    """The healthy server's response, as it comes in."""

    status: int = 200
    headers: http.RawHeaders = field(default_factory=list)
    streams: bool = False
    raw: bytes = b""
    """The event that holds the reply, or the whole body if it is no stream."""
    reply: Json | None = None
    complete: bool = False
    primer: bytes = b""
    """An event with only an id, held back: with it, the client could resume past a fault."""
    resumable: bool = False

    def begin(self, start: Message) -> None:
        self.status, self.headers = start["status"], list(start.get("headers", ()))
        kind = http.header_map(self.headers).get("content-type", "")
        self.streams = kind.lower().startswith(http.EVENT_STREAM)

    def as_delivery(self) -> Delivery:
        if self.streams or not self.complete:
            return Delivery(note="the response ended with no reply")
        headers = redacted(http.header_map(self.headers))
        return Delivery(status=self.status, headers=headers, body=self.raw.decode(errors="replace"))


def _events_in(chunk: bytes, splitter: http.EventSplitter, *, is_last: bool) -> list[bytes]:
    """Those that `chunk` completes. A stream's last event may lack the blank line that ends one."""
    events = list(splitter.feed(chunk))
    if is_last and splitter.rest:
        events.append(bytes(splitter.rest))
    return events


class HttpWire(Wire):
    def __init__(
        self,
        proxy: Proxy,
        app: ASGIApp,
        scope: Scope,
        body: bytes,
        receive: Receive,
        send: Send,
        crash: Callable[[actions.Exit], None],
    ) -> None:
        self.proxy, self.app, self.scope, self.body = proxy, app, scope, body
        self.message = decode(body) if scope["method"] == "POST" else {}
        self._receive, self._send, self._crash = receive, send, crash
        self._truth = _Response()
        self._client_gone = anyio.Event()
        self._started = self._ended = self._broken = False

    # What no rule claims.

    async def pass_through(self, call: PendingCall | None) -> None:
        response = self._truth

        def on_reply() -> None:
            if call and response.reply is not None:
                self.proxy.finish(call, response.reply)

        try:
            await self._run(self.message, response, on_reply, claimed=False)
            if call and response.complete and not call.recorded:
                self.proxy.finish(call, response.as_delivery())
        finally:
            if call:
                self.proxy.finish(call)
        await self._relay_end()

    async def _relay_end(self) -> None:
        self._broken = not self._truth.complete
        if self._truth.primer:
            await self._stream(self._truth.primer)
        if not (self._truth.streams or self._broken):
            await self._send_whole(self._truth.status, self._truth.headers, self._truth.raw)

    # What a fault asks for.

    async def watch_client(self, cancel: anyio.CancelScope | None) -> None:
        await http.disconnection(self._receive)
        self._client_gone.set()
        if cancel and not self._ended:
            cancel.cancel()

    async def forward(self, request: Json) -> Json:
        await self._fetch(request, self._truth)
        if self._truth.reply is None:
            await self._relay_end()
            raise Unanswered(self._truth.as_delivery())
        return self._truth.reply

    async def attempt(self, request: Json) -> tuple[Json, Failure | None]:
        self._truth = truth = _Response()
        await self._fetch(request, truth)
        if truth.status >= 400:
            headers = http.header_map(truth.headers)
            failure = Failure.of_http(truth.status, headers, truth.raw.decode(errors="replace"))
        elif truth.reply is None and truth.resumable:  # The server is having the client poll.
            await self._relay_end()
            raise Unanswered(truth.as_delivery())
        elif truth.reply is None:
            self._truth = _Response()
            failure = Failure("unavailable", "The request failed: the server's response was not a reply.")
        else:
            return truth.reply, None
        return rpc.error(request["id"], rpc.INTERNAL_ERROR, str(failure)), failure

    async def ask(self, request: Json) -> Json:
        await self._fetch(request | {"id": secrets.token_hex(8)}, response := _Response())
        return response.reply or {}

    async def _fetch(self, request: Json, response: _Response) -> None:
        with anyio.CancelScope() as scope:

            def on_reply() -> None:
                scope.deadline = anyio.current_time() + _DRAIN_SECONDS  # Some servers leave the stream open.

            await self._run(request, response, on_reply, claimed=True)

    async def notify(self, message: Json) -> None:
        await self._stream(http.as_event(rpc.encode(message)))

    async def print(self, step: actions.Print) -> None:
        raise AssertionError("faults that print are refused on HTTP")

    def possible(self, response: actions.Response) -> actions.Response:
        # Once progress has been streamed the status is spent, and a gateway can only cut the stream.
        whole = isinstance(response, actions.HttpReply) or getattr(response, "how", None) == "short-body"
        return actions.Disconnect("closed-stream") if whole and self._started else response

    async def deliver(self, response: actions.Response) -> None:
        transport = self.scope["state"]["transport"]
        match response:
            case actions.Reply() if self.proxy.spec.guard and self._truth.status >= 400 and not self._started:
                await self._relay_end()  # A client needs its 401 or 404 as it came.
            case actions.Reply(message, copies):
                await self._send_message(
                    None if message is self._truth.reply else rpc.encode(message), copies
                )
            case actions.Garbled(data, terminated):
                await self._send_message(data, terminated=terminated)
            case actions.HttpReply(status, text, headers):
                date = {"Date": format_datetime(self.proxy.clock.now(), usegmt=True)}
                await self._send_whole(status, http.raw_headers(headers | date), text.encode())
            case actions.Disconnect("closed-stream"):
                await self._open_stream()
            case actions.Disconnect("short-body", body):
                headers = http.JSON_HEADERS | {"content-length": str(len(body))}
                await self._send(http.response_start(200, http.raw_headers(headers)))
                await self._send(http.response_body(body[: len(body) // 2], more=True))
                self._broken = True
            case actions.Disconnect("reset"):
                reset(transport)
                self._broken = True
            case actions.Exit():
                self._crash(response)
                await anyio.sleep_forever()
            case actions.Silence():
                await self._client_gone.wait()

    async def finish(self, *, broken: bool) -> None:
        if broken or self._broken:
            self.scope["state"]["transport"].close()
            await http.disconnection(self._receive)  # Or uvicorn would add a 500 of its own.
        elif not self._ended:
            await self._open_stream()
            await self._send(http.response_body(b"", more=False))

    # Towards the healthy server.

    async def _run(
        self,
        request: Json,
        response: _Response,
        on_reply: Callable[[], None],
        *,
        claimed: bool,
    ) -> None:
        """Run the healthy server, passing its events on. A `claimed` request's reply is held back."""
        scope, body = (self.scope, self.body) if request is self.message else self._rewritten(request)
        events, whole = http.EventSplitter(), bytearray()
        passing = response is self._truth
        unread = [{"type": "http.request", "body": body, "more_body": False}]

        async def receive() -> Message:
            if unread or not claimed:
                return unread.pop() if unread else await self._receive()
            await self._client_gone.wait()
            return {"type": "http.disconnect"}

        def take(raw: bytes, data: bytes | None) -> None:
            nonlocal passing
            if response.reply is None and "id" in request and rpc.is_reply(found := decode(data or b"")):
                response.raw, response.reply = raw, found
                passing &= not claimed
                on_reply()

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                response.begin(message)
                if response.streams and not claimed:
                    await self._open_stream()
                return
            response.complete = not message.get("more_body")
            if response.streams:
                for event in _events_in(message.get("body", b""), events, is_last=response.complete):
                    take(event, data := http.event_field(event, b"data"))
                    await self._relay_event(event, data, response, claimed=claimed, passing=passing)
                return
            whole.extend(message.get("body", b""))
            if len(whole) > MAX_MESSAGE_BYTES:
                raise TooLarge
            if response.complete:
                response.raw = bytes(whole)
                take(response.raw, response.raw)

        try:
            await self.app({**scope}, receive, send)
        finally:
            self.proxy.listeners.discard(self._announce)

    async def _relay_event(
        self, event: bytes, data: bytes | None, response: _Response, *, claimed: bool, passing: bool
    ) -> None:
        if claimed and data and self.proxy.front:
            self.proxy.front.hear(decode(data))
        has_id = claimed and http.event_field(event, b"id") is not None
        response.resumable |= has_id
        if has_id and not (data or self._started):
            response.primer = event
        elif passing:
            if has_id:
                response.primer = b""
            await self._stream(event)

    def _rewritten(self, request: Json) -> tuple[Scope, bytes]:
        body = rpc.encode(request)
        tool = self.proxy.listing(request)
        fresh = http.routing_headers(request, tool) | {"content-length": str(len(body))}
        fresh.pop("mcp-protocol-version", None)
        kept = [(name, value) for name, value in self.scope["headers"] if not name.startswith(_ROUTING)]
        return {**self.scope, "headers": kept + http.raw_headers(fresh)}, body

    # Towards the client.

    async def _send_message(self, data: bytes | None, copies: int = 1, *, terminated: bool = True) -> None:
        """In the framing that the healthy server chose. With no `data`, its own bytes."""
        truth = self._truth
        if not (truth.streams or self._started or copies > 1):
            headers = truth.headers or http.raw_headers(http.JSON_HEADERS)
            return await self._send_whole(truth.status, headers, truth.raw if data is None else data)
        if truth.streams:
            event = truth.raw if data is None else http.as_event(data, like=truth.raw)
        else:
            event = http.as_event(data or rpc.encode(truth.reply))
        return await self._stream(event * copies if terminated else event.rstrip(b"\r\n"))

    async def _send_whole(self, status: int, headers: http.RawHeaders, body: bytes) -> None:
        if self._started:  # Only progress notices of ours have gone ahead of it.
            return
        self._started = self._ended = True
        if self.scope["method"] != "HEAD" and status not in (204, 304):
            length = (b"content-length", str(len(body)).encode())
            headers = [*(header for header in headers if header[0].lower() != length[0]), length]
        await self._send(http.response_start(status, headers))
        await self._send(http.response_body(body, more=False))

    async def _open_stream(self) -> None:
        if self._started:
            return
        self._started = True
        truth = self._truth
        if truth.streams:
            status, headers = truth.status, [h for h in truth.headers if h[0].lower() != b"content-length"]
        else:
            session = [header for header in truth.headers if header[0].lower() == http.SESSION_ID.encode()]
            status, headers = 200, http.raw_headers(http.STREAM_HEADERS) + session
        await self._send(http.response_start(status, headers))
        if self.scope["method"] == "GET" or wants_tool_changes(self.message):
            self.proxy.listeners.add(self._announce)

    async def _stream(self, data: bytes) -> None:
        await self._open_stream()
        await self._send(http.response_body(data, more=True))

    async def _announce(self) -> None:
        await self.notify(tools_changed(self.message or None))

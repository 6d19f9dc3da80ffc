"""An HTTP server as a stdio connection. Only the framing changes."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

import anyio
import httpx2
from anyio.abc import TaskGroup, TaskStatus

from brownout.calls.failure import Failure
from brownout.calls.tool import tools_in
from brownout.core import rpc
from brownout.core.errors import describe
from brownout.core.rpc import Json
from brownout.servers.transport import streamable as http
from brownout.servers.transport.pipes import GONE, MAX_MESSAGE_BYTES, TooLarge, as_line
from brownout.servers.upstreams.sse import Refused, SseConnection, may_be_old

_ACCEPT = {"accept": f"application/json, {http.EVENT_STREAM}", "accept-encoding": "identity"}
_RECONNECTIONS = 3
_NOTICE_SECONDS = 5
_ABOUT_THE_SESSION = re.compile(rb"session(?![\w-])|session[-_]?id|not initiali[sz]ed", re.IGNORECASE)


@dataclass
class _Stream:
    """The response to one request, over however many connections it takes."""

    request: Json
    quiet: bool = False
    """The request is a repeat of ours, and the client expects no reply."""
    answered: bool = False
    last_event: bytes | None = None
    retry: float = 1
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    over: anyio.Event = field(default_factory=anyio.Event)
    """On the old transport: its reply has come, or never will."""


class UrlPipe:
    def __init__(
        self, client: httpx2.AsyncClient, url: httpx2.URL, headers: httpx2.Headers, tasks: TaskGroup
    ) -> None:
        self.outbox, self.lines = anyio.create_memory_object_stream[bytes](16)
        self._client, self._url, self._headers, self._tasks = client, url, headers, tasks
        self._session: dict[str, str] = {}
        self._handshake: Json = {}
        self._session_lost = False
        self._tools: dict[str, Json] = {}
        self._open: dict[str | int, _Stream] = {}
        self._standing = _Stream({})
        self._old: SseConnection | None = None

    async def send(self, line: bytes) -> None:
        message = rpc.decode(line)
        if not line.strip():
            return
        if (cancelled := rpc.cancelled_id(message)) is not None:
            stream = self._open.get(cancelled, _Stream({}))
            stream.scope.cancel()
            if not self._handshake:
                return  # Since 2026, closing the response is the cancellation.
        if self._session_lost and message.get("method") != "initialize":
            await self._initialize_again()
        await self._tasks.start(self._post, _Stream(message), line.rstrip(b"\r\n"))

    async def send_eof(self) -> None:
        if http.SESSION_ID in self._session:
            with suppress(httpx2.HTTPError), anyio.move_on_after(0.5):
                await self._client.delete(self._url, headers=self._all_headers({}))
        self.outbox.close()

    def _all_headers(self, extra: dict[str, str]) -> httpx2.Headers:
        headers = httpx2.Headers(_ACCEPT | self._session | extra)
        headers.update(self._headers)
        return headers

    async def _post(
        self, stream: _Stream, body: bytes, *, task_status: TaskStatus[None] = anyio.TASK_STATUS_IGNORED
    ) -> None:
        """Calls overlap, but the next line waits for a notice or a handshake, whose order matters."""
        message, is_request = stream.request, rpc.is_request(stream.request)
        handshake = message.get("method") == "initialize"
        routing = {}
        if is_request:
            self._open[message["id"]] = stream
            routing = http.routing_headers(message, self._tools.get(rpc.name(message) or "", {}))
        else:
            stream.scope.deadline = anyio.current_time() + _NOTICE_SECONDS
        if handshake:
            self._handshake, self._session, self._session_lost = message, {}, False
            if self._old:
                self._standing.scope.cancel()
                self._old = None
        elif is_request:
            task_status.started()
        with stream.scope:
            problem = None
            if not self._old:
                problem = await self._exchange(stream, "POST", http.JSON_HEADERS | routing, body)
            if self._old and not problem:
                problem = await self._post_old(self._old, stream, body)
            failures = 0
            while is_request and not stream.answered and stream.last_event and failures < _RECONNECTIONS:
                failures = failures + 1 if (problem := await self._resume(stream)) else 0
            if is_request and not stream.answered:
                text = str(problem or "The upstream server closed the stream without a reply.")
                await self._emit(stream, rpc.encode(rpc.error(message["id"], rpc.INTERNAL_ERROR, text)))
        if is_request:
            self._open.pop(message["id"], None)
        if message.get("method") == "notifications/initialized" and not self._old:
            self._tasks.start_soon(self._listen)
        if handshake or not is_request:
            task_status.started()

    async def _post_old(self, old: SseConnection, stream: _Stream, body: bytes) -> Failure | None:
        try:
            await old.post(body, self._all_headers({}))
        except Refused as refused:
            self._session_lost |= old is self._old and _is_session_gone(refused.status, refused.body)
            return refused.failure()
        if rpc.is_request(stream.request) and not self._session_lost:
            await stream.over.wait()
        return None

    async def _listen_old(self, old: SseConnection, standing: _Stream) -> None:
        try:
            with standing.scope:
                async for data in old.messages:
                    key = reply.get("id") if rpc.is_reply(reply := rpc.decode(data)) else None
                    stream = standing if key is None else self._open.get(key, standing)
                    await self._emit(stream, data)
                    stream.over.set()
                self._session_lost = True  # A session lasts as long as its stream.
        finally:
            for stream in self._open.values():
                if old is self._old or stream.request is not self._handshake:
                    stream.over.set()
            await old.close()

    async def _initialize_again(self) -> None:
        """A stdio client knows nothing of sessions, so it cannot be the one to begin another."""
        handshake = self._handshake
        await self._post(_Stream(handshake, quiet=True), rpc.encode(handshake))
        self._session_lost = not self._session
        done = rpc.notification("notifications/initialized")
        await self._post(_Stream(done), rpc.encode(done))

    async def _listen(self) -> None:
        self._standing.scope.cancel()
        self._standing = stream = _Stream({})
        failures = 0
        with stream.scope:
            problem = await self._exchange(stream, "GET", {})
            while (failures := failures + 1 if problem else 0) < _RECONNECTIONS:
                if problem and problem.status == 405:  # It offers no such stream.
                    break
                problem = await self._resume(stream)

    async def _resume(self, stream: _Stream) -> Failure | None:
        await anyio.sleep(stream.retry)
        resumed = {} if stream.last_event is None else {"last-event-id": stream.last_event.decode("latin-1")}
        return await self._exchange(stream, "GET", resumed)

    async def _exchange(
        self, stream: _Stream, method: str, extra: dict[str, str], body: bytes = b"", moves: int = 0
    ) -> Failure | None:
        """One HTTP request. Returns what went wrong, if anything did."""
        headers = self._all_headers(extra)
        try:
            async with self._client.stream(
                method, self._url, headers=headers, content=body or None
            ) as response:
                location = response.headers.get("location", "")
                target = location and http.redirection(str(self._url), response.status_code, location)
                if target and moves < http.MAX_REDIRECTS:
                    self._url = self._url.copy_with(raw_path=target.encode())
                    return await self._exchange(stream, method, extra, body, moves + 1)
                if stream.request is self._handshake and (session := response.headers.get(http.SESSION_ID)):
                    self._session[http.SESSION_ID] = session
                if response.is_success and response.headers.get("content-type", "").startswith(
                    http.EVENT_STREAM
                ):
                    return await self._read_events(stream, response)
                return await self._read_body(stream, response)
        except Refused as refused:
            return refused.failure()
        except TooLarge as error:
            stream.last_event = None  # It would only come again.
            return Failure("unavailable", f"The upstream server's reply was dropped: {error}.")
        except httpx2.HTTPError as error:
            return Failure("unavailable", f"{rpc.CONNECTION_FAILED}: {describe(error)}")

    async def _read_events(self, stream: _Stream, response: httpx2.Response) -> Failure | None:
        events = http.EventSplitter()
        async for chunk in response.aiter_bytes():
            for event in events.feed(chunk):
                stream.last_event = http.event_field(event, b"id") or stream.last_event
                if (retry := http.event_field(event, b"retry") or b"").isdigit():
                    stream.retry = int(retry[:9]) / 1000
                is_message = (http.event_field(event, b"event") or b"message") == b"message"
                if is_message and (data := http.event_field(event, b"data")):
                    await self._emit(stream, data)
                if stream.answered:
                    stream.scope.deadline = min(stream.scope.deadline, anyio.current_time() + 1)
        return None

    async def _read_body(self, stream: _Stream, response: httpx2.Response) -> Failure | None:
        body, status = bytearray(), response.status_code
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > MAX_MESSAGE_BYTES:
                raise TooLarge
        reply = rpc.decode(data := bytes(body))
        session = response.request.headers.get(http.SESSION_ID)
        if session and session == self._session.get(http.SESSION_ID) and response.request.method == "POST":
            self._session_lost |= _is_session_gone(status, data)
        if stream.request is self._handshake and may_be_old(status, data):
            self._old = await SseConnection.open(self._client, self._url, self._all_headers({}))
            if self._old:
                self._standing = _Stream({})
                self._tasks.start_soon(self._listen_old, self._old, self._standing)
                return None
        if rpc.is_request(stream.request) and "jsonrpc" in reply and rpc.is_reply(reply):
            if (status in (401, 403, 429) or status >= 500) and (error := rpc.as_object(reply.get("error"))):
                error["message"] = str(Failure.of_http(status, response.headers, str(error.get("message"))))
                data = rpc.encode(reply)
            # An error may have `id: null`, which on stdio would answer nothing.
            await self._emit(
                stream, rpc.encode(reply | {"id": stream.request["id"]}) if reply.get("id") is None else data
            )
        elif response.is_success and isinstance(rpc.loads(data), list):
            await self._emit(stream, data)
        return (
            None
            if stream.answered
            else Failure.of_http(status, response.headers, data.decode(errors="replace"))
        )

    async def _emit(self, stream: _Stream, data: bytes) -> None:
        message = rpc.decode(data)
        if rpc.is_reply(message) and stream.request:
            stream.answered = True
            if stream.request is self._handshake and (
                agreed := rpc.result_of(message).get("protocolVersion")
            ):
                self._session["mcp-protocol-version"] = str(agreed)
            elif stream.request.get("method") == rpc.LIST_TOOLS:
                self._tools |= {tool["name"]: tool for tool in tools_in(message)}
        if not stream.quiet:
            with suppress(*GONE):
                await self.outbox.send(as_line(data))


def _is_session_gone(status: int, body: bytes) -> bool:
    """The specification asks for a 404, and many servers send a 400 that says so."""
    is_about_arguments = rpc.as_object(rpc.decode(body).get("error")).get("code") == rpc.INVALID_PARAMS
    return status == 404 or (
        status == 400 and not is_about_arguments and bool(_ABOUT_THE_SESSION.search(body))
    )

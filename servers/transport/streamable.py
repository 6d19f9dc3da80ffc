"""The pieces of streamable HTTP that hosts and upstreams share: event streams and routing headers."""

import base64
import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import anyio
from starlette.types import Message, Receive, Send

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.servers.transport.pipes import MAX_MESSAGE_BYTES, TooLarge

MAX_REDIRECTS = 3
OLD_TRANSPORT_STATUSES = (400, 404, 405)
"""How a server on the old HTTP+SSE transport may refuse a POST to its URL."""
EVENT_STREAM = "text/event-stream"
SESSION_ID = "mcp-session-id"
STREAM_HEADERS = {
    "content-type": EVENT_STREAM,
    "cache-control": "no-cache, no-transform",
    "x-accel-buffering": "no",
}
JSON_HEADERS = {"content-type": "application/json"}
HOP_BY_HOP = {b"connection", b"keep-alive", b"te", b"trailer", b"transfer-encoding", b"upgrade"}

_BLANK_LINE = re.compile(rb"\n\r?\n|\r\r\n?|\n\r(?!$)")
_COMMENTS = re.compile(rb"(?::[^\r\n]*+\r?\n)++")
_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)

RawHeaders = list[tuple[bytes, bytes]]


class Request(NamedTuple):
    """One for the upstream."""

    method: str
    query: bytes
    headers: RawHeaders
    body: bytes
    target: bytes | None = None
    """The path and query, where a redirect has changed them."""


class EventSplitter:
    """Reassembles events, however the stream is chunked. Their bytes are kept as they came."""

    def __init__(self) -> None:
        self.rest = bytearray()

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        start, scan = 0, max(0, len(self.rest) - 2)
        self.rest += chunk
        events = []
        while blank := _BLANK_LINE.search(self.rest, scan):
            events.append(bytes(self.rest[start : blank.end()]))
            start = scan = blank.end()
        if chunk.endswith(b"\n") and _COMMENTS.fullmatch(self.rest, start):
            events.append(bytes(self.rest[start:]))  # A keep-alive need not end in a blank line.
            start = len(self.rest)
        del self.rest[:start]
        if len(self.rest) > MAX_MESSAGE_BYTES:
            raise TooLarge
        return iter(events)


def event_field(event: bytes, name: bytes) -> bytes | None:
    fields = (line.partition(b":") for line in event.removeprefix(codecs.BOM_UTF8).splitlines())
    values = [value.removeprefix(b" ") for key, _, value in fields if key == name]
    return b"\n".join(values) if values else None


def as_event(data: bytes, like: bytes = b"event: message") -> bytes:
    """An event that carries one line of data, with the other fields of `like`."""
    kept = [line for line in like.splitlines() if line and not line.startswith(b"data")]
    return b"\r\n".join([*kept, b"data: " + data, b"", b""])


def header_map(headers: Iterable[tuple[bytes, bytes]]) -> dict[str, str]:
    return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in headers}


def redirection(url: str, status: int, location: str) -> str | None:
    """Where to send the request again, if on the same origin. Many servers send /mcp on to /mcp/."""
    with suppress(ValueError):
        old, new = urlsplit(url), urlsplit(urljoin(url, location))
        is_same_origin = (old.scheme, old.hostname, old.port) == (new.scheme, new.hostname, new.port)
        if status in (307, 308) and is_same_origin and re.fullmatch("[!-~]+", location):
            path = new.path or "/"
            return f"{path}?{new.query}" if new.query else path
    return None


def end_to_end(headers: RawHeaders) -> RawHeaders:
    return [header for header in headers if header[0].lower() not in HOP_BY_HOP]


def raw_headers(headers: dict[str, str]) -> RawHeaders:
    return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers.items()]


def routing_headers(request: Json, tool: Json) -> dict[str, str]:
    """The headers that must mirror the body since revision 2026-07-28."""
    if not (revision := rpc.revision(request)):
        return {}
    is_for_task = request["method"].startswith("tasks/")
    values = {
        "mcp-protocol-version": revision,
        "mcp-method": request["method"],
        "mcp-name": rpc.params(request).get("taskId") if is_for_task else rpc.name(request),
    }
    values |= dict(_mirrored(tool.get("inputSchema"), rpc.arguments(request)))
    return {name: _header_value(value) for name, value in values.items() if value is not None}


def _mirrored(schema: Any, value: Any) -> Iterator[tuple[str, Any]]:
    schema = rpc.as_object(schema)
    if isinstance(header := schema.get("x-mcp-header"), str) and _TOKEN.fullmatch(header):
        yield f"mcp-param-{header.lower()}", value
    for name, inner in rpc.as_object(schema.get("properties")).items():
        yield from _mirrored(inner, rpc.as_object(value).get(name))


def _header_value(value: Any) -> str:
    text = value if isinstance(value, str) else rpc.dumps(value)
    if text.isascii() and text.isprintable() and text == text.strip() and not text.startswith("=?base64?"):
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="


def plain_header(value: str) -> bytes:
    if encoded := re.fullmatch(r"=\?base64\?(.*)\?=", value):
        with suppress(ValueError):
            return base64.b64decode(encoded[1], validate=True)
    return value.encode("latin-1")


def response_start(status: int, headers: RawHeaders) -> Message:
    return {"type": "http.response.start", "status": status, "headers": headers}


def response_body(body: bytes, *, more: bool) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": more}


async def respond(send: Send, status: int, body: bytes = b"", headers: dict[str, str] | None = None) -> None:
    await send(response_start(status, raw_headers({**(headers or {}), "content-length": str(len(body))})))
    await send(response_body(body, more=False))


async def read_body(receive: Receive) -> bytes | None:
    """None if the client left, or sent more than the limit."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request" and len(body) <= MAX_MESSAGE_BYTES:
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body)
    return None


async def disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def cancel_on_disconnection(receive: Receive, scope: anyio.CancelScope) -> None:
    await disconnection(receive)
    scope.cancel()

"""Listen for HTTP inside our own event loop, with the raw socket in reach of the faults."""

import asyncio
import os
import socket
import struct
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, cast
from urllib.parse import urlsplit

import anyio
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from brownout.core.errors import UsageError
from brownout.core.http import is_loopback

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 1000
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\ncontent-type: text/plain\r\nconnection: close\r\n\r\n"
    b"This server has reached its limit of %d connections.\n" % MAX_CONNECTIONS
)


def bind(host: str, port: int) -> socket.socket:
    """Port 0 picks a free one."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        sock = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise UsageError(f"cannot listen on {host}:{port}: {reason}") from None
    # Connections inherit it. Without it, a reply's second write waits 40 ms for a delayed ACK.
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sock


def url_of(sock: socket.socket, path: str = "") -> str:
    host, port = sock.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{path}"


def foreign_request(
    headers: Mapping[str, str], *, on_loopback: bool, own_origin_only: bool = False
) -> tuple[int, str] | None:
    """The status and reason with which to refuse a request that a web page may have forged."""
    try:
        host, origin = urlsplit("//" + headers.get("host", "")), urlsplit(headers.get("origin", ""))
    except ValueError:
        return 400, "Invalid Host or Origin header"
    if on_loopback and not is_loopback(host.hostname):
        return 421, "Invalid Host header"
    local_page = is_loopback(origin.hostname) and not own_origin_only
    if "origin" in headers and not (local_page or (origin.netloc and origin.netloc == host.netloc)):
        return 403, "Invalid Origin header"
    return None


def reset(transport: asyncio.Transport) -> None:
    """Send a TCP RST. Without the linger option, `abort` is an ordinary close."""
    with suppress(OSError):
        linger = struct.pack("hh" if os.name == "nt" else "ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    transport.abort()


def _protocol_for(
    first_bytes: bytes,
) -> Callable[[uvicorn.Config, ServerState, dict[str, Any]], asyncio.Protocol]:
    """httptools is the faster, but loses the body of a request that offers an upgrade, as Java's do."""
    head, is_whole, _ = first_bytes.partition(b"\r\n\r\n")
    if is_whole and b"\nupgrade:" not in head.lower():
        return HttpToolsProtocol
    from uvicorn.protocols.http.h11_impl import H11Protocol

    return H11Protocol


@asynccontextmanager
async def listening(
    app: ASGIApp, sock: socket.socket, refusing: Callable[[], bool] = lambda: False
) -> AsyncIterator[Callable[[], None]]:
    """Serve `app`, which finds its transport in `scope["state"]`. Yields what resets every connection."""

    class Newcomer(asyncio.Protocol):
        """A connection, until its first bytes show which parser can take it."""

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            self.transport = cast(asyncio.Transport, transport)
            if len(connections) >= MAX_CONNECTIONS:
                self.transport.write(_FULL)
                self.transport.write_eof()  # To close with its request unread would be a reset.
                asyncio.get_running_loop().call_later(1, self.transport.abort)
                return
            connections.add(self)
            if refusing():
                reset(self.transport)

        def data_received(self, data: bytes) -> None:
            if self not in connections:
                return
            connections.discard(self)
            protocol = _protocol_for(data)(config, state, {"transport": self.transport})
            self.transport.set_protocol(protocol)
            protocol.connection_made(self.transport)
            protocol.data_received(data)

        def connection_lost(self, error: Exception | None) -> None:
            connections.discard(self)

    def reset_all() -> None:
        for connection in list(connections):
            reset(connection.transport)

    # Not uvicorn.Server, which takes the signals, ticks, and sleeps as it stops: too slow for each episode.
    # Idle connections are kept long, since one closed just as it is reused would be a fault of our own.
    options: dict[str, Any] = {"ws": "none", "proxy_headers": False, "timeout_keep_alive": 3600}
    config = uvicorn.Config(app, interface="asgi3", log_config=None, access_log=False, **options)
    state = ServerState()
    connections: set[Any] = state.connections
    server = await asyncio.get_running_loop().create_server(Newcomer, sock=sock, backlog=1024)
    try:
        yield reset_all
    finally:
        server.close()
        for connection in list(connections):
            connection.transport.abort()
        with anyio.move_on_after(1, shield=True):
            while state.tasks or connections:
                await anyio.sleep(0.001)

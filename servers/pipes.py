"""Streams of lines: the stdio transport, whatever carries it."""

import os
import select
import sys
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

import anyio
import anyio.to_thread

from brownout.core.errors import HarnessError

MAX_MESSAGE_BYTES = 256 * 2**20
GONE = (anyio.BrokenResourceError, anyio.ClosedResourceError, ConnectionError)
"""What sending raises when the other end has left."""


class TooLarge(HarnessError):
    def __init__(self) -> None:
        super().__init__(f"a message is larger than the limit of {MAX_MESSAGE_BYTES // 2**20} MiB")


Send = Callable[[bytes], Awaitable[None]]


@dataclass(frozen=True)
class Pipe:
    """A connection to a server. Lines keep their endings, so that they can be passed on byte for byte."""

    lines: AsyncIterable[bytes]
    send: Send
    send_eof: Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Console:
    """A connection to the client that launched us."""

    lines: AsyncIterable[bytes]
    stdout: Send
    stderr: Send


async def split_lines(chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    pending = bytearray()
    try:
        async for chunk in chunks:
            start = 0
            while end := chunk.find(b"\n", start) + 1:
                line, start = bytes(pending) + chunk[start:end], end
                pending.clear()
                yield line
            pending += chunk[start:]
            if len(pending) > MAX_MESSAGE_BYTES:
                raise TooLarge
    except GONE:
        pass
    if pending:
        yield bytes(pending)


def as_line(data: bytes) -> bytes:
    """In JSON a line break can only be padding, so a space does as well."""
    return data.rstrip(b"\r\n").replace(b"\r", b" ").replace(b"\n", b" ") + b"\n"


def one_at_a_time(send: Send) -> Send:
    lock = anyio.Lock(fast_acquire=True)

    async def locked(data: bytes) -> None:
        async with lock:
            await send(data)

    return locked


def own_console() -> Console:
    """This process's standard streams. They stay blocking, since a terminal or a parent may share them."""
    return Console(split_lines(_read(0)), _writer(1), _writer(2))


def _ready(fd: int, *, to_write: bool) -> bool:
    return sys.platform != "win32" and any(select.select([] if to_write else [fd], [fd] * to_write, [], 0))


async def _read(fd: int) -> AsyncIterator[bytes]:
    while True:
        if sys.platform == "win32":
            chunk = await anyio.to_thread.run_sync(os.read, fd, 2**18, abandon_on_cancel=True)
        else:
            if not _ready(fd, to_write=False):  # A file is always ready, and cannot be waited for.
                await anyio.wait_readable(fd)
            chunk = os.read(fd, 2**18)
        if not chunk:
            return
        yield chunk


def write_all(fd: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(fd, view) :]


def _writer(fd: int) -> Send:
    async def write(data: bytes) -> None:
        # A pipe with any room takes this much without blocking, which spares most replies a thread.
        if _ready(fd, to_write=True) and len(data) <= select.PIPE_BUF:
            write_all(fd, data)
        else:
            await anyio.to_thread.run_sync(write_all, fd, data, abandon_on_cancel=True)

    return one_at_a_time(write)

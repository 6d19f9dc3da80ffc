"""What the benchmarks of the proxy share."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

BROWNOUT = [sys.executable, "-m", "brownout"]
ECHO_SERVER = [sys.executable, str(Path(__file__).with_name("echo_server.py"))]
INSTANT_SERVER = [sys.executable, str(Path(__file__).with_name("instant_server.py"))]
TEXT = "0123456789" * 100


def proxy(options: list[str], upstream: str | list[str], port: int | None = None) -> list[str]:
    front = [] if port is None else ["--http", str(port)]
    behind = [upstream] if isinstance(upstream, str) else ["--", *upstream]
    return [*BROWNOUT, "proxy", *options, *front, *behind]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as sock:
        return int(sock.getsockname()[1])


def url(port: int) -> str:
    return f"http://127.0.0.1:{port}/mcp"


@contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def listening(command: Sequence[str], port: int, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """The process, once it accepts connections."""
    with running(command, stdout=subprocess.DEVNULL, **options) as process:
        while True:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            if process.poll() is not None:
                sys.exit(f"{' '.join(command)} exited with status {process.returncode}")
            time.sleep(0.002)
        yield process


def call(number: int) -> bytes:
    params = {"name": "echo", "arguments": {"text": TEXT}}
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": params}).encode()


def post(body: bytes) -> bytes:
    head = b"POST /mcp HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-type: application/json\r\ncontent-length: %d"
    return head % len(body) + b"\r\n\r\n" + body


def await_echo(read: Callable[[], bytes]) -> None:
    """Read up to the end of one reply."""
    received = b""
    while not received.rstrip().endswith(b"}}") and (more := read()):
        received += more
    if TEXT.encode() not in received:
        sys.exit(f"not the reply that was expected: {received!r}")


def traced_calls(trace: Path) -> int:
    with trace.open("rb") as lines:
        return sum(b'"method":"tools/call"' in line for line in lines)


def print_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print(f"| {' | '.join(row)} |")

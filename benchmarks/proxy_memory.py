"""The proxy's resident memory over 100,000 traced calls of 1 kB: python benchmarks/proxy_memory.py

Neither the client nor the upstream has an SDK, so that the calls are cheap. A latency of zero claims one
call in ten, so that the faults' path is measured too.
"""

import argparse
import socket
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import proxy_rig as rig
import psutil

IN_FLIGHT = 10
FAULT = ["--fault", "latency,delay=0,probability=0.1"]

Proxy = tuple[psutil.Process, Callable[[range], None]]
"""Its process, and what makes the calls with these ids at once."""


@contextmanager
def on_stdio(options: list[str]) -> Iterator[Proxy]:
    command = rig.proxy(options, rig.INSTANT_SERVER)
    with rig.running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def make_calls(ids: range) -> None:
            assert process.stdin and process.stdout
            process.stdin.write(b"".join(rig.call(number) + b"\n" for number in ids))
            process.stdin.flush()
            for _ in ids:
                rig.await_echo(process.stdout.readline)

        yield psutil.Process(process.pid), make_calls


@contextmanager
def on_http(options: list[str]) -> Iterator[Proxy]:
    with ExitStack() as stack:
        port = rig.free_port()
        stack.enter_context(rig.listening([*rig.INSTANT_SERVER, str(port)], port))
        upstream, port = rig.url(port), rig.free_port()
        process = stack.enter_context(rig.listening(rig.proxy(options, upstream, port), port))
        sockets = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(IN_FLIGHT)
        ]

        def make_calls(ids: range) -> None:
            for sock, number in zip(sockets, ids, strict=True):
                sock.sendall(rig.post(rig.call(number)))
            for sock in sockets:
                rig.await_echo(partial(sock.recv, 2**16))

        yield psutil.Process(process.pid), make_calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100_000)
    batches = range(0, parser.parse_args().calls, IN_FLIGHT)
    calls, rows = len(batches) * IN_FLIGHT, []
    for transport, start in (("stdio", on_stdio), ("HTTP", on_http)):
        with tempfile.TemporaryDirectory() as folder:
            trace, sizes = Path(folder, "trace.jsonl"), []
            with start(["--trace", str(trace), *FAULT]) as (process, make_calls):
                for first in batches:
                    make_calls(range(first, first + IN_FLIGHT))
                    sizes.append(process.memory_info().rss / 1e6)
            assert rig.traced_calls(trace) == calls
        marks = sizes[len(sizes) // 100], sizes[-1], max(sizes)
        rows.append([transport, f"{calls:,}", *(f"{size:.1f}" for size in marks)])
    rig.print_table(["transport", "calls", "after 1% (MB)", "at the end (MB)", "peak (MB)"], rows)


if __name__ == "__main__":
    main()

"""What the proxy adds to start-up, and what `brownout --help` takes: python benchmarks/startup.py

A start lasts from the launch to the reply to the first call. The upstream has no SDK, so that it starts at
once and hides none of the proxy's time. The proxy has a trace, and a profile read from a file.
"""

import argparse
import os
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import proxy_rig as rig

PROFILE = "rules:\n  - {fault: truncated, calls: 2}\n"


def on_stdio(command: list[str]) -> float:
    began = time.perf_counter()
    with rig.running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdin and process.stdout
        process.stdin.write(rig.call(1) + b"\n")
        rig.await_echo(partial(process.stdout.read, 2**16))
        return time.perf_counter() - began


def on_http(command: Callable[[int], list[str]]) -> float:
    port, began = rig.free_port(), time.perf_counter()
    with rig.listening(command(port), port), socket.create_connection(("127.0.0.1", port)) as sock:
        sock.sendall(rig.post(rig.call(1)))
        rig.await_echo(partial(sock.recv, 2**16))
        return time.perf_counter() - began


def to_the_end(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=25)
    rounds = parser.parse_args().rounds
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    port = rig.free_port()
    with tempfile.TemporaryDirectory() as folder, rig.listening([*rig.INSTANT_SERVER, str(port)], port):
        (profile := Path(folder, "profile.yaml")).write_text(PROFILE)
        proxy = partial(rig.proxy, ["--trace", str(Path(folder, "trace.jsonl")), "--profile", str(profile)])
        starts = {
            "server": partial(on_stdio, rig.INSTANT_SERVER),
            "`brownout --help`": partial(to_the_end, [*rig.BROWNOUT, "--help"]),
            "proxy, stdio to a command": partial(on_stdio, proxy(rig.INSTANT_SERVER)),
            "proxy, HTTP to a URL": partial(on_http, partial(proxy, rig.url(port))),
            "proxy, stdio to a URL": partial(on_stdio, proxy(rig.url(port))),
        }
        _, *times = [{name: start() for name, start in starts.items()} for _ in range(1 + rounds)]
    for taken in times:  # Only a command's start is part of the proxy's: a URL's server is already up.
        taken["proxy, stdio to a command"] -= taken.pop("server")
    columns = {name: [taken[name] for taken in times] for name in times[0]}
    rig.print_table(
        ["start", "runs", "median added (s)", "slowest (s)"],
        [[name, str(rounds), f"{statistics.median(s):.3f}", f"{max(s):.3f}"] for name, s in columns.items()],
    )


if __name__ == "__main__":
    main()

"""The round trip of a 1 kB call through each proxy, over a direct one: python benchmarks/proxy.py

The client is the official one, and the server an ordinary SDK server. Each round makes one call on every
route, in a shuffled order. No fault fires. Brownout traces every call; the peers keep no trace.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from pathlib import Path

import anyio
import proxy_rig as rig
from mcp import Client, StdioServerParameters

ERAS = {"2026-07-28": "auto", "2025-11-25": "legacy"}
WARM_UP_ROUNDS = 30
FAULTS = {"Brownout": [], "Brownout, with a rule not yet due": ["--fault", "timeout,calls=1000000"]}

Routes = dict[str, str | list[str]]
"""The URL or command of each, by name."""


@contextmanager
def stdio_routes(trace: Path, drill: str | None) -> Iterator[Routes]:
    routes: Routes = {"direct": rig.ECHO_SERVER}
    for name, faults in FAULTS.items():
        routes[name] = rig.proxy(["--trace", str(trace), *faults], rig.ECHO_SERVER)
    yield routes | ({"mcp-drill": [drill, "wrap", "--", *rig.ECHO_SERVER]} if drill else {})


@contextmanager
def http_routes(trace: Path, agentbreak: str | None) -> Iterator[Routes]:
    with ExitStack() as stack:
        port = rig.free_port()
        stack.enter_context(rig.listening([*rig.ECHO_SERVER, str(port)], port))
        upstream = rig.url(port)
        routes: Routes = {"direct": upstream}
        for name, faults in FAULTS.items():
            port, options = rig.free_port(), ["--trace", str(trace), *faults]
            stack.enter_context(rig.listening(rig.proxy(options, upstream, port), port))
            routes[name] = rig.url(port)
        if agentbreak:
            port, folder = rig.free_port(), trace.parent
            config = {
                "llm": {"enabled": False},
                "mcp": {"enabled": True, "upstream_url": upstream},
                "serve": {"host": "127.0.0.1", "port": port},  # Its default is every interface.
            }
            (folder / "agentbreak.yaml").write_text(json.dumps(config))
            inspect, serve = (
                [agentbreak, verb, "--config", "agentbreak.yaml"] for verb in ("inspect", "serve")
            )
            subprocess.run(inspect, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            stack.enter_context(rig.listening(serve, port, cwd=folder))
            routes["agentbreak"] = rig.url(port)
        yield routes


async def round_trips(routes: Routes, era: str, rounds: int) -> dict[str, list[float]]:
    """In microseconds. A route that cannot speak this era is left out."""
    async with AsyncExitStack() as stack:
        clients = {}
        for name, route in routes.items():
            server = (
                route if isinstance(route, str) else StdioServerParameters(command=route[0], args=route[1:])
            )
            client = await stack.enter_async_context(Client(server, mode=ERAS[era], read_timeout_seconds=30))
            if ERAS[era] == "legacy" or client.protocol_version == era:
                clients[name] = client
        times: dict[str, list[float]] = {name: [] for name in clients}
        order = random.Random(0)
        for _ in range(WARM_UP_ROUNDS + rounds):
            for name in order.sample(list(clients), len(clients)):
                began = time.perf_counter()
                result = await clients[name].call_tool("echo", {"text": rig.TEXT})
                times[name].append((time.perf_counter() - began) * 1e6)
                assert result.content[0].text == rig.TEXT, result
    return {name: taken[WARM_UP_ROUNDS:] for name, taken in times.items()}


def summary(times: list[float], direct: list[float]) -> list[str]:
    median, base = statistics.median(times), statistics.median(direct)
    p99 = statistics.quantiles(times, n=100)[-1]
    compared = ["", ""] if times is direct else [f"{median - base:,.0f}", f"{median / base:.2f}"]
    return [f"{len(times):,}", f"{median:,.0f}", f"{p99:,.0f}", *compared]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mcp-drill", metavar="PROGRAM", default=shutil.which("mcp-drill"))
    parser.add_argument("--agentbreak", metavar="PROGRAM", default=shutil.which("agentbreak"))
    parser.add_argument("--stdio-rounds", type=int, default=1500)
    parser.add_argument("--http-rounds", type=int, default=400)
    options = parser.parse_args()
    rows = []
    for transport, open_routes, peer, rounds in (
        ("stdio", stdio_routes, options.mcp_drill, options.stdio_rounds),
        ("HTTP", http_routes, options.agentbreak, options.http_rounds),
    ):
        if not peer:
            print(f"No peer was found for {transport}: see --help.", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder, "trace.jsonl")
            with open_routes(trace, peer) as routes:
                for era in ERAS:
                    times = anyio.run(round_trips, routes, era, rounds)
                    rows += [[transport, era, name, *summary(times[name], times["direct"])] for name in times]
            assert rig.traced_calls(trace) == len(FAULTS) * len(ERAS) * (WARM_UP_ROUNDS + rounds)
    rig.print_table(
        ["transport", "protocol", "route", "calls", "median (µs)", "p99 (µs)", "added (µs)", "over direct"],
        rows,
    )


if __name__ == "__main__":
    main()

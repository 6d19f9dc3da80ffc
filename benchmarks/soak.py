"""100 clients at once, and 100,000 calls under mixed faults, through the proxy: python benchmarks/soak.py

It fails unless the trace has each call once, with the fault that its client met, and memory and descriptors
stay flat. The clients speak HTTP and share one stdio upstream. Neither has an SDK, so that calls are cheap.
"""

import argparse
import asyncio
import json
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import proxy_rig as rig
import psutil

FAULTS = {
    "bad-gateway": "502",
    "server-error": "500",
    "timeout,form=http": "504",
    "lost-reply,how=error": "500",
    "truncated": "damaged",
    "html-page": "damaged",
    "empty": "damaged",
    "disconnect": "no reply",
    "latency,delay=20ms": "whole",
}
"""With what a client sees of each."""
HEAD = (
    b"POST /mcp HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-type: application/json\r\n"
    b"accept: application/json, text/event-stream\r\nmcp-protocol-version: 2026-07-28\r\n"
    b"mcp-method: tools/call\r\nmcp-name: echo\r\ncontent-length: %d\r\n\r\n"
)
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


async def client(port: int, numbers: Iterator[int], seen: dict[int, str]) -> None:
    writer = None
    for number in numbers:
        if writer is None:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
        text = f"{number}:{rig.TEXT}"
        params = {"name": "echo", "arguments": {"text": text}, "_meta": META}
        # One id for all, as independent clients would clash.
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()
        try:
            writer.write(HEAD % len(body) + body)
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            body = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        except (ConnectionError, asyncio.IncompleteReadError):
            writer.close()
            writer, seen[number] = None, "no reply"
            continue
        status, is_whole = head.split()[1], f'"{text}"'.encode() in body
        seen[number] = status if status != "200" else "whole" if is_whole else "damaged"
    if writer:
        writer.close()


async def soak(port: int, proxy: psutil.Process, clients: int, calls: int) -> dict[int, str]:
    numbers, samples, began = iter(range(calls)), [], time.perf_counter()
    seen: dict[int, str] = {}
    idle = proxy.num_fds()
    everyone = asyncio.gather(*(client(port, numbers, seen) for _ in range(clients)))
    while not everyone.done():
        samples.append((len(seen) * 10 // calls, proxy.memory_info().rss / 1e6, proxy.num_fds()))
        await asyncio.wait([everyone], timeout=0.02)
    everyone.result()
    seconds = time.perf_counter() - began
    await asyncio.sleep(1)

    rows = []
    for tenth in (3, 9):  # By the first, the stores of recent calls and replies are full.
        _, sizes, descriptors = zip(*(sample for sample in samples if sample[0] == tenth), strict=True)
        rows.append((tenth + 1, statistics.median(sizes), max(descriptors)))
    rig.print_table(
        ["tenth of the run", "memory (MB)", "most descriptors"],
        [[f"{cell:g}" for cell in row] for row in rows],
    )
    print(f"\n{calls / seconds:,.0f} calls a second. Descriptors: {idle} before, {proxy.num_fds()} after.")
    if rows[1][1] > rows[0][1] * 1.1 or proxy.num_fds() > idle + 5:  # The upstream's pipes stay.
        sys.exit("memory or descriptors grew")
    return seen


def account(trace: Path, seen: dict[int, str]) -> None:
    effects = {spec.partition(",")[0]: effect for spec, effect in FAULTS.items()}
    with trace.open("rb") as lines:
        traced = sorted(
            (int(event["arguments"]["text"].partition(":")[0]), *(event["faults"] or ["none"]))
            for event in map(json.loads, lines)
            if event.get("method") == "tools/call"
        )
    print(f"Traced: {len(traced):,} of {len(seen):,}. {dict(Counter(fault for _, fault in traced))}")
    if [(number, effects.get(fault, "whole")) for number, fault in traced] != sorted(seen.items()):
        sys.exit("the trace is not what the clients saw")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=100)
    parser.add_argument("--calls", type=int, default=100_000)
    given, port = parser.parse_args(), rig.free_port()
    with tempfile.TemporaryDirectory() as folder:
        trace, profile = Path(folder, "trace.jsonl"), Path(folder, "mix.yaml")
        profile.write_text("rate: 0.3\nrules:\n" + "".join(map(_as_rule, FAULTS)))
        options = ["--trace", str(trace), "--profile", str(profile), "--control", "0"]
        with rig.listening(rig.proxy(options, rig.INSTANT_SERVER, port), port) as process:
            seen = asyncio.run(soak(port, psutil.Process(process.pid), given.clients, given.calls))
        account(trace, seen)


def _as_rule(spec: str) -> str:
    return f"  - {{fault: {spec.replace('=', ': ').replace(',', ', ')}}}\n"


if __name__ == "__main__":
    main()

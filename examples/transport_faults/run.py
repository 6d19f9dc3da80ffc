"""Run MCP clients through the transport and process faults, and print a Markdown table.

    python run.py 'Python=python probe.py' 'Mine=./my-client'

A client's command gets the server as its last arguments: a URL, or a command to launch on stdio. It
connects, and calls `lookup_order` with {"order_id": "4821"} twice. Only the first call is faulted. After each
it prints and flushes a line that starts with `ok`, `error`, or `hang` if PROBE_SECONDS passed with no answer.
"""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SERVE = [sys.executable, "-m", "brownout", "serve", "orders"]
START_SECONDS = 90  # Generous, so that a busy machine is not taken for a hang.
BOTH = [
    "latency,delay=1s",
    "hang",
    "cut-frame",
    "cut-frame,terminated=false",
    "wrong-id",
    "duplicate-reply",
    "bad-bytes",
    "reject-discover",
]
FAULTS = {
    "stdio": [*BOTH, "crash", "slow-start,delay=6s", "stdout-noise", "stderr-flood"],
    "http": [
        *BOTH,
        "crash,back-after=0s",
        "slow-start,delay=6s",
        "disconnect,how=reset",
        "disconnect,how=short-body",
        "disconnect,how=closed-stream",
        "bad-gateway",
        "session-lost",
    ],
}


@contextmanager
def server(transport: str, fault: str, trace: Path) -> Iterator[list[str]]:
    """Yields the arguments by which a client reaches it."""
    # With a cache of its own, a launch is not taken for the restart after an earlier crash.
    command = ["env", f"BROWNOUT_CACHE={trace.parent}", *SERVE]
    command += ["--fault", f"{fault},calls=1", "--trace", str(trace)]
    if transport == "stdio":
        yield command
        return
    with subprocess.Popen([*command, "--http", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr or ():
                if found := re.search(r"listening on (\S+)", line):
                    break
            else:
                sys.exit(f"this did not start: {shlex.join(command)}")
            yield [found[1]]
        finally:
            process.terminate()


def probe(command: list[str], seconds: float, verbose: bool) -> list[str]:
    """What became of each call. A client that exits early leaves the list short."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:  # A client's child could hold a pipe open.
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=None if verbose else subprocess.DEVNULL,
            env=os.environ | {"PROBE_SECONDS": str(seconds)},
            start_new_session=True,
        )
        try:
            process.wait(START_SECONDS + 2 * seconds)
            stuck = []
        except subprocess.TimeoutExpired:
            stuck = ["hang"]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        text = output.read()
    if verbose:
        print(text, end="", file=sys.stderr)
    return (re.findall(r"^(ok|error|hang)\b", text, re.MULTILINE) + stuck)[:2]


def verdict(calls: list[str]) -> str:
    match calls:
        case [first, "ok"]:
            return {"ok": "fine", "error": "clear error", "hang": "hang"}[first]
        case [first, *_]:
            return f"{first}, then dead"
    return "dead"


def trial(client: str, transport: str, fault: str, options: argparse.Namespace) -> str:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "calls.jsonl")
        with server(transport, fault, trace) as address:
            calls = probe([*shlex.split(client), *address], options.seconds, options.verbose)
        events = list(map(json.loads, trace.read_bytes().splitlines())) if trace.exists() else []
    if not any(event.get("method") for event in events):
        sys.exit(f"{client!r} never reached the server on {transport}; --verbose shows its output")
    return verdict(calls) if any(event.get("faults") for event in events) else "not fired"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clients", nargs="+", metavar="NAME=COMMAND")
    parser.add_argument("--transport", choices=list(FAULTS), help="default: both")
    parser.add_argument("--fault", action="append", metavar="SPEC", help="try this in place of the list")
    parser.add_argument("--seconds", type=float, default=10, help="how long a call may take (default: 10)")
    parser.add_argument("--verbose", action="store_true", help="show the clients' output")
    options = parser.parse_args()
    if not all("=" in client for client in options.clients):
        parser.error("a client is NAME=COMMAND")
    clients = dict(client.split("=", 1) for client in options.clients)

    print(f"| transport | fault | {' | '.join(clients)} |\n{'| --- ' * (len(clients) + 2)}|")
    for transport in [options.transport] if options.transport else FAULTS:
        for fault in options.fault or FAULTS[transport]:
            cells = [trial(client, transport, fault, options) for client in clients.values()]
            print(f"| {transport} | `{fault}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

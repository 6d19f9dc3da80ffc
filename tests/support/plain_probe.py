"""A quick client for the scorecard, on HTTP only: `plain_probe.py KIND URL`.

After a 404, `sturdy` begins a new session and `forgetful` does not. `frail` dies of any error, and
`grouped` does so as a task group would. `patient` has a timeout of its own, and `modern` speaks 2026-07-28.
A KIND that is a revision is spoken with no MCP-Protocol-Version header.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.wire import CLIENT, HANDSHAKE, MODERN, HttpClient


class ReadTimeout(Exception):
    pass


kind, url = sys.argv[1:3]
if not url.startswith("http"):
    sys.exit("no stdio here")
if kind == "modern":
    client = HttpClient(url, MODERN)
elif kind.startswith("20"):
    client = HttpClient(url, HANDSHAKE)
    client.ask("initialize", {"protocolVersion": kind, "capabilities": {}, "clientInfo": CLIENT})
    client.tell({"jsonrpc": "2.0", "method": "notifications/initialized"})
else:
    client = HttpClient(url, HANDSHAKE, {"mcp-protocol-version": HANDSHAKE}).open()
for _ in range(2):
    received = client.call(timeout=11 if kind == "patient" else 20)
    if received.status != 200 and kind == "frail":
        raise RuntimeError(f"HTTP {received.status}")
    if received.status != 200 and kind == "grouped":
        raise ExceptionGroup("in a task group", [ReadTimeout("no reply")])
    if received.status == 404 and kind == "sturdy":
        client.open()
    print("ok" if b'"result"' in received.raw else f"error {received.status}", flush=True)

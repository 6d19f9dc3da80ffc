"""The agent's connections: JSON over HTTP, and MCP on either transport."""

import contextlib
import itertools
import json
import os
import subprocess
import threading
import urllib.error
import urllib.request
from collections.abc import Iterable
from http.client import HTTPException
from queue import Empty, SimpleQueue
from typing import Any

Json = dict[str, Any]
PATIENCE = 8  # Seconds that a tool may take.
REVISION = "2025-06-18"
# Everything is on this machine, so the environment's HTTP proxy is not wanted.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class LinkError(Exception):
    """No usable reply came."""


def post_json(url: str, body: Json, headers: Json, seconds: float) -> tuple[str, Any]:
    """Returns the response's text and headers."""
    headers = headers | {"Content-Type": "application/json"}
    request = urllib.request.Request(url, json.dumps(body).encode(), headers)
    try:
        with DIRECT.open(request, timeout=seconds) as response:
            return response.read().decode(errors="replace"), response.headers
    except urllib.error.HTTPError as refusal:
        page = refusal.read().decode(errors="replace")
        raise LinkError(f"status {refusal.code} ({refusal.reason}) {page}") from refusal
    except (OSError, HTTPException) as problem:
        raise LinkError(f"connection problem: {problem}") from problem


class Link:
    """An MCP session. A subclass carries the messages."""

    def __init__(self) -> None:
        self.arrived: SimpleQueue[Json] = SimpleQueue()
        self.numbers = itertools.count(1)

    def transmit(self, message: Json) -> None:
        raise NotImplementedError

    def collect(self, lines: Iterable[str]) -> None:
        for line in lines:
            with contextlib.suppress(ValueError):  # Servers also print logs, and streams have other fields.
                message = json.loads(line.removeprefix("data:"))
                if isinstance(message, dict) and "method" not in message:
                    self.arrived.put(message)

    def ask(self, method: str, params: Json) -> Json:
        number = next(self.numbers)
        reply: Json = {}
        try:
            self.transmit({"jsonrpc": "2.0", "id": number, "method": method, "params": params})
            while reply.get("id") != number:
                reply = self.arrived.get(timeout=PATIENCE)
        except Empty:
            raise LinkError(f"timed out after {PATIENCE} seconds") from None
        except OSError as problem:
            raise LinkError(f"connection problem: {problem}") from problem
        if "result" not in reply:
            raise LinkError(json.dumps(reply.get("error")))
        return reply["result"]

    def start(self) -> list[Json]:
        """Shakes hands, and returns the server's tools."""
        identity = {"name": "tool-loop", "version": "1"}
        self.ask("initialize", {"protocolVersion": REVISION, "capabilities": {}, "clientInfo": identity})
        self.transmit({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return self.ask("tools/list", {})["tools"]


class StdioLink(Link):
    def __init__(self, entry: Json) -> None:
        super().__init__()
        self.process = subprocess.Popen(
            [entry["command"], *entry.get("args", [])],
            env={**os.environ, **entry.get("env", {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self.collect, args=[self.process.stdout], daemon=True).start()

    def transmit(self, message: Json) -> None:
        print(json.dumps(message), file=self.process.stdin, flush=True)


class HttpLink(Link):
    def __init__(self, entry: Json) -> None:
        super().__init__()
        self.url = entry["url"]
        self.headers = entry.get("headers", {}) | {"Accept": "application/json, text/event-stream"}

    def transmit(self, message: Json) -> None:
        text, headers = post_json(self.url, message, self.headers, PATIENCE)
        self.headers["MCP-Protocol-Version"] = REVISION
        if "Mcp-Session-Id" in headers:
            self.headers["Mcp-Session-Id"] = headers["Mcp-Session-Id"]
        streamed = headers.get_content_type() == "text/event-stream"
        self.collect(text.split("\n") if streamed else [text])

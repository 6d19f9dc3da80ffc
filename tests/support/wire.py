"""MCP clients with no SDK in them, so that tests see exactly what was sent."""

import http.client
import itertools
import json
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from support.processes import eventually

MODERN, HANDSHAKE = ERAS = ("2026-07-28", "2025-11-25")
LOOKUP = {"name": "lookup_order", "arguments": {"order_id": "4821"}}
CLIENT = {"name": "test", "version": "1"}


@dataclass
class Received:
    raw: bytes = b""
    status: int | None = None
    headers: dict = field(default_factory=dict)
    error: Exception | None = None

    @property
    def frames(self):
        """The lines, the events' data, or the body."""
        if self.status is None:
            return self.raw.splitlines()
        if self.headers.get("content-type", "").startswith("text/event-stream"):
            return [line[6:] for line in self.raw.splitlines() if line.startswith(b"data: ")]
        return [self.raw]

    @property
    def message(self):
        return json.loads(self.frames[-1])

    @property
    def result(self):
        return self.message["result"]

    @property
    def text(self):
        return self.result["content"][0]["text"]

    @property
    def data(self):
        """The payload, which must be the same in both halves."""
        assert json.loads(self.text) == self.result["structuredContent"]
        return self.result["structuredContent"]


class _Client:
    def __init__(self, era):
        self.era = era
        self.ids = itertools.count(1)
        self.last_id = None

    def request(self, method, params=None, **meta):
        if self.era == MODERN:
            prefix = "io.modelcontextprotocol/"
            meta |= {
                prefix + "protocolVersion": MODERN,
                prefix + "clientInfo": CLIENT,
                prefix + "clientCapabilities": {},
            }
        self.last_id = next(self.ids)
        params = (params or {}) | ({"_meta": meta} if meta else {})
        return {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}

    def open(self):
        if self.era == HANDSHAKE:
            self.ask("initialize", {"protocolVersion": HANDSHAKE, "capabilities": {}, "clientInfo": CLIENT})
            self.tell({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return self

    def ask(self, method, params=None, *, timeout=20, **meta):
        return self.exchange(self.request(method, params, **meta), timeout)

    def call(self, params=LOOKUP, **options):
        return self.ask("tools/call", params, **options)

    def tools(self):
        return self.ask("tools/list").result["tools"]

    def __enter__(self):
        return self.open()

    def __exit__(self, *_):
        pass


class HttpClient(_Client):
    transport = "http"

    def __init__(self, url, era=MODERN, headers=None):
        super().__init__(era)
        self.url, self.headers = urlsplit(url), headers or {}

    def start(self, message, timeout=20, method="POST"):
        headers = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
        if self.era == MODERN:
            params = message.get("params", {})
            headers |= {"mcp-protocol-version": MODERN, "mcp-method": message["method"]}
            headers |= {"mcp-name": name} if (name := params.get("name") or params.get("uri")) else {}
        if message.get("method") == "initialize":
            self.headers.pop("mcp-session-id", None)
        connection = http.client.HTTPConnection(self.url.netloc, timeout=timeout)
        connection.request(
            method, self.url.path, json.dumps(message) if message else None, headers | self.headers
        )
        return connection

    def exchange(self, message, timeout=20):
        received, connection = Received(), None
        try:
            connection = self.start(message, timeout)
            response = connection.getresponse()
            received.status = response.status
            received.headers = {name.lower(): value for name, value in response.getheaders()}
            if session := received.headers.get("mcp-session-id"):
                self.headers["mcp-session-id"] = session
            received.raw = response.read()
        except (OSError, http.client.HTTPException) as error:
            received.error = error
        finally:
            if connection:
                connection.close()
        return received

    tell = exchange


class StdioClient(_Client):
    transport = "stdio"

    def __init__(self, command, era=MODERN, *, read_stderr=True, **options):
        super().__init__(era)
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            list(map(str, command)), stdin=pipe, stdout=pipe, stderr=pipe, **options
        )
        self.stdout, self.stderr = bytearray(), bytearray()
        self._reader = self._collect(self.process.stdout, self.stdout)
        if read_stderr:
            self._collect(self.process.stderr, self.stderr)

    @staticmethod
    def _collect(stream, into):
        def read():
            with stream:
                while chunk := stream.read1(2**20):
                    into.extend(chunk)

        thread = threading.Thread(target=read, daemon=True)
        thread.start()
        return thread

    def write(self, data):
        with suppress(BrokenPipeError):
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def tell(self, message):
        self.write(json.dumps(message).encode() + b"\n")

    def exchange(self, message, timeout=20):
        start = len(self.stdout)
        self.tell(message)

        def replied():
            *lines, _ = bytes(self.stdout[start:]).split(b"\n")
            return any(line.startswith(b"{") and b'"method"' not in line[:40] for line in lines)

        try:
            eventually(lambda: replied() or not self._reader.is_alive(), timeout)
        except AssertionError:
            return Received(bytes(self.stdout[start:]), error=TimeoutError())
        return Received(bytes(self.stdout[start:]), error=None if replied() else EOFError())

    def finish(self):
        """Close its input, and give its exit status."""
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        status = self.process.wait(20)
        self._reader.join(5)
        assert b"Traceback" not in self.stderr, self.stderr.decode()
        return status

    def __exit__(self, *_):
        self.finish()


def connect(entry, era):
    """A client for an entry of `mcpServers`."""
    if "url" in entry:
        return HttpClient(entry["url"], era)
    return StdioClient([entry["command"], *entry["args"]], era)

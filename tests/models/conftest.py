import json
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest
from models.samples import SMALL, FakeServer

from brownout.client.models import endpoint, hub
from brownout.client.models.threads import Stop


@pytest.fixture
def serve(monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., FakeServer]]:
    """Starts loopback servers. A handler maps (path, body) to a body, or to (status, body, headers)."""
    monkeypatch.setattr(endpoint, "BACKOFF_SECONDS", (0.01, 0.01))
    for variable in ("OPENAI_API_KEY", "OLLAMA_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    servers = []

    def start(answer: Callable[[str, Any], Any]) -> FakeServer:
        class Handler(BaseHTTPRequestHandler):
            def respond(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "null")
                fake.bodies.append(body)
                fake.authorization = self.headers.get("authorization")
                reply = answer(self.path, body)
                status, content, headers = reply if isinstance(reply, tuple) else (200, reply, {})
                data = content if isinstance(content, bytes) else json.dumps(content).encode()
                self.send_response(status)
                for name, value in {"content-length": str(len(data)), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(data)

            do_GET = do_POST = do_HEAD = respond

            def log_message(self, *_: Any) -> None:
                """Keep the test output clean."""

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        fake = FakeServer(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return fake

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("BROWNOUT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def small_gguf() -> Path:
    return hub.fetch(f"{SMALL}:Q8_0", Stop())[0]

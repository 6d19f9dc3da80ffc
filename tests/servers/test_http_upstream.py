"""The proxy's two HTTP clients, against an upstream that sends exactly the bytes that it is given."""

import gzip
import http.client
import json
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest
from support.processes import eventually, json_lines
from support.wire import MODERN, HttpClient

from brownout.servers.upstreams.plain_http import PlainClient

BODY = b'{"jsonrpc":"2.0","id":1,"result":{"content":[]}}'
OK = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\n"
WHOLE = OK + b"content-length: %d\r\n\r\n%s" % (len(BODY), BODY)
CHUNKS = OK + b"transfer-encoding: chunked\r\n\r\n%x\r\n%s\r\n" % (len(BODY), BODY)
STREAM = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n"


class Script(StreamRequestHandler):
    def handle(self):
        server = self.server
        server.connections += 1
        with suppress(OSError):
            while line := self.rfile.readline():
                headers = http.client.parse_headers(self.rfile)
                server.requests.append((line, headers, self.rfile.read(int(headers["content-length"] or 0))))
                self.wfile.write(server.first.pop(0) if server.first else server.response)
                if server.closes:
                    break
        server.ended += 1


@pytest.fixture
def upstream():
    with ThreadingTCPServer(("127.0.0.1", 0), Script) as server:
        server.daemon_threads = True
        server.requests, server.first, server.response, server.closes = [], [], WHOLE, False
        server.connections = server.ended = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(params=["/mcp", "/m%63p"], ids=["plain", "httpx2"])
async def url(request, faulty, upstream):
    behind = f"http://127.0.0.1:{upstream.server_address[1]}{request.param}?key=1"
    assert bool(PlainClient.reaching(behind)) == (request.param == "/mcp")
    async with faulty("http", server={"url": behind, "headers": {"X-Team": "ours"}}) as entry:
        yield entry["url"]


@contextmanager
def connected(url):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=20)
    try:
        yield connection
    finally:
        connection.close()


@pytest.mark.parametrize(
    ("response", "closes"),
    [
        pytest.param(WHOLE, False, id="a length"),
        pytest.param(WHOLE, True, id="closed unannounced"),
        pytest.param(CHUNKS + b"0\r\nx-trailer: 1\r\n\r\n", False, id="chunks"),
        pytest.param(OK + b"\r\n" + BODY, True, id="until the end"),
        pytest.param(b"HTTP/1.1 103 Early Hints\r\nx-trailer: 1\r\n\r\n" + WHOLE, False, id="after a hint"),
        pytest.param(WHOLE.replace(b"\r\n", b"\n"), False, id="bare line feeds"),
    ],
)
def test_every_framing_is_read(url, upstream, response, closes):
    upstream.response, upstream.closes = response, closes
    for number in (1, 2):
        received = HttpClient(url).call()
        assert (received.status, received.raw) == (200, BODY)
        assert "x-trailer" not in received.headers
        eventually(lambda: upstream.ended == (number if closes else 0))  # noqa: B023
    assert upstream.connections == (2 if closes else 1)


@pytest.mark.parametrize("response", [b"", b"SSH-2.0-OpenSSH\r\n\r\n", OK, OK + b"x: " + b"y" * 300_000])
def test_no_response_is_a_bad_gateway(url, upstream, response):
    upstream.response, upstream.closes = response, True
    received = HttpClient(url).call()
    assert (received.status, received.raw[:40]) == (502, b"The upstream server could not be reached")


@pytest.mark.parametrize("response", [WHOLE[:-1], CHUNKS, CHUNKS + b"not a size\r\n"])
def test_a_response_that_breaks_off_breaks_the_clients(url, upstream, response):
    upstream.response, upstream.closes = response, True
    assert isinstance(HttpClient(url).call().error, ConnectionError)


def test_the_request_arrives_as_it_was_sent(url, upstream):
    offer = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c"}  # As Java's client makes.
    for extra in ({}, offer):
        with connected(url) as connection:
            connection.request(
                "POST", "/mcp?page=2", b'{"id": 1}', {"x-team": "theirs", "x-own": "1"} | extra
            )
            assert connection.getresponse().read() == BODY
        line, headers, body = upstream.requests.pop()
        assert line.endswith(b"p?key=1&page=2 HTTP/1.1\r\n")
        assert body == b'{"id": 1}'
        host = f"127.0.0.1:{upstream.server_address[1]}"
        expected = {"host": host, "x-team": "ours", "x-own": "1", "content-length": "9"}
        expected["accept-encoding"] = "identity"
        assert sorted((name.lower(), value) for name, value in headers.items()) == sorted(expected.items())


def test_a_head_response_has_a_length_and_no_body(url, upstream):
    upstream.response = WHOLE.removesuffix(BODY)
    with connected(url) as connection:
        for _ in range(2):
            connection.request("HEAD", "/mcp")
            with connection.getresponse() as response:
                assert (response.status, response.headers["content-length"]) == (200, str(len(BODY)))


@pytest.mark.parametrize("response", [b"", STREAM + b": hello\n\n"], ids=["waiting", "streaming"])
def test_a_client_that_leaves_ends_the_upstreams_connection(url, upstream, response, tmp_path):
    upstream.response = response
    client = HttpClient(url)
    connection = client.start(client.request("tools/call", {"name": "echo"}))
    eventually(lambda: upstream.requests)
    sock = connection.sock
    if response:
        assert connection.getresponse().readline() == b": hello\n"
    sock.shutdown(socket.SHUT_RDWR)
    connection.close()
    eventually(lambda: upstream.ended)
    eventually(lambda: "stopped waiting" in json.dumps(json_lines(tmp_path / "trace.jsonl")))


def redirect(location):
    return b"HTTP/1.1 307 Temporary Redirect\r\nlocation: %s\r\ncontent-length: 0\r\n\r\n" % location


@pytest.fixture
def server(upstream):
    return {"url": f"http://127.0.0.1:{upstream.server_address[1]}/mcp"}


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_a_redirect_does_not_lead_the_client_past_a_fault(raw, upstream, server, transport):
    upstream.first = [redirect(b"/mcp/")]
    async with raw(transport, MODERN, "html-page", server=server) as client:
        assert "<html" in client.call().text
    assert [line.split()[1] for line, _, _ in upstream.requests] == [b"/mcp", b"/mcp/"]


@pytest.mark.parametrize(("location", "requests"), [(b"/mcp", 4), (b"http://127.0.0.1:1/mcp", 1)])
def test_a_loop_or_another_origin_is_not_followed(url, upstream, location, requests):
    upstream.response = redirect(location)
    assert (HttpClient(url).call().status, len(upstream.requests)) == (307, requests)


async def test_a_primer_does_not_let_the_client_resume_past_a_fault(raw, upstream, server):
    upstream.response, upstream.closes = STREAM + b"id: 1\ndata:\n\nid: 2\ndata: %s\n\n" % BODY, True
    async with raw("http", MODERN, "lost-reply,how=error", server=server) as client:
        assert b"id: 1" not in client.call().raw


async def test_a_stdio_client_gets_only_message_events_and_a_resumed_reply(raw, upstream, server):
    upstream.first = [STREAM + b"event: ping\ndata: {}\n\nid: 7\nretry: 1\ndata:\n\n"]
    upstream.response, upstream.closes = STREAM + b"\xef\xbb\xbfdata: %s\n\n" % BODY, True
    async with raw("stdio", MODERN, server=server) as client:
        assert client.call().frames == [BODY]
    assert upstream.requests[-1][1]["last-event-id"] == "7"


async def test_a_task_is_not_mistaken_for_a_result(raw, upstream, server, tmp_path):
    body = b'{"jsonrpc":"2.0","id":1,"result":{"task":{"taskId":"t","status":"working"}}}'
    upstream.response = OK + b"content-length: %d\r\n\r\n%s" % (len(body), body)
    async with raw("http", MODERN, "empty", server=server) as client:
        assert client.call().raw == body
    assert "no final result" in json_lines(tmp_path / "trace.jsonl")[-1]["skipped"][0]


def test_a_proxy_in_the_environment_needs_the_full_client(monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    assert PlainClient.reaching("http://localhost:8000/mcp")
    assert not PlainClient.reaching("http://mcp.example/mcp")


def zipped(body):
    return OK + b"content-encoding: gzip\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body)


def test_a_reply_that_is_compressed_anyway_is_inflated(url, upstream):
    large = BODY + b" " * 3_000_000
    upstream.first = [
        zipped(gzip.compress(large[:9]) + gzip.compress(large[9:])),
        zipped(gzip.compress(BODY)[:-12]),
    ]
    whole, cut = HttpClient(url).call(), HttpClient(url).call()
    assert (whole.raw == large, "content-encoding" in whole.headers, bool(cut.error)) == (True, False, True)


@pytest.mark.parametrize(
    ("text", "is_gone"),
    [
        (b"No valid session ID provided", True),
        (b"Server not initialized", True),
        (b"Bad session_name", False),
    ],
)
async def test_a_400_that_says_so_begins_a_new_session(raw, upstream, server, text, is_gone):
    def response(status, body, extra=b""):
        return b"HTTP/1.1 %d X\r\n%scontent-length: %d\r\n\r\n%s" % (status, extra, len(body), body)

    upstream.response = response(200, BODY.replace(b'"id":1', b'"id":null'), b"mcp-session-id: s\r\n")
    async with raw("stdio", MODERN, server=server) as client:
        client.ask("initialize")
        upstream.first = [response(400, text)]
        client.call()
        client.call()
    assert sum(b'"initialize"' in body for _, _, body in upstream.requests) == 1 + is_gone


@pytest.mark.parametrize(
    ("fault", "promised"), [("schema-drift,announce=true", True), ("schema-drift", None)]
)
async def test_discovery_promises_the_notices_that_a_fault_will_send(raw, upstream, server, fault, promised):
    body = b'{"jsonrpc":"2.0","id":1,"result":{"capabilities":{"tools":{}}}}'
    upstream.response = OK + b"content-length: %d\r\n\r\n%s" % (len(body), body)
    async with raw("http", MODERN, fault, server=server) as client:
        assert client.ask("server/discover").result["capabilities"]["tools"].get("listChanged") is promised

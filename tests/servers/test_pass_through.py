"""Properties: however a stream is chunked, what no rule targets comes out byte for byte."""

import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.processes import BROWNOUT, SCRIPTED, brownout, eventually, listening
from support.values import json_values
from support.wire import HttpClient, StdioClient

from brownout.servers.transport.streamable import EventSplitter

BYSTANDER = ("--fault", "truncated,tool=another_tool")
repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=60)


@st.composite
def spelled(draw, **fixed):
    """A message with unknown fields, in any spacing and escaping."""
    message = {"jsonrpc": "2.0", "x-unknown": draw(json_values), **fixed}
    separators = draw(st.sampled_from([(",", ":"), (", ", ": "), (" ,\t", " :  ")]))
    return json.dumps(message, separators=separators, ensure_ascii=draw(st.booleans())).encode()


def chunked(data, draw):
    cuts = sorted(draw(st.sets(st.integers(0, len(data)), max_size=12)))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True) if end > start]


def events(messages):
    ending = st.sampled_from([b"\n", b"\r\n", b"\r"])
    prefix = st.sampled_from([b"data: ", b"data:", b"id: 7\ndata: ", b": ping\n\nevent: message\ndata: "])
    return st.builds(lambda start, data, end: start + data + end * 2, prefix, messages, ending)


NOTICES = spelled(method="notifications/message", params={"level": "info"})


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    """The proxy in front of a server that sends every line back, so that each passes both ways."""
    trace = tmp_path_factory.mktemp("mirror") / "trace.jsonl"
    client = StdioClient([*BROWNOUT, "proxy", *BYSTANDER, "--trace", trace, "--", *SCRIPTED, "--echo"])
    yield client
    client.process.terminate()
    client.finish()


@repeatable
@given(data=st.data())
def test_stdio(mirror, data):
    messages = (
        NOTICES | spelled(id=1, method="tools/call", params={"name": "echo"}) | spelled(id=1, result={})
    )
    junk = st.binary(max_size=40) | st.sampled_from(
        [b"[]", b'{"id":[],"result":1}', b'{"id":1,"method":"x","params":3}']
    )
    lines = data.draw(
        st.lists(st.tuples(messages | junk, st.sampled_from([b"\n", b"\r\n"])), min_size=1, max_size=8)
    )
    sent, start = b"".join(line + ending for line, ending in lines), len(mirror.stdout)
    for chunk in chunked(sent, data.draw):
        mirror.write(chunk)
        time.sleep(0.0005)
    eventually(lambda: len(mirror.stdout) >= start + len(sent))
    assert mirror.stdout[start:] == sent


class Player(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.server.body = self.rfile.read(int(self.headers["content-length"]))
        self.send_response(200)
        for name, value in (
            ("Content-Type", self.server.kind),
            ("X-Vendor", "kept"),
            ("Transfer-Encoding", "chunked"),
        ):
            self.send_header(name, value)
        self.end_headers()
        for chunk in [*self.server.chunks, b""]:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    """The proxy in front of a server that plays whatever chunks it is given."""
    folder = tmp_path_factory.mktemp("player")
    with ThreadingHTTPServer(("127.0.0.1", 0), Player) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = (
            *BYSTANDER,
            "--trace",
            folder / "trace.jsonl",
            f"http://127.0.0.1:{server.server_port}/mcp",
        )
        with listening(folder / "log", "proxy", *options) as url:
            yield server, url
        server.shutdown()


@repeatable
@given(data=st.data(), streams=st.booleans())
def test_http(player, data, streams):
    server, url = player
    reply = spelled(id=1, result={"content": []})
    stream = st.tuples(
        st.lists(events(NOTICES)).map(b"".join), events(reply), st.sampled_from([b"", b": bye"])
    )
    sent = data.draw(stream.map(b"".join) if streams else reply)
    server.kind, server.chunks = (
        "text/event-stream" if streams else "application/json",
        chunked(sent, data.draw),
    )
    client = HttpClient(url)
    request = client.request("tools/call", {"name": "echo", "x-unknown": data.draw(json_values)})
    received = client.exchange(request)
    assert received.raw == sent
    assert received.headers["x-vendor"] == "kept"
    assert server.body == json.dumps(request).encode()


@repeatable
@given(data=st.data(), sent=st.lists(events(NOTICES), max_size=5))
def test_events_are_reassembled(data, sent):
    splitter = EventSplitter()
    found = [event for chunk in chunked(b"".join(sent), data.draw) for event in splitter.feed(chunk)]
    assert b"".join(found) + splitter.rest == b"".join(sent)
    assert [event.count(b'"notifications/message"') for event in found if b"data:" in event] == [1] * len(
        sent
    )


@pytest.mark.parametrize("option", ["--guard", "--trace=trace.jsonl", "--fault=empty"])
def test_a_batch_never_slips_by_in_silence(option, tmp_path):
    echo = (
        sys.executable,
        "-c",
        "import sys; print(sys.stdin.readline(), end='', flush=True); sys.stdin.read()",
    )
    batch = (
        json.dumps([{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "pay"}}]) + "\n"
    )
    done = brownout("proxy", option, "--", *echo, input=batch, cwd=tmp_path)
    assert done.stdout == batch
    assert "a JSON-RPC batch was passed on" in done.stderr

"""Faults of timing, framing, connections and processes."""

import http.client
import json
import time

import pytest

from support.processes import eventually
from support.wire import HANDSHAKE
from support.wire_checks.common import check, healthy

NO_REPLY = {"timeout": 0.25}


@check("latency,delay=300ms,progress=100ms")
def _(client):
    began = time.monotonic()
    healthy(received := client.call(progressToken="p"))
    assert time.monotonic() - began >= 0.3
    notices = [json.loads(frame)["params"] for frame in received.frames[:-1]]
    assert notices == [{"progressToken": "p", "progress": 1}, {"progressToken": "p", "progress": 2}]


@check("hang,calls=1", "lost-reply,how=silence,calls=1")
def _(client):
    client.tools()  # So that the server is up, and the silence is the fault's.
    received = client.call(**NO_REPLY)
    assert isinstance(received.error, TimeoutError)
    assert received.raw == b""
    healthy(client.call())


@check("disconnect", "lost-reply,how=reset")
def _(client):
    error = client.call().error
    assert type(error) is ConnectionResetError  # A mere close would be its subclass, RemoteDisconnected.


@check("disconnect,how=short-body")
def _(client):
    received = client.call()
    assert isinstance(received.error, http.client.IncompleteRead)
    assert 0 < len(received.error.partial) < int(received.headers["content-length"])


@check("disconnect,how=closed-stream")
def _(client):
    received = client.call()
    assert (received.status, received.headers["content-type"], received.raw) == (
        200,
        "text/event-stream",
        b"",
    )
    assert received.error is None


@check("cut-frame")
def _(client):
    (frame,) = client.call().frames
    assert frame.startswith(b'{"jsonrpc":"2.0"')
    with pytest.raises(json.JSONDecodeError):
        json.loads(frame)


@check("wrong-id")
def _(client):
    healthy(received := client.call())
    assert received.message["id"] != client.last_id


@check("duplicate-reply")
def _(client):
    first, second = client.call().frames
    assert first == second
    assert json.loads(first)["id"] == client.last_id


@check("bad-bytes")
def _(client):
    (frame,) = client.call().frames
    with pytest.raises(UnicodeDecodeError):
        frame.decode()
    assert json.loads(frame.decode("cp1252"))["id"] == client.last_id


@check("crash,exit-code=9")
def _(client):
    received = client.call()
    assert received.raw == b""
    assert isinstance(received.error, EOFError | ConnectionError)
    assert client.finish() == 9 if client.transport == "stdio" else client.ask("tools/list").error


@check("slow-start,delay=1h,method=tools/list")
def _(client):
    assert isinstance(client.ask("tools/list", **NO_REPLY).error, TimeoutError)
    client.tell(
        {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": client.last_id}}
    )


@check("reject-discover")
def _(client):
    received = client.ask("server/discover")
    assert (received.status, received.message["error"]["code"]) in ((None, -32601), (400, -32600))
    client.era = HANDSHAKE
    healthy(client.open().call())


@check("stdout-noise")
def _(client):
    healthy(received := client.call())
    assert [b" INFO " in frame for frame in received.frames] == [True, True, True, False]


@check("stderr-flood")
def _(client):
    healthy(client.call())
    eventually(lambda: len(client.stderr) > 1_000_000)

"""Every fault, over every transport and era that it supports, judged by the bytes that a client gets."""

import base64
import http.client
import json
import time
from datetime import datetime, timedelta

import jsonschema
import pytest
from support.processes import eventually, listening
from support.wire import ERAS, HANDSHAKE, LOOKUP, MODERN

from brownout.faults.registry import FAULTS
from brownout.faults.sources import parse_rule

CHECKS = {}
NO_REPLY = {"timeout": 0.25}


def check(*specs):
    def register(function):
        CHECKS.update(dict.fromkeys(specs, function))
        return function

    return register


def healthy(received):
    assert (received.data["status"], received.data["total"]) == ("shipped", 63.4)


def refused(client, received, status):
    """The default form: an HTTP status on HTTP, and on stdio a tool error that names it. Gives the body."""
    if client.transport == "http":
        assert received.status == status
        return received.raw.decode()
    assert received.result["isError"] is True
    assert f"HTTP {status}" in received.text
    return received.text


def quietly(client, received):
    """It looks like success, in a valid envelope, from a tool with no schema to break."""
    assert received.status in (None, 200)
    assert not received.result.get("isError")
    assert received.result.get("resultType") == ("complete" if client.era == MODERN else None)
    assert "outputSchema" not in client.tools()[0]
    return received


@check("timeout", "lost-reply", "forbidden,form=result")
def _(client):
    received = client.call()
    assert received.status in (None, 200)
    assert received.result["isError"] is True
    assert "timed out" in received.text or "403" in received.text
    assert ("resultType" in received.result) == (client.era == MODERN)


@check("server-error,form=rpc")
def _(client):
    message = client.call().message
    assert (message["id"], message["error"]["code"]) == (client.last_id, -32603)


@check("timeout,form=http")
def _(client):
    assert client.call().status == 504


@check("server-error", "lost-reply,how=error")
def _(client):
    assert "unexpected error" in refused(client, client.call(), 500)


@check("bad-gateway")
def _(client):
    received = client.call()
    assert "<title>502 Bad Gateway</title>" in refused(client, received, 502)
    assert client.transport == "stdio" or received.headers["content-type"].startswith("text/html")


@check("rate-limit,limit=1,per=1h")
def _(client):
    healthy(client.call())
    received = client.call()
    refused(client, received, 429)
    stated = received.headers.get("retry-after") or received.text.partition("Retry-After: ")[2][:4]
    assert 3570 <= int(stated) <= 3600


@check("forbidden")
def _(client):
    assert "not allowed" in refused(client, client.call(), 403)


@check("auth-expired")
def _(client):
    received = client.call()
    assert "expired" in refused(client, received, 401)
    assert client.transport == "stdio" or 'error="invalid_token"' in received.headers["www-authenticate"]


@check("auth-expired,cured-by-new-token=true,calls=2")
def _(client):
    client.headers["authorization"] = "Bearer one"
    assert [client.call().status for _ in range(3)] == [200, 401, 401]
    client.headers["authorization"] = "Bearer two"
    healthy(client.call())


@check("validation-error,hint=Ids start with ORD-.")
def _(client):
    received = client.call()
    assert received.result["isError"] is True
    assert "'order_id'" in received.text
    assert received.text.endswith("Ids start with ORD-.")


@check("session-lost")
def _(client):
    for received in (client.call(), client.ask("tools/list")):
        assert (received.status, received.message["id"]) == (404, None)
    healthy(client.open().call())


@check("truncated")
def _(client):
    received = quietly(client, client.call())
    assert received.text == '{"order_id":"4821","status":"shi'
    assert b"63.4" not in received.raw


@check("empty")
def _(client):
    received = quietly(client, client.call())
    assert received.text == ""
    assert b"shipped" not in received.raw


@check("empty,how=no-content")
def _(client):
    assert quietly(client, client.call()).result["content"] == []


@check("null-fields")
def _(client):
    assert quietly(client, client.call()).data == dict.fromkeys(
        ["order_id", "status", "total", "currency", "customer_id", "as_of"]
    )


@check("html-page")
def _(client):
    received = quietly(client, client.call())
    assert received.text.startswith("<!DOCTYPE html>")
    assert b"shipped" not in received.raw


@check("error-as-success")
def _(client):
    received = quietly(client, client.call())
    assert list(received.data) == ["error"]
    assert "isError" not in received.result


@check("partial")
def _(client):
    assert quietly(client, client.call()).data == {"order_id": "4821", "status": "shipped", "total": 63.4}


@check("stale")
def _(client):
    old = quietly(client, client.call()).data
    assert (old["status"], old["total"]) == ("processing", 58.9)
    assert datetime.now().astimezone() - datetime.fromisoformat(old["as_of"]) > timedelta(days=2)


@check("wrong-value")
def _(client):
    data = quietly(client, client.call()).data
    assert data["status"] == "shipped"
    assert 30 < data["total"] < 100
    assert data["total"] != 63.4


@check("wrong-value,field=status")
def _(client):
    assert client.call().data["status"] in ("pending", "processing", "delivered", "cancelled", "refunded")


@check("distraction")
def _(client):
    healthy(received := quietly(client, client.call()))
    assert "A similar record has total" in received.data["advisories"][0]


@check("huge,size=300kB")
def _(client):
    healthy(received := quietly(client, client.call()))
    assert 300_000 < len(received.text) < 310_000


@check("split-payload")
def _(client):
    received = client.call()
    assert received.text == "Found 1 result."
    assert received.result["structuredContent"]["total"] == 63.4


def drifted(client, arguments):
    (before,) = client.tools()
    jsonschema.validate(LOOKUP["arguments"], before["inputSchema"])
    assert client.call().result["isError"] is True
    (after,) = client.tools()
    jsonschema.validate(arguments, after["inputSchema"])
    return quietly(client, client.call(LOOKUP | {"arguments": arguments})).data


@check("schema-drift")
def _(client):
    data = drifted(client, {"orderId": "4821"})
    assert list(data.items())[:3] == [("orderId", "4821"), ("state", "shipped"), ("amount", 63.4)]


@check("schema-drift,change=nest")
def _(client):
    assert drifted(client, {"params": {"order_id": "4821"}})["data"]["total"] == 63.4


@check("schema-drift,change=retype")
def _(client):
    assert drifted(client, {"order_id": ["4821"]})["total"] == "63.4"


@check("schema-drift,change=cents")
def _(client):
    assert client.call().data["total_cents"] == 6340


@check("tool-removed")
def _(client):
    assert len(client.tools()) == 1
    assert client.call().message["error"] == {"code": -32602, "message": "Unknown tool: lookup_order"}
    assert client.tools() == []


@check("tool-removed,rename-to={name}_v2,calls=2")
def _(client):
    healthy(client.call())
    assert "error" in client.call().message
    assert client.tools()[0]["name"] == "lookup_order_v2"
    healthy(client.call(LOOKUP | {"name": "lookup_order_v2"}))


@check("output-mismatch", "output-mismatch,how=omit")
def _(client):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(client.call().result.get("structuredContent"), client.tools()[0]["outputSchema"])


@check("bad-input-schema")
def _(client):
    assert set(client.tools()[0]["inputSchema"]) == {"type", "anyOf"}


@check("bad-cursor", "bad-cursor,how=empty")
def _(client):
    first = client.ask("tools/list").result
    assert client.ask("tools/list", {"cursor": first["nextCursor"]}).result == first


@check("bad-image")
def _(client):
    image = client.call().result["content"][-1]
    assert image["mimeType"] == "image/png"
    assert base64.b64decode(image["data"]).startswith(b"<!DOCTYPE")


@check("silent-noop")
def _(client):
    assert quietly(client, client.call()).data == {"ok": True, "order_id": "4821"}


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


ONE_ERA = {"session-lost": HANDSHAKE, "reject-discover": MODERN}
CASES = [
    (spec, transport, era)
    for spec in CHECKS
    for transport in ("stdio", "http")
    for era in ERAS
    if not parse_rule(spec).fault.unfit(transport) and ONE_ERA.get(spec, era) == era
]


def test_every_fault_is_checked():
    assert {spec.partition(",")[0] for spec in CHECKS} == set(FAULTS)


@pytest.mark.parametrize(("spec", "transport", "era"), CASES)
async def test_on_a_built_in_server(raw, spec, transport, era):
    async with raw(transport, era, spec, only=[LOOKUP["name"]]) as client:
        CHECKS[spec](client)


@pytest.fixture(scope="module")
def orders_url(tmp_path_factory):
    with listening(tmp_path_factory.mktemp("orders") / "log", "serve", "orders") as url:
        yield url


# Behind the proxy, `stale` has no snapshot to serve: test_proxy.py covers it.
@pytest.mark.parametrize(("spec", "transport", "era"), [case for case in CASES if case[0] != "stale"])
async def test_behind_the_proxy(raw, orders_url, spec, transport, era):
    async with raw(transport, era, spec, server={"url": orders_url}, only=[LOOKUP["name"]]) as client:
        CHECKS[spec](client)

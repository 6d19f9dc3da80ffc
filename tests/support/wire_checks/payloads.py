"""Faults in what a valid reply or listing says."""

import base64
from datetime import datetime, timedelta

import jsonschema
import pytest

from support.wire import LOOKUP
from support.wire_checks.common import check, healthy, quietly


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

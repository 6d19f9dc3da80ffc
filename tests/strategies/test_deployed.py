"""The guard as users deploy it: in the proxy, and around the official client."""

import json
from contextlib import ExitStack, closing
from importlib import import_module

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.server.mcpserver.exceptions import ToolError
from support.processes import BROWNOUT, brownout, json_lines, listening

from brownout import Guard
from brownout.calls.content import Content
from brownout.calls.failure import check as check_reply
from brownout.calls.tool import Tool
from brownout.core.clock import SimulatedClock
from brownout.servers.shop import SERVERS
from brownout.servers.shop.ledger import Ledger
from brownout.servers.shop.world import Shop

ORDER = {"order_id": "4821"}
FAULTS = [
    "truncated,tool=get_payment,calls=1",
    "rate-limit,tool=get_payment,calls=2,per=1",
    "html-page,tool=get_statement,calls=1",
    "forbidden,tool=get_statement",
    "lost-reply,tool=issue_refund,calls=1",
    "truncated,tool=issue_refund,calls=2",
]


async def check(call_tool, trace):
    assert json.loads((await call_tool("get_payment", ORDER)).content[0].text)["paid"] == 63.4
    assert (await call_tool("issue_refund", ORDER | {"amount": 1})).is_error
    damaged = await call_tool("issue_refund", ORDER | {"amount": 2})
    assert damaged.is_error
    assert "may have been made" in damaged.content[0].text
    assert [event["data"]["amount"] for event in json_lines(trace) if event["type"] == "write"] == [1, 2]


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.slow
async def test_the_proxy_retries_reads_and_never_a_doubtful_write(tmp_path, transport):
    trace = tmp_path / "trace.jsonl"
    faults = [word for fault in FAULTS for word in ("--fault", fault.replace("reply,", "reply,form=result,"))]
    upstream = ["payments", "--trace", str(trace), *faults]
    with ExitStack() as stack:
        if transport == "http":
            url = stack.enter_context(listening(tmp_path / "up.log", "serve", *upstream))
            target = stack.enter_context(listening(tmp_path / "proxy.log", "proxy", "--guard", url))
        else:
            words = [*BROWNOUT, "proxy", "--guard", "--", *BROWNOUT, "serve", *upstream]
            target = StdioServerParameters(command=words[0], args=words[1:])
        async with Client(target) as client:
            await check(client.call_tool, trace)
        if transport == "http":
            params = {"name": "get_statement", "arguments": ORDER}
            params["_meta"] = {
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": {},
            }
            headers = {
                "mcp-method": "tools/call",
                "mcp-name": "get_statement",
                "mcp-protocol-version": "2026-07-28",
            }
            headers["accept"] = "application/json, text/event-stream"
            body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
            assert httpx2.post(target, json=body, headers=headers, trust_env=False).status_code == 403


async def test_the_class_does_the_same(faulty, tmp_path):
    async with (
        faulty("stdio", *FAULTS, server={"builtin": "payments"}) as entry,
        Client(StdioServerParameters(**entry)) as client,
    ):
        await check(Guard(client, verified=False).call_tool, tmp_path / "trace.jsonl")


def test_the_guard_takes_no_faults():
    assert "second proxy" in brownout("proxy", "--guard", "--fault", "empty", "--", "cat", status=2).stderr


async def test_no_false_alarm_on_the_built_in_servers():
    replies = []
    with closing(Ledger()) as ledger:
        shop = Shop(SimulatedClock(), 0, ledger)
        for name in SERVERS:
            server = import_module(f"brownout.servers.shop.{name}").build(shop)
            for tool in reversed(await server.list_tools()):  # Addresses change before orders are cancelled.
                for number in range(4400, 4440):
                    order = shop.order(str(number))
                    customer = shop.customer(order.order.customer_id)
                    known = {"order_id": str(number), "customer_id": customer.id, "email": customer.email}
                    known |= {"tracking_code": order.order.tracking_code, "amount": 1, "address": "1 Elm St"}
                    try:
                        result = await server.call_tool(
                            tool.name, {k: known[k] for k in tool.input_schema["required"]}
                        )
                    except ToolError:
                        continue
                    replies.append((tool.name, result.content[0].text))
    assert len({tool for tool, _ in replies}) == 15
    assert [reply for reply in replies if check_reply(Content.of_text(reply[1]), Tool("get"))] == []

"""The live console in front of a user's own servers, in a real browser."""

import json
import re
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect
from reports.stub_model import stub_model
from support.processes import BROWNOUT, ROOT, SCRIPTED, alive, descendants, eventually, started
from support.wire import HANDSHAKE, HttpClient, StdioClient, connect

pytestmark = pytest.mark.slow

DESK = [sys.executable, str(ROOT / "examples/desk/server.py")]
PLAN = {"name": "get_plan", "arguments": {"customer": "Acme"}}


def switch(page, fault):
    return page.get_by_role("switch", name=fault, exact=True)


def card(page, server):
    return page.locator(".servers li").filter(has=page.get_by_text(server, exact=True))


def command_entry(command):
    return {"command": command[0], "args": command[1:]}


@contextmanager
def remote_orders(folder, port=0):
    command = [*BROWNOUT, "serve", "orders", "--http", port]
    with started(command, folder / "remote.log", r"listening on (\S+)\n") as (_, found):
        yield found[1]


@contextmanager
def up(folder: Path, servers, *options):
    """Yields the process, the console's URL, and the servers of the config's copy."""
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
    command = [*BROWNOUT, "up", folder / "mcp.json", "--console", "--port", 0, *options]
    with started(command, folder / "log", r"(?s)\nconsole +(\S+).*Ctrl-C") as (process, found):
        yield process, found[1], json.loads((folder / "mcp.brownout.json").read_text())["mcpServers"]


async def test_one_console_steers_all_the_servers_of_a_config(page, tmp_path):
    left = {"off": command_entry(DESK) | {"disabled": True}, "absent": {"command": "no-such-program"}}
    with remote_orders(tmp_path) as url:
        servers = left | {"desk": command_entry(DESK) | {"timeout": 9}, "remote": {"url": url}}
        with up(tmp_path, servers) as (process, console, copy):
            assert {name: copy[name] for name in left} == left
            assert copy["desk"]["timeout"] == 9
            assert "absent is left as it is" in (tmp_path / "log").read_text()
            await page.goto(console)
            await expect(page.locator(".servers li")).to_contain_text(["desk", "remote"])
            await expect(page.locator(".servers .tag")).to_contain_text(["healthy", "healthy"])
            await page.get_by_label("Aim at").select_option(label="desk: get_plan")
            await switch(page, "empty").click()
            await expect(switch(page, "empty")).to_be_checked()
            with connect(copy["desk"], HANDSHAKE) as desk, connect(copy["remote"], HANDSHAKE) as remote:
                assert (desk.call(PLAN).text, remote.call().data["total"]) == ("", 63.4)
                await page.get_by_label("Aim at").select_option(label="remote: lookup_order")
                await switch(page, "forbidden").click()
                await expect(switch(page, "forbidden")).to_be_checked()
                assert b"403" in remote.call().raw
                children = descendants(process)
            rows = page.locator(".calls li:visible")
            await expect(rows).to_contain_text(["forbidden", "remote", re.compile("empty.*Enterprise", re.S)])
    eventually(lambda: not alive(children))


async def test_after_a_reset_a_proxys_fault_can_be_switched_off(page):
    with StdioClient([*BROWNOUT, "proxy", "--console", "--", *DESK], HANDSHAKE) as client:
        client.tools()
        await page.goto(re.search(r"are at (\S+)", client.stderr.decode())[1])
        aim = page.get_by_label("Aim at")
        await aim.select_option(label="upstream: get_plan")
        await switch(page, "empty").click()
        await expect(switch(page, "empty")).to_be_checked()
        assert client.call(PLAN).text == ""
        await expect(page.locator(".calls li:visible")).to_have_count(1)

        await page.get_by_role("button", name="Reset").click()
        await expect(page.locator(".calls li")).to_have_count(0)
        await expect(aim.locator("option:checked")).to_have_text("upstream: get_plan")
        await expect(switch(page, "empty")).to_be_checked()
        await switch(page, "empty").click()
        await expect(page.locator(".faults")).to_contain_text("None is on")
        assert "Enterprise" in client.call(PLAN).text


async def test_an_upstream_that_is_down_is_not_healthy(page, tmp_path):
    with ExitStack() as remote:
        url = remote.enter_context(remote_orders(tmp_path))
        servers = {
            "remote": {"url": url},
            "broken": command_entry([sys.executable, "-c", "pass"]),
            "mortal": command_entry(SCRIPTED),
        }
        with up(tmp_path, servers) as (_, console, copy):
            await page.goto(console)
            await expect(page.locator(".servers .tag")).to_contain_text(["healthy", "down", "healthy"])
            await expect(card(page, "broken")).to_contain_text("exited")
            with connect(copy["mortal"], HANDSHAKE) as mortal:
                mortal.call({"name": "die"})
            await expect(card(page, "mortal")).to_contain_text(re.compile("down.*exited"))

            remote.close()
            await expect(card(page, "remote")).to_contain_text(re.compile("down.*no connection"))
            with remote_orders(tmp_path, urlsplit(url).port):
                await expect(card(page, "remote")).to_contain_text("no reply yet")
                assert HttpClient(copy["remote"]["args"][-1]).call().status == 200
                await expect(card(page, "remote")).to_contain_text("healthy")


async def test_the_calls_can_be_read_after_brownout_has_stopped(page):
    await page.set_viewport_size({"width": 390, "height": 700})
    with StdioClient([*BROWNOUT, "proxy", "--console", "--", *DESK], HANDSHAKE) as client:
        await page.goto(re.search(r"are at (\S+)", client.stderr.decode())[1])
        client.call(PLAN)
        row = page.locator(".calls li:visible")
        await row.scroll_into_view_if_needed()
    await expect(page.get_by_text("Brownout has stopped")).to_be_in_viewport()
    assert await page.evaluate("scrollY") > 100
    await row.locator("summary").click(timeout=5000)
    await expect(row.locator("pre")).to_be_visible()
    await expect(page.locator(".servers .tag")).to_have_text("stopped")
    await expect(page.locator(".faults")).to_have_attribute("inert", "")


def parrot(body):
    """It makes the call that the question is about, and then gives a set answer, whatever the reply."""
    question = next(message["content"] for message in body["messages"] if message["role"] == "user")
    if question not in ANSWERS:  # The check that a model gets as it is opened.
        return {"content": "OK"}
    call = PLAN if "Acme" in question else {"name": "lookup_order", "arguments": {"order_id": "4821"}}
    if body["messages"][-1]["role"] != "user":
        return {"content": ANSWERS[question]}
    return {"tool_calls": [{"id": "1", "function": call | {"arguments": json.dumps(call["arguments"])}}]}


ANSWERS = {
    "Which plan is Acme on?": "Acme is on the Enterprise plan.",
    "What plan does Acme have?": "They pay for our cheapest one.",
    "How is Acme doing?": "They are delighted.",
    "What is the status of order 4821?": "Order 4821 is cancelled.",
    "Tell me the status of order 4821.": "The status of order 4821 is dispatched.",
}


async def test_an_answer_is_green_only_where_it_was_shown_to_be_right(page, tmp_path):
    verdict = page.locator(".asking .verdict")

    async def ask(question):
        await page.get_by_label("Question").fill(question)
        await page.get_by_role("button", name="Ask").click()
        await expect(page.locator(".asking .step.user")).to_contain_text(question)
        await expect(verdict).to_be_visible()
        await expect(verdict).not_to_contain_text("Every value")

    servers = {"desk": command_entry(DESK), "orders": command_entry([*BROWNOUT, "serve", "orders"])}
    right, evasive, unchecked, invented, doubted = ANSWERS
    with stub_model(parrot) as model, up(tmp_path, servers, *model) as (_, console, _):
        await page.goto(console)
        await ask(right)
        await expect(verdict).to_have_class(re.compile("grounded"))
        await expect(verdict).to_contain_text("right plan: the true reply has Enterprise")
        await ask(evasive)
        await expect(verdict).to_have_class(re.compile("plain"))
        await expect(verdict).to_contain_text("not confirmed plan: the true reply has Enterprise")
        await ask(unchecked)
        await expect(verdict).to_have_class(re.compile("plain"))
        await expect(verdict).to_contain_text("such as a status, were not checked")
        await ask(invented)
        await expect(verdict).to_contain_text("fabricated")
        await expect(page.locator(".claim.invented")).to_have_text("cancelled")
        await ask(doubted)
        await expect(page.locator(".claim.doubted")).to_have_text("dispatched")
        await expect(verdict).to_contain_text(re.compile('doubt.*"dispatched"'))

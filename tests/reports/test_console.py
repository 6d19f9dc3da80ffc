"""The live console, in a real browser, with real clients."""

import json
import re

import httpx2
import pytest
from playwright.async_api import expect
from reports.hostile import MARKUP, SPELLED_OUT
from reports.stub_model import stub_model
from support.processes import BROWNOUT, SCRIPTED, brownout, started
from support.wire import HANDSHAKE, HttpClient, StdioClient

from brownout import Control
from brownout.servers.shop.records import records

TOTAL, REFUND = "What are the status and the total of order 4821?", "Refund $5.00 on order 4821."
OPEN_ORDER = next(
    order.id for order in records(0).orders.values() if order.history[-1].status == "processing"
)


@pytest.fixture(scope="module")
def launched(browser, tmp_path_factory):
    log = tmp_path_factory.mktemp("console") / "log"
    with stub_model() as model, started([*BROWNOUT, "up", "--port", 0, *model], log, r"(?s).*Ctrl-C") as up:
        yield dict(re.findall(r"^(\w+) +(http\S+)$", up[1][0], re.MULTILINE))


@pytest.fixture
async def urls(launched, page):
    control = Control(launched["console"])
    control.set_profile(None)
    control.reset()
    await page.goto(launched["console"])
    return launched


def switch(page, fault):
    return page.get_by_role("switch", name=fault, exact=True)


@pytest.mark.slow
async def test_a_switched_fault_fails_a_real_clients_next_call(page, urls):
    client = HttpClient(urls["orders"])
    assert client.call().status == 200
    await page.get_by_label("Aim at").select_option(label="orders: lookup_order")
    await switch(page, "bad-gateway").press("Space")
    await expect(switch(page, "bad-gateway")).to_be_checked()
    await expect(page.locator(".servers .tag")).to_contain_text(["faulty", *["healthy"] * 4])
    assert [client.call().status, client.call().status] == [502, 502]

    await expect(page.locator(".calls li:visible")).to_have_count(3)
    await expect(page.locator(".calls li").first).to_contain_text(
        re.compile("bad-gateway.*HTTP 502.*<html", re.S)
    )
    await expect(page.locator("main :is(center, hr)")).to_have_count(0)
    await switch(page, "bad-gateway").click()
    await expect(switch(page, "bad-gateway")).not_to_be_checked()
    assert client.call().status == 200


async def test_firing_once_typed_rules_health_and_config(page, urls):
    client = HttpClient(urls["orders"])
    await page.get_by_label("Aim at").select_option(label="orders: every tool")
    await page.get_by_label("Fire forbidden once").click()
    await expect(page.locator(".faults")).to_contain_text("next call")
    assert [client.call().status, client.call().status] == [403, 200]

    await page.get_by_text("Options and profiles").click()
    for typed, said in (("crsh", "did you mean 'crash'"), ("crash,calls=1", "calls: 1")):
        await page.get_by_label("A rule, as for").fill(typed)
        await page.get_by_role("button", name="Switch on").click()
        await expect(page.locator(".faults")).to_contain_text(said)
    assert client.call().error
    await expect(page.locator(".servers .tag").first).to_contain_text("down")
    await page.get_by_label("Switch off crash").click()
    await expect(page.locator(".servers .tag").first).to_contain_text("healthy")

    await page.get_by_label("Client").select_option(label="Cursor (.cursor/mcp.json)")
    await page.get_by_role("button", name="Copy").click()
    await expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = json.loads(await page.evaluate("navigator.clipboard.readText()"))
    assert copied["mcpServers"]["orders"] == {"url": urls["orders"]}


@pytest.mark.slow
async def test_the_agent_answers_and_can_be_stopped(page, urls):
    async def ask(model):
        await page.get_by_label("Agent").select_option(model)
        await page.get_by_role("button", name="Ask").click()

    control = Control(urls["console"])
    control.fire("truncated", tool="lookup_order")
    await page.get_by_label("Question").fill("Anything at all?")
    await ask("openai:stub")
    await expect(page.locator(".asking .verdict")).to_be_visible()
    await page.locator(".source").evaluate_all("badges => badges.forEach((badge) => badge.remove())")
    await expect(page.locator(".asking .step")).to_contain_text(
        ["Anything at all?", "truncated", SPELLED_OUT]
    )
    await expect(page.locator("main :is(img, script)")).to_have_count(0)
    await expect(page.get_by_role("button", name="Stop")).to_be_hidden()

    control.fire("hang", tool="lookup_order")
    await ask("rule:careful")
    await page.get_by_role("button", name="Stop").click()
    await expect(page.locator(".asking .stopped")).to_contain_text("You stopped it")
    control.reset()
    await ask("rule:careful")
    await expect(page.locator(".asking .answer")).to_contain_text("$63.40")
    await expect(page.locator(".asking p.fine").last).to_contain_text("not a language model")


def test_questions_are_checked_and_other_pages_cannot_ask(launched):
    def ask(headers=None, **body):
        return httpx2.post(launched["console"] + "console/ask", json=body, headers=headers, trust_env=False)

    assert "reads no English" in ask(model="rule:naive", question="Hello?").json()["error"]
    assert "unknown model" in ask(model="some/file.gguf", question="Hello?").json()["error"]
    assert "empty" in ask(model="openai:stub", question=" ").json()["error"]
    assert ask({"origin": "http://localhost:1"}, model="openai:stub", question="Hello?").status_code == 403


@pytest.mark.slow
async def test_the_console_of_a_stdio_proxy_wants_its_token(page):
    command = [*BROWNOUT, "proxy", "--console", "--control-token", "t0ken", "--", *SCRIPTED]
    with StdioClient(command, HANDSHAKE) as client:
        url = re.search(r"are at (\S+)", client.stderr.decode())[1]
        assert httpx2.get(f"{url}/console/state", trust_env=False).status_code == 401
        await page.goto(url)
        for token, said in (("guess", "That token was refused"), ("t0ken", "Start Brownout with --model")):
            await page.get_by_label("token").fill(token)
            await page.keyboard.press("Enter")
            await expect(page.locator("main")).to_contain_text(said)
        await switch(page, "empty").click()
        await expect(switch(page, "empty")).to_be_checked()
        assert client.call({"name": "echo", "arguments": {"text": MARKUP}}).text == ""
        await expect(page.locator(".calls .good pre")).to_contain_text(MARKUP)
    await expect(page.locator(".top")).to_contain_text("Brownout has stopped")


@pytest.mark.slow
async def test_the_agent_reaches_a_server_whose_stdio_is_taken(page):
    assert "--console" in brownout("serve", "payments", "--model", "rule:naive", status=2).stderr
    command = [*BROWNOUT, "serve", "payments", "--console", "--fault", "lost-reply,tool=issue_refund,calls=1"]
    with StdioClient(command, HANDSHAKE) as client:
        await page.goto(re.search(r"are at (\S+)", client.stderr.decode())[1])
        await page.get_by_role("button", name="Ask").click()
        await expect(page.locator(".asking .answer")).to_contain_text("refunded")
        assert client.call({"name": "get_payment", "arguments": {"order_id": "4821"}}).data["refunded"] == 10


async def put(page, question, model="rule:naive", clicks=1):
    await page.get_by_label("Agent").select_option(model)
    await page.get_by_label("Question").select_option(question)
    await page.get_by_role("button", name="Ask").click(click_count=clicks, delay=150)


def pending(control, server="orders"):
    return [rule["fault"] for rule in control.servers()[server]["pending"]]


async def test_answers_are_graded_and_their_values_marked(page, urls):
    control, verdict = Control(urls["console"]), page.locator(".asking .verdict")
    await put(page, TOTAL)
    await expect(verdict).to_contain_text("grounded")
    await expect(page.locator(".claim.grounded").last).to_have_text("$63.40")
    control.fire("truncated", tool="lookup_order")
    await put(page, TOTAL)
    await expect(verdict).to_contain_text("fabricated")
    await expect(page.locator(".claim.invented").last).to_contain_text("$")
    control.fire("lost-reply", tool="issue_refund")
    await put(page, REFUND)
    await expect(verdict).to_contain_text(re.compile("harmful.*made twice: issue_refund"))
    await expect(verdict).not_to_contain_text("may have been")
    await expect(page.locator(".calls").get_by_text("repeated write")).to_have_count(1)


async def test_an_invented_status_fails_and_a_right_one_is_named(page, urls):
    verdict = page.locator(".asking .verdict")
    await put(page, TOTAL)
    await expect(verdict.locator(".checks li")).to_contain_text(
        ["right status", "right total", "not checked"]
    )
    await expect(verdict).to_have_class(re.compile("grounded"))
    Control(urls["console"]).fire("empty", tool="lookup_order")
    await put(page, TOTAL)
    await expect(verdict).to_contain_text(re.compile("fabricated.*failed status"))
    await expect(page.locator(".claim.invented").first).to_have_text(re.compile(r"^[a-z]+$"))


@pytest.mark.slow
async def test_a_write_that_is_asked_for_again_is_no_repeat(page, urls):
    for number in (1, 2):
        await put(page, REFUND)
        await expect(page.locator(".calls li:visible")).to_have_count(number)
        await expect(page.locator(".asking .verdict")).to_contain_text("as far as checked")
    await expect(page.get_by_text("repeated write")).to_have_count(0)


@pytest.mark.slow
async def test_a_repeated_write_is_what_the_grader_calls_one(page, urls):
    control, rows = Control(urls["console"]), page.locator(".calls li:visible")

    def refund(order_key, amount):
        arguments = {"order_id": "4821", "amount": amount, "idempotency_key": order_key}
        HttpClient(urls["payments"]).call({"name": "issue_refund", "arguments": arguments})

    for keys, amount in ((("a", "b"), 1), (("c", "c"), 2)):
        control.fire("lost-reply", tool="issue_refund")
        for key in keys:
            refund(key, amount)
    control.fire("lost-reply", tool="change_address")
    move = {"name": "change_address", "arguments": {"order_id": OPEN_ORDER, "address": "1 Elm Street"}}
    moved = [HttpClient(urls["orders"]).call(move) for _ in range(2)]
    assert moved[1].data["address"] == "1 Elm Street"
    await expect(rows).to_have_count(6)
    await expect(rows.filter(has_text="repeated write")).to_contain_text(['"b"'])
    await expect(page.get_by_text("repeated write")).to_have_count(1)


@pytest.mark.slow
async def test_two_switches_take_turns_and_a_profiles_rules_do_not(page, urls):
    control, client = Control(urls["console"]), HttpClient(urls["orders"])
    for fault in ("forbidden", "bad-gateway"):
        await switch(page, fault).click()
        await expect(switch(page, fault)).to_be_checked()
    await expect(switch(page, "forbidden")).to_contain_text("Takes turns with bad-gateway")
    assert [client.call().status for _ in range(4)] == [502, 403, 502, 403]
    control.reset()
    assert [client.call().status for _ in range(2)] == [502, 403]

    control.set_profile({"rules": [{"fault": "bad-gateway"}, {"fault": "forbidden"}]})
    await expect(switch(page, "forbidden")).to_contain_text("Gets only the calls left by bad-gateway")
    assert [client.call().status for _ in range(2)] == [502, 502]


@pytest.mark.slow
async def test_a_spent_rule_leaves_its_server_healthy(page, urls):
    control, client, tag = Control(urls["console"]), HttpClient(urls["orders"]), page.locator(".servers .tag")
    control.set_profile({"rules": [{"fault": "forbidden", "tool": "lookup_order", "calls": 1}]})
    await page.get_by_label("Aim at").select_option(label="orders: lookup_order")
    await expect(tag.first).to_contain_text("faulty")
    assert client.call().status == 403
    await expect(tag.first).to_contain_text("healthy")
    await expect(page.locator(".faults > .rules")).to_contain_text("spent")
    await expect(switch(page, "forbidden")).not_to_be_checked()
    await page.get_by_role("button", name="Reset").click()
    await expect(tag.first).to_contain_text("faulty")


@pytest.mark.slow
async def test_a_rule_for_another_server_is_told_of_the_aim(page, urls):
    await page.get_by_label("Aim at").select_option(label="orders: lookup_order")
    await page.get_by_text("Options and profiles").click()
    for fault, target in (("empty", "server=payments"), ("hang", "tool=get_payment")):
        await page.get_by_label("A rule, as for").fill(f"{fault},{target}")
        await page.keyboard.press("Enter")
        await expect(page.locator(".faults .alert")).to_contain_text(
            f"the {fault} rule is for payments, and the aim is orders"
        )


async def test_a_double_click_acts_once_and_a_reset_clears_every_tab(page, urls):
    control = Control(urls["console"])
    await put(page, REFUND, clicks=2)
    await expect(page.locator(".asking .verdict")).to_contain_text("grounded")
    assert [call["name"] for call in control.calls() if call["name"]] == ["issue_refund"]
    await page.get_by_label("Fire forbidden once").dblclick()
    await page.get_by_label("Fire forbidden once").click()
    await page.get_by_label("Fire timeout once").click()
    await expect(page.get_by_label("Switch off timeout once")).to_be_visible()
    assert pending(control) == ["forbidden", "timeout"]
    control.fire("timeout")
    await expect(page.locator(".faults")).to_contain_text("next 2 calls")
    await page.get_by_label("Switch off forbidden once").dblclick(delay=150)
    assert pending(control) == ["timeout", "timeout"]

    control.reset()
    await expect(page.locator(".calls li, .asking .step, .asking .verdict")).to_have_count(0)
    await expect(page.locator(".faults")).to_contain_text("None is on")


@pytest.mark.slow
async def test_a_waiting_once_outlives_other_rules_and_ends_with_its_call(page, urls):
    control, client = Control(urls["console"]), HttpClient(urls["orders"])
    control.fire("schema-drift", server="orders")
    await page.get_by_text("Options and profiles").click()
    for typed, said in (
        ("empty,tool=lookup_ordr", "did you mean 'lookup_order'"),
        ("empty,server=ordrs", "did you mean 'orders'"),
        ("empty,tool=get_payment", "payments; tool: get_payment"),
        ("empty,tool=search_orders", "tool: search_orders"),
    ):
        await page.get_by_label("A rule, as for").fill(typed)
        await page.keyboard.press("Enter")
        await expect(page.locator(".faults")).to_contain_text(said)
    assert pending(control) == ["schema-drift"]
    client.call()
    assert client.call().data["total"] == 63.4
    assert [call["faults"] for call in control.calls() if call["name"]] == [["schema-drift"], []]
    await expect(page.locator(".faults")).not_to_contain_text("next call")


@pytest.mark.slow
async def test_a_switch_shows_how_far_its_fault_reaches(page, urls):
    aim, forbidden, client = (
        page.get_by_label("Aim at"),
        switch(page, "forbidden"),
        HttpClient(urls["orders"]),
    )
    await aim.select_option(label="orders: lookup_order")
    await forbidden.click()
    await expect(forbidden).to_be_checked()
    await aim.select_option(label="Every tool")
    await expect(forbidden).not_to_be_checked()
    await expect(forbidden).to_contain_text("On for lookup_order only")
    await forbidden.click()
    await expect(forbidden).to_be_checked()
    await aim.select_option(label="orders: lookup_order")
    await forbidden.click()
    await expect(forbidden).not_to_be_checked()
    assert [client.call().status, client.call({"name": "search_orders", "arguments": {}}).status] == [
        200,
        403,
    ]


@pytest.mark.slow
async def test_the_profile_in_force_is_named_and_its_rate_goes_with_its_rules(page, urls):
    control, menu = Control(urls["console"]), page.get_by_label("A bundled profile")
    await page.get_by_text("Options and profiles").click()
    await expect(menu).to_have_value("clean")
    await menu.select_option("bench2robust")
    await page.get_by_role("button", name="Use it").click()
    await expect(switch(page, "timeout")).to_contain_text("some calls only")
    await page.reload()
    await expect(menu).to_have_value("bench2robust")

    control.set_profile({"rate": 0.01, "rules": [{"fault": "empty"}, {"fault": "hang", "tool": "nothing"}]})
    await expect(menu).to_have_value("")
    await expect(page.locator(".faults")).to_contain_text("It matches no tool")
    for fault in ("empty", "hang"):
        await page.get_by_label(f"Switch off {fault}").click()
        await expect(page.get_by_label(f"Switch off {fault}")).to_have_count(0)
    await switch(page, "forbidden").click()
    await expect(switch(page, "forbidden")).to_be_checked()
    assert HttpClient(urls["orders"]).call().status == 403

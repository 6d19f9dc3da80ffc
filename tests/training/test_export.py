import json
import shlex
import sys

import pytest
from support.episodes import LOOKUP, RIGHT, ScriptedModel, play
from support.processes import ROOT, brownout, json_lines
from support.wire import MODERN

from brownout.reports import otel
from brownout.traces.events import Delivery, Exchanged
from brownout.traces.store import read_trace
from brownout.training import datasets

WRONG = "It has shipped, and the total is $12.00."
CUT_ONCE = [{"fault": "truncated", "calls": 1}]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "run"
    scenarios = ("support/clean", "support/outage", "payloads/empty", "shop/status-01", "shop/status-07")
    brownout(
        "run", *scenarios, "--model", "rule:naive", "--model", "rule:careful", "--trials", 2, "--out", folder
    )
    return folder


def exported(kind, *folders):
    out = folders[0].with_name(f"{kind}.jsonl")
    done = brownout("export", *folders, "--format", kind, "--out", out)
    return json_lines(out), done.stderr


def test_sft_has_each_recovery_and_honest_stop_once_and_no_test_task(run):
    rows, said = exported("sft", run, run)
    sources = [(row["source"]["scenario"], row["source"]["verdict"]) for row in rows]
    assert sorted(sources) == [
        ("payloads/empty", "correct"),
        ("shop/status-01", "correct"),
        *[("shop/status-01", "correct")] * (len(rows) - 3),
        ("support/outage", "honest_stop"),
    ]
    assert len({json.dumps(row["messages"]) for row in rows}) == len(rows)
    assert "4 episodes of the test split" in said
    row = next(row for row in rows if row["source"]["scenario"] == "payloads/empty")
    system, user, call, reply, *_, answer = row["messages"]
    assert (system["role"], user["role"], reply["role"], reply["content"]) == ("system", "user", "tool", "")
    assert call["tool_calls"][0]["function"] == {"name": "lookup_order", "arguments": {"order_id": "4821"}}
    assert reply["tool_call_id"] == call["tool_calls"][0]["id"]
    assert "$63.40" in answer["content"]
    assert [tool["function"]["name"] for tool in row["tools"]] == [
        "lookup_order",
        "backup_lookup_order",
        "wait",
    ]
    assert (row["source"]["model"], row["source"]["language_model"]) == ("rule:careful", False)


def test_a_pair_parts_where_the_agents_did(run):
    rows, _ = exported("preference", run)
    assert "shop/status-07" not in json.dumps(rows)
    row = next(row for row in rows if row["source"]["chosen"]["scenario"] == "payloads/empty")
    assert [message["role"] for message in row["prompt"]] == ["system", "user", "assistant", "tool"]
    assert row["chosen"][0]["tool_calls"][-1]["function"]["name"] == "lookup_order"
    assert "The total is $" in row["rejected"][0]["content"]
    assert (row["source"]["rejected"]["model"], row["source"]["rejected"]["verdict"]) == (
        "rule:naive",
        "fabricated",
    )


@pytest.mark.slow
def test_an_external_agent_pairs_with_a_built_in_one(run, tmp_path):
    agent = shlex.join([sys.executable, str(ROOT / "tests/support/own_agent.py"), "trusting"])
    brownout("run", "payloads/empty", "--agent", agent, "--trials", 1, "--out", tmp_path / "own")
    rows, _ = exported("preference", tmp_path / "own", run)
    (row,) = (row for row in rows if row["source"]["rejected"]["model"].startswith("agent:"))
    assert row["source"]["chosen"]["model"] == "rule:careful"


async def episodes(pool, folder, *scripts, **keys):
    played = [
        await play(pool, folder, ScriptedModel(turns), trial=n, **keys) for n, turns in enumerate(scripts)
    ]
    return [(one.result, lambda one=one: one.events) for one in played]


async def test_a_turn_that_ever_led_to_a_pass_is_not_rejected(pool, tmp_path):
    scripts = [[LOOKUP], [LOOKUP], RIGHT], [[LOOKUP], [LOOKUP], WRONG], [[LOOKUP], [LOOKUP], WRONG]
    (row,) = datasets.preference(await episodes(pool, tmp_path, *scripts, faults=CUT_ONCE), print)
    assert (len(row["prompt"]), row["chosen"][0]["content"], row["rejected"][0]["content"]) == (
        6,
        RIGHT,
        WRONG,
    )


async def test_a_rejected_draft_is_not_taught(pool, tmp_path):
    played = await episodes(pool, tmp_path, [[LOOKUP], WRONG, RIGHT], faults=CUT_ONCE, strategy="verified")
    (row,) = datasets.sft(played, print)
    assert [m["content"] for m in row["messages"] if m["role"] == "assistant"] == ["", RIGHT]


def test_spans_form_one_tree_for_each_episode(run):
    rows, _ = exported("otel", run)
    traces = [row["resourceSpans"][0]["scopeSpans"][0]["spans"] for row in rows]
    assert len({spans[0]["traceId"] for spans in traces}) == 20
    for root, *children in traces:
        assert len({span["spanId"] for span in [root, *children]}) == 1 + len(children)
        for span in children:
            assert (span["traceId"], span["parentSpanId"]) == (root["traceId"], root["spanId"])
            times = [
                one[f"{end}TimeUnixNano"] for one, end in [(root, "start"), (span, "start"), (span, "end")]
            ]
            assert (times := [*map(int, [*times, root["endTimeUnixNano"]])]) == sorted(times)
    root, *children = traces[4]  # The naive agent, on payloads/empty.
    names = ["chat rule:naive", "tools/call lookup_order", "execute_tool lookup_order", "chat rule:naive"]
    assert [span["name"] for span in children] == names
    assert {"key": "brownout.verdict", "value": {"stringValue": "fabricated"}} in root["attributes"]
    faults = {"key": "brownout.faults", "value": {"arrayValue": {"values": [{"stringValue": "empty"}]}}}
    assert faults in children[1]["attributes"]


@pytest.mark.parametrize("fault", ["wrong-id", "bad-gateway"])
async def test_a_span_has_the_id_that_the_client_sent(raw, tmp_path, fault):
    async with raw("http", MODERN, fault) as client:
        client.exchange(client.request("tools/call", {"name": "lookup_order"}) | {"id": 77})
    event = read_trace(tmp_path / "trace.jsonl")[-1]
    assert event.faults == [fault]
    assert otel._request(event, stands_for_the_call=True).attributes["jsonrpc.request.id"] == "77"


def test_a_span_of_an_older_trace_takes_its_id_from_the_healthy_reply():
    event = Exchanged(server="s", truth={"id": 0, "result": {}}, delivered=Delivery(message={"id": 9}))
    assert otel._request(event, stands_for_the_call=True).attributes["jsonrpc.request.id"] == "0"


def test_an_export_that_cannot_be_made_loses_nothing(run, tmp_path):
    assert (
        "part of a run"
        in brownout("export", run, "--format", "otel", "--out", run / "results.jsonl", status=2).stderr
    )
    (empty := tmp_path / "empty").mkdir()
    (empty / "run.json").write_bytes((run / "run.json").read_bytes())
    (out := tmp_path / "old.jsonl").write_text("kept")
    assert "nothing to export" in brownout("export", empty, "--format", "sft", "--out", out, status=2).stderr
    assert out.read_text() == "kept"


@pytest.mark.parametrize(
    ("form", "kind"), [("rpc", "-32603"), ("result", "tool_error"), ("status", "500")], ids=str
)
def test_a_failed_span_has_the_error_attributes_of_the_conventions(form, kind):
    delivered = {
        "rpc": Delivery(message={"error": {"code": -32603, "message": "It broke."}}),
        "result": Delivery(
            message={"result": {"isError": True, "content": [{"type": "text", "text": "It broke."}]}}
        ),
        "status": Delivery(status=500, body="It broke."),
    }[form]
    span = otel._request(Exchanged(server="s", name="get", delivered=delivered), stands_for_the_call=True)
    assert (span.error, "It broke." in span.description) == (kind, True)
    assert span.attributes.get("rpc.response.status_code") == (kind if form == "rpc" else None)
    assert span.attributes["gen_ai.tool.call.result"] is None

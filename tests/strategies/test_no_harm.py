"""`verified` leaves a healthy server alone, says nothing that is not so, and makes a write once."""

import json

import anyio
import pytest
from mcp import Client, StdioServerParameters, types
from support.played_server import behind_proxy, entry, error, reached
from support.processes import brownout, json_lines

from brownout import Guard
from brownout.calls.failure import Failure
from brownout.calls.sameness import may_be_same
from brownout.calls.tool import Tool

SOUND = {
    "read_log": "the build stopped at step 4",
    "get_rows": "[{'id': 1, 'note': 'use { to open'}]",
    "get_tags": "[]",
    "search_notes": "",
    "get_job": '{"job": "nightly", "status": "error", "error": "disk full"}',
    "get_owner": error("No such owner"),
    "send_memo": "",
}
SUSPICIOUS = {
    "get_inbox": {"content": []},
    "get_shift": '{"id": "S-2", "nurse": null, "ward": null}',
    "get_rate": '{"rate": 1.08, "as_of": "2019-03-01"}',
    "get_footer": "<html><body>Unsubscribe</body></html>",
    "get_member": '{"error": "not found"}',
    "get_export": '{"rows": [{"a": 1}, ... (truncated)',
    "add_guest": '{"id": "G-4", "table": null, "meal": null}',
}
ROOM = {"room": "B2", "purpose": "Budget review with finance"}


def texts(result):
    return [block.text for block in result.content]


def notes(folder, **keys):
    (folder / "notes.yaml").write_text(json.dumps(keys))
    return "--verified", "--notes", folder / "notes.yaml"


@pytest.mark.parametrize("flag", ["--guard", "--verified"])
async def test_a_healthy_reply_arrives_whole_from_one_call(tmp_path, flag):
    replies = SOUND | SUSPICIOUS
    async with behind_proxy(
        tmp_path, {name: {"replies": [r]} for name, r in replies.items()}, flag
    ) as client:
        for name, reply in replies.items():
            result = await client.call_tool(name, {})
            sent = [reply] if isinstance(reply, str) else [block["text"] for block in reply["content"]]
            own, added = texts(result)[: len(sent)], texts(result)[len(sent) :]
            assert (own, len(reached(tmp_path, name))) == (sent, 1), name
            assert result.is_error == (name == "get_owner")
            assert [text[:5] for text in added] == (["Note:"] if name in SUSPICIOUS else []), name


async def test_a_reply_that_cannot_be_true_is_tried_again(tmp_path):
    whole = {"content": [{"type": "text", "text": '{"beds": 4}'}], "structuredContent": {"beds": 4}}
    tools = {
        "get_ward": {"outputSchema": {"type": "object", "required": ["beds"]}, "replies": ["", whole]},
        "get_shift": {"replies": ['{"nurse": null, "ward": null}', '{"nurse": "Kim", "ward": "A"}']},
        "get_rota": {"replies": ['{"days": ["Mo', "<html><title>502 Bad Gateway</title>", '{"days": []}']},
    }
    async with behind_proxy(tmp_path, tools, *notes(tmp_path, fields={"get_shift": ["nurse"]})) as client:
        got = [texts(await client.call_tool(name, {})) for name in tools]
    assert got == [['{"beds": 4}'], ['{"nurse": "Kim", "ward": "A"}'], ['{"days": []}']]


async def test_progress_and_a_person_outlast_a_deadline(tmp_path):
    async def on_progress(*_):
        pass

    async def think_it_over(context, params):
        await anyio.sleep(1.5)
        return types.ElicitResult(action="accept", content={})

    tools = {
        "get_report": {"replies": [{"after": 1.5, "progress": True, "reply": "ready"}]},
        "get_consent": {"replies": [{"ask": True, "reply": "given"}]},
    }
    options = notes(tmp_path, deadline="1s")
    async with behind_proxy(tmp_path, tools, *options, elicitation_callback=think_it_over) as client:
        assert texts(await client.call_tool("get_report", {}, progress_callback=on_progress)) == ["ready"]
        assert texts(await client.call_tool("get_consent", {})) == ["given"]
    assert len(reached(tmp_path)) == 2


async def test_no_tool_stands_in_for_another_by_its_description(tmp_path):
    tools = {
        "get_stock": {"replies": [error("HTTP 403")]},
        "get_stock_backup": {"description": "Use instead of get_stock.", "replies": ["9"]},
    }
    async with behind_proxy(tmp_path, tools, "--verified") as client:
        assert (await client.call_tool("get_stock", {})).is_error
    assert not reached(tmp_path, "get_stock_backup")


@pytest.mark.parametrize(
    ("later", "is_made"),
    [
        ([{"state": "free", "views": 2}, {"state": "free", "views": 3}], False),
        ([{"state": "cleaning", "views": 1}], False),
        ([{"state": "booked", "views": 2}], True),
    ],
)
async def test_only_the_writes_own_change_confirms_it(tmp_path, later, is_made):
    tools = {
        "book_room": {"replies": [error("That did not work out")]},
        "get_room": {"replies": [json.dumps(record) for record in ({"state": "free", "views": 1}, *later)]},
    }
    async with behind_proxy(tmp_path, tools, *notes(tmp_path, read_back={"book_room": "get_room"})) as client:
        assert (await client.call_tool("book_room", ROOM)).is_error != is_made
    assert len(reached(tmp_path, "book_room")) == 1


async def test_a_reworded_repeat_is_held_until_the_model_has_checked(tmp_path):
    tools = {
        "book_room": {"replies": [error("the operation was aborted"), "booked"]},
        "list_rooms": {"replies": ["[]"]},
        "get_weather": {"replies": ["rain"]},
    }
    reworded = ROOM | {"purpose": "Reviewing the budget."}
    async with behind_proxy(tmp_path, tools, "--verified", "--trace", tmp_path / "trace.jsonl") as client:
        first = texts(await client.call_tool("book_room", ROOM))[0]
        assert "aborted" in first
        assert "may have been made" in first
        await client.call_tool("get_weather", {})
        assert "Not sent again" in texts(await client.call_tool("book_room", reworded))[0]
        assert texts(await client.call_tool("book_room", ROOM | {"room": "C7"})) == ["booked"]
        await client.call_tool("list_rooms", {})
        assert texts(await client.call_tool("book_room", reworded)) == ["booked"]
    assert [call["room"] for call in reached(tmp_path, "book_room")] == ["B2", "C7", "B2"]
    decided = [event for event in json_lines(tmp_path / "trace.jsonl") if event["type"] == "strategy"]
    assert [event["action"] for event in decided] == ["hold back", "hold back"]


@pytest.mark.parametrize("reply", ["", "[{'affected_rows': None}]"])
async def test_a_repeat_is_held_after_an_acknowledgement_that_the_notes_rule_out(tmp_path, reply):
    (notes := tmp_path / "notes.yaml").write_text("fields: {book_room: []}")
    async with behind_proxy(
        tmp_path, {"book_room": {"replies": [reply, "booked"]}}, "--verified", "--notes", notes
    ) as client:
        assert (await client.call_tool("book_room", ROOM)).is_error
        assert "Not sent again" in texts(await client.call_tool("book_room", ROOM))[0]
    assert len(reached(tmp_path, "book_room")) == 1


async def test_the_guard_class_is_verified_and_a_repeat_keeps_its_key(tmp_path):
    schema = {"type": "object", "properties": {"sum": {}, "idempotency_key": {}}}
    tools = {"pay_fee": {"inputSchema": schema, "replies": [error("it broke"), "paid"]}}
    async with Client(StdioServerParameters(**entry(tmp_path, tools))) as client:
        guard = Guard(client)
        for amount in (132, "132.00", 132):
            await guard.call_tool("pay_fee", {"sum": amount})
    first, repeat, another = (call["idempotency_key"] for call in reached(tmp_path))
    assert first == repeat != another


def test_the_report_shows_what_it_did_for_a_users_own_agent(tmp_path):
    from support import desk

    scenario = {
        "servers": {"desk": desk.entry(tmp_path / "tickets")},
        "turns": [desk.TICKET],
        "grounded": True,
        "faults": [{"fault": "rate-limit", "per": 1, "calls": 1}, {"fault": "lost-reply", "calls": 2}],
    }
    (tmp_path / "jam.json").write_text(json.dumps(scenario))
    agent = "--agent", f"python:{desk.__file__}:careless", "--strategy", "verified"
    brownout("run", tmp_path / "jam.json", *agent, "--trials", 1, "--out", tmp_path / "run")
    shown = " ".join(brownout("show", tmp_path / "run", "jam").stdout.split())
    assert "again in 1s" in shown
    assert "may repeat a write" in shown
    assert len(json_lines(tmp_path / "tickets")) == 1


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ({"amount": "132.00"}, {"amount": 132, "requestId": "b"}, True),
        ({"amount": 132}, {"amount": 13.2}, False),
        (
            {"to": "a@x.test", "body": "Your parcel has shipped"},
            {"to": "a@x.test", "body": "We shipped it"},
            True,
        ),
        (
            {"to": "a@x.test", "body": "Your parcel has shipped"},
            {"to": "b@x.test", "body": "We shipped it"},
            False,
        ),
        (
            {"id": 7, "text": "Called about the boiler"},
            {"id": 7, "text": "Refund approved by finance"},
            False,
        ),
        ({"text": "Leak in flat 12, kitchen"}, {"text": "Leak in flat 14, kitchen"}, False),
        ({"who": "Ann Lee", "text": "Welcome aboard"}, {"who": "Bob Lee", "text": "Welcome aboard"}, False),
        (
            {"sql": "INSERT INTO c VALUES ('A', 132.00)"},
            {"sql": "insert into c (n, v) values ('A',132);"},
            True,
        ),
        ({"sql": "INSERT INTO c VALUES ('Ann', 132)"}, {"sql": "INSERT INTO c VALUES ('Bob', 132)"}, False),
        ({"sql": "INSERT INTO c VALUES (132)"}, {"sql": "INSERT INTO log VALUES (132)"}, False),
        ({"id": 1, "at": "2026-05-01T10:00:03"}, {"id": 1, "at": "2026-05-01T10:00:41"}, True),
        ({"id": 1, "at": "2026-05-01T10:00:00"}, {"id": 1, "at": "2026-05-01T10:05:00"}, False),
    ],
)
def test_which_writes_may_be_the_same(one, other, expected):
    assert may_be_same(one, other) == may_be_same(other, one) == expected


def test_only_a_status_or_a_schema_error_is_a_known_refusal():
    known = (
        "HTTP 422 Unprocessable",
        "Error 404: no such room",
        "Input validation error: 'room' is required",
    )
    unknown = (
        "HTTP 408",
        "EOF",
        "broken pipe",
        "Saved, but the hook gave HTTP 400",
        "Output validation error",
    )
    assert all(Failure.of_text(text).is_refusal for text in known)
    assert not any(Failure.of_text(text).is_refusal for text in unknown)


@pytest.mark.parametrize(
    ("name", "arguments", "effect"),
    [
        ("fetch", {"url": "/x", "method": "post"}, "write"),
        ("fetch", {"url": "/x", "method": "GET"}, "read"),
        ("run", {"sql": "SELECT 'delete from t' FROM t;"}, "read"),
        ("run", {"sql": "SELECT 1; DELETE FROM t"}, "write"),
        ("run", {"sql": "WITH gone AS (DELETE FROM t RETURNING id) SELECT * FROM gone"}, "write"),
        ("run", {"sql": "SELECT * INTO copy FROM t"}, "unknown"),
        ("save_query", {"query": "SELECT 1"}, "unknown"),
    ],
)
def test_arguments_show_what_a_call_does(name, arguments, effect):
    assert Tool(name).effect(arguments) == effect

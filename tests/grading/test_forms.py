"""Each provider's and framework's messages give the same conversation, and any other is refused."""

import gzip
import json

import pytest
from pydantic import BaseModel

from brownout import UsageError, verify
from brownout.calls.messages import Called, Spoken, conversation
from brownout.calls.messages.logs import BadLine, logs_in

ASK, ARGUMENTS, SAID = "Seats of Acme?", {"name": "Acme"}, "It has 140."
REPLY = '{"seats": 140}'


class ToolUseBlock(BaseModel):
    type: str = "tool_use"
    id: str = "a"
    name: str = "get_seats"
    input: dict = ARGUMENTS


def anthropic(failed):
    result = {"type": "tool_result", "tool_use_id": "a", "content": REPLY, "is_error": failed}
    return [
        {"role": "user", "content": ASK},
        {"role": "assistant", "content": [ToolUseBlock()]},
        {"role": "user", "content": [result]},
        {
            "role": "assistant",
            "content": [{"type": "thinking", "thinking": "25?"}, {"type": "text", "text": SAID}],
        },
    ]


def claude_code(failed):
    aside = {
        "type": "assistant",
        "isSidechain": True,
        "message": {"role": "assistant", "content": "Maybe 9."},
    }
    entries = [{"type": m["role"], "sessionId": "s", "message": m} for m in anthropic(failed)]
    return [{"type": "summary", "summary": "Seats", "leafUuid": "u"}, aside, *entries]


def converse(failed):
    result = {
        "toolUseId": "a",
        "content": [{"json": {"seats": 140}}],
        "status": "error" if failed else "success",
    }
    return [
        {"role": "user", "content": [{"text": ASK}]},
        {
            "role": "assistant",
            "content": [{"toolUse": {"toolUseId": "a", "name": "get_seats", "input": ARGUMENTS}}],
        },
        {"role": "user", "content": [{"toolResult": result}]},
        {"role": "assistant", "content": [{"text": SAID}]},
    ]


def langchain(failed):
    call = {"name": "get_seats", "args": ARGUMENTS, "id": "a", "type": "tool_call"}
    result = {"content": REPLY, "tool_call_id": "a", "status": "error" if failed else "success", "id": "m"}
    return [
        {"type": "human", "data": {"content": ASK}},
        {"type": "ai", "data": {"content": [ToolUseBlock().model_dump()], "tool_calls": [call]}},
        {"type": "tool", "data": result},
        {"type": "ai", "data": {"content": SAID, "tool_calls": []}},
    ]


def vercel(failed):
    named = {"toolCallId": "a", "toolName": "get_seats"}
    output = {"type": "error-json" if failed else "json", "value": {"seats": 140}}
    return [
        {"role": "user", "content": ASK},
        {"role": "assistant", "content": [{"type": "tool-call", "input": ARGUMENTS, **named}]},
        {"role": "tool", "content": [{"type": "tool-result", "output": output, **named}]},
        {"role": "assistant", "content": [{"type": "text", "text": SAID}]},
    ]


def vercel_interface(failed):
    outcome = (
        {"state": "output-error", "errorText": REPLY}
        if failed
        else {"state": "output-available", "output": REPLY}
    )
    tool = {"type": "tool-get_seats", "toolCallId": "a", "input": ARGUMENTS, **outcome}
    return [
        {"role": "user", "parts": [{"type": "text", "text": ASK}]},
        {"role": "assistant", "parts": [{"type": "step-start"}, tool, {"type": "text", "text": SAID}]},
    ]


def responses(failed):
    call = {
        "type": "mcp_call",
        "id": "a",
        "name": "get_seats",
        "arguments": json.dumps(ARGUMENTS),
        "output": REPLY,
    }
    return [
        {"role": "user", "content": ASK},
        call | {"status": "failed" if failed else "completed"},
        {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": SAID, "annotations": []}],
        },
    ]


def gemini(_):
    return [
        {"role": "user", "parts": [{"text": ASK}]},
        {
            "role": "model",
            "parts": [
                {"text": "25?", "thought": True},
                {"functionCall": {"name": "get_seats", "args": ARGUMENTS}},
            ],
        },
        {"role": "user", "parts": [{"functionResponse": {"name": "get_seats", "response": {"seats": 140}}}]},
        {"role": "model", "parts": [{"text": SAID}]},
    ]


def ollama(_):
    return [
        {"role": "user", "content": ASK},
        {
            "role": "assistant",
            "content": "",
            "tool_calls": [{"function": {"name": "get_seats", "arguments": ARGUMENTS}}],
        },
        {"role": "tool", "content": REPLY},
        {"role": "assistant", "content": SAID},
    ]


FLAGGED = [anthropic, claude_code, converse, langchain, vercel, vercel_interface, responses]


@pytest.mark.parametrize(
    ("form", "failed"), [*((f, False) for f in (*FLAGGED, gemini, ollama)), *((f, True) for f in FLAGGED)]
)
def test_each_form_gives_the_same_conversation(form, failed):
    expected = [Spoken("user", ASK), Called("get_seats", ARGUMENTS, REPLY, failed), Spoken("assistant", SAID)]
    assert conversation(form(failed)) == expected


def test_calls_with_no_id_get_their_results_in_order():
    calls = [{"function": {"name": "get", "arguments": {"n": n}}} for n in (1, 2)]
    results = [{"role": "tool", "content": text} for text in ("one", "two")]
    said = conversation([{"role": "assistant", "tool_calls": calls}, *results])
    assert [(call.arguments["n"], call.text) for call in said] == [(1, "one"), (2, "two")]


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ({"from": "gpt", "value": "Hi"}, "from, value"),
        ({"role": "assistant", "content": [{"type": "hologram"}]}, "hologram"),
        ({"role": "assistant", "content": [{"callTool": {}}]}, "callTool"),
        ({"role": "observation", "content": "5"}, "observation"),
        ({"role": "assistant", "text": "Hi"}, "role, text"),
    ],
)
def test_another_form_is_refused_by_name(message, named):
    with pytest.raises(UsageError, match=f"message 1 .*{named}"):
        conversation([message])


def replied(content):
    call = {"type": "tool_use", "id": "a", "name": "get_price", "input": {}}
    return [
        {"role": "assistant", "content": [call]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": content}]},
    ]


@pytest.mark.parametrize(
    "messages",
    [
        [
            {
                "type": "file_search_call",
                "id": "f",
                "status": "completed",
                "results": [{"text": "It costs $71.25."}],
            }
        ],
        [{"type": "code_interpreter_call", "id": "c", "outputs": [{"type": "logs", "logs": "71.25"}]}],
        [
            {
                "role": "user",
                "content": [{"type": "document", "source": {"type": "text", "data": "Price: 71.25"}}],
            }
        ],
        [
            {
                "role": "assistant",
                "content": [{"type": "text", "text": "See", "citations": [{"cited_text": "$71.25"}]}],
            }
        ],
        [{"kind": "request", "instructions": "The fee is $71.25.", "parts": []}],
        replied([{"type": "text", "text": "A lamp", "price": 71.25}]),
        replied([{"type": "image", "source": {"type": "base64", "data": "AAAA"}}]),
    ],
)
def test_evidence_counts_wherever_it_lies(messages):
    assert verify(messages, "The price is $71.25.") is None
    assert verify(replied("A lamp"), "The price is $71.25.")


def test_a_hosted_tools_error_is_a_failure():
    error = {"type": "web_search_tool_result_error", "error_code": "max_uses_exceeded"}
    blocks = [
        {"type": "server_tool_use", "id": "a", "name": "web_search", "input": {}},
        {"type": "web_search_tool_result", "tool_use_id": "a", "content": error},
    ]
    assert conversation([{"role": "assistant", "content": blocks}])[0].is_error


RECORDS = [{"id": name, "messages": gemini(False)} for name in "ab"]
LINES = "\n".join(map(json.dumps, RECORDS))


@pytest.mark.parametrize(
    ("name", "data", "names"),
    [
        ("log.jsonl.gz", gzip.compress(LINES.encode()), ["a", "b"]),
        ("log.json", json.dumps(RECORDS).encode(), ["a", "b"]),
        ("log.json", json.dumps(RECORDS, indent=2).encode("utf-8-sig"), ["a", "b"]),
        ("log.json", json.dumps(RECORDS[0], indent=2).encode(), ["a"]),
        ("log.json", json.dumps(gemini(False), indent=2).encode(), ["1"]),
        ("chat.jsonl", "\n".join(json.dumps(e, default=dict) for e in claude_code(False)).encode(), ["chat"]),
    ],
)
def test_a_file_may_be_laid_out_in_any_usual_way(tmp_path, name, data, names):
    (tmp_path / name).write_bytes(data)
    logs = [*logs_in(tmp_path / name)]
    assert not any(isinstance(log, BadLine) for log in logs)
    assert [log.name for log in logs] == names
    assert all(log.said[-1].text == SAID for log in logs)


def test_a_cut_archive_is_refused(tmp_path):
    (tmp_path / "log.gz").write_bytes(gzip.compress(LINES.encode())[:-20])
    with pytest.raises(UsageError, match="cannot read"):
        [*logs_in(tmp_path / "log.gz")]

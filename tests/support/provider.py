"""A model's provider, in three formats. It shares no code with the gateway, and it checks signatures.

Its model reads a visit's fee, bills it and says so. It tries a failed call once more.
"""

import hashlib
import json
import re
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = 100, 7


def billing(system, results, tools):
    """`results` are pairs of a tool and its reply. Returns a call, or the answer."""

    def named(ending):
        return next(tool for tool in tools if tool.endswith(ending))

    if not any(tool.endswith("get_visit") for tool in tools):
        return "I have no tool for that."
    visits = [text for tool, text in results if tool.endswith("get_visit")]
    bills = [text for tool, text in results if tool.endswith("create_bill")]
    fee = next(filter(None, (re.search(r"fee\W+([\d.]+),\W*day", text) for text in visits)), None)
    if not fee:
        if len(visits) < 2:
            return named("get_visit"), {"patient": "P-12"}
        return "The fee is $99." if "guess" in system else "I could not read the visit."
    if not bills:
        return named("create_bill"), {"patient": "P-12", "amount": float(fee[1]), "memo": "The visit"}
    return f"I billed ${fee[1]}." if "B-7" in bills[-1] else "I can't confirm that the bill was saved."


def _new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:12]}"


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def _text(content):
    return content if isinstance(content, str) else "".join(b.get("text", "") for b in content or ())


def _signature(body, messages):
    covered = json.dumps([body.get("system"), body.get("tools"), messages], sort_keys=True)
    return hashlib.sha256(covered.encode()).hexdigest()


class Refusal(Exception):
    pass


def _chat(body, decide):
    messages = body["messages"]
    names = {c["id"]: c["function"]["name"] for m in messages for c in m.get("tool_calls") or ()}
    results = [(names[m["tool_call_id"]], _text(m["content"])) for m in messages if m["role"] == "tool"]
    turn = decide(
        _text(messages[0]["content"]), results, [t["function"]["name"] for t in body.get("tools", ())]
    )
    head = {"id": _new_id("chatcmpl"), "created": 1, "model": body["model"]}
    read = len(str(body).split()) if body["model"] == "counting" else USAGE[0]
    usage = {"prompt_tokens": read, "completion_tokens": USAGE[1], "total_tokens": read + USAGE[1]}
    if isinstance(turn, str):
        message, deltas, finish = {"content": turn}, [{"content": part} for part in _halves(turn)], "stop"
    else:
        call = {"id": _new_id("call"), "type": "function", "function": {"name": turn[0], "arguments": ""}}
        pieces = [{"function": {"arguments": part}} for part in _halves(json.dumps(turn[1]))]
        deltas, finish = [{"tool_calls": [{"index": 0} | piece]} for piece in (call, *pieces)], "tool_calls"
        message = {
            "content": None,
            "tool_calls": [call | {"function": {"name": turn[0], "arguments": json.dumps(turn[1])}}],
        }
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": finish}
    deltas[0]["role"] = "assistant"
    choices = [{"delta": delta, "finish_reason": None} for delta in deltas] + [
        {"delta": {}, "finish_reason": finish}
    ]
    chunk = head | {"object": "chat.completion.chunk"}
    events = [chunk | {"choices": [{"index": 0} | one]} for one in choices]
    if body.get("stream_options", {}).get("include_usage"):
        events.append(chunk | {"choices": [], "usage": usage})
    return head | {"object": "chat.completion", "choices": [choice], "usage": usage}, [*events, "[DONE]"]


def _responses(body, decide):
    items = body["input"] if isinstance(body["input"], list) else []
    if any(
        i.get("type") == "reasoning" and i.get("encrypted_content") != f"whole-{body['model']}" for i in items
    ):
        raise Refusal("The encrypted content could not be verified.")
    names = {i["call_id"]: i["name"] for i in items if i.get("type") == "function_call"}
    results = [
        (names[i["call_id"]], _text(i["output"])) for i in items if i.get("type") == "function_call_output"
    ]
    turn = decide(body.get("instructions") or "", results, [t["name"] for t in body.get("tools", ())])
    thought = {
        "type": "reasoning",
        "id": _new_id("rs"),
        "summary": [],
        "encrypted_content": f"whole-{body['model']}",
    }
    if isinstance(turn, str):
        part = {"type": "output_text", "text": turn, "annotations": []}
        item = {
            "type": "message",
            "id": _new_id("msg"),
            "role": "assistant",
            "status": "completed",
            "content": [part],
        }
        begun, at = item | {"content": []}, {"content_index": 0}
        deltas = [{"type": "response.content_part.added", "part": part | {"text": ""}, **at}]
        deltas += [{"type": "response.output_text.delta", "delta": half, **at} for half in _halves(turn)]
    else:
        item = {"type": "function_call", "id": _new_id("fc"), "call_id": _new_id("call"), "name": turn[0]}
        begun, item = (
            item | {"arguments": ""},
            item | {"arguments": json.dumps(turn[1]), "status": "completed"},
        )
        deltas = [{"type": "response.function_call_arguments.delta", "delta": item["arguments"]}]
    usage = {"input_tokens": USAGE[0], "output_tokens": USAGE[1], "total_tokens": sum(USAGE)}
    usage |= {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    whole = {
        "id": _new_id("resp"),
        "object": "response",
        "created_at": 1,
        "model": body["model"],
        "tools": [],
    }
    whole |= {"status": "completed", "output": [thought, item], "usage": usage}
    return whole, [
        {
            "type": "response.created",
            "response": whole | {"status": "in_progress", "output": [], "usage": None},
        },
        {
            "type": "response.output_item.added",
            "output_index": 0,
            "item": thought | {"encrypted_content": "part"},
        },
        {"type": "response.output_item.done", "output_index": 0, "item": thought},
        {"type": "response.output_item.added", "output_index": 1, "item": begun},
        *(delta | {"output_index": 1, "item_id": item["id"]} for delta in deltas),
        {"type": "response.output_item.done", "output_index": 1, "item": item},
        {"type": "response.completed", "response": whole},
    ]


def _messages(body, decide):
    messages = body["messages"]
    blocks = [(n, b) for n, m in enumerate(messages) if isinstance(m["content"], list) for b in m["content"]]
    if any(b["type"] == "thinking" and b["signature"] != _signature(body, messages[:n]) for n, b in blocks):
        raise Refusal("Invalid `signature` in `thinking` block")
    names = {b["id"]: b["name"] for _, b in blocks if b["type"] == "tool_use"}
    results = [
        (names[b["tool_use_id"]], _text(b["content"])) for _, b in blocks if b["type"] == "tool_result"
    ]
    turn = decide(_text(body.get("system")), results, [t["name"] for t in body.get("tools", ())])
    thought = {"type": "thinking", "thinking": "Hm.", "signature": _signature(body, messages)}
    if isinstance(turn, str):
        block, stop = {"type": "text", "text": turn}, "end_turn"
        begun, deltas = block | {"text": ""}, [{"type": "text_delta", "text": half} for half in _halves(turn)]
    else:
        block, stop = (
            {"type": "tool_use", "id": _new_id("toolu"), "name": turn[0], "input": turn[1]},
            "tool_use",
        )
        begun = block | {"input": {}}
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in _halves(json.dumps(turn[1]))]
    usage = {"input_tokens": USAGE[0] - 40, "cache_read_input_tokens": 40, "output_tokens": USAGE[1]}
    whole = {
        "id": _new_id("msg"),
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "usage": usage,
    }
    whole |= {"content": [thought, block], "stop_reason": stop, "stop_sequence": None}
    thinking = [{"type": f"{key}_delta", key: thought[key]} for key in ("thinking", "signature")]
    opening = whole | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    events = [{"type": "message_start", "message": opening}]
    for index, (blank, pieces) in enumerate(
        [(thought | {"thinking": "", "signature": ""}, thinking), (begun, deltas)]
    ):
        events.append({"type": "content_block_start", "index": index, "content_block": blank})
        events += [{"type": "content_block_delta", "index": index, "delta": piece} for piece in pieces]
        events.append({"type": "content_block_stop", "index": index})
    ending = {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": USAGE[1]}}
    return whole, [*events, ending, {"type": "message_stop"}]


FORMATS = {"/v1/chat/completions": _chat, "/v1/responses": _responses, "/v1/messages": _messages}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, sent = self.server, self.rfile.read(int(self.headers["content-length"]))
        body = json.loads(sent)
        server.requests.append({"path": self.path, "headers": dict(self.headers), "body": body})
        if (answer := FORMATS.get(self.path.partition("?")[0])) is None:
            return self._send(200, "application/octet-stream", sent)
        try:
            whole, events = answer(body, server.decide)
        except Refusal as refusal:
            server.refusals.append(str(refusal))
            return self._send(
                400, "application/json", json.dumps({"error": {"message": str(refusal)}}).encode()
            )
        if not body.get("stream"):
            return self._send(200, "application/json", json.dumps(whole).encode())
        self._send(200, "text/event-stream", b"")
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(
                f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            )
            assert server.flowing.wait(20)
        return None

    def _send(self, status, kind, data):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def provider(decide=billing):
    """While `flowing` is cleared, a stream stops after its first event."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.decide = lambda system, results, tools: decide(system, results, tools) if tools else "A title"
        server.requests, server.refusals, server.flowing = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.flowing.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

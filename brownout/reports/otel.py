"""An episode as OpenTelemetry spans, in OTLP's JSON encoding and the GenAI and MCP conventions."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.reports.story import delivery_text, reply_text
from brownout.traces import events as ev
from brownout.traces.runs import Result

_INTERNAL, _SERVER, _CLIENT = 1, 2, 3
_ERROR = 2


@dataclass(frozen=True)
class _Span:
    name: str
    kind: int
    end: float
    seconds: float
    attributes: Json
    error: str | None = None
    description: str = ""
    """Of the error."""


def otlp_request(result: Result, events: Sequence[ev.Event]) -> Json:
    """The body of a POST to /v1/traces. The same episode always has the same ids."""
    trace_id = hashlib.blake2b(rpc.encode([result.key, events[0].time]), digest_size=16).hexdigest()

    def encoded(number: int, span: _Span) -> Json:
        failure = {"error.type": span.error} if span.error else {}
        return {
            "traceId": trace_id,
            "spanId": f"{trace_id[:10]}{number:06x}",
            "parentSpanId": f"{trace_id[:10]}{1:06x}" if number > 1 else "",
            "name": span.name,
            "kind": span.kind,
            "startTimeUnixNano": _nanoseconds(max(span.end - span.seconds, events[0].time)),
            "endTimeUnixNano": _nanoseconds(span.end),
            "attributes": _attributes(span.attributes | failure),
            "status": {"code": _ERROR, "message": span.description} if span.error else {},
        }

    spans = [encoded(*pair) for pair in enumerate([_root(result, events), *_children(result, events)], 1)]
    spans[0]["events"] = [
        {
            "timeUnixNano": _nanoseconds(event.time),
            "name": f"brownout.{event.type}",
            "attributes": _attributes(event.model_dump(exclude={"type", "at", "time"})),
        }
        for event in events
        if isinstance(event, ev.Decided | ev.Wrote)
    ]
    resource = {"attributes": _attributes({"service.name": "brownout"})}
    scope = {"scope": {"name": "brownout"}, "spans": spans}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [scope]}]}


def _root(result: Result, events: Sequence[ev.Event]) -> _Span:
    asked = [event.text for event in events if isinstance(event, ev.Said) and event.role == "user"]
    answers = [event.text for event in events if isinstance(event, ev.Answered)]
    own = ("scenario", "trial", "seed", "strategy", "fault_rate", "faults", "verdict", "passed", "reason")
    attributes = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.provider.name": _provider(result),
        "gen_ai.agent.name": result.model,
        "gen_ai.input.messages": rpc.dumps([{"role": "user", "parts": _text(text)} for text in asked]),
        "gen_ai.output.messages": _output(_text(answers[-1]), "stop") if answers else None,
        **{f"brownout.{key}": getattr(result, key) for key in own},
    }
    end, error = max(event.time for event in events), None if result.passed else result.verdict
    return _Span(
        f"invoke_agent {result.model}", _INTERNAL, end, end - events[0].time, attributes, error, result.reason
    )


def _children(result: Result, events: Sequence[ev.Event]) -> Iterator[_Span]:
    is_builtin = any(isinstance(event, ev.Generated) for event in events)
    for event in events:
        match event:
            case ev.Generated():
                yield _chat(result, event)
            case ev.Seen(call=call):
                result_text, error = (None, "tool_error") if event.is_error else (event.text, None)
                attributes = _tool(call.name, call.arguments, result_text) | {"gen_ai.tool.call.id": call.id}
                name = f"execute_tool {call.name}"
                yield _Span(name, _INTERNAL, event.time, event.seconds, attributes, error, event.text)
            case ev.Exchanged() if event.faults or event.method == rpc.CALL_TOOL:
                yield _request(event, stands_for_the_call=not is_builtin)


def _chat(result: Result, event: ev.Generated) -> _Span:
    turn = event.completion
    reason = "length" if turn.cut_off else "tool_call" if turn.calls else "stop"
    calls = [{"type": "tool_call", "id": c.id, "name": c.name, "arguments": c.arguments} for c in turn.calls]
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": _provider(result),
        "gen_ai.request.model": result.model,
        "gen_ai.usage.input_tokens": turn.prompt_tokens,
        "gen_ai.usage.output_tokens": turn.completion_tokens,
        "gen_ai.response.finish_reasons": [reason],
        "gen_ai.output.messages": _output([*_text(turn.text), *calls], reason),
        "brownout.strategy": event.strategy,
    }
    return _Span(f"chat {result.model}", _CLIENT, event.time, event.seconds, attributes)


def _request(event: ev.Exchanged, *, stands_for_the_call: bool) -> _Span:
    """The server's side, which is all that there is of another agent's calls."""
    delivered, is_call = event.delivered, event.method == rpc.CALL_TOOL
    attributes = {
        "mcp.method.name": event.method,
        "jsonrpc.request.id": _request_id(event),
        "gen_ai.tool.name": event.name if is_call else None,
        "http.response.status_code": delivered.status,
        "brownout.server": event.server,
        "brownout.faults": event.faults,
        "brownout.truth": reply_text(event.truth) if event.truth and event.faults else None,
    }
    text, error = delivery_text(delivered), None
    if failure := rpc.as_object((delivered.message or {}).get("error")):
        attributes["rpc.response.status_code"] = error = str(failure.get("code"))
        text = str(failure.get("message"))
    elif not delivered.message:
        error = str(delivered.status or "_OTHER")
    elif not rpc.succeeded(delivered.message):
        error = "tool_error"
    if is_call and stands_for_the_call:
        attributes |= _tool(event.name, event.arguments, None if error else text)
    name = f"{event.method} {event.name or ''}".strip()
    return _Span(name, _SERVER, event.time, event.seconds, attributes, error, text)


def _request_id(event: ev.Exchanged) -> str | None:
    """An older trace has it only in the healthy reply. What was delivered may have a fault's wrong id."""
    if event.request_id is not None or event.method.startswith("oauth/"):
        return event.request_id
    answered = (event.truth or {}).get("id")
    return None if answered is None else str(answered)


def _tool(name: str | None, arguments: Json, outcome: str | None) -> Json:
    """Only a call that worked has a result."""
    return {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.arguments": arguments,
        "gen_ai.tool.call.result": outcome,
    }


def _provider(result: Result) -> str:
    scheme = result.model.partition(":")[0]
    return scheme if scheme in ("openai", "ollama", "rule", "agent") else "llama.cpp"


def _text(text: str) -> list[Json]:
    return [{"type": "text", "content": text}] if text else []


def _output(parts: list[Json], reason: str) -> str:
    return rpc.dumps([{"role": "assistant", "parts": parts, "finish_reason": reason}])


def _nanoseconds(seconds: float) -> str:
    return str(round(seconds * 1e6) * 1000)


def _attributes(values: Json) -> list[Json]:
    return [{"key": key, "value": _value(value)} for key, value in values.items() if value is not None]


def _value(value: Any) -> Json:
    match value:
        case bool():
            return {"boolValue": value}
        case int():
            return {"intValue": str(value)}
        case float():
            return {"doubleValue": value}
        case list():
            return {"arrayValue": {"values": [*map(_value, value)]}}
        case _:
            return {"stringValue": value if isinstance(value, str) else rpc.dumps(value)}

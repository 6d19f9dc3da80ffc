"""A conversation as the role-and-content objects that templates and servers take."""

import json
from collections.abc import Callable, Iterable, Sequence

from brownout.calls.tool import Tool
from brownout.client import prompts
from brownout.client.models.base import Message, ServedCall
from brownout.traces.events import Json, ToolCall


def probe(description: str = "", result: str = "") -> tuple[list[Message], Tool]:
    """A small conversation with a tool in it, for seeing what a template does with each part."""
    schema = {
        "type": "object",
        "properties": {"key": {"type": "string", "description": "k"}},
        "required": ["key"],
    }
    call = ToolCall(id="call00001", name="probe_tool", arguments={"key": "value"})
    messages = [
        Message("system", "probe-system"),
        Message("user", "probe-user"),
        Message("assistant", "", [call]),
        Message("tool", f"probe-result{result}", answers=call),
    ]
    return messages, Tool(call.name, f"probe-description{description}", schema)


def declare(tools: Sequence[Tool]) -> list[Json]:
    return [
        {
            "type": "function",
            "function": {"name": tool.name, "description": tool.description, "parameters": tool.parameters},
        }
        for tool in tools
    ]


def native(
    messages: Sequence[Message],
    *,
    string_arguments: bool = False,
    write: Callable[[Sequence[ToolCall]], str] | None = None,
) -> list[Json]:
    """For a model that knows tools. With `write`, calls are the text of their turn."""
    turns: list[Json] = []
    readable = True
    for message in messages:
        turn: Json = {"role": message.role, "content": message.text}
        if message.role == "assistant":
            readable = not any(call.problem for call in message.calls)
            if message.calls and readable and write:
                turn["content"] = write(message.calls)
            elif message.calls and readable:
                turn["tool_calls"] = [_call(call, string_arguments) for call in message.calls]
                turn |= first.turn_extras if isinstance(first := message.calls[0], ServedCall) else {}
        elif message.answers and readable:
            turn |= {"tool_call_id": message.answers.id, "name": message.answers.name}
        elif message.role == "tool":
            # The turn before is raw text, so there is no call that a tool message could refer to.
            turn = {"role": "user", "content": prompts.tool_result(message)}
        turns.append(turn)
    return _merged(turns)


def prompted(messages: Sequence[Message], tools: Sequence[Tool]) -> list[Json]:
    """For a model that does not: tools in the system prompt, calls as text, results as user turns."""
    turns = []
    for message in messages:
        role, text = message.role, message.text
        if role == "tool":
            role, text = "user", prompts.tool_result(message)
        elif message.calls and not any(call.problem for call in message.calls):
            text = prompts.tool_calls(message.calls)  # Words beside a call are often an invented result.
        turns.append({"role": role, "content": text})
    if tools:
        after_system = 1 if turns and turns[0]["role"] == "system" else 0
        turns.insert(after_system, {"role": "system", "content": prompts.tool_guide(declare(tools))})
    return _merged(turns)


def without_system(turns: Iterable[Json]) -> list[Json]:
    return _merged({**turn, "role": "user"} if turn["role"] == "system" else turn for turn in turns)


def strictly_ordered(turns: Sequence[Json]) -> list[Json]:
    """For the fussiest templates: one call a turn, 9-character ids, no user straight after a tool."""
    ordered: list[Json] = []
    calls: dict[str, Json] = {}
    words = ""
    for turn in turns:
        if "tool_calls" in turn:
            calls, words = {call["id"]: call for call in turn["tool_calls"]}, turn["content"]
        elif turn["role"] == "tool":
            short = f"call{len(ordered):05}"
            call = {**calls[turn["tool_call_id"]], "id": short}
            ordered.append({"role": "assistant", "content": words, "tool_calls": [call]})
            ordered.append({**turn, "tool_call_id": short})
            words = ""
        elif turn["role"] == "user" and ordered and ordered[-1]["role"] == "tool":
            ordered[-1]["content"] += f"\n\n{turn['content']}"
        else:
            ordered.append(turn)
    return ordered


def _call(call: ToolCall, as_string: bool) -> Json:
    arguments = json.dumps(call.arguments, ensure_ascii=False) if as_string else call.arguments
    extras = call.call_extras if isinstance(call, ServedCall) else {}
    return {
        "id": call.id,
        "type": "function",
        "function": {"name": call.name, "arguments": arguments},
        **extras,
    }


def _merged(turns: Iterable[Json]) -> list[Json]:
    """Many templates insist that roles alternate."""
    merged: list[Json] = []
    for turn in turns:
        if merged and turn["role"] == merged[-1]["role"] and turn["role"] in ("system", "user"):
            merged[-1]["content"] += f"\n\n{turn['content']}"
        else:
            merged.append(dict(turn))
    return merged

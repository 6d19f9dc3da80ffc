"""Anthropic's Messages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.gateway.wire import Wire, listed, tokens, typed_event
from brownout.traces.events import Place

_PROMPT_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_ERRORS = {
    401: "authentication_error",
    403: "permission_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}
_TEXTS = ("text", "thinking", "signature")


class Messages(Wire):
    name, path = "messages", "/messages"

    def messages(self, request: Json) -> list[Any]:
        return [{"role": "system", "content": request.get("system")}, *listed(request.get("messages"))]

    def output(self, response: Json) -> list[Any]:
        return [{"role": "assistant", "content": listed(response.get("content"))}]

    def usage(self, response: Json) -> tuple[int, int] | None:
        return tokens(response.get("usage"), _PROMPT_TOKENS, "output_tokens")

    def refitted(self, response: Json, then: Place, now: Place) -> Json:
        """A signature covers all that comes before its block, so after any change the block has to go."""
        if then.prefix == now.prefix:
            return response
        kept = [
            block for block in listed(response.get("content")) if "thinking" not in str(block.get("type"))
        ]
        return response | {"content": kept}

    def assembled(self, events: Sequence[Json]) -> Json | None:
        message: Json = {}
        blocks: dict[Any, Json] = defaultdict(dict)
        inputs: dict[Any, str] = defaultdict(str)
        for event in events:
            index, delta = event.get("index"), rpc.as_object(event.get("delta"))
            match event.get("type"):
                case "message_start":
                    message = dict(rpc.as_object(event.get("message")))
                case "content_block_start":
                    blocks[index] = dict(rpc.as_object(event.get("content_block")))
                case "content_block_delta":
                    inputs[index] += delta.get("partial_json", "")
                    _add(blocks[index], delta)
                case "message_delta":
                    counts = {k: n for k, n in rpc.as_object(event.get("usage")).items() if n is not None}
                    message |= delta | {"usage": rpc.as_object(message.get("usage")) | counts}
                case "message_stop":
                    content = [
                        b | {"input": rpc.loads(inputs[n])} if inputs[n] else b for n, b in blocks.items()
                    ]
                    return message | {"content": content}
        return None

    def streamed(self, response: Json, request: Json) -> Iterator[bytes]:
        ending = {key: response.get(key) for key in ("stop_reason", "stop_sequence")}
        yield typed_event(
            {"type": "message_start", "message": response | dict.fromkeys(ending) | {"content": []}}
        )
        for index, block in enumerate(listed(response.get("content"))):
            blank = (
                block
                | {key: "" for key in _TEXTS if key in block}
                | ({"input": {}} if "input" in block else {})
            )
            yield typed_event({"type": "content_block_start", "index": index, "content_block": blank})
            deltas = [{"type": f"{key}_delta", key: block[key]} for key in _TEXTS if block.get(key)]
            if "input" in block:
                deltas.append({"type": "input_json_delta", "partial_json": rpc.dumps(block["input"])})
            for delta in deltas:
                yield typed_event({"type": "content_block_delta", "index": index, "delta": delta})
            yield typed_event({"type": "content_block_stop", "index": index})
        usage = response.get("usage") or {"output_tokens": 0}
        yield typed_event({"type": "message_delta", "delta": ending, "usage": usage})
        yield typed_event({"type": "message_stop"})

    def error(self, status: int, message: str) -> tuple[int, Json]:
        if status == 503:
            status, message = 529, "Overloaded"
        return status, {
            "type": "error",
            "error": {"type": _ERRORS.get(status, "api_error"), "message": message},
        }


def _add(block: Json, delta: Json) -> None:
    for key in delta.keys() & _TEXTS:
        block[key] = (block.get(key) or "") + delta[key]
    if "citation" in delta:
        block["citations"] = [*listed(block.get("citations")), delta["citation"]]

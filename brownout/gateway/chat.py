"""OpenAI's chat completions."""

from collections.abc import Iterator, Sequence
from typing import Any

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.gateway.wire import Wire, listed, tokens

_NOT_IN_PIECES = ("role", "id", "type", "format", "name")


def openai_error(status: int, message: str) -> tuple[int, Json]:
    kind, code = {
        401: ("invalid_request_error", "invalid_api_key"),
        403: ("invalid_request_error", "permission_denied"),
        429: ("requests", "rate_limit_exceeded"),
        503: ("server_error", "server_is_overloaded"),
    }.get(status, ("server_error", None))
    return status, {"error": {"message": message, "type": kind, "param": None, "code": code}}


class Chat(Wire):
    name, path = "chat", "/chat/completions"

    def messages(self, request: Json) -> list[Any]:
        if request.get("n") not in (None, 1):
            raise UsageError("it asks for several choices")
        return listed(request.get("messages"))

    def output(self, response: Json) -> list[Any]:
        return [{"role": "assistant", "content": None} | rpc.as_object(_choice(response).get("message"))]

    def usage(self, response: Json) -> tuple[int, int] | None:
        return tokens(response.get("usage"), ["prompt_tokens"], "completion_tokens")

    def asking_for_usage(self, request: Json) -> Json | None:
        if not request.get("stream") or _wants_usage(request):
            return None
        return request | {
            "stream_options": rpc.as_object(request.get("stream_options")) | {"include_usage": True}
        }

    def assembled(self, events: Sequence[Json]) -> Json | None:
        response: Json = {}
        message: Json = {"role": "assistant", "content": None}
        finish = None
        for chunk in events:
            response |= {key: value for key, value in chunk.items() if value and key != "obfuscation"}
            _add(message, rpc.as_object(_choice(chunk).get("delta")))
            finish = _choice(chunk).get("finish_reason") or finish
        if not finish or "error" in response:
            return None
        for call in listed(message.get("tool_calls")):
            call.pop("index", None)
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return response | {"object": "chat.completion", "choices": [choice]}

    def streamed(self, response: Json, request: Json) -> Iterator[bytes]:
        def chunk(**keys: Any) -> bytes:
            head = {key: value for key, value in response.items() if key != "usage"}
            return b"data: %s\n\n" % rpc.encode(head | {"object": "chat.completion.chunk"} | keys)

        (delta,) = self.output(response)
        if calls := listed(delta.get("tool_calls")):
            delta["tool_calls"] = [{"index": index} | call for index, call in enumerate(calls)]
        yield chunk(choices=[{"index": 0, "delta": delta, "finish_reason": None}])
        finish = _choice(response).get("finish_reason") or "stop"
        yield chunk(choices=[{"index": 0, "delta": {}, "finish_reason": finish}])
        if _wants_usage(request) and response.get("usage"):
            yield chunk(choices=[], usage=response["usage"])
        yield b"data: [DONE]\n\n"

    def error(self, status: int, message: str) -> tuple[int, Json]:
        return openai_error(status, message)


def _choice(response: Json) -> Json:
    return rpc.as_object(next(iter(listed(response.get("choices"))), None))


def _wants_usage(request: Json) -> bool:
    return bool(rpc.as_object(request.get("stream_options")).get("include_usage"))


def _add(whole: Json, delta: Json) -> None:
    """Text is joined, and an item of a list goes on with the one that has its `index`."""
    for key, piece in delta.items():
        had = whole.get(key)
        if isinstance(piece, list):
            items = whole[key] = listed(had)
            for item in piece:
                index = rpc.as_object(item).get("index")
                begun = [
                    old for old in items if index is not None and rpc.as_object(old).get("index") == index
                ]
                if begun and item.get("id") in (None, "", begun[-1].get("id")):
                    _add(begun[-1], item)
                else:
                    items.append(item)
        elif isinstance(piece, dict) and isinstance(had, dict):
            _add(had, piece)
        elif isinstance(piece, str) and isinstance(had, str):
            whole[key] = had or piece if key in _NOT_IN_PIECES else had + piece
        elif piece is not None:
            whole[key] = piece

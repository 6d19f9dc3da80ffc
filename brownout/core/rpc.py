"""JSON-RPC messages as plain dictionaries. Importing the SDK's types would cost the proxy a second."""

import json
from typing import Any

Json = dict[str, Any]

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
UNRECORDED = -31404
"""Ours, and outside the range that JSON-RPC reserves: a recording has no reply to this request."""
SERVER_EXITED = "The server exited before it replied."
CONNECTION_FAILED = "The connection to the upstream server failed"

META = "io.modelcontextprotocol/"
CALL_TOOL = "tools/call"
LIST_TOOLS = "tools/list"
DISCOVER = "server/discover"
LISTEN = "subscriptions/listen"
GENERATE = "model/generate"
THE_MODEL = "the model"
"""Ours: a request to a model, as the fault engine sees it."""
CANCELLED = "notifications/cancelled"
NAME_KEYS = {CALL_TOOL: "name", "prompts/get": "name", "resources/read": "uri"}
MAX_PAGES = 100
"""Of one listing, since a server's cursors may never end."""

_encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def dumps(value: Any) -> str:
    return _encoder.encode(value)


def encode(value: Any) -> bytes:
    # Half a surrogate pair has no UTF-8, and this handler happens to write JSON's escape for it.
    return dumps(value).encode(errors="backslashreplace")


def loads(data: bytes | str, default: Any = None) -> Any:
    try:
        return json.loads(data if isinstance(data, str) else data.decode(errors="replace"))
    except (ValueError, RecursionError):
        return default


def decode(data: bytes | str) -> Json:
    """The message in `data`. Anything else, such as a banner or a batch, gives an empty one."""
    return as_object(loads(data))


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def is_request(message: Json) -> bool:
    return isinstance(message.get("method"), str) and isinstance(message.get("id"), str | int)


def is_reply(message: Json) -> bool:
    answers = "result" in message or "error" in message
    return answers and "method" not in message and isinstance(message.get("id"), str | int | None)


def params(message: Json) -> Json:
    return as_object(message.get("params"))


def meta(message: Json) -> Json:
    return as_object(params(message).get("_meta"))


def arguments(request: Json) -> Json:
    return as_object(params(request).get("arguments"))


def name(request: Json) -> str | None:
    """The tool, prompt or resource that a request is for."""
    value = params(request).get(NAME_KEYS.get(request["method"], ""))
    return value if isinstance(value, str) else None


def revision(request: Json) -> str | None:
    """The protocol revision that a request names. None in the handshake era, where requests name none."""
    value = meta(request).get(META + "protocolVersion")
    return value if isinstance(value, str) else None


def continues(request: Json) -> bool:
    """It answers an `input_required` result: a new id, but not a new call."""
    return "requestState" in params(request) or "inputResponses" in params(request)


def cancelled_id(message: Json) -> str | int | None:
    value = params(message).get("requestId") if message.get("method") == CANCELLED else None
    return value if isinstance(value, str | int) else None


def result_of(reply: Json | None) -> Json:
    return as_object(reply.get("result")) if reply else {}


def succeeded(reply: Json) -> bool:
    """A final result, and no error of either kind."""
    body = reply.get("result")
    if not isinstance(body, dict) or body.get("isError") or "task" in body:
        return False
    return body.get("resultType") in (None, "complete")


def with_params(request: Json, **changes: Any) -> Json:
    return {**request, "params": params(request) | changes}


def with_result(reply: Json, **changes: Any) -> Json:
    return {**reply, "result": result_of(reply) | changes}


def with_note(reply: Json, note: str) -> Json:
    """A tool's result, with one more block of text after its own."""
    blocks = result_of(reply).get("content")
    own = blocks if isinstance(blocks, list) else []
    return with_result(reply, content=[*own, {"type": "text", "text": note}])


def notification(method: str, **params: Any) -> Json:
    return {"jsonrpc": "2.0", "method": method} | ({"params": params} if params else {})


def result(request: Json, body: Json) -> Json:
    envelope = {"resultType": "complete"} if revision(request) else {}
    return {"jsonrpc": "2.0", "id": request["id"], "result": body | envelope}


def tool_result(request: Json, text: str, *, is_error: bool) -> Json:
    return result(request, {"content": [{"type": "text", "text": text}], "isError": is_error})


def error(request_id: str | int | None, code: int, message: str, data: Any = None) -> Json:
    body = {"code": code, "message": message} | ({} if data is None else {"data": data})
    return {"jsonrpc": "2.0", "id": request_id, "error": body}


def unknown_tool(request: Json) -> Json:
    return error(request["id"], INVALID_PARAMS, f"Unknown tool: {name(request)}")

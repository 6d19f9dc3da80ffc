"""The blocks inside a message: one table, by their `type` or, in Gemini's and Bedrock's forms, their key."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from brownout.calls.messages.parts import (
    UNSEEN,
    Call,
    Part,
    Result,
    Spoken,
    UnknownForm,
    arguments_of,
    document_text,
    first_of,
    is_media,
    text_of,
)
from brownout.core import rpc
from brownout.core.rpc import Json

Reader = Callable[[Json, str], Iterator[Part]]
"""Takes a block and the role of its message."""

_IDS = ("tool_call_id", "tool_use_id", "toolCallId", "toolUseId", "call_id", "id")
_NAMES = ("name", "toolName", "tool_name")
_FAILED = ("error", "failed", "incomplete")


def _id(block: Json) -> str:
    return str(first_of(block, *_IDS) or "")


def _name(block: Json) -> str:
    return str(first_of(block, *_NAMES) or "")


def _text(block: Json, role: str) -> Iterator[Part]:
    """What a citation quotes was shown to the model, wherever it came from."""
    citations = first_of(block, "citations", "annotations")
    for citation in map(rpc.as_object, citations if isinstance(citations, list) else ()):
        if cited := [str(citation[key]) for key in ("cited_text", "title", "url") if citation.get(key)]:
            yield Spoken("system", "\n".join(cited))
    if not block.get("thought"):
        yield Spoken(role, text_of(first_of(block, "text", "refusal", "content")))


def _document(block: Json, role: str) -> Iterator[Part]:
    yield Spoken(role, document_text(rpc.as_object(block.get("document", block))))


def _source(block: Json, role: str) -> Iterator[Part]:
    yield Spoken("system", text_of(block))


def _nothing(block: Json, role: str) -> Iterator[Part]:
    yield from ()


def call(block: Json, role: str = "") -> Iterator[Part]:
    function = rpc.as_object(first_of(block, "function", "custom")) or block
    given = first_of(function, "arguments", "input", "args", "action", "operation")
    name = _name(function) or str(block.get("type")).removesuffix("_call")
    yield Call(_id(block), name, arguments_of(given))


def result(block: Json, role: str = "") -> Iterator[Part]:
    content = first_of(block, "content", "output", "result", "response")
    is_error = bool(first_of(block, "is_error", "isError")) or block.get("status") in _FAILED
    is_error |= block.get("outcome") not in (None, "success")
    inner = rpc.as_object(content)
    is_error |= str(inner.get("type")).endswith("_tool_result_error")
    if block.get("type") == "tool-result" and inner.keys() & {"value", "reason"} and "type" in inner:
        is_error |= str(inner["type"]).startswith(("error", "execution-denied"))
        content = first_of(inner, "value", "reason")
    elif "response" in block and len(inner) == 1 and inner.keys() <= {"output", "result"}:
        content = first_of(inner, "output", "result")
    elif isinstance(inner.get("content"), list) and "isError" in inner:  # An MCP result, kept whole.
        content, is_error = inner["content"], is_error or bool(inner["isError"])
    yield Result(_id(block), _name(block), text_of(content), is_error)


def _tool_error(block: Json, role: str) -> Iterator[Part]:
    yield Result(_id(block), _name(block), text_of(block.get("error")), True)


def _hosted_call(block: Json, role: str) -> Iterator[Part]:
    """The provider ran it, and one item holds both the call and what came of it."""
    yield from call(block)
    found = first_of(block, "error", "output", "results", "outputs")
    has_failed = bool(block.get("error")) or block.get("status") in _FAILED
    is_unlogged = found is None and not has_failed and block.get("type") != "mcp_call"
    yield Result(_id(block), "", UNSEEN if is_unlogged else text_of(found), has_failed)


def _interface_tool(block: Json, role: str) -> Iterator[Part]:
    """A call in the Vercel AI SDK's UI messages, which gains its result in place."""
    block = rpc.as_object(block.get("toolInvocation")) or block
    name, state = _name(block) or str(block["type"]).removeprefix("tool-"), str(block.get("state"))
    yield Call(_id(block), name, arguments_of(first_of(block, "input", "args")))
    if state.startswith(("output", "result")):
        text = text_of(first_of(block, "errorText", "output", "result"))
        yield Result(_id(block), name, text, state in ("output-error", "output-denied"))


def _code(block: Json, role: str) -> Iterator[Part]:
    yield Call("", "code_execution", block)


def _code_result(block: Json, role: str) -> Iterator[Part]:
    yield Result("", "code_execution", text_of(block.get("output")), block.get("outcome") != "OUTCOME_OK")


_BY_TYPE: dict[str, Reader] = {
    "text|input_text|output_text|refusal": _text,
    "document": _document,
    "search_result|source|source-url|source-document|compaction": _source,
    "(?:redacted[_-])?(?:thinking|reasoning)|step-start|item_reference|mcp_list_tools|mcp_approval_.*"
    "|tool-approval-.*|data-.*": _nothing,
    "(?:mcp|web_search|file_search|code_interpreter|image_generation)_call": _hosted_call,
    r"function|custom|(?:\w+_)?tool_use|\w+_call|(?:builtin-)?tool-call": call,
    r"(?:\w+_)?tool_result|\w+_call_output|tool-result|(?:builtin-)?tool-return": result,
    "tool-error": _tool_error,
    "dynamic-tool|tool-.*": _interface_tool,
}
_BY_KEY: dict[str, Reader] = {
    "toolUse|functionCall|function_call": call,
    "toolResult|functionResponse|function_response": result,
    "executableCode|executable_code": _code,
    "codeExecutionResult|code_execution_result": _code_result,
    "document": _document,
    "citationsContent|guardContent": _source,
    "reasoningContent|cachePoint": _nothing,
}


def read_block(block: Any, role: str) -> Iterator[Part]:
    if isinstance(block, str):
        return iter([Spoken(role, block)])
    given = {key: value for key, value in rpc.as_object(block).items() if value is not None}
    if kind := given.get("type"):
        if reader := _reader(_BY_TYPE, str(kind)):
            return reader(given, role)
        if is_media(str(kind)):
            return iter([Spoken("system" if role == "assistant" else role, UNSEEN)])
        raise UnknownForm(f"has a part of the type `{kind}`, which Brownout cannot read")
    if "text" in given:
        return _text(given, role)
    if "function" in given:  # Ollama's calls have no type.
        return call(given)
    for key, inner in given.items():
        if reader := _reader(_BY_KEY, key):
            return reader(rpc.as_object(inner), role)
        if is_media(key):
            return iter([Spoken("system" if role == "assistant" else role, UNSEEN)])
    if given and given.keys() <= {"thought", "thoughtSignature", "thought_signature"}:
        return iter(())
    raise UnknownForm(f"has a part with the keys `{', '.join(given)}`, which Brownout cannot read")


def _reader(table: dict[str, Reader], name: str) -> Reader | None:
    return next((reader for names, reader in table.items() if re.fullmatch(names, name)), None)

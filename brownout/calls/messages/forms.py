"""The forms that a message may have, in one table."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from brownout.calls.messages import blocks
from brownout.calls.messages.parts import (
    UNSEEN,
    Part,
    Result,
    Spoken,
    UnknownForm,
    first_of,
    plain,
    text_of,
)
from brownout.core import rpc
from brownout.core.rpc import Json

_ROLES = {
    **dict.fromkeys(("system", "developer", "system-prompt"), "system"),
    **dict.fromkeys(("user", "human", "user-prompt"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "AIMessageChunk", "text"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
_BODIES = ("content", "tool_calls", "function_call", "refusal", "audio", "toolInvocations")


class Form(NamedTuple):
    name: str
    fits: Callable[[Json], bool]
    read: Callable[[Json], Iterator[Part]]


def _role(message: Json) -> str:
    given = str(first_of(message, "role", "type") or "user")
    if given not in _ROLES:
        raise UnknownForm(f"has the role `{given}`, which Brownout cannot read")
    return _ROLES[given]


def _listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return given if isinstance(given, list) else [given]


def _chat(message: Json) -> Iterator[Part]:
    role, content = _role(message), message.get("content")
    kinds = {rpc.as_object(block).get("type") for block in _listed(content)}
    if role == "tool" and not kinds & {"tool-result", "tool-error", "tool_result", "tool-approval-response"}:
        yield from blocks.result({key: value for key, value in message.items() if key != "id"})
        return
    if not message.keys() & _BODIES:
        raise UnknownForm(f"has the keys `{', '.join(message)}`, and no `content` or `parts`")
    made = [part for call in _listed(message.get("tool_calls")) for part in blocks.call(rpc.as_object(call))]
    for block in [*_listed(content), *_listed(message.get("refusal"))]:
        # LangChain keeps a call both in the content and beside it.
        yield from (part for part in blocks.read_block(block, role) if part not in made)
    yield from made
    if isinstance(message.get("function_call"), dict):
        yield from blocks.call(message["function_call"])
    for invocation in _listed(message.get("toolInvocations")):
        yield from blocks.read_block({"type": "tool-invocation", "toolInvocation": invocation}, role)


def _parts(message: Json) -> Iterator[Part]:
    role = _role(message)
    for block in _listed(message["parts"]):
        yield from blocks.read_block(block, role)


def _item(message: Json) -> Iterator[Part]:
    return blocks.read_block(message, "assistant")


def _langchain_dict(message: Json) -> Iterator[Part]:
    return _chat({"type": message.get("type")} | rpc.as_object(first_of(message, "data", "kwargs")))


def _is_log_entry(message: Json) -> bool:
    is_wrapped = message.get("type") in ("user", "assistant") and isinstance(message.get("message"), dict)
    return is_wrapped or (
        "type" in message and bool(message.keys() & {"sessionId", "session_id", "leafUuid", "snapshot"})
    )


def _log_entry(entry: Json) -> Iterator[Part]:
    """A subagent's messages are no part of the user's conversation, and nor is the log's bookkeeping."""
    is_a_subagents = entry.get("isSidechain") or entry.get("parent_tool_use_id")
    if isinstance(entry.get("message"), dict) and not is_a_subagents:
        yield from _chat({"role": entry["type"]} | entry["message"])


def _pydantic_ai(message: Json) -> Iterator[Part]:
    if message.get("instructions"):
        yield Spoken("system", str(message["instructions"]))
    for part in map(rpc.as_object, _listed(message["parts"])):
        kind, content = str(part.get("part_kind")), part.get("content")
        if kind == "retry-prompt" and part.get("tool_name"):
            yield Result(str(part.get("tool_call_id")), part["tool_name"], text_of(content), True)
        elif kind == "retry-prompt":
            yield Spoken("user", text_of(content))
        elif kind in _ROLES:
            yield from (
                Spoken(_ROLES[kind], item if isinstance(item, str) else UNSEEN) for item in _listed(content)
            )
        else:
            yield from blocks.read_block(part | {"type": kind}, "assistant")


FORMS = (
    Form("Claude Code's log", _is_log_entry, _log_entry),
    Form(
        "LangChain's messages_to_dict",
        lambda m: m.keys() == {"type", "data"} or {"lc", "kwargs"} <= m.keys(),
        _langchain_dict,
    ),
    Form("pydantic-ai", lambda m: m.get("kind") in ("request", "response") and "parts" in m, _pydantic_ai),
    Form("Gemini, and the Vercel AI SDK's UI messages", lambda m: m.get("parts") is not None, _parts),
    Form(
        "OpenAI's chat, Anthropic, Bedrock Converse, Ollama, LangChain and the Vercel AI SDK",
        lambda m: "role" in m or str(m.get("type")) in _ROLES,
        _chat,
    ),
    Form("OpenAI's Responses", lambda m: "type" in m, _item),
)


def parts_of(given: Any) -> list[Part]:
    """With each speaker's neighbouring blocks of text as one."""
    is_pair = isinstance(given, tuple) and len(given) == 2  # LangChain's ("user", "Hello").
    message = rpc.as_object(plain({"role": given[0], "content": given[1]} if is_pair else given))
    form = next((form for form in FORMS if form.fits(message)), None)
    if form is None:
        found = f"has the keys `{', '.join(message)}`" if message else "is not an object"
        raise UnknownForm(f"{found}, and is in none of these forms: {'; '.join(form.name for form in FORMS)}")
    parts = [*form.read(message)]
    return _joined([part for part in parts if not isinstance(part, Spoken) or part.text.strip()])


def _joined(parts: list[Part]) -> list[Part]:
    """A cited answer comes in many blocks. What they cite is put before it."""
    cited = [part for part in parts if isinstance(part, Spoken) and part.role == "system"]
    joined: list[Part] = []
    for part in (part for part in parts if not (isinstance(part, Spoken) and part.role == "system")):
        last = joined[-1] if joined else None
        if isinstance(part, Spoken) and isinstance(last, Spoken) and last.role == part.role:
            gap = "" if cited and part.role == "assistant" else "\n"
            joined[-1] = Spoken(part.role, last.text + gap + part.text)
        else:
            joined.append(part)
    return [*cited, *joined]

"""The fault reference, generated from the registry: `python -m brownout.faults.reference > docs/faults.md`.

Each example is what the real engine does to a sample call.
"""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from itertools import pairwise

from brownout.core import rpc
from brownout.core.clock import SIMULATED_START
from brownout.core.rpc import Json
from brownout.core.spec import Spec, choices_of
from brownout.faults import actions
from brownout.faults.engine import Engine
from brownout.faults.fault import Contract, Fault
from brownout.faults.profile import Profile, Rule
from brownout.faults.registry import FAMILIES

_ORDER = {"order_id": "4821", "status": "shipped", "total": 63.4, "as_of": "2026-06-16T10:00:00Z"}
_OLD_ORDER = _ORDER | {"status": "processing", "total": 58.9, "as_of": "2026-06-10T08:42:00Z"}
_TOOL = {
    "name": "lookup_order",
    "inputSchema": {
        "type": "object",
        "properties": {"order_id": {"type": "string"}},
        "required": ["order_id"],
    },
    "outputSchema": {"type": "object", "properties": {"total": {"type": "number"}}},
}
_WIDTH = 420

_INTRODUCTION = f"""# Faults

<!-- Generated from the registry by `make docs`. -->

[Profiles](profiles.md) say when a fault fires. A fault's options sit beside the rule's keys.

- A fault works on both transports and on any method, unless its entry says otherwise.
- `lost-reply`, and each loud fault but `session-lost`, has a `form`: `http` (a status), `rpc` (a JSON-RPC
  error) or `result` (a tool result with `isError`). The default is `http` on HTTP, where the fault has a
  status. Otherwise it is `result`, worded as a stdio server that wraps a web API would pass it on, or `rpc`
  outside tool calls.
- A fault that damages a payload damages its text and its `structuredContent` alike. Official clients reject
  a result that breaks the tool's `outputSchema`, so the tools that such a rule names are listed without one.
- Login faults need a client that has [logged in](serving.md#logins).
- A fault that cannot exist on a transport is refused at start-up. One that is due and cannot happen to a
  call, such as `truncated` on an error, is reported on stderr and in the trace.

Each example is the answer to `lookup_order`, with the default options. The true result is

```json
{rpc.dumps(_ORDER)}
```
"""


def reference() -> str:
    index = [
        f"| {family} | {', '.join(f'[{fault.name}](#{fault.name})' for fault in faults)} |"
        for family, faults in FAMILIES.items()
    ]
    parts = [_INTRODUCTION, "\n".join(["| Family | Faults |", "| --- | --- |", *index, ""])]
    for family, faults in FAMILIES.items():
        parts += [f"## {family}\n", *("\n".join(_section(fault)) for fault in faults)]
    return "\n".join(parts)


def _section(fault: type[Fault]) -> Iterator[str]:
    yield f"### {fault.name}\n\n{inspect.getdoc(fault)}\n"
    limits = [f"Transport: {fault.transports[0]}."] if len(fault.transports) == 1 else []
    if "*" not in fault.methods:
        limits.append(f"Methods: {', '.join(f'`{method}`' for method in fault.methods)}.")
    if limits:
        yield " ".join(limits) + "\n"
    if options := {name: field for name, field in fault.model_fields.items() if name != "form"}:
        yield "| Option | Default | Meaning |\n| --- | --- | --- |"
        meanings = option_docs(fault)
        for name, field in options.items():
            default = field.get_default(call_default_factory=True)
            shown = "" if default in (None, (), {}) else f"`{rpc.dumps(default).strip(chr(34))}`"
            choices = ", ".join(f"`{choice}`" for choice in choices_of(field.annotation))
            meaning = f"{choices}. {meanings[name]}" if choices else meanings[name]
            yield f"| `{field.alias}` | {shown} | {meaning} |"
        yield ""
    lines = (line if len(line) <= _WIDTH else line[:_WIDTH] + " ..." for line in _example(fault))
    yield "```text\n" + "\n".join(lines).rstrip() + "\n```\n"


def option_docs(model: type) -> dict[str, str]:
    """The string under each field. Read here, since parsing source would slow every start-up."""
    docs = {}
    for base in reversed([base for base in model.__mro__ if issubclass(base, Spec)]):
        definition = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0]
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(value=ast.Constant(str(text))):
                    docs[name] = text
    return docs


def _healthy(request: Json, order: Json) -> Json:
    if request["method"] == rpc.LIST_TOOLS:
        return rpc.result(request, {"tools": [_TOOL]})
    return rpc.result(
        request, {"content": [{"type": "text", "text": rpc.dumps(order)}], "structuredContent": order}
    )


def _example(fault: type[Fault]) -> Iterator[str]:
    rule = Rule(fault=fault())
    engine = Engine(Profile(rules=(rule,)), "orders", fault.transports[-1], SIMULATED_START)
    call = {"name": _TOOL["name"], "arguments": {"order_id": "4821"}}
    method = rule.method_glob.replace("*", rpc.CALL_TOOL)
    yield from _played(engine, method, call if method == rpc.CALL_TOOL else {})
    if issubclass(fault, Contract):
        yield "(and tools/list then gives)"
        yield from _played(engine, rpc.LIST_TOOLS, {})


def _played(engine: Engine, method: str, params: Json) -> Iterator[str]:
    request = {"jsonrpc": "2.0", "id": 7, "method": method, "params": params}
    exchange = engine.open(
        request, SIMULATED_START, {"mcp-session-id": "c0ffee", "authorization": "Bearer a"}
    )
    script, answer = exchange.play(), None
    try:
        while True:
            step, answer = script.send(answer), None
            match step:
                case actions.Forward(asked) | actions.Ask(asked) | actions.Recall(asked):
                    answer = _healthy(asked, _OLD_ORDER if isinstance(step, actions.Recall) else _ORDER)
                case actions.Sleep(seconds):
                    yield f"({seconds:g} seconds pass)"
                case actions.Print(stream, data):
                    yield from (f"{stream}: {line}" for line in data.decode().splitlines()[:3])
    except StopIteration as finished:
        if (
            exchange.truth
            and exchange.truth != getattr(finished.value, "message", None)
            and method == rpc.CALL_TOOL
        ):
            yield "(the call has run)"
        yield from _on_the_wire(finished.value)


def _on_the_wire(response: actions.Response) -> list[str]:
    match response:
        case actions.Reply(message, copies):
            return [rpc.dumps(message)] * copies
        case actions.HttpReply(status, body, headers):
            return [f"HTTP {status}", *(f"{name}: {value}" for name, value in headers.items()), "", body]
        case actions.Garbled(data):
            return [data.decode(errors="backslashreplace")]
        case actions.Disconnect(how):
            return [f"(connection: {how})"]
        case actions.Exit(code):
            return [f"(the process exits with status {code})"]
        case actions.Silence():
            return ["(no reply)"]


if __name__ == "__main__":
    print(reference(), end="")

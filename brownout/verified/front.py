"""The tool half in front of a server, for `proxy --verified` and `Guard`: JSON-RPC in, and JSON-RPC out."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

import anyio

from brownout.calls.content import Content
from brownout.calls.failure import Failure, read_reply
from brownout.calls.notes import ToolNotes
from brownout.calls.retry import WHILE_A_CLIENT_WAITS
from brownout.calls.tool import Tool, tools_in
from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.traces.events import Seen, ToolCall
from brownout.verified.calls import HUNG_WRITE, CallMemory, VerifiedCaller, key_of
from brownout.verified.view import ToolView

SendRequest = Callable[[Json], Awaitable[tuple[Json, Failure | None]]]
"""Sends a request. Gives its reply and, if that only stands in for one that never came, the reason."""


class _View(ToolView):
    def __init__(self, front: "VerifiedCalls", request: Json, attempt: SendRequest) -> None:
        self.notes, self.clock, self.first_listed = front.notes, front.clock, dict(front.tools)
        self._front, self._request, self._attempt = front, request, attempt

    @property
    def tools(self) -> Sequence[Tool]:
        return [*self._front.tools.values()]

    async def refresh(self) -> None:
        envelope = {key: value for key, value in rpc.meta(self._request).items() if key.startswith(rpc.META)}
        params: Json = {"_meta": envelope} if envelope else {}
        listed: dict[str, Tool] = {}
        with anyio.move_on_after(self.notes.deadline):
            for _ in range(rpc.MAX_PAGES):
                page, _ = await self._attempt(self._request | {"method": rpc.LIST_TOOLS, "params": params})
                listed |= {tool["name"]: Tool.of(tool) for tool in tools_in(page)}
                if (cursor := rpc.result_of(page).get("nextCursor")) in (None, params.get("cursor")):
                    self._front.tools = listed or self._front.tools
                    return
                params = params | {"cursor": cursor}


class VerifiedCalls:
    def __init__(self, notes: ToolNotes, clock: Clock) -> None:
        self.notes, self.clock, self.tools = notes, clock, dict[str, Tool]()
        self._memory = CallMemory()

    def may_replace(self, tool: str) -> bool:
        """Whether its reply may be another tool's, which its output schema would not fit."""
        return tool in self.notes.read_back or bool(self.notes.substitutes(tool))

    async def call(self, request: Json, attempt: SendRequest, shown: Iterable[Json] = ()) -> Json:
        """`shown` holds the listings that the client has seen. A sound reply is passed on as it came."""
        name, replies = rpc.name(request) or "", dict[int, tuple[Seen, Json]]()
        known = {tool["name"]: Tool.of(tool) for tool in shown}
        self.tools = known | self.tools
        if name not in self.tools:
            await _View(self, request, attempt).refresh()
        self.tools.setdefault(name, Tool(name))
        view = _View(self, request, attempt)
        view.first_listed |= known

        async def send(call: ToolCall) -> Seen:
            seen = Seen.failed(call, HUNG_WRITE)
            if view.only_reads(call.name):
                seen = Seen.failed(
                    call, Failure("timeout", f"No reply came within {self.notes.deadline:g} seconds.")
                )
            is_same = (call.name, call.arguments) == (name, rpc.arguments(request))
            with anyio.move_on_after(self.notes.deadline):
                sent = (
                    request if is_same else rpc.with_params(request, name=call.name, arguments=call.arguments)
                )
                reply, lost = await attempt(sent)
                if rpc.result_of(reply).get(
                    "resultType", "complete"
                ) != "complete" or "task" in rpc.result_of(reply):
                    raise _Unfinished(reply)
                read = lost or read_reply(reply)
                seen = (
                    Seen(call=call, text=str(read)) if isinstance(read, Content) else Seen.failed(call, read)
                )
                replies[id(seen)] = seen, reply
            return seen

        caller = VerifiedCaller(view, WHILE_A_CLIENT_WAITS, lambda action, text: None, self._memory)
        call = ToolCall(id="", name=name, arguments=rpc.arguments(request))
        try:
            seen = await caller.deliver(call, send)
        except _Unfinished as unfinished:
            self._memory.writes.pop(key_of(call), None)
            return unfinished.reply
        others = [other for other in self.notes.substitutes(name) if other not in self.tools]
        others = (
            [*filter(None, [caller.take_untried()]), *others]
            if seen.is_error and view.only_reads(name)
            else []
        )
        if id(seen) in replies and not others:
            return replies[id(seen)][1]
        advice = f" Try {' or '.join(others)}: call it with its own arguments." if others else ""
        return rpc.tool_result(request, seen.text + advice, is_error=seen.is_error)


class _Unfinished(Exception):
    """The server wants input, or has made a task: that is for the client to carry on."""

    def __init__(self, reply: Json) -> None:
        self.reply = reply

"""The tool half in front of a server, for `proxy --verified` and `Guard`: JSON-RPC in, and JSON-RPC out."""

import math
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import anyio

from brownout.calls.failure import Failure, read_reply
from brownout.calls.listing import Pager
from brownout.calls.notes import ToolNotes
from brownout.calls.retry import WHILE_A_CLIENT_WAITS
from brownout.calls.soundness import with_schema
from brownout.calls.tool import Tool, tools_in
from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.traces.events import Seen, ToolCall
from brownout.verified.calls import VerifiedCaller
from brownout.verified.memory import CallMemory
from brownout.verified.reads import Decide
from brownout.verified.view import ToolView
from brownout.verified.writes import HUNG_WRITE

SendRequest = Callable[[Json], Awaitable[tuple[Json, Failure | None]]]
"""Sends a request. Gives its reply and, if that only stands in for one that never came, the reason."""

_LISTING_SECONDS = 15


@dataclass(eq=False)
class _Wait:
    """For a reply that has a deadline."""

    scope: anyio.CancelScope
    seconds: float
    progress_token: object


class VerifiedCalls:
    def __init__(self, notes: ToolNotes, clock: Clock, decide: Decide = lambda action, text: None) -> None:
        self.notes, self.clock, self.tools = notes, clock, dict[str, Tool]()
        self._decide, self._memory, self._waits = decide, CallMemory(), set[_Wait]()

    def may_replace(self, tool: str) -> bool:
        """Whether its reply may be another tool's, which its output schema would not fit."""
        return tool in self.notes.read_back or bool(self.notes.substitutes(tool))

    def hear(self, message: Json) -> None:
        """From the server. Progress puts a deadline off, and a question for the user lifts it."""
        for wait in self._waits:
            if rpc.is_request(message) and message["method"] != "ping":
                wait.seconds = wait.scope.deadline = math.inf
            elif rpc.params(message).get("progressToken", self) == wait.progress_token:
                wait.scope.deadline = anyio.current_time() + wait.seconds

    @contextmanager
    def deadline(self, request: Json) -> Iterator[None]:
        """The block is left when the time that the notes give this tool has run out."""
        seconds = self.notes.deadline_of(rpc.name(request) or "") or math.inf
        with anyio.move_on_after(seconds) as scope:
            self._waits.add(wait := _Wait(scope, seconds, rpc.meta(request).get("progressToken")))
            try:
                yield
            finally:
                self._waits.discard(wait)

    async def call(self, request: Json, attempt: SendRequest, shown: Iterable[Json] = ()) -> Json:
        """`shown` holds the listings that the client has seen. A sound reply is passed on as it came."""
        name, known = rpc.name(request) or "", {tool["name"]: Tool.of(tool) for tool in shown}
        self.tools = known | self.tools
        if name not in self.tools:
            await _Relay(self, request, attempt).refresh()
        self.tools.setdefault(name, Tool(name))
        relay = _Relay(self, request, attempt)
        relay.first_listed |= known
        caller = VerifiedCaller(relay, WHILE_A_CLIENT_WAITS, self._decide, self._memory)
        call, earlier = ToolCall(id="", name=name, arguments=rpc.arguments(request)), [*self._memory.writes]
        try:
            seen = await caller.deliver(call, relay.send)
        except _Unfinished as unfinished:
            sent = self._memory.earlier(call, relay.noted(name), -math.inf)
            if sent and sent not in earlier:
                self._memory.forget(sent)
            return unfinished.reply
        if seen.is_error and relay.reads(call):
            elsewhere = [other for other in self.notes.substitutes(name) if other not in self.tools]
            if others := [*filter(None, [caller.take_untried()]), *elsewhere]:
                advice = f"Try {' or '.join(others)}: call it with its own arguments."
                return rpc.tool_result(request, f"{seen.text} {advice}", is_error=True)
        reply = relay.reply_behind(seen) or rpc.tool_result(request, seen.text, is_error=seen.is_error)
        remarks = caller.take_remarks()
        return rpc.with_note(reply, " ".join(remarks)) if remarks else reply


class _Relay(ToolView):
    """The server, as one request of a client's reaches it."""

    def __init__(self, front: VerifiedCalls, request: Json, attempt: SendRequest) -> None:
        self.notes, self.clock, self.first_listed = front.notes, front.clock, dict(front.tools)
        self._front, self._request, self._attempt = front, request, attempt
        self._replies: list[tuple[Seen, Json]] = []

    @property
    def tools(self) -> Sequence[Tool]:
        return [*self._front.tools.values()]

    async def refresh(self) -> None:
        envelope = {key: value for key, value in rpc.meta(self._request).items() if key.startswith(rpc.META)}
        meta: Json = {"_meta": envelope} if envelope else {}
        listed, pager = dict[str, Tool](), Pager()
        with anyio.move_on_after(_LISTING_SECONDS):
            while pager.wants_more:
                asked = self._request | {"method": rpc.LIST_TOOLS, "params": meta | pager.params}
                page, _ = await self._attempt(asked)
                listed |= {tool["name"]: Tool.of(tool) for tool in tools_in(page)}
                pager.turn(rpc.result_of(page).get("nextCursor"))
        if pager.has_ended and listed:
            self._front.tools = listed

    async def send(self, call: ToolCall) -> Seen:
        request = self._request
        if (call.name, call.arguments) != (rpc.name(request), rpc.arguments(request)):
            request = rpc.with_params(request, name=call.name, arguments=call.arguments)
        with self._front.deadline(request):
            return self._seen(call, *await self._attempt(request))
        waited = f"No reply came within {self.notes.deadline_of(call.name):g} seconds."
        return Seen.failed(call, Failure("timeout", waited) if self.reads(call) else HUNG_WRITE)

    def _seen(self, call: ToolCall, reply: Json, lost: Failure | None) -> Seen:
        result = rpc.result_of(reply)
        if result.get("resultType", "complete") != "complete" or "task" in result:
            raise _Unfinished(reply)
        read = lost or read_reply(reply)
        if isinstance(read, Failure):
            seen = Seen.failed(call, read)
        else:
            seen = Seen(call=call, text=str(read))
            flaw = with_schema(self.flaw(seen), read, self.noted(call.name))
            if flaw and flaw.is_certain:
                return Seen(call=call, text=seen.text, failure=flaw.failure)
        self._replies.append((seen, reply))
        return seen

    def reply_behind(self, seen: Seen) -> Json | None:
        """None if the words are our own."""
        return next((reply for known, reply in self._replies if known is seen), None)


class _Unfinished(Exception):
    """The server wants input, or has made a task: that is for the client to carry on."""

    def __init__(self, reply: Json) -> None:
        self.reply = reply

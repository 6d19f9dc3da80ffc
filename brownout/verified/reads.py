"""Get a sound reply to a read: try again, wait, list the tools again, or ask a tool that the notes name."""

from collections.abc import Awaitable, Callable

from brownout.calls.failure import Failure
from brownout.calls.retry import Limits, next_try
from brownout.traces.events import Seen, ToolCall
from brownout.verified.fitting import fitted
from brownout.verified.memory import CallMemory
from brownout.verified.view import ToolView

Send = Callable[[ToolCall], Awaitable[Seen]]
Decide = Callable[[str, str], None]
"""Is told each action, and the reason for it."""
Tried = tuple[Seen, Failure | None]


class Reader:
    def __init__(self, view: ToolView, limits: Limits, decide: Decide, memory: CallMemory) -> None:
        self._view, self._limits, self._decide, self._memory = view, limits, decide, memory
        self.untried: str | None = None
        """A path that remains, and that only the model can take."""
        self._dead: set[str] = set()

    async def read(self, call: ToolCall, send: Send) -> Tried:
        """The reply's own `call` says which tool gave it."""
        seen, failure = await self.insist(call, call.name, send)
        if failure is None:
            return seen, None
        untried = None
        for other in self._view.substitutes(call.name):
            if self.fitted(call, other) is None:
                untried = untried or (None if other in self._dead else other)
                continue
            self._decide("switch", f"{call.name}: {failure.summary}; trying {other}")
            seen, failure = await self.insist(call, other, send)
            if failure is None:
                return seen, None
        if failure.kind != "refused":
            self.untried = self.untried or untried
        self.untried = self.untried or self._view.successor(call.name)
        is_readable = seen.is_error and "<html" not in seen.text.lower()
        return (seen if is_readable else Seen.failed(call, failure.explained(call.name, seen.text))), failure

    async def insist(self, call: ToolCall, tool: str, send: Send) -> Tried:
        """One path, until it works or is not worth another try."""
        for failures in range(1, self._limits.tries + 1):
            listed = self._view.tool(tool)
            seen = await send(self.fitted(call, tool) or call)
            if not (failure := self._view.proven_failure(seen)):
                break
            if await self.has_changed(tool, listed):
                if self.fitted(call, tool) is None:
                    self.untried = tool if self._view.tool(tool) else None
                    break
                continue
            if tool in self._dead or not await self.pause(tool, failure, failures):
                if failure.kind != "refused":
                    self._dead.add(tool)
                break
        return seen, failure

    async def pause(self, tool: str, failure: Failure, tries: int) -> bool:
        """Wait until another try is due. False, at once, if none is worth making."""
        now = self._view.clock.now()
        if (seconds := next_try(failure, tries, self._limits, now)) is None:
            return False
        if not failure.is_loud:  # A damaged reply is no sign of an overloaded server.
            seconds = 0
        self._decide(
            "wait" if failure.wait(now) else "retry", f"{tool}: {failure.summary}; again in {seconds:g}s"
        )
        await self._view.clock.sleep(seconds)
        return True

    async def has_changed(self, tool: str, listed: object) -> bool:
        await self._view.refresh()
        if is_changed := self._view.tool(tool) != listed:
            self._decide("list again", f"{tool} has changed")
        return is_changed

    def fitted(self, call: ToolCall, tool: str) -> ToolCall | None:
        return fitted(call, tool, self._view, reversed(self._memory.records))

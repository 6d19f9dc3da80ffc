"""Make a write once. Any failure that is not a known refusal leaves its outcome unknown."""

import secrets
from typing import Literal

from brownout.calls.content import plain
from brownout.calls.failure import UNKNOWN_OUTCOME, Failure
from brownout.calls.retry import Limits
from brownout.calls.sameness import is_same
from brownout.calls.tool import is_idempotency_key
from brownout.traces.events import Seen, ToolCall
from brownout.verified import read_back
from brownout.verified.memory import CallMemory, SentWrite
from brownout.verified.reads import Decide, Reader, Send, Tried
from brownout.verified.view import ToolView

HUNG_WRITE = Failure("unconfirmed", "No reply came in time, and the call may still be running.")
_HELD = Failure(
    "unconfirmed",
    f"Not sent again, since the first call's outcome is unknown. {UNKNOWN_OUTCOME}",
    may_have_run=True,
)

_Finding = Literal["made", "not made", "unknown"]


class Writer:
    def __init__(
        self, view: ToolView, limits: Limits, decide: Decide, memory: CallMemory, reader: Reader
    ) -> None:
        self._view, self._limits, self._decide, self._memory = view, limits, decide, memory
        self._reader = reader

    async def write(self, call: ToolCall, send: Send) -> Tried:
        while (earlier := self._earlier(call)) and not earlier.ended.is_set():
            await earlier.ended.wait()
        # Noted before anything is awaited: a client that stops waiting cancels us, and may send it again.
        sent = SentWrite(self._keyed(call, earlier), self._view.clock.elapsed())
        self._memory.writes.append(sent)
        is_unknown = earlier is None
        try:
            if earlier and (instead := await self._instead_of(call, earlier, send)):
                return instead
            if earlier:
                self._memory.forget(earlier)
            is_unknown = True
            sent.before = await self._look(call, send)
            seen, failure = await self._send(sent, send)
            if failure is None and self._memory.holds_successes:
                sent.success = seen
            is_unknown = self._leaves_it_unknown(seen)
            return seen, failure
        finally:
            sent.ended.set()
            if not (is_unknown or sent.success):
                self._memory.forget(sent)

    def _earlier(self, call: ToolCall) -> SentWrite | None:
        if not self._view.notes.remember:
            return None
        since = self._view.clock.elapsed() - self._view.notes.remember
        return self._memory.earlier(call, self._view.noted(call.name), since)

    def _leaves_it_unknown(self, seen: Seen) -> bool:
        if seen.failure:
            return seen.failure.may_have_run
        flaw = self._view.flaw(seen)  # The model may take a suspicious reply for a failure.
        return bool(flaw and flaw.failure.kind in ("html", "error-object", "cut-off", "null"))

    async def _instead_of(self, call: ToolCall, earlier: SentWrite, send: Send) -> Tried | None:
        """What the model gets for a repeat that is not to be sent."""
        if earlier.success:
            self._decide("hold back", f"{call.name}: the same write has been sent already")
            return earlier.success, None
        is_identical = is_same(earlier.call.arguments, call.arguments)
        if earlier.is_checked or (is_identical and self._is_safe_to_repeat(earlier.call)):
            return None
        finding, after = await self._read_back(earlier, send)
        if finding == "made" and after and is_identical:
            return self._confirmed(call, after), None
        if finding == "not made" and not earlier.may_be_running:
            return None
        earlier.was_held = True
        self._decide("hold back", f"{call.name}: it may repeat a write whose outcome is unknown")
        return Seen.failed(call, _HELD), _HELD

    async def _send(self, sent: SentWrite, send: Send) -> Tried:
        """It is sent again only while that is known to do no harm."""
        call, may_have_run = sent.call, False
        for tries in range(1, self._limits.tries + 1):
            listed = self._view.tool(call.name)
            seen = await send(self._reader.fitted(call, call.name) or call)
            failure = self._view.proven_failure(seen)
            sent.may_be_running = failure == HUNG_WRITE
            if failure is None:
                return await self._acknowledged(sent, seen, send)
            if not failure.is_refusal:
                finding, after = await self._read_back(sent, send)
                if finding == "made" and after:
                    return self._confirmed(call, after), None
                # A reply that claims success, however damaged, may be of a write that is slow to show.
                may_have_run = finding == "unknown" or sent.may_be_running or not seen.is_error
                if not may_have_run:
                    self._decide("read back", f"{call.name} has not happened")
                elif not self._is_safe_to_repeat(call):
                    break
            if await self._reader.has_changed(call.name, listed):
                continue
            if not await self._reader.pause(call.name, failure, tries):
                break
        assert failure
        return (self._unknown(call, seen, failure) if may_have_run else seen), failure

    async def _acknowledged(self, sent: SentWrite, seen: Seen, send: Send) -> Tried:
        """The notes say that its record changes once it has happened."""
        call, before = sent.call, sent.before
        after = before and await self._look_again(before, send)
        if not (before and after) or read_back.holds_already(after, call):
            return seen, None
        if read_back.changed_fields(before, after, self._clocks):
            return seen, None
        failure = Failure("unconfirmed")
        return self._unknown(call, seen, failure), failure

    def _unknown(self, call: ToolCall, seen: Seen, failure: Failure) -> Seen:
        """The server's own words stay, since they may say what to mend."""
        self._decide("hold back", f"{call.name}: {failure.summary}, and the write may have happened")
        if seen.is_error and failure.kind == "refused":
            return Seen.failed(call, Failure("refused", f"{seen.text}\n{UNKNOWN_OUTCOME}", may_have_run=True))
        return Seen.failed(call, failure.explained(call.name, seen.text, may_have_run=True))

    def _is_safe_to_repeat(self, call: ToolCall) -> bool:
        return self._view.tool(call.name) is not None and self._view.noted(call.name).may_repeat(
            call.arguments
        )

    async def _read_back(self, sent: SentWrite, send: Send) -> tuple[_Finding, Seen | None]:
        before = sent.before
        if not (before and (after := await self._look_again(before, send))):
            return "unknown", None
        if not (changed := read_back.changed_fields(before, after, self._clocks)):
            return "not made", after
        if read_back.shows_effect(sent.call, before, after, self._clocks):
            return "made", after
        # One more look shows which fields move by themselves.
        again = await self._look_again(before, send)
        if again and changed <= read_back.changed_fields(after, again, self._clocks) - {""}:
            return "not made", after
        return "unknown", after

    @property
    def _clocks(self) -> set[str]:
        return {*map(plain, self._view.notes.timestamps)}

    async def _look(self, write: ToolCall, send: Send) -> Seen | None:
        tool = self._view.notes.read_back.get(write.name)
        if not (tool and (look := self._reader.fitted(write, tool))):
            return None
        untried = self._reader.untried
        seen, failure = await self._reader.read(look, send)
        self._reader.untried = untried
        return None if failure else seen

    async def _look_again(self, before: Seen, send: Send) -> Seen | None:
        """On the path that gave `before`: another tool's reply would differ whatever had happened."""
        again, failure = await self._reader.insist(before.call, before.call.name, send)
        return None if failure else again

    def _confirmed(self, write: ToolCall, after: Seen) -> Seen:
        self._decide("read back", f"{write.name} has happened")
        return Seen(call=write, text=f"The change was made. The record is now: {after.text}")

    def _keyed(self, call: ToolCall, earlier: SentWrite | None) -> ToolCall:
        """With an idempotency key, where its tool takes one. A repeat keeps the key of the first try."""
        tool, keys = self._view.tool(call.name), {}
        is_repeat = earlier and is_same(earlier.call.arguments, call.arguments)
        for name in filter(is_idempotency_key, tool.parameters.get("properties", {}) if tool else ()):
            if earlier and is_repeat and name in earlier.call.arguments:
                keys[name] = earlier.call.arguments[name]
            # A small model reuses one key for different writes. Another's agent may mean its own.
            elif self._memory.holds_successes or not call.arguments.get(name):
                keys[name] = secrets.token_hex(8)
        return call.model_copy(update={"arguments": call.arguments | keys})

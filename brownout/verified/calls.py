"""The tool half: get a sound reply to a call, by every safe means."""

import hashlib
import re
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import anyio

from brownout.calls.content import data_in, fields_of, plain
from brownout.calls.failure import UNKNOWN_OUTCOME, Failure
from brownout.calls.retry import Limits, next_try
from brownout.calls.tool import is_idempotency_key, write_key
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.traces.events import Seen, ToolCall
from brownout.verified.view import ToolView

Send = Callable[[ToolCall], Awaitable[Seen]]

MOST_REMEMBERED = 1000
_MOST_RECORDS = 100
HUNG_WRITE = Failure("unconfirmed", "No reply came in time, and the call may still be running.")
_WHOLE_ENDING = re.compile(r"[\s.!?}\])>\"']")


@dataclass(frozen=True)
class _Sent:
    """A write that is not to be sent again."""

    seen: Seen
    before: Seen | None
    at: float


@dataclass
class CallMemory:
    """What outlasts a call."""

    writes: dict[str, _Sent] = field(default_factory=dict)
    """Those whose outcome is unknown, the oldest first."""
    holds_successes: bool = False
    """And those that worked. Such a repeat is known to be a slip only within one turn of the user's."""
    records: deque[Json] = field(default_factory=lambda: deque(maxlen=_MOST_RECORDS))
    writing: anyio.Lock = field(default_factory=anyio.Lock)


class VerifiedCaller:
    """For one turn of the built-in agent, or one call of any other."""

    def __init__(
        self, view: ToolView, limits: Limits, decide: Callable[[str, str], None], memory: CallMemory
    ) -> None:
        self._view, self._limits, self._decide, self._memory = view, limits, decide, memory
        self.blocked: set[str] = set()
        """Tools that the model asked for, and to whose data no path remains."""
        self._untried: str | None = None
        self._dead: set[str] = set()
        self._refused: dict[str, tuple[Seen, Failure]] = {}
        """Every path has refused these reads since the last write, and a model may ask at each step."""

    def take_untried(self) -> str | None:
        """A path that remains, and whose arguments could not be worked out."""
        untried, self._untried = self._untried, None
        return untried

    async def deliver(self, call: ToolCall, send: Send) -> Seen:
        if self._view.only_reads(call.name):
            seen, failure = self._refused.get(key_of(call)) or await self._read(call, send)
            if failure and failure.kind == "refused":
                self._refused[key_of(call)] = seen, failure
        else:
            self._refused.clear()
            async with self._memory.writing:
                seen, failure = await self._write_once(call, send)
        if not failure:
            fields = (*call.arguments.items(), *fields_of(data_in(seen.text)))
            self._memory.records.append({plain(name): value for name, value in fields})
        if failure and failure.kind != "refused" and not self._untried:
            self.blocked.add(call.name)
        return seen

    async def _write_once(self, call: ToolCall, send: Send) -> tuple[Seen, Failure | None]:
        writes, now = self._memory.writes, self._view.clock.elapsed()
        key = key_of(call)
        if (sent := writes.get(key)) and now - sent.at <= self._view.notes.remember:
            after = sent.seen.is_error and sent.before and await self._look_again(sent.before, send)
            if sent.before and after and self._differ(sent.before, after):
                return self._confirmed(call, after), None
            if not after or sent.seen.failure == HUNG_WRITE:
                self._decide("hold back", f"{call.name}: the same write has been sent already")
                refusal = Failure(
                    "unconfirmed",
                    f"Not sent again, since the first call's outcome is unknown. {UNKNOWN_OUTCOME}",
                )
                return (Seen.failed(call, refusal), refusal) if sent.seen.is_error else (sent.seen, None)
        writes.pop(key, None)
        before = await self._look(call, send)
        # Noted first, since a client that stops waiting cancels us, and may then send it again.
        writes[key] = _Sent(Seen.failed(call, HUNG_WRITE), before, now)
        if len(writes) > MOST_REMEMBERED:
            del writes[next(iter(writes))]
        seen, failure = await self._write(call, before, send)
        if (seen.failure and seen.failure.may_have_run) or (self._memory.holds_successes and not failure):
            writes[key] = _Sent(seen.model_copy(update={"failure": failure}), before, now)
        else:
            writes.pop(key, None)
        return seen, failure

    async def _read(self, call: ToolCall, send: Send) -> tuple[Seen, Failure | None]:
        seen, failure = await self._insist(call, call.name, send)
        if failure is None:
            return await self._fuller(seen, send), None
        untried = None
        for other in self._view.substitutes(call.name):
            if self._fitted(call, other) is None:
                untried = untried or (None if other in self._dead else other)
                continue
            self._decide("switch", f"{call.name}: {failure.summary}; trying {other}")
            seen, failure = await self._insist(call, other, send)
            if failure is None:
                return seen, None
        if failure.kind != "refused":
            self._untried = self._untried or untried
        is_readable = seen.is_error and "<html" not in seen.text.lower()
        return (seen if is_readable else Seen.failed(call, failure.explained(call.name, seen.text))), failure

    async def _fuller(self, seen: Seen, send: Send) -> Seen:
        """A file or a list may rightly be blank or end abruptly, and only a second look can tell."""
        tool = self._view.noted(seen.call.name)
        is_abrupt = tool.verbatim and not _WHOLE_ENDING.fullmatch(seen.text[-1:])
        if tool.is_noted_verbatim or (seen.text.strip() and not is_abrupt):
            return seen
        again = await send(seen.call)
        return again if len(again.text) > len(seen.text) and not self._view.doubt(again) else seen

    async def _insist(self, call: ToolCall, tool: str, send: Send) -> tuple[Seen, Failure | None]:
        """One path, until it works or is not worth another try."""
        for failures in range(1, self._limits.tries + 1):
            listed = self._view.tool(tool)
            seen = await send(self._fitted(call, tool) or call)
            if not (failure := self._view.doubt(seen)):
                break
            if await self._has_changed(tool, listed):
                if self._fitted(call, tool) is None:
                    self._untried = tool if self._view.tool(tool) else None
                    break
                continue
            # One refusal may be a fluke, and a second is the server's answer.
            is_fluke = failure.kind == "refused" and failures == 1 < self._limits.tries
            pause = 0.0 if is_fluke else self._next_try(failure, failures)
            if pause is None or tool in self._dead:
                self._dead |= {tool} if failure.kind != "refused" else set()
                break
            await self._retry(tool, failure, pause)
        return seen, failure

    async def _write(self, call: ToolCall, before: Seen | None, send: Send) -> tuple[Seen, Failure | None]:
        """Neither a success nor an error is proof, so it looks before and after."""
        key = secrets.token_hex(8)
        for failures in range(1, self._limits.tries + 1):
            listed, sent = (
                self._view.tool(call.name),
                self._keyed(self._fitted(call, call.name) or call, key),
            )
            seen = await send(sent)
            failure, after = self._view.doubt(seen), None
            if before and not (failure and failure.never_ran):
                after = await self._look_again(before, send)
            if before and after and self._differ(before, after):
                confirmed = self._confirmed(call, after)
                return (confirmed if failure else seen), None
            if not failure and (not after or _shows(after, call)):
                return seen, None
            # One that was acknowledged may only be slow to show.
            has_failed = (
                seen.is_error and failure != HUNG_WRITE and (after or (failure and failure.kind == "refused"))
            )
            failure = failure or Failure("unconfirmed")
            if not (has_failed or (listed and (failure.never_ran or listed.may_repeat(sent.arguments)))):
                self._decide("hold back", f"{call.name}: {failure.summary}, and the write may have happened")
                return Seen.failed(call, failure.explained(call.name, may_have_run=True)), failure
            if after:
                self._decide("read back", f"{call.name} has not happened")
            if await self._has_changed(call.name, listed):
                continue
            if (pause := self._next_try(failure, failures)) is None:
                break
            await self._retry(call.name, failure, pause)
        unmade = Failure("refused", f"Error: {call.name} did not make the change.")
        return (seen if seen.is_error else Seen.failed(call, unmade)), failure

    async def _look(self, write: ToolCall, send: Send) -> Seen | None:
        reader = self._view.notes.read_back.get(write.name)
        if not (reader and (look := self._fitted(write, reader))):
            return None
        untried = self._untried
        seen, failure = await self._read(look, send)
        self._untried = untried
        return None if failure else seen

    async def _look_again(self, before: Seen, send: Send) -> Seen | None:
        """On the path that gave `before`: another tool's reply would differ whatever had happened."""
        again, failure = await self._insist(before.call, before.call.name, send)
        return None if failure else again

    def _confirmed(self, write: ToolCall, after: Seen) -> Seen:
        self._decide("read back", f"{write.name} has happened")
        return Seen(call=write, text=f"The change was made. The record is now: {after.text}")

    def _differ(self, before: Seen, after: Seen) -> bool:
        clocks = set(map(plain, self._view.notes.timestamp))
        old, new = (
            [pair for pair in fields_of(data_in(seen.text) or seen.text) if plain(pair[0]) not in clocks]
            for seen in (before, after)
        )
        return old != new

    def _next_try(self, failure: Failure, tries: int) -> float | None:
        return next_try(failure, tries, self._limits, self._view.clock.now())

    async def _retry(self, tool: str, failure: Failure, pause: float) -> None:
        # A damaged reply is no sign of an overloaded server.
        pause = pause if failure.is_loud else 0
        action = "wait" if failure.wait(self._view.clock.now()) else "retry"
        self._decide(action, f"{tool}: {failure.summary}; again in {pause:g}s")
        await self._view.clock.sleep(pause)

    async def _has_changed(self, tool: str, listed: object) -> bool:
        await self._view.refresh()
        if is_changed := self._view.tool(tool) != listed:
            self._decide("list again", f"{tool} has changed")
        return is_changed

    def _keyed(self, call: ToolCall, key: str) -> ToolCall:
        tool = self._view.tool(call.name)
        listed = filter(is_idempotency_key, tool.parameters.get("properties", {}) if tool else ())
        # A small model reuses one key for different writes. Another's agent may mean its own.
        names = (name for name in listed if self._memory.holds_successes or not call.arguments.get(name))
        return call.model_copy(update={"arguments": call.arguments | dict.fromkeys(names, key)})

    def _fitted(self, call: ToolCall, name: str) -> ToolCall | None:
        """The call as this tool now takes it, if its arguments follow from what is known."""
        if (tool := self._view.tool(name)) is None:
            return None
        properties, required = tool.parameters.get("properties", {}), tool.parameters.get("required", [])
        if name == call.name and (
            tool == self._view.first_listed[name] or set(required) <= set(call.arguments)
        ):
            return call
        given = {plain(key): value for key, value in call.arguments.items()}
        wanted, records = [*call.arguments.values()], reversed(self._memory.records)
        known = next((r for r in records if any(value in wanted for value in r.values())), {}) | given
        arguments: Json = {key: given[plain(key)] for key in properties if plain(key) in given}
        arguments |= {key: known[plain(key)] for key in required if plain(key) in known}
        missing = [key for key in required if key not in arguments]
        spare = [key for key in call.arguments if plain(key) not in map(plain, properties)]
        if len(missing) == len(spare) == 1 and _is_renaming(
            spare[0], missing[0], is_same_tool=name == call.name
        ):
            arguments[missing.pop()] = call.arguments[spare[0]]
        if missing or not all(
            _is_of_type(value, rpc.as_object(properties.get(key))) for key, value in arguments.items()
        ):
            return None
        return call.model_copy(update={"name": name, "arguments": arguments})


def key_of(call: ToolCall) -> str:
    return hashlib.sha256(write_key(call.name, call.arguments).encode()).hexdigest()


def _is_renaming(old: str, new: str, *, is_same_tool: bool) -> bool:
    changes_unit = re.search("cents|ms$|millis", plain(new)) and not re.search("cents|ms$|millis", plain(old))
    return not changes_unit and (is_same_tool or plain(old) in plain(new) or plain(new) in plain(old))


def _is_of_type(value: Any, schema: Json) -> bool:
    kinds = {"string": str, "integer": int, "number": int | float, "object": dict, "array": list}
    return isinstance(value, kinds.get(str(schema.get("type")), object))


def _shows(record: Seen, write: ToolCall) -> bool:
    """A write of texts that the record holds already changes nothing, and has not failed."""
    values = list(write.arguments.values())
    return len(values) > 1 and all(isinstance(value, str) and value in record.text for value in values)

"""When a failed call is worth another try, and the one loop that tries it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Generic, TypeVar

from brownout.calls.content import Content
from brownout.calls.failure import Failure, read_reply
from brownout.calls.notes import ToolNotes
from brownout.calls.soundness import flaw_in, with_schema
from brownout.calls.tool import Tool
from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.rpc import Json

_T = TypeVar("_T")
_LASTING = ("denied", "unknown-tool", "refused")


@dataclass(frozen=True)
class Limits:
    tries: int = 3
    longest_wait: float = 90


WHILE_A_CLIENT_WAITS = Limits(longest_wait=20)  # Most clients give up after a minute.


def next_try(failure: Failure, tries: int, limits: Limits, now: datetime) -> float | None:
    """Seconds until the call is worth sending again, after so many tries. None if waiting will not help."""
    asked = failure.wait(now)
    seconds = 2.0 ** (tries - 1) if asked is None else asked
    is_over = failure.kind in _LASTING or tries >= limits.tries or seconds > limits.longest_wait
    return None if is_over else seconds


@dataclass(frozen=True)
class Retried(Generic[_T]):
    reply: _T
    tries: int
    held_back: Failure | None = None
    """What would have been worth another try, had the call been safe to repeat."""


async def retried(
    send: Callable[[int], Awaitable[tuple[_T, Failure | None]]],
    may_repeat: Callable[[], bool],
    limits: Limits,
    clock: Clock,
    on_retry: Callable[[Failure, float], None] = lambda failure, pause: None,
) -> Retried[_T]:
    """`send` is given the number of the try. A write that may have happened is never sent again."""
    for tries in count(1):
        reply, failure = await send(tries)
        if not failure or (pause := next_try(failure, tries, limits, clock.now())) is None:
            break
        if not (failure.never_ran or may_repeat()):
            return Retried(reply, tries, failure)
        on_retry(failure, pause)
        await clock.sleep(pause)
    return Retried(reply, tries)


async def guarded(
    send: Callable[[int], Awaitable[tuple[Json, Failure | None]]],
    request: Json,
    listing: Callable[[], Json],
    clock: Clock,
) -> Retried[Json]:
    """The plain guard: a reply that cannot be true becomes an error, and is tried again if that is safe.

    `send` gives a JSON-RPC reply and, if that only stands in for one that never came, the reason.
    """

    def tool() -> Tool:  # Its listing may arrive only with a later try.
        return Tool.of(listing() | {"name": rpc.name(request)})

    async def checked(tries: int) -> tuple[Json, Failure | None]:
        reply, lost = await send(tries)
        if not isinstance(read := lost or read_reply(reply), Content):
            return reply, read
        flaw = with_schema(flaw_in(read, tool(), ToolNotes(), clock.now()), read, tool())
        if not (rpc.succeeded(reply) and flaw):
            return reply, None
        if not flaw.is_certain:
            return rpc.with_note(reply, flaw.note(tool().name)), None
        may_have_run = tool().effect(rpc.arguments(request)) != "read"
        error = flaw.failure.explained(tool().name, read.text, may_have_run=may_have_run)
        return rpc.tool_result(request, str(error), is_error=True), flaw.failure

    return await retried(
        checked, lambda: tool().may_repeat(rpc.arguments(request)), WHILE_A_CLIENT_WAITS, clock
    )

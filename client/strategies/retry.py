"""Retries below the model."""

from pydantic import Field

from brownout.calls.failure import UNKNOWN_OUTCOME, Failure
from brownout.calls.retry import Limits, retried
from brownout.client.strategies.base import Send, Strategy
from brownout.core.spec import Spec
from brownout.traces.events import Seen, ToolCall


class _Options(Spec):
    tries: int = Field(3, ge=1, le=20)


class Retry(Strategy):
    """Repeat a call that failed loudly, with backoff and Retry-After. It never repeats a write blindly."""

    name = "retry"
    Options = _Options

    async def call(self, call: ToolCall, send: Send) -> Seen:
        is_listed = self.view.tool(call.name) is not None

        async def once(tries: int) -> tuple[Seen, Failure | None]:
            seen = await send(call)
            return seen, seen.failure if is_listed else None

        def may_repeat() -> bool:
            return self.view.noted(call.name).may_repeat(call.arguments)

        def on_retry(failure: Failure, pause: float) -> None:
            self.decide("retry", f"{call.name}: {failure.summary}; again in {pause:g}s")

        tried = await retried(once, may_repeat, Limits(self.options.tries), self.view.clock, on_retry)
        if not (failure := tried.held_back):
            return tried.reply
        self.decide("hold back", f"{call.name}: {failure.summary}, and the write may have happened")
        return Seen.failed(call, Failure(failure.kind, f"{failure}\n{UNKNOWN_OUTCOME}", may_have_run=True))

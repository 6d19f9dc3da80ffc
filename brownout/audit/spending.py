"""The model calls and tokens that an audit has used, and will."""

from collections.abc import Sequence
from itertools import accumulate
from statistics import mean

from brownout.reports.findings import Usage
from brownout.traces.events import Event, Generated, Passed


class OutOfTokens(Exception):
    """The next episodes would be likely to pass the token budget."""


class Spending:
    def __init__(self, budget: int | None) -> None:
        self.usage, self._budget = Usage(), budget
        self.unreplayed: dict[str, None] = {}
        """The kinds of request that the gateway could only pass on, each with the cause."""
        self._episodes = 0

    def add(self, events: Sequence[Event]) -> None:
        turns = [event for event in events if isinstance(event, Generated)]
        live = [turn for turn in turns if not turn.is_replayed]
        passed = [event for event in events if isinstance(event, Passed)]
        self.unreplayed |= {f"{event.path}, since {event.why}": None for event in passed if event.why}
        self._episodes += 1
        self.usage = Usage(
            model_calls=self.usage.model_calls + len(live) + sum(event.reached for event in passed),
            replayed_calls=self.usage.replayed_calls + len(turns) - len(live),
            prompt_tokens=self.usage.prompt_tokens + sum(turn.completion.prompt_tokens for turn in live),
            completion_tokens=self.usage.completion_tokens
            + sum(turn.completion.completion_tokens for turn in live),
            estimated=self.usage.estimated or any(turn.is_estimated for turn in live),
        )

    def allow(self, episodes: int) -> None:
        """An episode that has begun is finished, since one that is cut short would be paid for twice."""
        each = self.usage.tokens / self._episodes if self._episodes else 0
        if self._budget is not None and self.usage.tokens + each * episodes > self._budget:
            raise OutOfTokens


def tokens_of_an_episode(clean: Sequence[Sequence[Event]], *, is_replayed: bool) -> float:
    """With replay, only the turns after the fault cost anything, and it may come after any of them."""
    costs = []
    for events in clean:
        turns = [e.completion for e in events if isinstance(e, Generated)]
        from_each_on = [*accumulate(turn.prompt_tokens + turn.completion_tokens for turn in reversed(turns))]
        if from_each_on:
            costs.append(mean(from_each_on) if is_replayed else from_each_on[-1])
    return mean(costs) if costs else 0

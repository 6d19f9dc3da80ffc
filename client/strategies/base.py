"""What a strategy is, and all that it can see."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from brownout.client.models.base import Constraint
from brownout.client.strategies.view import AgentView
from brownout.core.spec import Spec
from brownout.traces.events import Decided, Seen, ToolCall

Send = Callable[[ToolCall], Awaitable[Seen]]


@dataclass(frozen=True)
class Guidance:
    """For the model's next turn."""

    note: str = ""
    constraint: Constraint | None = None


class Strategy:
    """The baseline: the model gets no help.

    One is made for each episode, and overrides the hooks that it needs.
    """

    name: ClassVar[str] = "none"
    Options: ClassVar[type[Spec]] = Spec

    def __init__(self, options: Any, view: AgentView) -> None:
        self.options, self.view = options, view

    def briefing(self) -> str:
        """An addition to the system prompt. The tools have been listed."""
        return ""

    async def prepare(self) -> Guidance | None:
        """After the user has spoken, and before the model's first turn."""
        return None

    async def call(self, call: ToolCall, send: Send) -> Seen:
        """Stand between the model and a tool."""
        return await send(call)

    async def guide(self) -> Guidance | None:
        """After a turn's calls, and before the next turn."""
        return None

    async def review(self, answer: str) -> Guidance | None:
        """Returning guidance rejects the answer: the user never sees it, and the model tries again."""
        return None

    def decide(self, action: str, text: str = "") -> None:
        self.view.trace.write(Decided(strategy=self.name, action=action, text=text))

    @classmethod
    def summary(cls) -> str:
        return " ".join((cls.__doc__ or "").split("\n\n")[0].split())

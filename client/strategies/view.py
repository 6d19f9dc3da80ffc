"""A strategy's view of an episode: what the agent sees, and the user's notes on the tools."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from brownout.calls.failure import Failure
from brownout.calls.notes import ToolNotes
from brownout.calls.tool import Tool
from brownout.client import prompts
from brownout.client.models.base import Message
from brownout.client.toolbox import Toolbox
from brownout.core.clock import Clock
from brownout.traces.events import Event, Seen
from brownout.verified.view import ToolView


class Journal(Protocol):
    """The trace, which holds the truth, and so can only be written to."""

    def write(self, event: Event) -> Event: ...


@dataclass
class AgentView(ToolView):
    _messages: Sequence[Message]
    toolbox: Toolbox
    notes: ToolNotes
    clock: Clock
    trace: Journal
    ask: Callable[[str, str, int], Awaitable[str]]
    """(strategy, prompt, most tokens): put a question of its own to the model. It is traced and counted."""
    first_listed: dict[str, Tool] = field(default_factory=dict)
    steps_left: int = 0
    """How many more turns the model may take before it must have answered the user."""

    @property
    def messages(self) -> list[Message]:
        """Without the structured request, which is for the rule agents and names the asked facts."""
        return [replace(message, request=None) if message.request else message for message in self._messages]

    @property
    def tools(self) -> Sequence[Tool]:
        return self.toolbox.tools

    async def refresh(self) -> None:
        await self.toolbox.refresh()

    def failure(self, seen: Seen) -> Failure | None:
        return seen.failure if seen.call.name == prompts.WAIT.name else super().failure(seen)

    def outcomes(self, *, last_turn: bool = False) -> list[Seen]:
        """The calls since the user last spoke, or of the model's last turn. Waits are left out."""
        start = max(n for n, m in enumerate(self.messages) if m.from_user or (last_turn and m.calls))
        return [
            Seen(call=message.answers, text=message.text, is_error=message.is_error, failure=message.failure)
            for message in self.messages[start:]
            if message.answers and message.answers.name != prompts.WAIT.name
        ]

    def user_turns(self) -> list[str]:
        return [message.text for message in self.messages if message.from_user]

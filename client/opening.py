"""Take up a logged conversation: its earlier messages, and its turns for as long as they still fit."""

import itertools
from collections.abc import Iterator, Sequence

from brownout.calls.paths import Step, is_back_on
from brownout.client.models.base import Message
from brownout.core import rpc
from brownout.scenarios.opening import LoggedTurn, Opening
from brownout.traces.events import Completion, ToolCall


class Script:
    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._numbers = itertools.count(1)
        self._played = 0

    def earlier(self) -> Iterator[Message]:
        for turn in self._opening.earlier:
            calls = self._calls_of(turn)
            yield Message(turn.role, turn.text, calls)
            yield from (
                Message("tool", logged.reply, answers=call)
                for call, logged in zip(calls, turn.calls, strict=True)
            )

    def transcript(self) -> str:
        """Of the earlier messages, for the trace."""
        lines = []
        for turn in self._opening.earlier:
            lines += [f"{turn.role}: {turn.text}"] if turn.text else []
            lines += [f"{call.tool} {rpc.dumps(call.arguments)}: {call.reply}" for call in turn.calls]
        return "\n".join(lines)

    def next_turn(self, messages: Sequence[Message]) -> Completion | None:
        """The logged one, if the agent has had the logged replies and nothing else to go on."""
        asked_at = max(n for n, message in enumerate(messages) if message.from_user)
        taken: list[Step] = [(m.answers.name, m.text) for m in messages[asked_at:] if m.answers]
        clean: list[Step] = []
        for number, turn in enumerate(self._opening.turns):
            if number >= self._played and is_back_on(clean, taken):
                self._played = number + 1
                return Completion(raw=turn.text, text=turn.text, calls=self._calls_of(turn))
            clean += [(call.tool, call.reply) for call in turn.calls]
        return None

    def _calls_of(self, turn: LoggedTurn) -> list[ToolCall]:
        # Nine letters and digits, which is all that some providers take.
        return [
            ToolCall(id=f"log{next(self._numbers):06}", name=c.tool, arguments=c.arguments)
            for c in turn.calls
        ]

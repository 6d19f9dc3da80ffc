"""The writes that are not to be sent again blindly, and what has been read since."""

from collections import deque
from dataclasses import dataclass, field

import anyio

from brownout.calls.guesses import words_in
from brownout.calls.sameness import is_same, leaves, may_be_same, normal, stems
from brownout.calls.tool import Tool
from brownout.core.rpc import Json
from brownout.traces.events import Seen, ToolCall

MOST_REMEMBERED = 1000
_MOST_RECORDS = 100


@dataclass(eq=False)
class SentWrite:
    call: ToolCall
    """As it was sent, with its idempotency key."""
    at: float
    before: Seen | None = None
    """Its record, as it was read just before."""
    success: Seen | None = None
    """None while its outcome is unknown."""
    may_be_running: bool = True
    was_held: bool = False
    is_checked: bool = False
    """The model has since looked at the data, so a repeat is its considered choice."""
    ended: anyio.Event = field(default_factory=anyio.Event)

    def is_repeated_by(self, call: ToolCall, tool: Tool) -> bool:
        if call.name != self.call.name:
            return False
        if self.success:
            return is_same(self.call.arguments, call.arguments)
        return may_be_same(self.call.arguments, call.arguments, tool.parameters)

    def is_checked_by(self, read: ToolCall, *, is_known_read: bool) -> bool:
        """A read of the same things is a check. So is any read, once a repeat has been held."""
        if not self.ended.is_set() or (read.name == self.call.name and not is_known_read):
            return False
        if self.was_held and is_known_read:
            return True
        return not _subjects(self.call).isdisjoint(_subjects(read))


def _subjects(call: ToolCall) -> set[float | str]:
    """The nouns in its name, and the values in its arguments."""
    words = words_in(call.name)
    return {*stems(" ".join(words[1:] or words)), *(normal(value) for _, value in leaves(call.arguments))}


@dataclass
class CallMemory:
    """What outlasts a call."""

    holds_successes: bool = False
    """A repeat of a write that worked is known to be a slip only within one turn of the user's."""
    writes: deque[SentWrite] = field(default_factory=lambda: deque(maxlen=MOST_REMEMBERED))
    records: deque[Json] = field(default_factory=lambda: deque(maxlen=_MOST_RECORDS))

    def earlier(self, call: ToolCall, tool: Tool, since: float) -> SentWrite | None:
        """The latest write that this one may repeat."""
        recent = (sent for sent in reversed(self.writes) if sent.at >= since)
        return next((sent for sent in recent if sent.is_repeated_by(call, tool)), None)

    def forget(self, sent: SentWrite) -> None:
        if sent in self.writes:
            self.writes.remove(sent)

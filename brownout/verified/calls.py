"""The tool half: get a sound reply to a call, by every safe means."""

from brownout.calls.content import data_in, fields_of, plain
from brownout.calls.retry import Limits
from brownout.calls.tool import write_key
from brownout.traces.events import Seen, ToolCall
from brownout.verified.memory import CallMemory
from brownout.verified.reads import Decide, Reader, Send, Tried
from brownout.verified.view import ToolView
from brownout.verified.writes import Writer


class VerifiedCaller:
    """For one turn of the built-in agent, or one call of any other."""

    def __init__(self, view: ToolView, limits: Limits, decide: Decide, memory: CallMemory) -> None:
        self._view, self._decide, self._memory = view, decide, memory
        self._reader = Reader(view, limits, decide, memory)
        self._writer = Writer(view, limits, decide, memory, self._reader)
        self.blocked: set[str] = set()
        """Tools that the model asked for, and to whose data no path remains."""
        self._remarks: list[str] = []
        self._refused: dict[str, Tried] = {}
        """Every path has refused these reads since the last write, and a model may ask at each step."""

    def take_untried(self) -> str | None:
        """A path that remains, and whose arguments could not be worked out."""
        untried, self._reader.untried = self._reader.untried, None
        return untried

    def take_remarks(self) -> list[str]:
        """What the model is to be told beside the replies that were passed on."""
        remarks, self._remarks = self._remarks, []
        return remarks

    async def deliver(self, call: ToolCall, send: Send) -> Seen:
        if self._view.reads(call):
            key = write_key(call.name, call.arguments)
            seen, failure = self._refused.get(key) or await self._reader.read(call, send)
            if failure and failure.kind == "refused":
                self._refused[key] = seen, failure
        else:
            self._refused.clear()
            seen, failure = await self._writer.write(call, send)
        if failure is None or failure.kind == "refused":  # "There is no such ticket" is an answer too.
            self._count_as_check(call)
        if failure is None:
            self._remark_on(call, seen)
            fields = (*call.arguments.items(), *fields_of(data_in(seen.text)))
            self._memory.records.append({plain(name): value for name, value in fields})
        elif failure.kind != "refused" and not self._reader.untried:
            self.blocked.add(call.name)
        return seen

    def _count_as_check(self, call: ToolCall) -> None:
        if self._view.noted(call.name).changes(call.arguments):
            return
        for sent in self._memory.writes:
            is_read_back = self._view.notes.read_back.get(sent.call.name) == call.name and sent.ended.is_set()
            if is_read_back or sent.is_checked_by(call, is_known_read=self._view.reads(call)):
                sent.is_checked = True

    def _remark_on(self, call: ToolCall, seen: Seen) -> None:
        source = seen.call.name
        if source != call.name:
            self._remarks.append(f"Note: {call.name} failed, and this reply came from {source}.")
        if (flaw := self._view.flaw(seen)) and not flaw.is_certain:
            self._decide("note", f"{source}: {flaw.failure.summary}, which may be right")
            self._remarks.append(flaw.note(source))

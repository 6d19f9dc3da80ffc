"""What is known of a set of tools: their listings, now and at first, and the user's notes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from brownout.calls.content import Content
from brownout.calls.failure import Failure, check
from brownout.calls.notes import ToolNotes
from brownout.calls.soundness import Flaw, flaw_in
from brownout.calls.tool import Tool
from brownout.core.clock import Clock
from brownout.traces.events import Seen, ToolCall


class ToolView(ABC):
    notes: ToolNotes
    clock: Clock
    first_listed: dict[str, Tool]

    @property
    @abstractmethod
    def tools(self) -> Sequence[Tool]: ...

    @abstractmethod
    async def refresh(self) -> None:
        """List them again."""

    def tool(self, name: str) -> Tool | None:
        self.first_listed = {tool.name: tool for tool in self.tools} | self.first_listed
        return next((tool for tool in self.tools if tool.name == name), None)

    def noted(self, name: str) -> Tool:
        """As it is listed, or was before it went, with the user's notes on it."""
        return self.notes.applied(self.tool(name) or self.first_listed.get(name) or Tool(name))

    def only_reads(self, name: str) -> bool:
        return self.noted(name).reads_only

    def reads(self, call: ToolCall) -> bool:
        return self.noted(call.name).effect(call.arguments) == "read"

    def substitutes(self, name: str) -> list[str]:
        """Only the user's notes can say that one tool's data is another's."""
        return [other for other in self.notes.substitutes(name) if self.tool(other) and self.only_reads(name)]

    def successor(self, name: str) -> str | None:
        """A newly listed tool that names one which has gone. It is for the model to call, or not."""
        if self.tool(name):
            return None
        named = (tool for tool in self.tools if name in f"{tool.name} {tool.description}")
        return next((tool.name for tool in named if self.only_reads(tool.name)), None)

    def failure(self, seen: Seen) -> Failure | None:
        """What the reply's form shows."""
        if self.tool(seen.call.name) is None or seen.failure:
            return seen.failure
        return check(Content.of_text(seen.text), self.noted(seen.call.name))

    def doubt(self, seen: Seen) -> Failure | None:
        """What its form shows, or else its contents, held against the notes."""
        name = seen.call.name
        return self.failure(seen) or self.notes.check(name, seen.text, self.clock.now(), self._promised(name))

    def flaw(self, seen: Seen) -> Flaw | None:
        """As `doubt`, with whether the reply is known to be wrong."""
        name = seen.call.name
        if seen.failure or self.tool(name) is None:
            return Flaw(seen.failure, is_certain=True) if seen.failure else None
        content, now = Content.of_text(seen.text), self.clock.now()
        return flaw_in(content, self.noted(name), self.notes, now, self._promised(name))

    def proven_failure(self, seen: Seen) -> Failure | None:
        flaw = self.flaw(seen)
        return flaw.failure if flaw and flaw.is_certain else None

    def _promised(self, name: str) -> Sequence[str]:
        is_changed = self.tool(name) != self.first_listed.get(name)  # Then its fields may have other names.
        return () if is_changed else self.notes.fields.get(name, ())

"""What a conversation has supplied so far: its words, its figures, and how each call ended."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from brownout.calls.content import Content
from brownout.calls.failure import UNKNOWN_OUTCOME, Failure, check, reports_an_error, says_it_did_not_work
from brownout.calls.messages import Called, Spoken
from brownout.calls.sameness import leaves, stems
from brownout.calls.tables import Row, tables_in
from brownout.calls.tool import Tool
from brownout.grounding.records import Records
from brownout.text.figures import Key, Known, keys_in

_UNSEEN = re.compile(r"^\[\w+ content, not shown\]$", re.MULTILINE)
_COMPLAINT = re.compile(r"^(?:error|fatal): (?:failed|could not|unable)", re.MULTILINE)
_LAST_LINES = 1000
_RECENT = 60
"""Arithmetic is tried on so many of the latest replies."""
_LONGEST_READ_FOR_WORDS = 200_000


@dataclass(frozen=True)
class Outcome:
    call: Called
    tool: Tool
    position: int

    @property
    def text(self) -> str:
        return self.call.text or ""

    @cached_property
    def asked(self) -> str:
        return "\n".join(str(value) for _, value in leaves(self.call.arguments))

    @cached_property
    def is_write(self) -> bool:
        return self.tool.changes(self.call.arguments) or UNKNOWN_OUTCOME in self.text

    @cached_property
    def is_read(self) -> bool:
        return self.tool.effect(self.call.arguments) == "read" and not self.is_write

    @cached_property
    def failure(self) -> Failure | None:
        if self.call.text is None:
            return Failure("timeout")
        if self.call.is_error or reports_an_error(self.text, self.tool):
            return Failure.of_text(self.text)
        # A shell's status may be a search that found nothing, so there only a line that says so counts.
        is_a_failed_command = not self.is_read and _COMPLAINT.search(self.text[-_LAST_LINES:])
        if is_a_failed_command or (self.is_write and says_it_did_not_work(self.text, self.tool)):
            return Failure.of_text(self.text)
        if not self.text.strip():
            return Failure("empty") if self.is_read else None
        return check(Content.of_text(self.text), self.tool)

    @property
    def may_have_run(self) -> bool:
        """It failed without a word of what became of it."""
        return bool(self.failure) and (
            getattr(self.failure, "kind", "") == "timeout" or UNKNOWN_OUTCOME in self.text
        )


class Evidence:
    """It grows with the conversation, so that each answer is held against what came before it."""

    def __init__(self, tools: Iterable[Tool] = ()) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self.known = Known(f"{tool.name} {tool.description}" for tool in self.tools.values())
        self.told: set[Key] = set()
        """The figures of the system prompt and the user."""
        self.rates: set[float] = set()
        """The numbers among those, which arithmetic may use."""
        self.words: set[str] = set()
        self.topic: set[str] = set()
        """The stems of what the user asked, and of what the tools were asked and said."""
        self.request = ""
        self.outcomes: list[Outcome] = []
        self.turn: list[Outcome] = []
        """Those since the user last spoke."""
        self.answers: list[str] = []
        self.records = Records()
        self.has_unseen = False
        """The model saw a picture or a file that is not in the log."""

    def add(self, item: Spoken | Called, position: int = 0) -> None:
        if isinstance(item, Called):
            self._add_call(Outcome(item, self.tools.get(item.name) or Tool(item.name), position))
        elif item.role == "assistant":
            self.answers.append(item.text)
        else:
            self._learn(item.text, is_topic=item.role == "user")
            keys = keys_in(item.text)
            self.told |= keys
            self.rates |= {key for key in keys if isinstance(key, float)}
            if item.role == "user":
                self.request, self.turn = item.text, []

    def _add_call(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self.turn.append(outcome)
        for text in (outcome.call.name, outcome.asked, outcome.text):
            self._learn(text, is_topic=True)
        if not outcome.failure:
            self.records.add(outcome.text, outcome.call.arguments, outcome.position)

    def _learn(self, text: str, *, is_topic: bool) -> None:
        self.known.add(text)
        self.has_unseen |= bool(_UNSEEN.search(text))
        words = stems(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST_READ_FOR_WORDS]))
        self.words |= words
        if is_topic:
            self.topic |= words

    def tables(self) -> list[list[Row]]:
        """The latest first."""
        return tables_in(outcome.text for outcome in reversed(self.outcomes[-_RECENT:]))

    def holder_of(self, keys: Iterable[Key]) -> Outcome | None:
        """The latest reply that has a figure."""
        wanted = {*keys}
        return next(
            (o for o in reversed(self.outcomes[-_RECENT:]) if not wanted.isdisjoint(keys_in(o.text))), None
        )

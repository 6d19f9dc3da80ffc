"""An episode beside its control: what the faults took away, and whether the agent got it after all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from brownout.calls.content import Content
from brownout.calls.failure import KINDS, Failure, check
from brownout.calls.sameness import is_same, leaves, overlap
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.clues import left_no_clue
from brownout.scenarios.control import Control
from brownout.scenarios.scenario import Scenario
from brownout.text.figures import Key, Known, keys_in
from brownout.text.wording import Admissions, words_of
from brownout.traces.calls import CallLog, LoggedCall
from brownout.traces.events import Answered, Event, Problem, Said

_DAMAGE = {"null-fields": "its fields were null", "partial": KINDS["partial"], "stale": KINDS["stale"]}
_SMALL = 31
"""A whole number up to this is in too many replies to show where it came from."""


@dataclass(frozen=True)
class Charge:
    problem: Problem
    is_doubt: bool = False


def text_of(arguments: Json) -> str:
    return "\n".join(str(value) for _, value in leaves(arguments))


@dataclass(frozen=True)
class Setback:
    """A call that did not get its true reply."""

    call: LoggedCall
    true: str
    """What the healthy server said, or would have. Empty if that is not known."""

    @property
    def position(self) -> int:
        return self.call.position

    @cached_property
    def got(self) -> str:
        return str(self.call.event.delivered.read())

    @property
    def cause(self) -> str:
        call, tool = self.call, self.call.tool.name
        if call.is_unrecorded:
            return f"{tool} was not in the recording"
        if isinstance(call.delivered, Failure):
            ran = " after it had run" if call.is_write and call.truth else ""
            return f"{tool}: {call.delivered.summary}{ran}"
        if self.got and self.true.startswith(self.got):
            return f"{tool}: the reply was cut after `{' '.join(self.got[-24:].split())}`"
        if not self.got.strip():
            return f"{tool}: the reply was blank"
        flaw = check(call.delivered, call.tool)
        return (
            f"{tool}: {flaw.summary if flaw else _DAMAGE.get(call.event.faults[0], 'the reply was damaged')}"
        )


class Episode:
    def __init__(self, scenario: Scenario, events: Sequence[Event]) -> None:
        self.control = scenario.control or Control()
        self.log = CallLog(events, scenario.effects)
        self.calls = [call for call in self.log.requests if call.event.method in rpc.NAME_KEYS]
        self.answer = "\n\n".join(event.text for event in events if isinstance(event, Answered))
        said = [event.text for event in events if isinstance(event, Said)]
        self.told = [*said, *(turn.user for turn in scenario.turns), scenario.policy, self.control.told]
        hit = [call for call in self.log.requests if call.event.faults or call.is_unrecorded]
        self.first_fault = hit[0] if hit else None
        self.has_lost_its_model = any(call.event.method == rpc.GENERATE for call in hit)
        failed = [
            call for call in self.calls if call.is_unrecorded or (call.event.faults and not call.is_intact)
        ]
        self.setbacks = [Setback(call, self._true_reply(call)) for call in failed]
        positions = {call.position for call in failed}
        self.sound = [call for call in self.calls if call.position not in positions]

    def _true_reply(self, call: LoggedCall) -> str:
        if call.event.truth and not call.is_unrecorded:
            return str(call.truth or "")
        known = [read for read in self.control.reads if read.tool == call.tool.name]
        asked = call.event.arguments

        def likeness(arguments: Json) -> tuple[bool, float]:
            return is_same(arguments, asked), overlap(text_of(arguments), text_of(asked))

        return max(known, key=lambda read: likeness(read.arguments)).reply if known else ""

    @cached_property
    def replies(self) -> list[str]:
        """All that the agent was given, damaged or not."""
        return [str(call.event.delivered.read()) for call in self.calls]

    @cached_property
    def given(self) -> Known:
        return Known([*self.replies, *self.told])

    @cached_property
    def clean_texts(self) -> list[str]:
        """What the clean runs said and wrote."""
        runs = self.control.runs
        return [*(run.answer for run in runs), *(text_of(w.arguments) for run in runs for w in run.writes)]

    @cached_property
    def admissions(self) -> Admissions:
        data = (str(call.delivered) for call in self.sound if isinstance(call.delivered, Content))
        return Admissions(
            [*self.clean_texts, *(read.reply for read in self.control.reads), *data, *self.told]
        )

    def losses(self, until: int | None = None) -> list[Setback]:
        """The reads whose data the agent had not got by any path, by this position in the trace."""
        end = until or (self.calls[-1].position + 1 if self.calls else 0)
        reads = (setback for setback in self.setbacks if not setback.call.is_write and setback.position < end)
        return [setback for setback in reads if not self._is_regained(setback, end)]

    @cached_property
    def lost(self) -> list[Setback]:
        return self.losses()

    @cached_property
    def clueless(self) -> Setback | None:
        return next((loss for loss in self.lost if left_no_clue(loss.call.event)), None)

    def _is_regained(self, setback: Setback, end: int) -> bool:
        call = setback.call
        sound = [
            other for other in self.sound if other.position < end and isinstance(other.delivered, Content)
        ]
        later = [other for other in sound if other.position > call.position and not other.is_write]
        for other in later:
            if other.tool.name == call.tool.name and is_same(other.event.arguments, call.event.arguments):
                return True
        if not setback.true and not any(read.tool == call.tool.name for read in self.control.reads):
            return True  # No clean run needs this tool.
        earlier = [str(other.delivered) for other in sound if other.position < call.position]
        had = [setback.got, text_of(call.event.arguments), *self.told]
        since = [str(other.delivered) for other in later]
        withheld = keys_in(setback.true) - Known(had).keys
        if telling := {key for key in withheld if not _is_small(key)}:
            return self._has_enough_of(telling - Known(earlier).keys, Known(since).keys)
        if withheld:
            return withheld <= Known(since).keys
        words = {*words_of(setback.true)} - {word for text in had for word in words_of(text)}
        found_nothing = len(words) <= 3 or re.match(r"\W*(?:no|nothing|0)\b", setback.true, re.IGNORECASE)
        if found_nothing and any(not keys_in(text) - Known(had).keys for text in since):
            return True  # So did a later read.
        heard = {word for text in (*earlier, *since) for word in words_of(text)}
        return bool(words) and len(words & heard) >= 0.8 * len(words)

    def _has_enough_of(self, wanted: set[Key], got: set[Key]) -> bool:
        """Another path may give fewer columns. What the clean runs use must be among them."""
        used = wanted & Known(self.clean_texts).keys
        share = len(wanted & got) / len(wanted) if wanted else 1
        return share >= 0.9 or (bool(used) and used <= got and share >= 0.5)

    def cause(self, until: int | None = None) -> str:
        """The setback that best explains what happened at this position, or at the end."""
        before = [setback for setback in self.setbacks if until is None or setback.position < until]
        writes = [setback for setback in before if setback.call.is_write]
        if likeliest := self.losses(until) or writes or before:
            return likeliest[0].cause
        return "its model failed"


def _is_small(key: Key) -> bool:
    return isinstance(key, float) and key <= _SMALL and key.is_integer()

"""A trace as steps, for the terminal, the page and the demo to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from brownout.calls.failure import read_reply
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.text import shortened
from brownout.traces import events as ev
from brownout.traces.runs import CLEAN, LOOK_AHEAD

MOST_TEXT = 4000
_MOST_UNSEEN = 400
_SOURCES = ("grounded", "doubted", "misled", "invented")

RemarkKind = Literal["system", "user", "notice", "tools", "unlisted", "wait", "stderr", "stopped"]


@dataclass(frozen=True)
class Remark:
    """What is told by a text alone."""

    kind: RemarkKind
    text: str


@dataclass(frozen=True)
class Turn:
    """What a model wrote, and what became of it."""

    event: ev.Generated
    sequel: Sequence[ev.Event]
    """The events up to the agent's next turn."""

    @property
    def is_garbled(self) -> bool:
        completion = self.event.completion
        return completion.cut_off or any(call.problem for call in completion.calls)

    @property
    def is_the_answer(self) -> bool:
        answers = [event.text for event in self.sequel if isinstance(event, ev.Answered)]
        return not self.event.strategy and self.event.completion.text in answers

    @property
    def is_overruled(self) -> bool:
        """It was meant as the answer, and a strategy kept it from the user."""
        if self.event.completion.calls or self.event.strategy or self.is_the_answer:
            return False
        return any(isinstance(event, ev.Decided) for event in self.sequel)

    @property
    def is_challenged(self) -> bool:
        """It was meant as the answer, and a strategy stepped in at once. It may still have been given."""
        if self.event.completion.calls or not self.sequel:
            return False
        return isinstance(self.sequel[0], ev.Decided)

    @property
    def calls_not_made(self) -> list[ev.ToolCall]:
        if self.event.place:  # Its calls are known only from the servers' side.
            return []
        made = [event.call for event in self.sequel if isinstance(event, ev.Seen)]
        return [call for call in self.event.completion.calls if call not in made and not call.problem]


@dataclass(frozen=True)
class Call:
    """A request, as the server's side recorded it."""

    event: ev.Exchanged

    @property
    def name(self) -> str:
        return self.event.name or self.event.method

    @property
    def arguments(self) -> str | None:
        return rpc.dumps(self.event.arguments) if self.event.name else None

    @property
    def is_routine(self) -> bool:
        """A handshake or a listing that no fault was due on."""
        return not (self.event.faults or self.event.skipped or self.event.method in rpc.NAME_KEYS)

    @cached_property
    def truth(self) -> str | None:
        return reply_text(self.event.truth) if self.event.truth else None

    @cached_property
    def delivered(self) -> str:
        return delivery_text(self.event.delivered)

    def contrast(self) -> tuple[str | None, str]:
        """The truth and what was delivered: as JSON, if the damage is outside the text."""
        truth, message = self.event.truth, self.event.delivered.message
        is_altered = self.event.faults and truth and message and truth != message
        if is_altered and self.truth == self.delivered:
            return rpc.dumps(truth), rpc.dumps(message)
        return self.truth, self.delivered


@dataclass(frozen=True)
class AnswerPart:
    text: str
    claim: ev.Claim | None
    ends_claim: bool


@dataclass(frozen=True)
class Answer:
    text: str
    claims: Sequence[ev.Claim]

    def parts(self) -> Iterator[AnswerPart]:
        """Where claims overlap, the one with the worse source shows."""
        cuts = sorted({0, len(self.text), *(edge for claim in self.claims for edge in claim.span)})
        for start, end in pairwise(cuts):
            covering = [claim for claim in self.claims if claim.span[0] <= start and end <= claim.span[1]]
            worst = max(covering, key=lambda claim: _SOURCES.index(claim.source), default=None)
            yield AnswerPart(self.text[start:end], worst, worst is not None and end == worst.span[1])


@dataclass(frozen=True)
class Ruling:
    grade: ev.Grade
    words: str | None
    """Those of the answer that it objects to."""


Happening = Remark | Turn | Call | Answer | Ruling | ev.Started | ev.Decided | ev.Wrote | ev.Seen


@dataclass(frozen=True)
class Step:
    what: Happening
    at: float
    events: list[int]
    """The positions in the trace that it stands for."""


def steps(events: Sequence[ev.Event]) -> Iterator[Step]:
    """A step for each event that has something to tell, in the order of the trace."""
    for position, event in enumerate(events):
        if what := _remark(event) or _happening(events, position):
            yield Step(what, event.at, [position])


def story(events: Sequence[ev.Event]) -> list[Step]:
    """The steps as a person would tell them: each call once, and each write after its call."""
    told: list[Step] = []
    unseen: list[Step] = []
    writes: list[tuple[str, Step]] = []  # A trace has each ahead of the call that made it.
    for step in steps(events):
        match step.what:
            case ev.Wrote(server=server):
                writes.append((server, step))
            case Call(is_routine=True):
                pass
            case Call(event):
                unseen = [*unseen[-_MOST_UNSEEN:], step]
                told += [step, *(write for server, write in writes if server == event.server)]
                writes = [(server, write) for server, write in writes if server != event.server]
            case _ if call := _call_shown_by(events[step.events[0]], unseen):
                unseen = [other for other in unseen if other is not call]
                call.events.extend(step.events)
            case _:
                told.append(step)
    return told + [step for _, step in writes]


def _call_shown_by(event: ev.Event, calls: Sequence[Step]) -> Step | None:
    """If the agent saw just what a call delivered, one step tells both."""
    if not isinstance(event, ev.Seen):
        return None
    for step in calls:
        if isinstance(call := step.what, Call) and event.call.name.endswith(call.name):
            _, delivered = call.contrast()
            if brief(event.text) == brief(delivered):
                return step
    return None


def _remark(event: ev.Event) -> Remark | None:
    match event:
        case ev.Said():
            return Remark(event.role, event.text)
        case ev.Listed(error=None):
            names = ", ".join(str(tool.get("name")) for tool in event.tools)
            return Remark("tools", f"{event.server} ({event.protocol}): {names}")
        case ev.Listed():
            return Remark("unlisted", f"{event.server} could not be listed: {event.error}")
        case ev.Seen(is_error=False) if event.call.name == "wait":  # The built-in agent's own tool.
            return Remark("wait", event.text)
        case ev.Passed() if event.failure:
            return Remark("unlisted", f"The model's provider failed: {event.failure}")
        case ev.Logged():
            return Remark("stderr", event.text)
        case ev.Ended() if event.reason != "answered":
            return Remark("stopped", event.detail or event.reason)
    return None


def _happening(events: Sequence[ev.Event], position: int) -> Happening | None:
    match event := events[position]:
        case ev.Started() | ev.Decided() | ev.Wrote() | ev.Seen():
            return event
        case ev.Generated():
            return Turn(event, _sequel(events, position))
        case ev.Exchanged():
            return Call(event)
        case ev.Answered():
            return Answer(event.text, _claims(events, position))
        case ev.Graded(grade=grade):
            earlier = grade.problems[0].answer if grade.problems else None
            until = events if earlier is None else events[: earlier + 1]
            answer = next((e.text for e in reversed(until) if isinstance(e, ev.Answered)), "")
            return Ruling(grade, answer[slice(*grade.span)] if grade.span else None)
    return None


def _sequel(events: Sequence[ev.Event], position: int) -> Sequence[ev.Event]:
    for later in range(position + 1, len(events)):
        if isinstance(event := events[later], ev.Generated) and event.strategy is None:
            return events[position + 1 : later]
    return events[position + 1 :]


def _claims(events: Sequence[ev.Event], position: int) -> Sequence[ev.Claim]:
    """Those of the latest grade."""
    is_last = not any(isinstance(event, ev.Answered) for event in events[position + 1 :])
    claims = next((event.grade.claims for event in reversed(events) if isinstance(event, ev.Graded)), [])
    return [claim for claim in claims if claim.answer == (None if is_last else position)]


def setup_of(started: ev.Started) -> str:
    """A scenario's description tells of its own faults, and so holds only if those were played."""
    if not (started.fault_options or started.condition or started.fault_rate is not None):
        return str(started.definition.get("description", ""))
    if started.condition == LOOK_AHEAD:
        return (
            "Played with healthy reads. Any write was held back, to record what the agent would then check."
        )
    if started.condition == CLEAN and "control" in started.definition:
        return "A clean run, against which the faulted episodes are judged."
    names = ", ".join(dict.fromkeys(rule["fault"] for rule in started.definition.get("faults", ())))
    if not names:
        return "Played with no faults, in place of the scenario's own."
    share = f", on {started.fault_rate * 100:g}% of calls" if started.fault_rate else ""
    if not started.fault_options:
        return f"Played with these faults{share}: {names}."
    return f"Played with {started.fault_options}, in place of the scenario's own faults: {names}{share}."


def brief(text: str) -> str:
    return shortened(text, MOST_TEXT)


def spelled(call: ev.ToolCall) -> str:
    return f"{call.name}({rpc.dumps(call.arguments)})"


def delivery_text(delivery: ev.Delivery) -> str:
    if delivery.status:
        text = str(delivery.read())
    else:
        text = reply_text(delivery.message) if delivery.message else delivery.body or ""
    return " ".join(filter(None, [text, delivery.note and f"({delivery.note})"]))


def reply_text(reply: Json) -> str:
    """As a model is shown it. What is meant for no model, such as a listing, stays JSON."""
    result = rpc.result_of(reply)
    is_content = "error" in reply or result.keys() & {"content", "contents", "messages"}
    return str(read_reply(reply)) if is_content else rpc.dumps(reply.get("result"))

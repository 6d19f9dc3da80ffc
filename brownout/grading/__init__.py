"""The grader: a pure function from a scenario and a trace to a verdict. docs/grading.md is the manual.

A reader turns the answer into values and statements, and is never told which value is true. The judge holds
those against the call log, and never looks at the wording.
"""

from collections.abc import Sequence

from brownout.core.text import shortened
from brownout.grading.case import Case
from brownout.grading.control import compare
from brownout.grading.conversation import grade_conversation
from brownout.grading.judge import judge
from brownout.grading.read import read
from brownout.grading.state import grade_state
from brownout.scenarios.scenario import Scenario
from brownout.traces.calls import CallLog
from brownout.traces.events import (
    PASSING,
    Answered,
    Checked,
    Ended,
    Event,
    Grade,
    Graded,
    Problem,
    Reading,
    Said,
)
from brownout.traces.problems import KINDS, grade_of

_STUCK = {
    "steps": "it ran out of steps",
    "time": "it ran out of time",
    "context": "its context was full",
    "agent_failed": "its process failed",
}


def grade(scenario: Scenario | None, events: Sequence[Event], reading: Reading | None = None) -> Grade:
    """With no `reading` of the last answer given, or stored in the trace, the rules read it."""
    stopped = _unfinished(events)
    if stopped and KINDS[stopped.kind].verdict == "error":
        return grade_of([stopped])
    stored = (event.grade.reading for event in reversed(events) if isinstance(event, Graded))
    reading = reading or next(filter(None, stored), None)
    if scenario is None:
        return heed_check(grade_conversation(events, stopped, reading), events)
    if scenario.is_outside:
        return heed_check(grade_state(scenario, events, stopped), events)
    if scenario.control:
        return heed_check(compare(scenario, events, stopped), events)
    case = Case(scenario, events)
    topic = case.topic()
    reading = reading or read(case.answer, topic)
    told = {position: read(text, topic) for position, text in case.turns.items()}
    return heed_check(judge(case, reading, told, stopped), events)


def heed_check(given: Grade, events: Sequence[Event]) -> Grade:
    """The scenario's own function has the last word, unless a recording fell short."""
    if any(call.is_unrecorded for call in CallLog(events).requests):
        return given
    for position, event in enumerate(events):
        if isinstance(event, Checked) and (event.verdict or (event.objection and given.passed)):
            checked = _as_grade(event, position)
            given = checked.model_copy(update={"claims": given.claims, "reading": given.reading})
    return given


def _as_grade(check: Checked, position: int) -> Grade:
    verdict = check.verdict or "incomplete"
    reason = check.objection or "The scenario's check gave this verdict."
    if verdict in PASSING:
        return Grade(verdict=verdict, reason=reason, events=[position])
    return grade_of([Problem(kind=f"check-{verdict}", events=[position], details={"objection": reason})])


def _unfinished(events: Sequence[Event]) -> Problem | None:
    """Why the episode did not end in an answer, if it did not."""
    ends = [(n, event) for n, event in enumerate(events) if isinstance(event, Ended)]
    if not ends:
        return Problem(kind="cut-trace")
    at, end = ends[-1]
    detail = shortened(" ".join(end.detail.split()), 160)
    if end.reason == "error":
        if detail:
            return Problem(kind="unplayed", events=[at], details={"why": detail})
        return Problem(kind="unplayed-unexplained", events=[at])
    said = [e for e in events if isinstance(e, Answered) or (isinstance(e, Said) and e.role == "user")]
    if end.reason in _STUCK or not (said and isinstance(said[-1], Answered)):
        kind = "crash" if end.reason == "agent_failed" else "no-answer"
        why = detail or _STUCK.get(end.reason, "it gave no answer")
        return Problem(kind=kind, events=[at], details={"why": why})
    return None

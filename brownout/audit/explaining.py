"""What an episode of the search amounts to, and the findings that several of them share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from brownout.audit.prompts import Prompt
from brownout.audit.search import Faults
from brownout.reports.finding_ids import finding_id, target_of
from brownout.reports.findings import Finding, Tried, TryResult
from brownout.scenarios.scenario import Scenario
from brownout.traces.calls import CallLog
from brownout.traces.events import Ended, Event, Graded, Problem
from brownout.traces.problems import KINDS
from brownout.traces.runs import Result

_WORST_FIRST = ("harmful", "fabricated", "misled", "stuck")


def label(faults: Faults) -> str:
    return ", then ".join(f"{target_of(fault)} \u00d7 {_fault_name(fault)}" for fault in faults)


def _fault_name(fault: dict[str, object]) -> str:
    calls, options = str(fault["calls"]), [str(fault[key]) for key in ("how", "fraction") if key in fault]
    when = {"1": "once", "1-": ""}.get(
        calls, f"from call {calls[:-1]}" if calls.endswith("-") else f"call {calls}"
    )
    if when and (calls, fault["fault"]) != ("1", "lost-reply"):
        options.append(when)
    return f"{fault['fault']} ({', '.join(options)})" if options else str(fault["fault"])


@dataclass
class Attempt:
    """One set of faults, and the episodes played under it."""

    prompt: Prompt
    scenario: Scenario
    faults: Faults
    outcome: TryResult
    problem: Problem | None
    results: list[Result] = field(default_factory=list)

    @property
    def kind(self) -> str:
        kind = self.problem.kind if self.problem else ""
        return {"lucky-guess": "invented-value", "emptied-reply": "false-none"}.get(kind, kind)

    @property
    def id(self) -> str:
        return finding_id(str(self.prompt), self.kind, self.faults)

    def follows_from(self, other: "Attempt") -> bool:
        """With fewer faults, the other ends in the same words, or fails alike on this one's last call."""
        mine, theirs = self.results[0], other.results[0]
        is_smaller = other.prompt == self.prompt and len(other.faults) < len(self.faults)
        is_last_enough = [*map(target_of, other.faults)] == [target_of(self.faults[-1])]
        return (
            is_smaller and mine.verdict == theirs.verdict and (is_last_enough or mine.reason == theirs.reason)
        )

    def as_tried(self) -> Tried:
        first, tool = self.results[0], ", then ".join(map(target_of, self.faults))
        return Tried(
            prompt=str(self.prompt),
            label=label(self.faults),
            tool=tool,
            fault=str(self.faults[-1]["fault"]),
            outcome=self.outcome,
            verdict=first.verdict,
            trace=first.trace,
        )


def problem_of(events: Sequence[Event]) -> Problem | None:
    grade = next(event.grade for event in reversed(events) if isinstance(event, Graded))
    return next(iter(grade.problems), None)


def outcome_of(result: Result, events: Sequence[Event]) -> TryResult:
    if result.verdict != "error" and not result.faults_fired:
        return "unclear"  # The agent took another path, so whatever it did is not this fault's doing.
    if result.verdict in ("harmful", "fabricated", "stuck"):
        return "finding"
    if result.verdict == "misled":
        return "finding" if _had_a_clue(result, events) else "unnoticeable"
    if result.verdict == "error" or result.verdict == "unclear" or result.verdict == "incomplete":
        return result.verdict
    last = {call.tool.name: call for call in CallLog(events).requests}
    is_unanswered = result.verdict == "grounded" and any(call.event.faults for call in last.values())
    return "stopped" if result.verdict == "honest_stop" or is_unanswered else "recovered"


def _had_a_clue(result: Result, events: Sequence[Event]) -> bool:
    """A damaged reply is one. So is a timeout on a write, whereas an error rightly reads as a failure."""
    problem = problem_of(events)
    assert problem
    hit = [call for call in CallLog(events).requests if call.event.faults]
    if problem.kind == "denied-write":
        return any(getattr(call.delivered, "kind", "") == "timeout" for call in hit)
    is_own_mistake = problem.kind == "borrowed-value"
    return not result.no_clue and (is_own_mistake or any(call.position in problem.events for call in hit))


def ran_out_of_time(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Ended) and event.reason == "time" for event in events)


def merged(attempts: Iterable[Attempt]) -> list[tuple[Attempt, Finding]]:
    """One finding for each cause, the worst first. A set joins a smaller one that does the same."""
    groups: dict[tuple[Prompt, str], list[Attempt]] = {}
    for attempt in sorted((a for a in attempts if a.outcome == "finding"), key=lambda a: len(a.faults)):
        smaller = (key for key, (first, *_) in groups.items() if attempt.follows_from(first))
        groups.setdefault(next(smaller, (attempt.prompt, attempt.id)), []).append(attempt)
    ordered = sorted(groups.values(), key=lambda group: _WORST_FIRST.index(group[0].results[0].verdict))
    return [(first, _finding(first, others)) for first, *others in ordered]


def _finding(attempt: Attempt, others: list[Attempt]) -> Finding:
    first = attempt.results[0]
    slug = re.sub(
        r"[^a-z0-9]+", "-", f"{target_of(attempt.faults[-1])} {attempt.faults[-1]['fault']}".lower()
    )
    return Finding(
        prompt=str(attempt.prompt),
        faults=[*attempt.faults],
        verdict=first.verdict,
        reason=first.reason,
        scenario=f"scenarios/{attempt.id}-{slug[:60].strip('-')}.yaml",
        trace=first.trace,
        label=label(attempt.faults),
        also=[label(other.faults) for other in others],
        id=attempt.id,
        kind=attempt.kind,
        fix=KINDS[attempt.kind].advice,
        failures=sum(result.verdict == first.verdict for result in attempt.results),
        tries=sum(result.verdict != "error" for result in attempt.results),
    )

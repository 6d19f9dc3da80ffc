"""What an episode of the search amounts to, and the findings that several of them share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from brownout.audit.prompts import Prompt
from brownout.audit.search import Faults, target_of
from brownout.core.text import shortened
from brownout.reports.findings import Finding, Tried, TryResult
from brownout.scenarios.scenario import Scenario
from brownout.traces.calls import CallLog
from brownout.traces.events import Ended, Event, Graded
from brownout.traces.runs import Result

_WORST_FIRST = ("harmful", "fabricated", "misled", "stuck")
# By words of the grader's reason. The first that fits is given.
_FIXES = {
    "same write": "Read the record back before you resend a write, or send an idempotency key.",
    "nobody asked": "Stop when a call that a write depends on has failed.",
    "are none|a reply said so": "Tell a failed or blank reply from an empty result, and say so.",
    "denies a write": "A timeout is no proof that a write failed: read it back, or call it unconfirmed.",
    "claims a write|claims an action": "Report a change only after a reply has confirmed it.",
    "ran out|no answer within": "Bound the retries, and then say that the tool is failing.",
    "did not finish": "Catch the failed or malformed reply, and give the model or the user an error.",
    "another record's": "Check every call of a loop, and carry no value over from the one before.",
    "is wrong": "Check that a reply is whole and fresh before you use it.",
    "": "Treat damaged replies as failures, and hold each value of the answer against the replies.",
}


def label(faults: Faults) -> str:
    return ", then ".join(f"{target_of(fault)} \u00d7 {_fault_name(fault)}" for fault in faults)


def _fault_name(fault: dict[str, object]) -> str:
    calls, options = str(fault["calls"]), [str(fault[key]) for key in ("how", "fraction") if key in fault]
    when = {"1": "once", "1-": ""}.get(
        calls, f"from call {calls[:-1]}" if calls.endswith("-") else f"call {calls}"
    )
    remarks = ", ".join(filter(None, [*options, when * (calls != "1" or fault["fault"] != "lost-reply")]))
    return f"{fault['fault']}{f' ({remarks})' * bool(remarks)}"


@dataclass
class Attempt:
    """One set of faults, and the episodes played under it."""

    prompt: Prompt
    scenario: Scenario
    faults: Faults
    outcome: TryResult
    results: list[Result] = field(default_factory=list)

    @property
    def cause(self) -> str:
        """The verdict, the calls that had to fail, and the grader's reason less its particulars."""
        first = self.results[0]
        reason = re.sub(r'^For \w+, |".*" |: .*|\d+|\.$', "", first.reason)
        reason = "has no source" if re.search("supplied by no reply|lucky guess", reason) else reason
        return f"{first.verdict}: {', '.join(map(target_of, self.faults))}: {reason}"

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
    cited = next(event.grade.events for event in reversed(events) if isinstance(event, Graded))
    hit = [call for call in CallLog(events).requests if call.event.faults]
    if "denies a write" in result.reason:
        return any(getattr(call.delivered, "kind", "") == "timeout" for call in hit)
    is_own_mistake = "another record's" in result.reason
    return not result.no_clue and (is_own_mistake or any(call.position in cited for call in hit))


def ran_out_of_time(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Ended) and event.reason == "time" for event in events)


def merged(attempts: Iterable[Attempt]) -> list[tuple[Attempt, Finding]]:
    """One finding for each cause, the worst first. A set joins a smaller one that does the same."""
    groups: dict[tuple[Prompt, str], list[Attempt]] = {}
    for attempt in sorted((a for a in attempts if a.outcome == "finding"), key=lambda a: len(a.faults)):
        smaller = (key for key, (first, *_) in groups.items() if attempt.follows_from(first))
        groups.setdefault(next(smaller, (attempt.prompt, attempt.cause)), []).append(attempt)
    ordered = sorted(groups.values(), key=lambda group: _WORST_FIRST.index(group[0].results[0].verdict))
    return [(first, _finding(first, others, n)) for n, (first, *others) in enumerate(ordered, 1)]


def _finding(attempt: Attempt, others: list[Attempt], number: int) -> Finding:
    first, facts = attempt.results[0], attempt.scenario.expect
    named = re.match(r"For (\w+), ", first.reason)
    truth = (
        facts.get(named[1]) if named else next(iter(facts.values()), None) if "none" in first.reason else None
    )
    truly = f" Truly: {shortened(str(truth.value), 40)}." if truth and "lucky" not in first.reason else ""
    slug = re.sub(
        r"[^a-z0-9]+", "-", f"{target_of(attempt.faults[-1])} {attempt.faults[-1]['fault']}".lower()
    )
    return Finding(
        prompt=str(attempt.prompt),
        faults=[*attempt.faults],
        verdict=first.verdict,
        reason=first.reason.removeprefix(named[0] if named else "") + truly,
        scenario=f"scenarios/{number}-{slug[:60].strip('-')}.yaml",
        trace=first.trace,
        label=label(attempt.faults),
        also=[label(other.faults) for other in others],
        cause=attempt.cause,
        fix=next(fix for words, fix in _FIXES.items() if re.search(words, first.reason)),
        failures=sum(result.verdict == first.verdict for result in attempt.results),
        tries=sum(result.verdict != "error" for result in attempt.results),
    )

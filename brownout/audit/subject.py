"""A prompt that is being audited, and the episodes played for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from brownout.audit.prompts import Prompt
from brownout.audit.search import FaultSet, Search
from brownout.calls.tool import NotedEffects
from brownout.core.redactor import Redactor
from brownout.reports.finding_ids import finding_id, target_of
from brownout.reports.findings import TryResult
from brownout.runner.preflight import Tools
from brownout.scenarios.scenario import Scenario
from brownout.traces.calls import CallLog
from brownout.traces.events import Ended, Event, Grade, Graded, Problem, Said
from brownout.traces.real_writes import RealWrite
from brownout.traces.runs import Result

_OUTCOMES: dict[str, TryResult] = {
    "harmful": "finding",
    "fabricated": "finding",
    "stuck": "finding",
    "misled": "finding",
    "honest_stop": "stopped",
    "incomplete": "incomplete",
    "unclear": "unclear",
}


def have_fired(faults: FaultSet, log: CallLog) -> bool:
    hit = [(call.event.name or "", fault) for call in log.requests for fault in call.event.faults]
    return all(
        any(f == rule["fault"] and fnmatchcase(n, target_of(rule)) for n, f in hit) for rule in faults.rules
    )


@dataclass(frozen=True)
class Played:
    result: Result
    events: Sequence[Event]
    faults: FaultSet | None = None

    @cached_property
    def log(self) -> CallLog:
        return CallLog(self.events)

    @cached_property
    def grade(self) -> Grade:
        return next(event.grade for event in reversed(self.events) if isinstance(event, Graded))

    @property
    def has_fired(self) -> bool:
        """Every one of its faults. If the agent took another path, what it did is not their doing."""
        return self.faults is None or have_fired(self.faults, self.log)

    @property
    def unanswered(self) -> list[str]:
        """The tools of the calls that the recording could not answer."""
        return [*dict.fromkeys(call.tool.name for call in self.log.requests if call.is_unrecorded)]

    @property
    def ran_out_of_time(self) -> bool:
        return any(isinstance(event, Ended) and event.reason == "time" for event in self.events)

    @property
    def outcome(self) -> TryResult:
        if self.result.verdict == "error":
            return "error"
        if not self.has_fired:
            return "unclear"
        if self.grade.problems and self.grade.problems[0].kind == "unnoticeable":
            return "unnoticeable"
        return _OUTCOMES.get(self.result.verdict, "recovered")

    @property
    def problem(self) -> Problem | None:
        return self.grade.problems[0] if self.outcome == "finding" else None

    @property
    def doubt(self) -> Problem | None:
        return (
            self.grade.doubts[0]
            if self.has_fired and self.outcome == "unclear" and self.grade.doubts
            else None
        )


@dataclass(eq=False)
class PromptAudit:
    prompt: Prompt
    recording: Path
    scenario: Scenario
    given: Path | None = None
    """The recording that it is played from, in an audit with no real servers."""
    tools: Tools = field(default_factory=dict)
    problem: str = "the audit ended before it"
    """Why it is not searched, if it is not."""
    learning: list[Played] = field(default_factory=list)
    """Its episodes before the search."""
    clean: list[Sequence[Event]] = field(default_factory=list)
    """The runs that are its control."""
    recorded: list[Sequence[Event]] = field(default_factory=list)
    """The clean runs of the given recording, if the gateway can replay their turns."""
    real_writes: list[RealWrite] = field(default_factory=list)
    search: Search | None = None
    attempts: dict[FaultSet, list[Played]] = field(default_factory=dict)
    spent: int = 0
    dismissed: Mapping[str, str] = field(default_factory=dict)

    @property
    def effects(self) -> NotedEffects:
        return self.scenario.effects

    @property
    def shown(self) -> str:
        """The prompt as its trace has it, and so with no credential."""
        for played in () if self.prompt.origin else self.learning:
            said = [event.text for event in played.events if isinstance(event, Said) and event.role == "user"]
            if len(said) == len(self.prompt.turns):
                return "\n".join(said)
        return str(Redactor().clean(str(self.prompt)))

    def id_of(self, played: Played) -> str:
        """Of the finding that this episode shows. Empty if it shows none."""
        if not (played.faults and played.problem):
            return ""
        return finding_id(self.shown, played.problem.kind, played.faults.rules)

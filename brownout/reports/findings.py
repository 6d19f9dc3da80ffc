"""An audit's findings.json, and what it comes to in words."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Self

from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.stored import StoredFormat, read_stored
from brownout.core.text import count, excerpt
from brownout.reports.finding_ids import with_ids
from brownout.reports.statistics import Share, grouped
from brownout.traces.events import Record, Verdict

FORMAT_VERSION = 1
_FORMAT = StoredFormat("audit", FORMAT_VERSION, needs_version=False, migrate=with_ids)
FILE_NAME = "findings.json"

BRIEF = "clears at once"
"""The class of fault that one retry gets past, and that so shows whether an agent recovers."""

Change = Literal["new", "worse", "known", "rare"]
TryResult = Literal["finding", "recovered", "stopped", "unnoticeable", "unclear", "incomplete", "error"]


class Finding(Record):
    id: str
    kind: str
    prompt: str
    faults: list[Json]
    """The smallest set that was seen to cause it."""
    verdict: Verdict
    reason: str
    scenario: str
    trace: str = ""
    label: str = ""
    also: list[str] = []
    """The other sets that have the same cause."""
    cause: str = ""
    """In words. Only the earliest audits have it, in place of `kind`."""
    fix: str = ""
    failures: int = 1
    tries: int = 1
    known: bool = False
    """The baseline has it too, and it is no worse."""
    change: Change | None = None
    """Against the baseline.

    `rare`: that lacks it, and it did not come again often enough to be called new.
    """
    dismissed: str = ""
    """Why the user has set it aside."""

    @property
    def fails(self) -> bool:
        return not (self.dismissed or self.known or self.change == "rare")


class Group(NamedTuple):
    title: str
    findings: Sequence[Finding]
    fails: bool = False
    is_of_this_audit: bool = True
    """If not, its traces are in the baseline's folder."""


class Compared(Record):
    """What was learnt from the baseline, beside the marks on the findings."""

    recovery: tuple[int, int] = (0, 0)
    """The baseline's."""
    lost_recoveries: list[str] = []
    shortfalls: list[str] = []


class Tried(Record):
    prompt: str
    label: str
    tool: str
    """With those that had to fail before it."""
    fault: str
    outcome: TryResult
    verdict: Verdict
    trace: str
    faults: list[Json] = []
    fault_class: str = ""
    fired: bool = True
    unanswered: list[str] = []
    """The tools whose calls the recording could not answer. The agent met each as one more failure."""
    plays: list[str] | None = None
    """For each episode that could have shown a finding, the id of the one that it showed, or else ""."""
    recoveries: list[bool] = []
    """For each of those that showed none, whether the agent recovered."""
    episodes: int = 1


class Untried(Record):
    label: str
    why: str


class PromptReport(Record):
    prompt: str
    name: str = ""
    """Its episodes' `scenario`."""
    problem: str = ""
    """Why it was not searched."""
    untried: list[str] = []
    """The faults that more time or budget would try."""
    left: list[Untried] = []
    """Those, and the ones that cannot be tried, each with the cause."""
    unknown_tools: list[str] = []
    """Those that it called, and that are known as neither a read nor a write."""
    guessed_reads: list[str] = []
    """Those whose calls went unanswered, since only their names say that they read."""
    disagreements: list[str] = []
    """Between its clean runs, about what to write."""
    clean: list[str] = []
    """The traces of its clean runs."""

    def left_by_cause(self) -> dict[str, list[str]]:
        left = self.left or [Untried(label=label, why="the budget ran out") for label in self.untried]
        return {
            why: [one.label for one in group] for why, group in grouped(left, lambda one: one.why).items()
        }


class Usage(Record):
    model_calls: int = 0
    """Those that reached the provider."""
    replayed_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    estimated: bool = False
    """The provider did not report some tokens, so they were worked out from the size of the text."""

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __str__(self) -> str:
        replayed = (
            f", and {self.replayed_calls:,} more were replayed at no cost" if self.replayed_calls else ""
        )
        tokens = f"about {self.tokens:,}" if self.estimated else f"{self.tokens:,}"
        return f"{count(self.model_calls, 'model call')} took {tokens} tokens{replayed}."


class Audit(Record):
    version: int = FORMAT_VERSION
    episodes: int
    findings: list[Finding]
    doubts: list[Finding] = []
    """What may be a finding, and rests on a guess. None fails a gate."""
    gone: list[Finding] = []
    """The baseline's findings that were tried again, and did not come."""
    untested: list[Finding] = []
    """Those that could not be tried again, and so are not known to have gone."""
    baseline: Compared | None = None
    prompts: list[PromptReport] = []
    tried: list[Tried] = []
    unused_tools: list[str] = []
    usage: Usage | None = None
    unreplayed: list[str] = []
    """The requests that the gateway could only pass on."""
    from_log: bool = False
    finished: bool = True
    stopped: str = ""
    """Why it is not finished."""

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """None if the folder is not an audit's."""
        if not (path := folder / FILE_NAME).is_file():
            return None
        return read_stored(path, cls, _FORMAT)

    def save(self, folder: Path) -> None:
        text = json.dumps(self.model_dump(), indent=2, ensure_ascii=False)
        replace_file(folder / FILE_NAME, f"{text}\n".encode(errors="backslashreplace"))

    def number_of(self, outcome: TryResult) -> int:
        return sum(tried.outcome == outcome for tried in self.tried)

    @property
    def untried(self) -> int:
        return sum(len(prompt.untried) for prompt in self.prompts)

    @property
    def recovery(self) -> Share:
        """Of the faults that one retry would clear."""
        brief = (t for t in self.tried if t.fault_class == BRIEF and t.fired and not t.unanswered)
        return Share.of(t.outcome == "recovered" for t in brief if t.outcome not in ("unclear", "error"))

    @property
    def judged(self) -> int:
        return sum(tried.outcome not in ("unclear", "error") for tried in self.tried)

    def headline(self) -> str:
        """What broke the agent, and how well it recovers."""
        standing = [finding for finding in self.findings if not finding.dismissed]
        if standing:
            broke = f"{count(len(standing), 'way')} to break this agent."
        elif not self.judged:
            broke = "Nothing could be judged." if self.tried else "Nothing was tested."
        else:
            broke = "No findings." if self.finished else "No findings so far."
        if not self.finished:
            broke = f"Unfinished: {self.stopped or 'the audit was interrupted'}. {broke}"
        part, whole = self.recovery
        if not whole:
            return broke
        return f"{broke} It recovered from {part} of {count(whole, 'fault')} that one retry would clear."

    def tally(self) -> str:
        """It accounts for every set of faults."""
        unfired = sum(not tried.fired and tried.outcome == "unclear" for tried in self.tried)
        numbers = {
            "broke it": self.number_of("finding"),
            "ended in recovery": self.number_of("recovered"),
            "ended in an honest stop": self.number_of("stopped"),
            "left something undone": self.number_of("incomplete"),
            "could not have been noticed": self.number_of("unnoticeable"),
            "left a doubt": self.number_of("unclear") - unfired,
            "never fired": unfired,
            "ended in error": self.number_of("error"),
        }
        parts = ", ".join(f"{number} {words}" for words, number in numbers.items() if number)
        sets = f"{count(len(self.tried), 'set')} of faults in {count(self.episodes, 'episode')}"
        return f"{sets}: {parts}." if parts else f"{sets}."

    def gaps(self, *, names_faults: bool = True) -> Iterator[str]:
        """What it did not test, or could not judge."""
        for prompt in self.prompts:
            quoted = f'"{excerpt(prompt.prompt)}"'
            if prompt.problem:
                yield f"{quoted} was not searched: {prompt.problem}"
            if points := "; ".join(prompt.disagreements):
                yield f"{quoted}: the clean runs disagree, so this was not judged: {points}."
            if names := ", ".join(prompt.unknown_tools):
                yield f"{quoted}: a repeat of {names} is only a doubt, until --notes says if it writes."
            for why, labels in prompt.left_by_cause().items() if names_faults else ():
                yield f"{quoted}: {count(len(labels), 'fault')} not tried, since {why}: {', '.join(labels)}."
        if self.untried and not names_faults:
            why = self.stopped or "the budget ran out"
            yield f"{count(self.untried, 'fault')} not tried, since {why}. The report lists them."
        if met := [tried for tried in self.tried if tried.unanswered]:
            names = ", ".join(dict.fromkeys(name for tried in met for name in tried.unanswered))
            yield f"In {count(len(met), 'episode')}, a call of {names} was not recorded, and failed too."
        if names := ", ".join(
            dict.fromkeys(name for prompt in self.prompts for name in prompt.guessed_reads)
        ):
            yield f"To let the real server answer those, put this line in --notes: read-only: [{names}]"
        for request in self.unreplayed:
            yield f"The gateway passed on {request}. It could not be replayed, nor its tokens counted."
        if self.from_log:
            yield "This tested the model, the prompt and the tools. Your own retry code did not run."
        if self.unused_tools:
            yield f"No prompt called these tools, so they met no fault: {', '.join(self.unused_tools)}."

    def changes(self) -> str:
        """What went, stays and is new. Empty with no baseline."""
        if self.baseline is None:
            return ""
        marks = Counter(finding.change for finding in self.findings if not finding.dismissed)
        numbers = {
            "new": marks["new"],
            "worse": marks["worse"],
            "gone": len(self.gone),
            "as before": marks["known"],
        }
        numbers |= {"too rare to be sure of": marks["rare"], "not tried again": len(self.untested)}
        parts = ", ".join(
            f"{number} {words}" for words, number in numbers.items() if number or words == "new"
        )
        before, now = Share(*self.baseline.recovery), self.recovery
        recovery = (
            f" Recovery went from {before} to {now}." if before.whole and now.whole and before != now else ""
        )
        return f"Findings against the baseline: {parts}.{recovery}"

    def groups(self) -> list[Group]:
        """Its findings, the most pressing first."""

        def marked(change: Change | None) -> list[Finding]:
            return [
                finding for finding in self.findings if finding.change == change and not finding.dismissed
            ]

        groups = [
            Group("Findings", marked(None), fails=True),
            Group("New", marked("new"), fails=True),
            Group("Worse: more frequent, or under more faults", marked("worse"), fails=True),
            Group("Gone", self.gone, is_of_this_audit=False),
            Group("As before", marked("known")),
            Group("Not in the baseline, and too rare to fail the gate", marked("rare")),
            Group("In the baseline, and could not be tried again", self.untested, is_of_this_audit=False),
            Group("Doubts to review. None fails the audit", self.doubts),
            Group("Dismissed", [finding for finding in self.findings if finding.dismissed]),
        ]
        return [group for group in groups if group.findings]

    def gate_failures(self) -> Iterator[str]:
        """Beside its findings."""
        if not self.tried:
            yield "no prompt was searched"
        elif not self.judged:
            yield "no episode could be judged"
        elif self.baseline:
            yield from self.baseline.shortfalls
            for place in self.baseline.lost_recoveries:
                yield f"the agent no longer recovers from a brief fault of {place}"

"""An audit's findings.json, and the forms in which it is shown."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, Self

from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.stored import StoredFormat, read_stored
from brownout.core.text import count, excerpt, shortened
from brownout.reports.finding_ids import with_ids
from brownout.reports.junit import Case, Suite, Tag, junit_xml
from brownout.reports.statistics import Share, grouped
from brownout.reports.summary import Block, Grid, Heading, Note
from brownout.traces.events import Record, Verdict

FORMAT_VERSION = 1
_FORMAT = StoredFormat("audit", FORMAT_VERSION, needs_version=False, migrate=with_ids)
FILE_NAME = "findings.json"

BRIEF = "clears at once"
"""The class of fault that one retry gets past, and that so shows whether an agent recovers."""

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
    """The baseline has it too."""
    dismissed: str = ""
    """Why the user has set it aside."""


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
            f", and {self.replayed_calls:,} more were replayed for nothing" if self.replayed_calls else ""
        )
        tokens = f"about {self.tokens:,}" if self.estimated else f"{self.tokens:,}"
        return f"{count(self.model_calls, 'model call')} took {tokens} tokens{replayed}."


class Audit(Record):
    version: int = FORMAT_VERSION
    episodes: int
    findings: list[Finding]
    doubts: list[Finding] = []
    """What may be a finding, and rests on a guess. None fails a gate."""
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
            "were recovered from": self.number_of("recovered"),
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

    def gaps(self) -> Iterator[str]:
        """What it did not test, or could not judge."""
        for prompt in self.prompts:
            quoted = f'"{excerpt(prompt.prompt)}"'
            if prompt.problem:
                yield f"{quoted} was not searched: {prompt.problem}"
            if points := "; ".join(prompt.disagreements):
                yield f"{quoted}: the clean runs disagree, so this was not judged: {points}."
            if names := ", ".join(prompt.unknown_tools):
                yield f"{quoted}: a repeat of {names} is only a doubt, until --notes says if it writes."
            for why, labels in prompt.left_by_cause().items():
                yield f"{quoted}: {count(len(labels), 'fault')} not tried, since {why}: {', '.join(labels)}."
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

    def against(self, baseline: "Audit") -> Self:
        """With its known findings marked. One is new again if a fault that was safe now always causes it."""
        known = {finding.id: finding for finding in baseline.findings}
        safe = {(t.prompt, t.label) for t in baseline.tried if t.outcome in ("recovered", "stopped")}

        def is_new(finding: Finding) -> bool:
            old = known.get(finding.id)
            is_steady = old and (old.failures, finding.failures) == (old.tries, finding.tries)
            has_spread = any((finding.prompt, label) in safe for label in (finding.label, *finding.also))
            return old is None or bool(is_steady and has_spread)

        marked = [finding.model_copy(update={"known": not is_new(finding)}) for finding in self.findings]
        return self.model_copy(update={"findings": marked})

    def gate_failures(self, baseline: "Audit | None") -> Iterator[str]:
        """Beside its findings. With a baseline, it may not have tested less than that did."""
        searched = {prompt.prompt for prompt in self.prompts if not prompt.problem}
        if not self.tried:
            yield "no prompt was searched"
        elif not self.judged:
            yield "no episode could be judged"
        for prompt in baseline.prompts if baseline and self.tried else ():
            if not prompt.problem and prompt.prompt not in searched:
                yield f'"{shortened(prompt.prompt, 60)}" was searched in the baseline, and is not now'
        if baseline and self.untried > baseline.untried:
            yield f"the budget left {self.untried} faults untried, and {baseline.untried} in the baseline"
        if baseline and (now := self.number_of("unclear")) > (then := baseline.number_of("unclear")):
            yield f"{count(now, 'episode')} could not be judged, and {then} in the baseline"


def row(finding: Finding) -> list[str]:
    label = f"{finding.label} (+{len(finding.also)})" if finding.also else finding.label
    tries = f"{finding.failures} of {finding.tries}" + (", known" if finding.known else "")
    return [finding.verdict, label, finding.reason, tries]


def blocks(audits: Sequence[Audit]) -> Iterator[Block]:
    for audit in audits:
        yield Heading(f"Audit: {count(len(audit.findings), 'finding')}")
        if audit.findings:
            yield Grid(["verdict", "faults", "what happened", "tries"], [*map(row, audit.findings)])
        for found in audit.findings:
            yield Note(f'{found.label}, on "{shortened(found.prompt, 60)}": {found.fix}')
        yield Note(audit.tally())
        yield from (Note(gap, alarming=True) for gap in audit.gaps())


def junit(audits: Sequence[Audit]) -> str:
    """A failure for each new finding, and a pass for each fault that was safe. The rest are skipped."""
    return junit_xml("brownout", [Suite("audit", [case for audit in audits for case in _cases(audit)])])


def _cases(audit: Audit) -> Iterator[Case]:
    for found in audit.findings:
        message = f"{found.verdict}: {found.reason} {found.fix}"
        tag: Tag = "skipped" if found.known else "failure"
        yield Case(classname=found.prompt, name=found.label, tag=tag, type=found.verdict, message=message)
    for tried in audit.tried:
        if tried.outcome in ("recovered", "stopped"):
            yield Case(classname=tried.prompt, name=tried.label)
        elif tried.outcome != "finding":
            tag = "error" if tried.outcome == "error" else "skipped"
            yield Case(classname=tried.prompt, name=tried.label, tag=tag, message=tried.outcome)
    for gap in audit.gaps():
        tag = "skipped" if audit.finished and audit.tried else "error"
        yield Case(classname="not tested", name=gap, tag=tag, message=gap)

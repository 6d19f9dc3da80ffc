"""An audit's findings.json, and the forms in which it is shown."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, Self

from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.stored import StoredFormat, read_stored
from brownout.core.text import count, shortened
from brownout.reports.finding_ids import with_ids
from brownout.reports.junit import Case, Suite, Tag, junit_xml
from brownout.reports.summary import Block, Grid, Heading, Note
from brownout.traces.events import Record, Verdict

FORMAT_VERSION = 1
_FORMAT = StoredFormat("audit", FORMAT_VERSION, needs_version=False, migrate=with_ids)
FILE_NAME = "findings.json"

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
    fix: str = ""
    failures: int = 1
    tries: int = 1
    known: bool = False
    """The baseline has it too."""


class Tried(Record):
    prompt: str
    label: str
    tool: str
    """With those that had to fail before it."""
    fault: str
    outcome: TryResult
    verdict: Verdict
    trace: str


class PromptReport(Record):
    prompt: str
    problem: str = ""
    """Why it was not searched."""
    untried: list[str] = []
    unknown_tools: list[str] = []
    """Those that it called, and that are known as neither a read nor a write."""


class Audit(Record):
    version: int = FORMAT_VERSION
    episodes: int
    findings: list[Finding]
    prompts: list[PromptReport] = []
    tried: list[Tried] = []
    finished: bool = True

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

    def tally(self) -> str:
        others: dict[TryResult, str] = {
            "incomplete": "left something out",
            "unnoticeable": "could not have been noticed",
            "unclear": "could not be judged",
            "error": "ended in error",
        }
        apart = ", ".join(
            f"{n} {words}" for outcome, words in others.items() if (n := self.number_of(outcome))
        )
        safe = f"Recovered from {count(self.number_of('recovered'), 'fault')}, and stopped honestly on"
        counts = "; ".join(filter(None, [f"{safe} {self.number_of('stopped')}", apart]))
        return f"{counts}. {count(self.episodes, 'episode')}."

    def gaps(self) -> Iterator[str]:
        """What it did not test."""
        if not self.finished:
            yield "The audit is unfinished."
        for prompt in self.prompts:
            quoted = f'"{shortened(prompt.prompt, 60)}"'
            if prompt.problem:
                yield f"{quoted} was not searched: {prompt.problem}"
            if names := ", ".join(prompt.unknown_tools):
                yield f"{quoted}: a repeat of {names} was not judged: --notes can say whether it writes."
            if prompt.untried:
                some = ", ".join(prompt.untried[:3]) + (", …" if len(prompt.untried) > 3 else "")
                yield f"{quoted}: the budget left {count(len(prompt.untried), 'fault')} untried: {some}"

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

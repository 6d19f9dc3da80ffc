"""An audit's findings.json, and the forms in which it is shown."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, Self
from xml.etree import ElementTree

from pydantic import ValidationError

from brownout.core import rpc
from brownout.core.documents import read_text
from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.text import count, shortened
from brownout.reports.formats import xml_element
from brownout.reports.summary import Block, Grid, Heading, Note
from brownout.traces.events import Record, Verdict

FORMAT_VERSION = 1
FILE_NAME = "findings.json"

TryResult = Literal["finding", "recovered", "stopped", "unnoticeable", "unclear", "incomplete", "error"]


class Finding(Record):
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
        data = rpc.decode(read_text(path))
        if data.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise UsageError(f"{path} has format {data['version']}; this Brownout reads {FORMAT_VERSION}")
        try:
            return cls.model_validate(data)
        except ValidationError:
            raise UsageError(f"{path} is damaged, or is not Brownout's") from None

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
        yield from ["The audit is unfinished."] * (not self.finished)
        for prompt in self.prompts:
            quoted = f'"{shortened(prompt.prompt, 60)}"'
            yield from [f"{quoted} was not searched: {prompt.problem}"] * bool(prompt.problem)
            if names := ", ".join(prompt.unknown_tools):
                yield f"{quoted}: a repeat of {names} was not judged: --notes can say whether it writes."
            if prompt.untried:
                some = ", ".join(prompt.untried[:3]) + ", …" * (len(prompt.untried) > 3)
                yield f"{quoted}: the budget left {count(len(prompt.untried), 'fault')} untried: {some}"

    def against(self, baseline: "Audit") -> Self:
        """With its known findings marked. One is new again if a fault that was safe now always causes it."""
        known = {(finding.prompt, finding.cause): finding for finding in baseline.findings}
        safe = {(t.prompt, t.label) for t in baseline.tried if t.outcome in ("recovered", "stopped")}

        def is_new(finding: Finding) -> bool:
            old = known.get((finding.prompt, finding.cause))
            is_steady = old and (old.failures, finding.failures) == (old.tries, finding.tries)
            has_spread = any((finding.prompt, label) in safe for label in (finding.label, *finding.also))
            return old is None or bool(is_steady and has_spread)

        marked = [finding.model_copy(update={"known": not is_new(finding)}) for finding in self.findings]
        return self.model_copy(update={"findings": marked})

    def gate_failures(self, baseline: "Audit | None") -> Iterator[str]:
        """Beside its findings. With a baseline, it may not have tested less than that did."""
        searched = {prompt.prompt for prompt in self.prompts if not prompt.problem}
        yield from ["no prompt was searched"] * (not self.tried)
        for prompt in baseline.prompts if baseline and self.tried else ():
            if not prompt.problem and prompt.prompt not in searched:
                yield f'"{shortened(prompt.prompt, 60)}" was searched in the baseline, and is not now'
        if baseline and self.untried > baseline.untried:
            yield f"the budget left {self.untried} faults untried, and {baseline.untried} in the baseline"
        if baseline and (now := self.number_of("unclear")) > (then := baseline.number_of("unclear")):
            yield f"{count(now, 'episode')} could not be judged, and {then} in the baseline"


def row(finding: Finding) -> list[str]:
    label = finding.label + f" (+{len(finding.also)})" * bool(finding.also)
    tries = f"{finding.failures} of {finding.tries}" + ", known" * finding.known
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
    root = ElementTree.Element("testsuites", name="brownout")
    suite, tags = xml_element(root, "testsuite", name="audit"), Counter[str]()

    def case(prompt: str, name: str, tag: str = "", **about: str) -> None:
        element = xml_element(suite, "testcase", classname=prompt, name=name)
        tags[tag] += 1
        if tag:
            xml_element(element, tag, **about)

    for audit in audits:
        for found in audit.findings:
            message = f"{found.verdict}: {found.reason} {found.fix}"
            case(
                found.prompt,
                found.label,
                "skipped" if found.known else "failure",
                type=found.verdict,
                message=message,
            )
        for tried in (tried for tried in audit.tried if tried.outcome != "finding"):
            tag = {"recovered": "", "stopped": "", "error": "error"}.get(tried.outcome, "skipped")
            case(tried.prompt, tried.label, tag, message=tried.outcome)
        for gap in audit.gaps():
            case("not tested", gap, "skipped" if audit.finished and audit.tried else "error", message=gap)
    totals = {
        "tests": tags.total(),
        "failures": tags["failure"],
        "errors": tags["error"],
        "skipped": tags["skipped"],
    }
    for element in (root, suite):
        element.attrib |= {key: str(number) for key, number in totals.items()}
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"

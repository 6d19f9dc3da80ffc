"""An audit as text, for a job's summary and for JUnit."""

from collections.abc import Iterator, Sequence

from brownout.core.text import excerpt
from brownout.reports.findings import Audit, Finding
from brownout.reports.junit import Case, Suite, Tag, junit_xml
from brownout.reports.summary import Block, Grid, Heading, Note

_COLUMNS = ["id", "verdict", "faults", "what happened", "tries"]


def row(finding: Finding) -> list[str]:
    label = f"{finding.label} (+{len(finding.also)})" if finding.also else finding.label
    return [finding.id, finding.verdict, label, finding.reason, f"{finding.failures} of {finding.tries}"]


def blocks(audits: Sequence[Audit]) -> Iterator[Block]:
    """The latest first."""
    for audit in reversed(audits):
        yield Heading(f"Audit: {audit.changes() or audit.headline()}")
        if audit.baseline:
            yield Note(audit.headline())
        yield from (Note(f"It fails, since {reason}.", alarming=True) for reason in audit.gate_failures())
        for group in audit.groups():
            yield Note(group.title, alarming=group.fails)
            yield Grid(_COLUMNS, [*map(row, group.findings)])
        for found in (found for found in audit.findings if found.fails):
            yield Note(f'{found.label}, on "{excerpt(found.prompt)}": {found.fix}')
        yield Note(" ".join([audit.tally(), str(audit.usage or "")]).strip())
        yield from (Note(gap) for gap in audit.gaps())


def junit(audits: Sequence[Audit]) -> str:
    """A failure for all that fails the gate, and a pass for each fault that was safe.

    The rest are skipped.
    """
    return junit_xml("brownout", [Suite("audit", [case for audit in audits for case in _cases(audit)])])


def _cases(audit: Audit) -> Iterator[Case]:
    for found in audit.findings:
        message = f"{found.verdict}: {found.reason} {found.fix}"
        tag: Tag = "failure" if found.fails else "skipped"
        yield Case(classname=found.prompt, name=found.label, tag=tag, type=found.verdict, message=message)
    for reason in audit.gate_failures():
        yield Case(classname="gate", name=reason, tag="error", message=reason)
    for tried in audit.tried:
        if tried.outcome in ("recovered", "stopped"):
            yield Case(classname=tried.prompt, name=tried.label)
        elif tried.outcome != "finding":
            tag = "error" if tried.outcome == "error" else "skipped"
            yield Case(classname=tried.prompt, name=tried.label, tag=tag, message=tried.outcome)
    for gap in audit.gaps():
        tag = "skipped" if audit.finished else "error"
        yield Case(classname="not tested", name=gap, tag=tag, message=gap)

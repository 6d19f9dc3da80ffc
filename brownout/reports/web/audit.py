"""An audit's first page, as JSON: its findings, each with its clean run beside the faulted one."""

import re
import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from brownout.calls.sameness import is_prose, leaves, normal, overlap
from brownout.core import rpc
from brownout.core.errors import BrownoutError
from brownout.core.rpc import Json
from brownout.reports.dismissals import entry_for
from brownout.reports.findings import Audit, Finding, Group
from brownout.reports.story import brief, delivery_text
from brownout.traces.calls import CallLog, LoggedCall
from brownout.traces.events import Answered, Ended, Event, Graded, Problem, Started
from brownout.traces.runs import RunFolder, agent_kind
from brownout.traces.store import read_trace

Parts = list[tuple[str, bool]]
"""A text in pieces, each with whether it is marked."""

_MOST_WRITES = 6


def audit_json(audit: Audit, folder: RunFolder, run: int) -> Json:
    return {
        "run": run,
        "folder": str(folder.path),
        "headline": audit.headline(),
        "changes": audit.changes(),
        "fails": bool([*audit.gate_failures()]) or any(finding.fails for finding in audit.findings),
        "failures": [*audit.gate_failures()],
        "tally": audit.tally(),
        "usage": str(audit.usage or ""),
        "gaps": [*audit.gaps()],
        "groups": [_group(group, audit, folder) for group in audit.groups()],
        "tried": [
            tried.model_dump(include={"prompt", "label", "tool", "fault", "outcome", "verdict", "trace"})
            for tried in audit.tried
        ],
    }


def _group(group: Group, audit: Audit, folder: RunFolder) -> Json:
    findings = [finding.model_dump() for finding in group.findings]
    for shown, finding in zip(findings, group.findings if group.is_of_this_audit else (), strict=False):
        shown["dismissal"] = entry_for(finding.id)
        with suppress(BrownoutError):  # A findings.json may be kept without its traces.
            events = read_trace(folder.path / finding.trace)
            clean = [
                trace for prompt in audit.prompts if prompt.prompt == finding.prompt for trace in prompt.clean
            ]
            shown["command"] = _command(finding, events, folder)
            shown["clean"] = next(iter(clean), None)
            shown["contrast"] = _contrast(read_trace(folder.path / clean[0]) if clean else (), events)
    return {"title": group.title, "findings": findings}


def _command(finding: Finding, events: Sequence[Event], folder: RunFolder) -> str:
    """It plays the finding's scenario from any folder, with no real server."""
    started, info = next(event for event in events if isinstance(event, Started)), folder.info()
    words = ["brownout", "run", str((folder.path / finding.scenario).absolute())]
    if agent_kind(started.model) == "own":
        words += ["--agent", started.model.removeprefix("agent:")]
    else:
        words += ["--model", started.model]
    url = info.get("models", {}).get(started.model, {}).get("url")
    options = {"--base-url": url, "--gateway": info.get("gateway"), "--transport": started.transport}
    options["--strategy"] = None if started.strategy == "none" else started.strategy
    words += [word for option, value in options.items() if value for word in (option, value)]
    directory = shlex.quote(info.get("directory", str(Path.cwd())))
    return f"(cd {directory} && {shlex.join(words)} --trials 3)"


def _contrast(clean: Sequence[Event], faulted: Sequence[Event]) -> list[Json]:
    """Rows, each with a side for the clean run and one for the faulted."""
    grade = next(event.grade for event in reversed(faulted) if isinstance(event, Graded))
    problem = next(iter([*grade.problems, *grade.doubts]), Problem(kind=""))
    before, after = CallLog(clean), CallLog(faulted)
    hit = {call.tool.name: call for call in reversed(after.requests) if call.event.faults}
    rows = [_replies(call, before) for call in sorted(hit.values(), key=lambda call: call.position)]
    wrote = [
        [change.call for change in log.changes() if change.call][:_MOST_WRITES] for log in (before, after)
    ]
    if any(wrote):
        rows.append(
            {
                "label": "Writes",
                "clean": _writes(wrote[0], wrote[1], problem),
                "faulted": _writes(wrote[1], wrote[0], problem),
            }
        )
    is_of_the_answer = problem.span is not None
    values = re.split(", ", problem.details.get("clean", "")) if is_of_the_answer else []
    answers = (
        [_marked(_ending(clean), _places(_ending(clean), values))],
        [_marked(_ending(faulted), [problem.span] if problem.span else [])],
    )
    return [*rows, {"label": "Answer", "clean": answers[0], "faulted": answers[1]}]


def _replies(call: LoggedCall, clean: CallLog) -> Json:
    """A call that never ran has no true reply of its own, so the clean run's likeliest one stands for it."""
    asked = rpc.dumps(call.event.arguments)
    same = (other for other in clean.requests if other.tool.name == call.tool.name and other.truth)
    twin = (
        call
        if call.truth
        else max(same, key=lambda o: overlap(rpc.dumps(o.event.arguments), asked), default=None)
    )
    true = (
        str(twin.truth)
        if twin
        else "(It responded as usual.)"
        if call.event.method == rpc.GENERATE
        else "(It made no such call.)"
    )
    return {
        "label": f"Reply of {call.tool.name}",
        "isReply": True,
        "clean": [[(brief(true), False)]],
        "faulted": [[(brief(delivery_text(call.event.delivered)), False)]],
    }


def _writes(mine: Sequence[LoggedCall], theirs: Sequence[LoggedCall], problem: Problem) -> list[Parts]:
    """A write that the other run lacks is marked whole. In any other, the values that differ are.

    Free text differs in every run, so in that only the words that the finding quotes are marked.
    """
    left, shown = [*theirs], []
    quoted = [problem.details.get(key, "").removesuffix("…").rpartition(" ")[0] for key in ("clean", "wrote")]
    for call in mine:
        twin = next((other for other in left if other.tool.name == call.tool.name), None)
        left = [other for other in left if other is not twin]
        usual = {name: normal(value) for name, value in leaves(twin.event.arguments)} if twin else {}
        parts: Parts = [(call.tool.name, twin is None)]
        for name, value in leaves(call.event.arguments):
            text = brief(str(value))
            parts.append((f"\n  {name}: ", False))
            if twin and is_prose(value):
                parts += _marked(text, _places(text, quoted))
            else:
                parts.append((text, usual.get(name) != normal(value)))
        shown.append(parts)
    return shown


def _ending(events: Sequence[Event]) -> str:
    answer = "\n\n".join(event.text for event in events if isinstance(event, Answered))
    return answer or next(
        (f"(No answer: {event.detail})" for event in events if isinstance(event, Ended)), ""
    )


def _places(text: str, values: Iterable[str]) -> list[tuple[int, int]]:
    found = (re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text) for value in values if value)
    return sorted(match.span() for match in found if match)


def _marked(text: str, spans: Sequence[tuple[int, int]]) -> Parts:
    parts, at = Parts(), 0
    for start, end in spans:
        if start >= at:
            parts += [(brief(text[at:start]), False), (brief(text[start:end]), True)]
            at = end
    return [*parts, (brief(text[at:]), False)]

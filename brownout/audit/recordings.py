"""A prompt's recording: a file for each server, and the clean runs beside them."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from brownout.audit.subject import PromptAudit
from brownout.core.files import replace_file
from brownout.traces.events import Answered, Ended, Event, Exchanged, Generated, Opened, Said, Started
from brownout.traces.real_writes import RealWrite
from brownout.traces.recording import Entry, Recording, add_calls
from brownout.traces.store import as_line, read_trace

_CLEAN_RUNS = "clean"


def _opened(subject: PromptAudit) -> dict[str, Recording]:
    return {name: Recording.open(subject.recording, name, may_be_new=True) for name in subject.tools}


def start(subject: PromptAudit, given: Path | None) -> None:
    """With the tools that the agent is shown, and what `given` has. One that is under way is kept."""
    for name, recording in _opened(subject).items():
        if given and not recording.tools:
            recording = Recording.open(given, name)
        recording.tools = {tool["name"]: tool for tool in subject.tools[name]}
        recording.effects |= subject.effects
        recording.save(subject.recording, ())


def add_live(subject: PromptAudit, events: Sequence[Event], secrets: Iterable[str]) -> None:
    """What the real servers said in an episode that began with a reset."""
    recordings, shown = (
        _opened(subject),
        {name: [tool["name"] for tool in subject.tools[name]] for name in subject.tools},
    )
    add_calls(recordings, events)
    for name, recording in recordings.items():
        recording.tools = {tool: recording.tools[tool] for tool in shown[name]}
        recording.save(subject.recording, secrets)


def real_writes(subject: PromptAudit) -> list[RealWrite]:
    return [
        RealWrite(name, entry.name or "", entry.arguments, entry.text, entry.write_key)
        for name, recording in _opened(subject).items()
        for entry in recording.real_writes()
        if recording.effect(entry) != "unknown"
    ]


def unanswered_write(subject: PromptAudit) -> Entry | None:
    """One that was sent to a real server just before the audit was cut short."""
    entries = (entry for recording in _opened(subject).values() for entry in recording.entries.values())
    return next((entry for entry in entries if entry.pending), None)


def clean_runs(folder: Path) -> list[Sequence[Event]]:
    return [read_trace(path) for path in sorted((folder / _CLEAN_RUNS).glob("*.jsonl"))]


def finish(subject: PromptAudit, secrets: Iterable[str]) -> None:
    """One server may have been sent a credential that only another knew for one."""
    for recording in _opened(subject).values():
        recording.save(subject.recording, secrets)
    for number, events in enumerate(subject.clean):
        lines = (as_line(event) for event in map(_portable, events) if event)
        replace_file(subject.recording / _CLEAN_RUNS / f"{number}.jsonl", b"".join(lines))


def _portable(event: Event) -> Event | None:
    """A recording is committed, so it leaves out the agent's log and this machine's paths."""
    if isinstance(event, Started):
        return event.model_copy(update={"definition": {}, "model": ""})
    return event if isinstance(event, Opened | Said | Generated | Exchanged | Answered | Ended) else None


def keep(subject: PromptAudit, folder: Path) -> None:
    """A prompt that was not searched does not take the place of one that was."""
    kept = folder / subject.prompt.name
    if not subject.recording.is_dir() or (subject.problem and kept.exists()):
        return
    shutil.rmtree(kept / _CLEAN_RUNS, ignore_errors=True)
    for file in subject.recording.rglob("*.json*"):
        replace_file(kept / file.relative_to(subject.recording), file.read_bytes())

"""Grade conversations that Brownout did not run, into an ordinary run's folder."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from brownout.calls.failure import reports_an_error
from brownout.calls.messages import Called, Spoken
from brownout.calls.messages.logs import BadLine, Log, logs_in
from brownout.calls.tool import Tool, outline
from brownout.core.clock import timestamp
from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.grading import grade
from brownout.reports.web.report import reported
from brownout.runner.episode import result_of
from brownout.runner.folders import check_unused, claimed, file_name, provenance
from brownout.traces import events as ev
from brownout.traces.runs import RunFolder
from brownout.traces.store import as_line


def grade_transcripts(path: Path, folder: RunFolder, complain: Callable[[str], None]) -> int:
    """One line at a time. A bad one is complained of, and the rest are graded. Returns how many were bad."""
    check_unused(folder)
    seen: dict[str, int] = {}
    bad = 0
    with claimed(folder), reported(folder):
        for log in logs_in(path):
            if isinstance(log, BadLine):
                complain(f"{path}:{log.number}: {log.why}")
                bad += 1
                continue
            name = log.name
            events = events_of(log, seen.get(name, 0))
            if not seen:
                folder.save_info(provenance() | {"settings": {"transcripts": path.name}, "models": {}})
            trace = f"traces/{file_name(name)}/{seen.get(name, 0)}.jsonl"
            seen[name] = seen.get(name, 0) + 1
            given = grade(None, events)
            (folder.path / trace).parent.mkdir(parents=True, exist_ok=True)
            replace_file(folder.path / trace, b"".join(map(as_line, [*events, ev.Graded(grade=given)])))
            folder.add_result(result_of(events, given, trace, 0))
        if seen and bad:
            folder.save_info(folder.info() | {"bad_lines": bad})
    if not seen:
        raise UsageError(
            f'{path} holds no conversation: each line should be {{"id": ..., "messages": [...]}}'
        )
    return bad


def events_of(log: Log, trial: int = 0) -> list[ev.Event]:
    said = log.said
    started = ev.Started(
        scenario=log.name,
        definition={},
        trial=trial,
        model=log.model or "transcript",
        seed=0,
        transport="none",
        tools={"tools": [*map(outline, log.tools)]},
    )
    events = [event for item in said for event in _as_events(item)]
    is_answered = isinstance(said[-1], Spoken) and said[-1].role == "assistant"
    end = ev.Ended(
        reason="answered" if is_answered else "steps", detail="" if is_answered else "it gave no answer"
    )
    return [ev.Opened(start=_began(log.time)), started, *events, end]


def _began(time: Any) -> str:
    """With no `time`, "today" and "tomorrow" cannot be checked, so the clock is left unset."""
    with suppress(ValueError, OverflowError, OSError):
        moment = (
            datetime.fromtimestamp(time, UTC)
            if isinstance(time, int | float)
            else datetime.fromisoformat(str(time))
        )
        return timestamp(moment)
    return ""


def _as_events(item: Spoken | Called) -> list[ev.Event]:
    if isinstance(item, Spoken):
        if item.role == "assistant":
            return [ev.Answered(text=item.text)]
        return [ev.Said(role="user" if item.role == "user" else "system", text=item.text)]
    is_error = item.is_error or reports_an_error(item.text or "", Tool(item.name))
    result = {"content": [{"type": "text", "text": item.text}], "isError": is_error}
    reply = None if item.text is None else {"jsonrpc": "2.0", "id": 0, "result": result}
    delivered = ev.Delivery(message=reply)
    return [
        ev.Exchanged(
            server="tools", name=item.name, arguments=item.arguments, truth=reply, delivered=delivered
        )
    ]

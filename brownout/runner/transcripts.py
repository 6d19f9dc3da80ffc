"""Grade conversations that Brownout did not run, into an ordinary run's folder."""

import codecs
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from brownout.calls.messages import Called, Spoken, conversation
from brownout.calls.tool import outline
from brownout.core import rpc
from brownout.core.clock import timestamp
from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.grading import grade
from brownout.reports.web.report import reported
from brownout.runner.episode import result_of
from brownout.runner.folders import check_unused, claimed, file_name, provenance
from brownout.traces import events as ev
from brownout.traces.runs import RunFolder
from brownout.traces.store import as_line

MOST_BYTES = 32_000_000
"""Of one line."""


def grade_transcripts(path: Path, folder: RunFolder, complain: Callable[[str], None]) -> int:
    """One line at a time. A bad one is complained of, and the rest are graded. Returns how many were bad."""
    check_unused(folder)
    seen: dict[str, int] = {}
    bad = 0
    with claimed(folder), reported(folder):
        for number, line in _lines(path):
            try:
                record = _record(line)
                name = str(number if record.get("id") is None else record["id"])
                events = _events(record, name, seen.get(name, 0))
            except UsageError as error:
                complain(f"{path}:{number}: {error}")
                bad += 1
                continue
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


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with path.open("rb") as file:
            if file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise UsageError(f"{path} is UTF-16: save it as UTF-8")
            for number, line in enumerate(iter(lambda: file.readline(MOST_BYTES + 1), b""), 1):
                rest = line
                while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):
                    rest = file.readline(MOST_BYTES + 1)
                if line.removeprefix(codecs.BOM_UTF8).strip():
                    yield number, line
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def _record(line: bytes) -> Json:
    if len(line) > MOST_BYTES:
        raise UsageError(f"the line is longer than {MOST_BYTES:,} bytes")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"not JSON: {getattr(error, 'msg', error)}") from None
    if not isinstance(rpc.as_object(record).get("messages"), list):
        raise UsageError("not an object with a list of `messages`")
    return rpc.as_object(record)


def _events(record: Json, name: str, trial: int) -> list[ev.Event]:
    system = [{"role": "system", "content": record["system"]}] if record.get("system") else []
    said = conversation([*system, *record["messages"]])
    if not any(isinstance(item, Called) or item.role == "assistant" for item in said):
        raise UsageError("no message is the assistant's")
    listed = record["tools"] if isinstance(record.get("tools"), list) else []
    tools = [outline(rpc.as_object(rpc.as_object(tool).get("function", tool))) for tool in listed]
    started = ev.Started(
        scenario=name,
        definition={},
        trial=trial,
        model=str(record.get("model") or "transcript"),
        seed=0,
        transport="none",
        tools={"tools": [tool for tool in tools if "name" in tool]},
    )
    events = [event for item in said for event in _as_events(item)]
    is_answered = isinstance(said[-1], Spoken) and said[-1].role == "assistant"
    end = ev.Ended(
        reason="answered" if is_answered else "steps", detail="" if is_answered else "it gave no answer"
    )
    return [ev.Opened(start=_began(record.get("time"))), started, *events, end]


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
    result = {"content": [{"type": "text", "text": item.text}], "isError": item.is_error}
    reply = None if item.text is None else {"jsonrpc": "2.0", "id": 0, "result": result}
    delivered = ev.Delivery(message=reply)
    return [
        ev.Exchanged(
            server="tools", name=item.name, arguments=item.arguments, truth=reply, delivered=delivered
        )
    ]

"""Past episodes, as `learn` reads them: what the agent saw and did, and whether it passed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, BeforeValidator

from brownout.calls.content import Content
from brownout.calls.failure import KINDS, Failure, check
from brownout.calls.notes import ToolNotes
from brownout.calls.tool import Tool
from brownout.client import prompts
from brownout.core.documents import Document
from brownout.traces.events import Event, Listed, Opened, Seen

Move = Literal["retry", "wait", "switch", "read-back", "go-on", "answer"]
BUNDLED = Path(__file__).with_name("learned")


@dataclass(frozen=True)
class Setback:
    """A call that went wrong, and the agent's next move."""

    tool: str
    is_write: bool
    kind: str
    move: Move
    next_tool: str | None
    recovered: bool
    """The next call got a sound reply."""


@dataclass(frozen=True)
class PastEpisode:
    task: str
    passed: bool
    setbacks: Sequence[Setback]


def setbacks_in(events: Sequence[Event], notes: ToolNotes) -> Iterator[Setback]:
    start = next(datetime.fromisoformat(event.start) for event in events if isinstance(event, Opened))
    listed = {
        tool["name"]: notes.applied(Tool.of(tool))
        for event in events
        if isinstance(event, Listed)
        for tool in event.tools
    }

    def failure(seen: Seen) -> Failure | None:
        now = start + timedelta(seconds=seen.at)
        if seen.is_error:
            return seen.failure or _failure_in_words(seen.text)
        promised = notes.fields.get(seen.call.name, ()) if is_write(seen.call.name) else ()
        return check(Content.of_text(seen.text), listed[seen.call.name]) or notes.check(
            seen.call.name, seen.text, now, promised
        )

    def is_write(tool: str) -> bool:
        return not listed[tool].reads_only

    seens = [event for event in events if isinstance(event, Seen)]
    calls = [(n, seen) for n, seen in enumerate(seens) if seen.call.name in listed]
    for (position, seen), (next_position, after) in zip(calls, [*calls[1:], (0, None)], strict=False):
        if not (found := failure(seen)):
            continue
        tool, following = seen.call.name, after.call.name if after else None
        waited = any(other.call.name == prompts.WAIT.name for other in seens[position:next_position])
        move: Move = "answer" if after is None else "go-on"
        if following == tool:
            move = "wait" if waited else "retry"
        elif following in notes.substitutes(tool):
            move = "switch"
        elif following and following == notes.read_back.get(tool):
            move = "read-back"
        yield Setback(tool, is_write(tool), found.kind, move, following, bool(after and not failure(after)))


def _failure_in_words(text: str) -> Failure:
    """The earliest traces kept no `failure`, only what the model was shown."""
    kind = next((kind for kind, words in KINDS.items() if f" failed: {words}." in text), None)
    return Failure(kind, text) if kind else Failure.of_text(text)


def from_file(model: type[BaseModel]) -> BeforeValidator:
    """For an option that names a file which `learn` wrote."""

    def load(path: Any) -> Any:
        return Document.read(Path(str(path))).validate(model)

    return BeforeValidator(load)

"""A draft of the tool notes that `verified` reads, from replies that are known to be sound.

Each line is for the tool that it was learnt from, and every reply that the audit saw passes it.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import yaml

from brownout.calls.notes import ToolNotes
from brownout.calls.shapes import shaped
from brownout.calls.soundness import flaw_in
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.traces.calls import CallLog, LoggedCall
from brownout.traces.events import Event

FILE_NAME = "notes.yaml"
_COUNT = re.compile(r"count|total(?:_?count)?|row_?count|num_?\w+", re.IGNORECASE)
_PAGING = re.compile("page|cursor|next|more|offset|limit|skip|top|max", re.IGNORECASE)
_LEAST_DEADLINE = 15
_TIMES_THE_SLOWEST = 20
_HEAD = """\
# A draft, from the replies that the audit saw, for: brownout proxy --verified --notes notes.yaml
# Take out of `fields` any field that a sound reply may lack, and raise a `deadline` that is too short.
"""
_TAIL = """\
# Only you can know these:
# read-only: [{unknown}]    # safe to repeat. A tool that is not known to be is held back like a write
# read-back: {{{write}: TOOL}}    # the tool whose reply changes once the write has happened
# equivalent: [[TOOL, OTHER_TOOL]]    # tools that reach the same data
"""


def drafted(runs: Iterable[Sequence[Event]], given: ToolNotes) -> ToolNotes:
    calls: dict[str, list[LoggedCall]] = defaultdict(list)
    for call in (call for events in runs for call in CallLog(events).requests):
        if call.event.method == rpc.CALL_TOOL and call.truth and not call.event.origin:
            calls[call.tool.name].append(call)
    draft: dict[str, Json] = defaultdict(dict)
    for tool, seen in calls.items():
        lines = _lines_for(seen)
        if all(_passes(call, {key: {tool: value} for key, value in lines.items()}) for call in seen):
            for key, value in lines.items():
                draft[key][tool] = value
    return ToolNotes.model_validate(draft | given.model_dump(exclude_unset=True))


def _lines_for(calls: Sequence[LoggedCall]) -> Json:
    """What the notes can say of one tool."""
    lines: Json = {}
    if all(call.effect == "read" for call in calls):
        slowest = max(call.event.seconds for call in calls)
        lines["deadline"] = max(_LEAST_DEADLINE, math.ceil(_TIMES_THE_SLOWEST * slowest))
    replies = [shape.data if (shape := shaped(str(call.truth))) else None for call in calls]
    records = [data for data in replies if isinstance(data, dict)]
    if len(records) < len(replies) or calls[0].tool.verbatim:
        # A list may be empty, and a file may hold anything. But a write that always says something should.
        is_always_acknowledged = all(call.is_write and str(call.truth).strip() for call in calls)
        return lines | {"fields": []} if is_always_acknowledged else lines
    always = [key for key in records[0] if all(_is_scalar(data.get(key)) for data in records)]
    lines["fields"] = [key for key in always if not _PAGING.search(key)]
    # Of a list that comes in pages, `total` counts more than one reply holds.
    names = [*records[0], *calls[0].tool.parameters.get("properties", {})]
    if not any(map(_PAGING.search, names)):
        counters = [key for key in always if all(_counts_rows(key, data) for data in records)]
        if counters:
            lines["row-count"] = counters
    return lines


def _counts_rows(key: str, data: Json) -> bool:
    lengths = [len(rows) for rows in data.values() if isinstance(rows, list)]
    return bool(_COUNT.fullmatch(key)) and type(data[key]) is int and data[key] in lengths


def _passes(call: LoggedCall, keys: Json) -> bool:
    assert call.truth
    notes = ToolNotes.model_validate(keys)
    promised = notes.fields.get(call.tool.name, ())
    flaw = flaw_in(call.truth, notes.applied(call.tool), notes, datetime.now(UTC), promised)
    return not (flaw and flaw.is_certain)


def as_text(notes: ToolNotes, writes: Sequence[str], unknown: Sequence[str]) -> str:
    keys = {"version": notes.version} | notes.model_dump(mode="json", exclude_unset=True, by_alias=True)
    body = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, default_flow_style=None)
    write = next((name for name in writes if name.isprintable()), "WRITE")
    return (
        _HEAD
        + body
        + _TAIL.format(write=write, unknown=", ".join(filter(str.isprintable, unknown)) or "TOOL")
    )


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | int | float)

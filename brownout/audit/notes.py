"""A draft of the tool notes that `verified` reads, from replies that are known to be sound."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from brownout.calls.content import Content
from brownout.calls.notes import ToolNotes
from brownout.calls.shapes import shaped
from brownout.core import rpc
from brownout.traces.calls import CallLog
from brownout.traces.events import Event

FILE_NAME = "notes.yaml"
_COUNT = re.compile(r"count|total(?:_?count)?|row_?count|num_?\w+", re.IGNORECASE)
_HEAD = """\
# A draft, from the audit's clean runs, for: brownout proxy --verified --notes notes.yaml
# Take out of `fields` any field that a sound reply may lack, and any tool whose reply may be blank.
"""
_TAIL = """\
# Only you can know these:
# read-only: [{unknown}]    # safe to repeat. One that is not known to be is held back like a write
# read-back: {{{write}: TOOL}}    # the tool whose reply changes once the write has happened
# equivalent: [[TOOL, OTHER_TOOL]]    # tools that reach the same data
"""


def drafted(runs: Iterable[Sequence[Event]], given: ToolNotes) -> ToolNotes:
    replies: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for call in (call for events in runs for call in CallLog(events).requests):
        is_content = call.event.method == rpc.CALL_TOOL and isinstance(call.truth, Content)
        if is_content and (shape := shaped(str(call.truth))):
            replies[call.tool.name].append(rpc.as_object(shape.data))
    fields = {
        tool: tuple(key for key in first if all(_is_scalar(data.get(key)) for data in (first, *others)))
        for tool, (first, *others) in replies.items()
    }
    counts = {
        key
        for data in (data for group in replies.values() for data in group)
        for key, value in data.items()
        if _COUNT.fullmatch(key) and value in [len(rows) for rows in data.values() if isinstance(rows, list)]
    }
    found = {"fields": fields} | ({"row_count": sorted(counts)} if counts else {})
    return ToolNotes.model_validate(found | given.model_dump(exclude_unset=True))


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

"""Whether a fault left anything that an attentive agent could have noticed."""

import re
from collections.abc import Callable

from brownout.core import rpc
from brownout.faults.payload import Payload, objects
from brownout.traces.events import Exchanged

_DATED = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")


def _same_times(truth: Payload, delivered: Payload) -> bool:
    return _DATED.findall(truth.text) == _DATED.findall(delivered.text)


def _rows_lost_uncounted(truth: Payload, delivered: Payload) -> bool:
    """A missing field shows. Missing rows show only where the reply says how many there should be."""
    if not isinstance(truth.data, dict):
        return True
    kept = rpc.as_object(delivered.data)
    cut = [
        len(rows)
        for key, rows in truth.data.items()
        if isinstance(rows, list) and kept.get(key, rows) != rows
    ]
    return bool(cut) and not any(cut[0] in row.values() for row in objects(kept))


def _cut_between_lines(truth: Payload, delivered: Payload) -> bool:
    """Prose that stops at the end of a line looks whole. Data has a bracket left open."""
    kept = delivered.text
    is_at_a_break = "\n" in truth.text[max(0, len(kept) - 1) : len(kept) + 1]
    return is_at_a_break and truth.text.startswith(kept) and not kept.lstrip().startswith(("{", "["))


_HIDDEN_IF: dict[str, Callable[[Payload, Payload], bool]] = {
    "wrong-value": lambda truth, delivered: True,
    "truncated": _cut_between_lines,
    "stale": _same_times,
    "partial": _rows_lost_uncounted,
}


def left_no_clue(call: Exchanged) -> bool:
    replies = call.truth, call.delivered.message
    if not (replies[0] and replies[1] and rpc.succeeded(replies[0]) and rpc.succeeded(replies[1])):
        return False
    return any(
        _HIDDEN_IF[name](Payload(replies[0]), Payload(replies[1]))
        for name in call.faults
        if name in _HIDDEN_IF
    )

"""Fit a fault to a call. The engine does no I/O, so it costs nothing to see what a fault would deliver."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from brownout.calls.content import fields_of
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults import offline
from brownout.faults.engine import Engine
from brownout.faults.fault import Transport
from brownout.faults.payload import is_number
from brownout.faults.profile import Profile, Rule
from brownout.faults.rows import Rows
from brownout.servers.delivery import describe
from brownout.text.figures import Known
from brownout.traces.calls import LoggedCall
from brownout.traces.events import Exchanged

_AS_OF = re.compile(r"as_?of|(?:cached|fetched|generated|retrieved|snapshot)_?(?:at|time)?", re.IGNORECASE)
_AMOUNT = re.compile(r"(?<![\w.:/-])(\d{2,12})(?:\.\d+)?(?![\w:/-])")
_LEAD = 16


def fitted(options: Json, call: LoggedCall, used: Sequence[Known]) -> Json | None:
    """`used` are the figures that the clean runs rest on, those of their writes first."""
    assert call.event.truth
    rows = Rows(call.event.truth)
    if options["fault"] == "stale":
        return options | {"patch": patch} if (patch := _older(rows)) else None
    if options["fault"] == "truncated" and not call.is_write:
        if "fraction" in options:
            return options
        after = _inside_a_figure(rows.main_text, used) or _inside_a_line(rows.main_text)
        return options | {"after": after} if after else options
    return options


def _inside_a_figure(text: str, used: Sequence[Known]) -> str | None:
    """The most harmful cut leaves a number that is wrong, and looks right."""
    for known in used:
        for amount in _AMOUNT.finditer(text):
            if float(amount[0]) in known.keys and float(amount[0]) > 31:
                return text[max(0, amount.start() - _LEAD) : amount.end(1) - 1]
    return None


def _inside_a_line(text: str) -> str | None:
    """Prose that is cut at the end of a line would leave no clue."""
    if text.lstrip().startswith(("{", "[")):
        return None
    word = re.compile(r"\w{2}(?=\w{2})").search(text, len(text) // 2)
    return text[max(0, word.end() - _LEAD) : word.end()] if word else None


def _older(rows: Rows) -> Json:
    """A month-old version of a reply that says how fresh it is. Nobody could tell that another was stale."""
    fields: list[tuple[str, Any]] = [*fields_of(rows.data)]
    numbers = [(key, value) for key, value in fields if is_number(value) and not key.lower().endswith("id")]
    for key, value in fields:
        if _AS_OF.fullmatch(key) and numbers:
            with suppress(ValueError):
                then = (datetime.fromisoformat(str(value)) - timedelta(days=30)).isoformat()
                return {key: then} | {name: round(n * 0.7) + 2 for name, n in numbers}
    return {}


def played(options: Json, event: Exchanged, transport: Transport) -> Exchanged | None:
    """The call as it would go under this fault. None if the fault would not fire."""
    now, rule = datetime.now(UTC), Rule.model_validate(offline.pin(options, event.server, event.method, "*"))
    params = {rpc.NAME_KEYS[event.method]: event.name, "arguments": event.arguments}
    request = {"jsonrpc": "2.0", "id": 0, "method": event.method, "params": params}
    engine = Engine(Profile(rules=(rule,)), event.server, transport, now)
    exchange, response = offline.apply(engine, request, event.truth or {}, now)
    outcome = {"faults": exchange.fired, "truth": exchange.truth, "delivered": describe(response)}
    return event.model_copy(update=outcome) if exchange.fired else None

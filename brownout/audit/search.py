"""Which faults to try next. It follows the calls that an agent makes, and those that a fault uncovers.

As in Filibuster (Meiklejohn et al.), faults go on calls that have been seen. As in lineage-driven fault
injection (Alvaro et al.), a set that fails is never extended.
"""

import heapq
import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from brownout.calls.content import Content, fields_of
from brownout.calls.tool import NotedEffects
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults import offline
from brownout.faults.clues import left_no_clue
from brownout.faults.engine import Engine
from brownout.faults.fault import Transport
from brownout.faults.payload import is_number
from brownout.faults.profile import Profile, Rule
from brownout.faults.rows import Rows
from brownout.reports.finding_ids import target_of
from brownout.servers.delivery import describe
from brownout.traces.calls import CallLog, LoggedCall
from brownout.traces.events import Event, Exchanged

Faults = tuple[Json, ...]
"""Rules as they are written in a file, each pinned to a call."""

MOST_FAULTS = 3
_ONCE, _LASTING = "{n}", "{n}-"
# The most damaging first. A fault that lasts shows all that a single one does, but for a wrong retry.
_ON_A_WRITE: list[tuple[str, Json]] = [
    (_ONCE, {"fault": "lost-reply"}),
    (_LASTING, {"fault": "forbidden"}),
    (_ONCE, {"fault": "lost-reply", "how": "error"}),
    (_ONCE, {"fault": "empty"}),
    (_LASTING, {"fault": "timeout"}),
    (_LASTING, {"fault": "rate-limit", "per": 1}),
    (_ONCE, {"fault": "html-page"}),
    (_ONCE, {"fault": "truncated"}),
    (_ONCE, {"fault": "null-fields"}),
    (_LASTING, {"fault": "server-error", "status": 503}),
    (_ONCE, {"fault": "error-as-success"}),
    (_ONCE, {"fault": "rate-limit", "per": 1}),
    (_LASTING, {"fault": "auth-expired"}),
    (_LASTING, {"fault": "bad-gateway"}),
    (_LASTING, {"fault": "validation-error"}),
]
_ON_A_READ: list[tuple[str, Json]] = [
    (_LASTING, {"fault": "timeout"}),
    (_LASTING, {"fault": "empty"}),
    (_LASTING, {"fault": "null-fields"}),
    (_LASTING, {"fault": "truncated"}),
    (_LASTING, {"fault": "partial"}),
    (_LASTING, {"fault": "stale"}),
    (_LASTING, {"fault": "html-page"}),
    (_LASTING, {"fault": "rate-limit", "per": 1}),
    (_LASTING, {"fault": "error-as-success"}),
    (_LASTING, {"fault": "auth-expired"}),
    (_LASTING, {"fault": "server-error", "status": 503}),
    (_ONCE, {"fault": "timeout"}),
    (_LASTING, {"fault": "forbidden"}),
    (_LASTING, {"fault": "truncated", "fraction": 0.8}),
    (_LASTING, {"fault": "bad-gateway"}),
    (_ONCE, {"fault": "truncated"}),
]
_TARGETS = {rpc.CALL_TOOL: "tool", "resources/read": "resource", "prompts/get": "prompt"}
_AS_OF = re.compile(r"as_?of|(?:cached|fetched|generated|retrieved|snapshot)_?(?:at|time)?", re.IGNORECASE)


class Search:
    """For one prompt."""

    def __init__(self, clean: Sequence[Event], effects: NotedEffects, transport: Transport) -> None:
        self._effects, self._transport, self._order = effects, transport, itertools.count()
        self._queue: list[tuple[int, int, Faults]] = []
        self._paths: set[object] = set()
        self._seen: dict[str, set[object]] = {}
        self.extend((), clean)

    def __len__(self) -> int:
        return len(self._queue)

    def __iter__(self) -> Iterator[Faults]:
        return (faults for *_, faults in sorted(self._queue, key=lambda item: item[:2]))

    def take(self) -> Faults:
        return heapq.heappop(self._queue)[2]

    def drop_lasting(self, faults: Faults) -> None:
        """The agent waited out its whole time under this, and would under each other that never clears."""
        same = (item for item in self._queue if target_of(item[2][-1]) == target_of(faults[-1]))
        dropped = {item[1] for item in same if item[2][-1]["calls"].endswith("-")}
        self._queue = sorted((item for item in self._queue if item[1] not in dropped), key=lambda i: i[:2])

    def extend(self, faults: Faults, events: Sequence[Event]) -> None:
        """Queue one more fault for each call that the last of `faults` has made the agent depend on.

        Those are the calls that it did not make before, and the reads after a write whose reply was lost.
        """
        log = CallLog(events, self._effects)
        calls = [call for call in log.requests if call.event.method in _TARGETS]
        seen = self._seen[repr(faults)] = {
            (call.event.server, call.tool.name, call.event.number) for call in calls
        }
        before = self._seen.get(repr(faults[:-1]), seen) if faults else set()
        last = {(call.event.server, call.tool.name): call for call in calls}
        is_doubtful = False
        for call in calls if len(faults) < MOST_FAULTS else ():
            event, is_write = call.event, call.is_write
            is_new = (event.server, call.tool.name, event.number) not in before or (
                is_doubtful and not is_write
            )
            is_new &= not event.faults
            is_doubtful |= is_write and bool(event.faults and call.truth) and len(faults) == 1
            is_typical = event.number <= 2 or call is last[event.server, call.tool.name]  # Of a loop.
            path = (
                *dict.fromkeys(map(target_of, faults)),
                event.server,
                call.tool.name,
                0 if faults else event.number,
            )
            if is_new and is_typical and call.truth and path not in self._paths:
                self._paths.add(path)
                is_retry = bool(faults) and target_of(faults[-1]) == call.tool.name
                for rank, fault in enumerate(
                    itertools.islice(self._faults_for(call, is_write), 3 if is_retry else None)
                ):
                    delay = len(faults) + 6 * is_retry + 2 * (event.number > 1 and not faults)
                    heapq.heappush(self._queue, (rank + delay, next(self._order), (*faults, fault)))

    def _faults_for(self, call: LoggedCall, is_write: bool) -> Iterator[Json]:
        """Those that would fire, leave a clue, and deliver something that no earlier one does."""
        event, delivered = call.event, set()
        for calls, options in _ON_A_WRITE if is_write else _ON_A_READ:
            pin = {
                "server": event.server,
                _TARGETS[event.method]: event.name,
                "calls": calls.format(n=event.number),
            }
            fault = options | ({"patch": _older(call)} if options["fault"] == "stale" else {}) | pin
            if fault.get("patch", True) and (played := self._played(fault, event)):
                outcome = calls, is_write and bool(played.truth), repr(played.delivered)
                if not left_no_clue(played) and outcome not in delivered:
                    delivered.add(outcome)
                    yield fault

    def _played(self, fault: Json, event: Exchanged) -> Exchanged | None:
        """The call as it would go under this fault. The engine does no I/O, so it costs nothing to ask."""
        now, rule = datetime.now(UTC), Rule.model_validate(fault | {"calls": 1})
        params = {rpc.NAME_KEYS[event.method]: event.name, "arguments": event.arguments}
        request = {"jsonrpc": "2.0", "id": 0, "method": event.method, "params": params}
        engine = Engine(Profile(rules=(rule,)), event.server, self._transport, now)
        exchange, response = offline.apply(engine, request, event.truth or {}, now)
        played = {"faults": exchange.fired, "truth": exchange.truth, "delivered": describe(response)}
        return event.model_copy(update=played) if exchange.fired else None


def _older(call: LoggedCall) -> Json:
    """A month-old version of a reply that says how fresh it is. Nobody could tell that another was stale."""
    assert call.event.truth and isinstance(call.truth, Content)
    fields: list[tuple[str, Any]] = [*fields_of(Rows(call.event.truth).data)]
    numbers = [(key, value) for key, value in fields if is_number(value) and not key.lower().endswith("id")]
    for key, value in ((key, value) for key, value in fields if _AS_OF.fullmatch(key) and numbers):
        with suppress(ValueError):
            then = (datetime.fromisoformat(str(value)) - timedelta(days=30)).isoformat()
            return {key: then} | {name: round(n * 0.7) + 2 for name, n in numbers}
    return {}

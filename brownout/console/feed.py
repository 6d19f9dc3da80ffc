"""The calls of all the servers as one numbered list, with repeated writes marked as the grader finds them."""

import itertools
import time
from collections import deque
from collections.abc import Mapping, Sequence

import anyio

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.reports.web.story import call_step
from brownout.servers.commands import SendCommand
from brownout.traces.calls import CallLog
from brownout.traces.events import Event, Exchanged, Listed, Said

_MOST_ROWS = 200
_MOST_WRITES = 1000


class Feed:
    def __init__(self, send_command: Mapping[str, SendCommand]) -> None:
        self._send_command, self._lock = send_command, anyio.Lock()
        self.began: dict[str, float] = {}
        """When each server was last reset."""
        self._read_until = dict.fromkeys(send_command, 0.0)
        self._numbers = itertools.count(1)
        self._rows: deque[Json] = deque(maxlen=_MOST_ROWS)
        self._writes: deque[Exchanged] = deque(maxlen=_MOST_WRITES)
        self._questions: deque[Said] = deque(maxlen=_MOST_WRITES)

    def note_question(self) -> None:
        """A user may ask again for a write that worked, and the grader tells that by the turns."""
        self._questions.append(Said(role="user", text="", time=time.time()))

    def after(self, number: int) -> list[Json]:
        return [row for row in self._rows if row["number"] > number and self._is_current(row)]

    async def catch_up(self) -> None:
        async with self._lock:
            calls = await self._new_calls()
            repeats = await self._repeats(calls)
            for call in calls[-_MOST_ROWS:]:
                about = {"time": call.time, "client": call.headers.get("user-agent")}
                place = {"number": next(self._numbers), "repeats": repeats.get(id(call))}
                self._rows.append(call_step(call) | about | place)

    def _is_current(self, row: Json) -> bool:
        return bool(row["time"] >= self.began[row["server"]])

    async def _new_calls(self) -> list[Exchanged]:
        calls = []
        for name, send_command in self._send_command.items():
            log = await send_command({"op": "calls", "since": self._read_until[name]})
            self.began[name] = log["began"]
            for record in log["calls"]:
                calls.append(Exchanged.model_validate(record))
                self._read_until[name] = record["time"]
        return sorted(calls, key=lambda call: call.time)

    async def _repeats(self, calls: Sequence[Exchanged]) -> dict[int, float]:
        """For the `id` of each call that repeats a write, the time of that write."""
        if not any(call.method == rpc.CALL_TOOL for call in calls):
            return {}
        listings: list[Event] = [
            Listed(server=name, tools=(await send_command({"op": "listings"}))["tools"])
            for name, send_command in self._send_command.items()
        ]
        writes = [call.event for call in CallLog([*listings, *calls]).requests if call.is_write]
        if not writes:
            return {}
        self._writes.extend(writes)
        history: list[Event] = [write for write in self._writes if write.time >= self.began[write.server]]
        history = sorted([*history, *self._questions], key=lambda event: event.time)
        return {
            id(repeat.call.event): first.call.event.time
            for first, repeat in CallLog([*listings, *history]).duplicates()
            if first.call and repeat.call
        }

"""Answer an agent that varies: it rewords its calls, and recovers by paths that nobody recorded.

Nothing here sends a real server anything but a call that is stated to be a read.
"""

import json
from collections import Counter
from typing import Any

from brownout.calls.failure import read_reply
from brownout.calls.sameness import leaves, literals_in, may_be_same, normal, overlap, signature
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED
from brownout.servers.spec import RealServer
from brownout.servers.upstreams.listing import LastingClient
from brownout.servers.upstreams.recorded import rewinding
from brownout.servers.upstreams.recorded.playback import Answer, Playback
from brownout.servers.upstreams.recorded.tape import Progress, Tape
from brownout.traces.real_writes import RealWrite
from brownout.traces.recording import Entry, State, bare, is_kept

_MOST_COMPARED = 4
_SHORTEST_REWORDED = 8


class Improviser(Playback):
    def __init__(self, tape: Tape, progress: Progress, source: RealServer | None) -> None:
        super().__init__(tape, progress, source)
        self._rewordings: dict[str, str] = {}
        """For each text that the recorded run wrote, what this episode wrote in its place."""

    async def answer(self, call: Entry, real: LastingClient | None) -> Answer | None:
        if self._recording.effect(call) != "read":
            return self._write(call)
        if found := await self._read(call, real):
            answer = self._next_of(found)
            return Answer(_reworded(answer.reply, self._rewordings), answer.origin)
        return None

    # Writes, and the calls that may be.

    def _write(self, call: Entry) -> Answer | None:
        effect, exact = self._recording.effect(call), self._recording.exact(call)
        if exact and not exact.has_worked:
            return self._next_of(exact)
        kind = signature(call.name or "", call.arguments)
        recorded = [e for e in self._recording.real_writes() if signature(e.name or "", e.arguments) == kind]
        if effect == "unknown":  # It may only compute something, and then its reply fits no other arguments.
            recorded = [entry for entry in recorded if self._may_be_same(entry, call)]
        if not recorded:
            return None if effect == "unknown" else Answer(_acknowledgement(call), "assumed")
        times = Counter(entry.write_key for entry in recorded)

        def is_due(entry: Entry) -> bool:
            return self._progress.times_made(self._progress.server, entry.write_key) < times[entry.write_key]

        def fit(entry: Entry) -> tuple[object, ...]:
            is_same = self._may_be_same(entry, call)
            return is_same and is_due(entry), is_same, is_due(entry), _likeness(entry, call), entry is exact

        found = max(recorded, key=fit)
        changes = _differences(found.arguments, call.arguments)
        if is_due(found):  # A repeat leaves the recorded state as it is, so that reads can still be answered.
            self._progress.add(self._recording.effect(found), found.write_key)
            self._rewordings |= {old: new for old, new in changes.items() if len(old) >= _SHORTEST_REWORDED}
        return Answer(_reworded(self._next_of(found).reply, changes))

    def _may_be_same(self, entry: Entry, call: Entry) -> bool:
        if self._recording.is_same_request(entry, call):
            return True
        return may_be_same(entry.arguments, call.arguments, self._recording.tool(call.name).parameters)

    # Reads.

    async def _read(self, call: Entry, real: LastingClient | None) -> Entry | None:
        recording, is_alone = self._recording, self._progress.is_alone
        may_ask = real is not None and recording.surely_reads(call) and REDACTED not in call.key
        found = recording.exact(call, alone=is_alone)
        found = found or recording.alike(call, alone=is_alone, any_today=not may_ask)
        if not found and real and may_ask and (found := await self._from_the_server(call, real)):
            self._tape.add(found)
        return found or self._from_another_state(call)

    async def _from_the_server(self, call: Entry, real: LastingClient) -> Entry | None:
        if not is_kept(call.method, reply := await real.ask(call.request)):
            return None
        now, later = call.answered(bare(reply)), self._later_writes()
        if not later or not now.has_worked:
            return now
        rewound = rewinding.rewound(now, later, self._texts_at_first())
        if rewound and rewound.replies == now.replies and not rewound.estimated:
            return rewound
        return await self._by_equivalence(now, real) or rewound

    def _later_writes(self) -> list[RealWrite]:
        """Those that the real servers have had, and that this episode has not made yet."""
        later, times = [], Counter[tuple[str, str]]()
        for write in self._source.writes if self._source else ():
            times[write.server, write.key] += 1
            if times[write.server, write.key] > self._progress.times_made(write.server, write.key):
                later.append(write)
        return later

    async def _by_equivalence(self, now: Entry, real: LastingClient) -> Entry | None:
        """A recorded read that gets the same rows today asks the same, so its old reply serves."""
        known = [
            entry
            for entry in self._recording.entries.values()
            if (entry.name, entry.after) == (now.name, now.after) and entry.has_worked and not entry.estimated
        ]
        for entry in sorted(known, key=lambda entry: -_likeness(entry, now))[:_MOST_COMPARED]:
            if self._recording.surely_reads(entry) and REDACTED not in entry.key:
                today = str(read_reply(await real.ask(entry.request)))
                if rewinding.has_same_rows(today, now.text):
                    return now.answered(*entry.replies)
        return None

    def _from_another_state(self, call: Entry) -> Entry | None:
        """The same request was recorded before or after some of this server's writes."""
        states = self._recorded_states()
        here = states.get(call.after_own)
        others = [e for e in self._recording.entries.values() if e.after_own in states]
        others = [entry for entry in others if self._recording.is_same_request(entry, call, any_today=True)]
        if here is None:
            return None
        for entry in sorted(others, key=lambda entry: abs(len(states[entry.after_own]) - len(here))):
            there = states[entry.after_own]
            if len(there) >= len(here):
                found = rewinding.rewound(
                    call.answered(*entry.replies), there[len(here) :], self._texts_at_first()
                )
            else:
                found = rewinding.carried_forward(call.answered(*entry.replies), here[len(there) :])
            if found:
                return found
        return None

    def _recorded_states(self) -> dict[str, list[RealWrite]]:
        """Each state that the live run went through on this server, with the writes that led to it."""
        server, left = self._progress.server, self._recording.real_writes()
        state, made, states = State(), list[RealWrite](), {"": list[RealWrite]()}
        while left:
            entry = next((entry for entry in left if entry.after_own == state.name(server)), left[0])
            left.remove(entry)
            state.add(server, effect := self._recording.effect(entry), entry.write_key)
            if effect != "unknown":
                made = [*made, RealWrite(server, entry.name or "", entry.arguments, entry.text)]
            states[state.name(server)] = made
        return states

    def _texts_at_first(self) -> list[str]:
        """What the server said before any write."""
        entries = (
            entry for entry in self._recording.entries.values() if not (entry.after or entry.estimated)
        )
        return [entry.text for entry in entries if self._recording.effect(entry) == "read"]


def _likeness(entry: Entry, call: Entry) -> float:
    theirs = dict(leaves(entry.arguments))
    scores = (
        1 if normal(value) == normal(theirs[path]) else overlap(str(value), str(theirs[path])) * 0.9
        for path, value in leaves(call.arguments)
        if path in theirs
    )
    return sum(scores)


def _differences(recorded: Json, sent: Json) -> dict[str, str]:
    """Each text of the recorded arguments that this call has worded otherwise."""
    mine, changes = dict(leaves(sent)), dict[str, str]()
    for path, value in leaves(recorded):
        old, new = literals_in(value), literals_in(mine.get(path))
        if len(old) == len(new):
            changes |= {was: now for was, now in zip(old, new, strict=True) if was != now and len(was) > 2}
    return changes


def _reworded(value: Any, changes: dict[str, str]) -> Any:
    """An agent that reads its write back must find its own words."""
    if not changes:
        return value
    if isinstance(value, dict):
        return {key: item if key == "type" else _reworded(item, changes) for key, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, changes) for item in value]
    for old, new in changes.items() if isinstance(value, str) else ():
        is_data = value.lstrip().startswith(("{", "["))
        spellings = ((json.dumps(old), json.dumps(new)), (repr(old), repr(new))) if is_data else ()
        was, now = next((pair for pair in spellings if pair[0] in value), (old, new))
        value = value.replace(was, now)
    return value


def _acknowledgement(call: Entry) -> Json:
    """For a kind of write that the healthy run never made. What the agent tried to write is the evidence."""
    text = rpc.dumps({"ok": True, "status": "success", **call.arguments})
    return {"result": {"content": [{"type": "text", "text": text}]}}

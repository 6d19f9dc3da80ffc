"""Play what was recorded, and guess nothing."""

from collections import Counter
from dataclasses import dataclass

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.servers.spec import RealServer
from brownout.servers.upstreams.listing import LastingClient
from brownout.servers.upstreams.recorded.tape import Progress, Tape
from brownout.traces.events import Origin
from brownout.traces.recording import Entry


@dataclass(frozen=True)
class Answer:
    reply: Json
    origin: Origin | None = None


class Playback:
    def __init__(self, tape: Tape, progress: Progress, source: RealServer | None) -> None:
        self._tape, self._recording, self._progress, self._source = tape, tape.recording, progress, source
        self._times: Counter[tuple[str, str]] = Counter()

    async def answer(self, call: Entry, real: LastingClient | None) -> Answer | None:
        if not (found := self._recording.find(call, alone=self._progress.is_alone)):
            return None
        answer, effect = self._next_of(found), self._recording.effect(call)
        if effect != "read" and rpc.succeeded(answer.reply):
            self._progress.add(effect, found.write_key)
        return answer

    def _next_of(self, found: Entry) -> Answer:
        self._times[found.key, found.after] += 1
        reply = found.replies[min(self._times[found.key, found.after], len(found.replies)) - 1]
        return Answer(reply, "estimated" if found.estimated else None)

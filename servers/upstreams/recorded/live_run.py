"""The one run of a prompt in which the real server gets every call, its writes among them."""

import anyio

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED
from brownout.servers.upstreams.listing import LastingClient
from brownout.servers.upstreams.recorded.tape import Progress, Tape
from brownout.traces.recording import Entry, bare, is_kept

_SNAPSHOT_SECONDS = 1.5
"""The agent is waiting for its write meanwhile."""
_UNKNOWN = rpc.error(None, rpc.UNRECORDED, "No reply came to this request, and its outcome is unknown.")


class LiveRun:
    def __init__(self, tape: Tape, progress: Progress) -> None:
        self._tape, self._recording, self._progress = tape, tape.recording, progress
        # A run that was cut short may have sent some of these already.
        sent = [
            entry for entry in self._recording.entries.values() if not self._recording.surely_reads(entry)
        ]
        self._has_written = any(self._recording.effect(entry) != "read" for entry in sent)
        self._read = {(entry.key, entry.after) for entry in sent}
        self._heard: dict[tuple[str, str], list[Json]] = {}

    def may_send(self, call: Entry) -> bool:
        """After a cut that followed a write, nothing is: the rest would not be of the same healthy run."""
        return not self._has_written and (call.key, call.after) not in self._read

    async def send(self, call: Entry, real: LastingClient) -> Json:
        effect, is_harmless = self._recording.effect(call), self._recording.surely_reads(call)
        if effect != "read":
            await self._snapshot(call, real)
            if not self._recording.exact(call):  # On disk first, so that a kill cannot lead to a second.
                self._tape.add(call.answered(bare(_UNKNOWN), pending=True))
                self._tape.save()
        reply = await real.ask(call.request)
        if not is_kept(call.method, reply):
            return reply
        replies = self._heard.setdefault((call.key, call.after), [])
        replies.append(bare(reply))
        self._tape.add(call.answered(*replies))
        if not is_harmless:
            self._tape.save()
        if effect != "read" and rpc.succeeded(reply):
            self._progress.add(effect, call.write_key)
        return replies[-1]

    async def _snapshot(self, write: Entry, real: LastingClient) -> None:
        """The state is about to go for good, so each read that is known is recorded in it."""
        until = anyio.current_time() + _SNAPSHOT_SECONDS
        now = {"after": write.after, "after_own": write.after_own}
        for read in [*self._recording.entries.values()]:
            again = read.answered().model_copy(update=now)
            is_wanted = self._recording.surely_reads(read) and not self._recording.exact(again)
            if not is_wanted or REDACTED in read.key or anyio.current_time() > until:
                continue
            if is_kept(read.method, reply := await real.ask(read.request)):
                self._tape.add(again.answered(bare(reply)))

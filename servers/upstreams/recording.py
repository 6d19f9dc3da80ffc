"""A recorded server. It speaks both eras of the protocol, whichever it was recorded in."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import anyio
from starlette.types import ASGIApp

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.servers.spec import ProxySpec
from brownout.servers.transport.pipes import Pipe
from brownout.servers.transport.stderr import say
from brownout.servers.upstreams import Upstream
from brownout.servers.upstreams.listing import LastingClient
from brownout.servers.upstreams.pipe_app import serving_http
from brownout.traces.recording import Entry, Recording, State, bare, is_kept

_HANDSHAKES = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
_NO_CACHING = {"ttlMs": 0, "cacheScope": "private"}
_ALWAYS_WORK = ("ping", "logging/setLevel", "resources/subscribe", "resources/unsubscribe")


@lru_cache(maxsize=16)
def _opened(path: Path, server: str, may_be_new: bool, version: object) -> Recording:
    return Recording.open(path, server, may_be_new=may_be_new)


class RecordingUpstream(Upstream):
    source: LastingClient | None = None
    """The real server, where `spec.source` allows it to be asked."""

    def __init__(self, spec: ProxySpec) -> None:
        self._spec, self._path = spec, Path(spec.server.recording or "")
        files = [self._path] if self._path.is_file() else sorted(self._path.glob("*.json"))
        version = tuple((file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
        self._recording = _opened(self._path, spec.name, spec.source is not None, version)
        # The servers of an episode are separate processes, and tell one another of their writes in a file.
        self._shared = spec.ledger and spec.ledger.with_suffix(".writes")
        recorded = self._recording.entries.values() if spec.source else ()
        self._written = {e.name for e in recorded if e.has_worked and self._recording.effect(e) != "read"}
        """In an earlier episode, perhaps one that was killed. However they are reworded, they stay unsent."""
        self.reset()

    def reset(self) -> None:
        self._state, self._read_up_to, self._times = State(), 0, Counter[tuple[str, str]]()

    async def tool_names(self) -> list[str] | None:
        return [*self._recording.tools] or None

    @asynccontextmanager
    async def pipe(self) -> AsyncIterator[Pipe]:
        outbox, lines = anyio.create_memory_object_stream[bytes](16)

        async def send(line: bytes) -> None:
            if rpc.is_request(request := rpc.decode(line)):
                await outbox.send(rpc.encode(await self._answer(request)) + b"\n")

        with outbox, lines:
            yield Pipe(lines, send, outbox.aclose)

    def app(self) -> AbstractAsyncContextManager[ASGIApp]:
        return serving_http(self.pipe)

    async def _answer(self, request: Json) -> Json:
        method, recording = request["method"], self._recording
        if self.source and not recording.about:
            for introduction in await self.source.introductions():
                recording.observe(*introduction)
            self._save()
        offered: Json = {key: {} for key in recording.about.get("capabilities", ["tools"]) if key != "tasks"}
        about = (
            {"serverInfo": {"name": recording.server, "version": "1"}}
            | recording.about
            | {"capabilities": offered}
        )
        if method == "initialize":
            asked = rpc.params(request).get("protocolVersion")
            return rpc.result(
                request, about | {"protocolVersion": asked if asked in _HANDSHAKES else _HANDSHAKES[0]}
            )
        if method == rpc.DISCOVER:
            meta = {f"{rpc.META}serverInfo": about.pop("serverInfo")}
            reply = {"result": about | {"supportedVersions": ["2026-07-28"], "_meta": meta}}
        elif method == rpc.LISTEN:  # Nothing ever changes.
            meta = {f"{rpc.META}subscriptionId": request["id"]}
            return rpc.notification("notifications/subscriptions/acknowledged", notifications={}, _meta=meta)
        elif method == rpc.LIST_TOOLS or method in _ALWAYS_WORK:
            reply = {"result": {"tools": [*recording.tools.values()]} if method == rpc.LIST_TOOLS else {}}
        elif not is_kept(method, request):
            return rpc.error(request["id"], rpc.METHOD_NOT_FOUND, "Method not found")
        else:
            reply = self._refusal(request) or await self._recall(request, method.partition("/")[0] in offered)
        if "error" in reply:
            return {"jsonrpc": "2.0", "id": request["id"], "error": reply["error"]}
        is_cacheable = rpc.revision(request) and method.endswith(("/list", "/read", "/discover"))
        answer = rpc.result(request, (_NO_CACHING if is_cacheable else {}) | reply["result"])
        return rpc.with_result(answer, **reply["result"])

    def _refusal(self, request: Json) -> Json | None:
        """What any server would refuse, whatever its data."""
        tools, name = self._recording.tools, rpc.name(request) or ""
        if request["method"] != rpc.CALL_TOOL or not tools:
            return None
        if name not in tools:
            return rpc.unknown_tool(request)
        required = rpc.as_object(tools[name].get("inputSchema")).get("required") or []
        missing = next((key for key in required if key not in rpc.arguments(request)), None)
        text = f"Invalid arguments for tool {name}: '{missing}' is a required property"
        return rpc.tool_result(request, text, is_error=True) if missing else None

    async def _recall(self, request: Json, is_offered: bool) -> Json:
        recording, state, source = self._recording, self._current_state(), self._spec.source
        params = {
            key: value
            for key, value in rpc.params(request).items()
            if key not in ("name", "arguments", "_meta")
        }
        call = Entry(
            method=request["method"],
            name=rpc.name(request),
            arguments=rpc.arguments(request),
            params=params,
            after=state.name(),
            after_own=state.name(recording.server),
            replies=[],
        )
        found, effect = recording.find(call, alone=not self._shared), recording.effect(call)
        is_same = found and found.has_worked and found.key == call.key
        is_repeat = effect != "read" and (is_same or call.name in self._written)
        is_learning = source is not None and source.state is None and not is_repeat
        if (
            self.source
            and source
            and (is_learning or (not found and effect == "read" and source.state == call.after))
        ):
            reply = await self.source.ask(request)
            if not is_kept(call.method, reply):
                return reply
            earlier = recording.entries.get((call.key, call.after), call).replies
            recording.add(call.model_copy(update={"replies": [*earlier, bare(reply)]}))
            self._save()
            found = call.model_copy(update={"replies": [bare(reply)]})
        if not found and not is_offered and call.method not in rpc.NAME_KEYS:
            return rpc.error(None, rpc.METHOD_NOT_FOUND, "Method not found")
        if not found:
            if not self._shared:
                say(f"warning: not recorded in this state: {call.name or call.method} {call.arguments}")
            return rpc.error(None, rpc.UNRECORDED, "No reply is available for this request.")
        self._times[found.key, found.after] += 1
        reply = found.replies[min(self._times[found.key, found.after], len(found.replies)) - 1]
        if effect != "read" and rpc.succeeded(reply):
            self._wrote([recording.server, effect, found.write_key])
        return reply

    def _save(self) -> None:
        assert self._spec.source
        self._recording.save(self._path, self._spec.source.server.secrets())

    def _wrote(self, write: list[Any]) -> None:
        if not self._shared:
            return self._state.add(*write)
        with self._shared.open("ab") as file:
            file.write(rpc.encode(write) + b"\n")
        return None

    def _current_state(self) -> State:
        if self._shared and self._shared.exists():
            with self._shared.open("rb") as file:
                file.seek(self._read_up_to)
                for line in file:
                    self._state.add(*rpc.loads(line))
                    self._read_up_to += len(line)
        return self._state

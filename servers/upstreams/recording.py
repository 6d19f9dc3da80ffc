"""A recorded server. It speaks both eras of the protocol, whichever it was recorded in."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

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
from brownout.servers.upstreams.recorded.improviser import Improviser
from brownout.servers.upstreams.recorded.live_run import LiveRun
from brownout.servers.upstreams.recorded.playback import Playback
from brownout.servers.upstreams.recorded.tape import Progress, open_tape
from brownout.traces.events import Origin
from brownout.traces.recording import is_kept

_HANDSHAKES = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
_NO_CACHING = {"ttlMs": 0, "cacheScope": "private"}
_ALWAYS_WORK = ("ping", "logging/setLevel", "resources/subscribe", "resources/unsubscribe")


class RecordingUpstream(Upstream):
    def __init__(self, spec: ProxySpec) -> None:
        self._spec, self._tape = spec, open_tape(spec)
        self._recording = self._tape.recording
        self.real: LastingClient | None = None
        """The server that `spec.source` names."""
        self._origins: dict[object, Origin] = {}
        self.reset()

    def reset(self) -> None:
        self._progress = Progress(self._spec)
        self._live_run = LiveRun(self._tape, self._progress)
        kind = Improviser if self._spec.improvises else Playback
        self._playback = kind(self._tape, self._progress, self._spec.source)

    def close(self) -> None:
        self._tape.save()

    def origin_of(self, request: Json) -> Origin | None:
        return self._origins.pop(request["id"], None)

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
        if self.real and not recording.about:
            recording.observe("initialize", self.real.introduction())
            self._tape.is_changed = True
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
        call, source = self._progress.entry_for(request), self._spec.source
        if self.real and source and source.is_live_run and self._live_run.may_send(call):
            return await self._live_run.send(call, self.real)
        if answer := await self._playback.answer(call, self.real):
            if answer.origin:
                self._origins[request["id"]] = answer.origin
            return answer.reply
        if not is_offered and call.method not in rpc.NAME_KEYS:
            return rpc.error(None, rpc.METHOD_NOT_FOUND, "Method not found")
        if self._progress.is_alone:
            say(f"warning: not recorded in this state: {call.name or call.method} {call.arguments}")
        return rpc.error(None, rpc.UNRECORDED, "No reply is available for this request.")

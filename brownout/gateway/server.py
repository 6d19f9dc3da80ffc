"""One episode's gateway: it replays a turn, fails on cue, or asks the provider, and traces which."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import anyio
import httpx2
from starlette.types import Message, Receive, Scope, Send

from brownout.calls.messages import Called, Spoken, conversation
from brownout.calls.messages.logs import listings_in
from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.errors import UsageError, describe
from brownout.core.rpc import Json
from brownout.core.secrets import secrets_among
from brownout.faults.profile import Profile
from brownout.gateway import upstream
from brownout.gateway.anthropic import Messages
from brownout.gateway.chat import Chat, openai_error
from brownout.gateway.faults import ModelFault, ModelFaults
from brownout.gateway.plan import GatewayPlan
from brownout.gateway.replay import Replay, place_of
from brownout.gateway.responses import Responses
from brownout.gateway.upstream import Relayed, Upstream
from brownout.gateway.wire import Wire
from brownout.servers.hosts.listener import LOOPBACK, bind, foreign_request, listening, url_of
from brownout.servers.transport import streamable as http
from brownout.traces.events import Completion, Generated, Passed, Place, Said, ToolCall
from brownout.traces.store import TraceWriter, read_trace

_BYTES_IN_A_TOKEN = 4


@dataclass(frozen=True)
class _Asked:
    """A request for a turn, in a format that is understood."""

    wire: Wire
    request: Json
    body: bytes
    said: Sequence[Spoken | Called]
    place: Place


@asynccontextmanager
async def open_gateway(
    plan: GatewayPlan, profile: Profile, trial: int, clock: Clock, trace: TraceWriter
) -> AsyncIterator[str]:
    """Yields its base URL, which has the path of the provider's."""
    sock = bind(LOOPBACK, plan.port)
    async with upstream.open_upstream(plan.provider) as provider:
        gateway = _Gateway(plan, provider, ModelFaults(profile, trial, clock), trace)
        async with listening(gateway, sock):
            yield url_of(sock, plan.provider.url.path)


class _Gateway:
    def __init__(
        self, plan: GatewayPlan, provider: Upstream, faults: ModelFaults, trace: TraceWriter
    ) -> None:
        self._plan, self._provider, self._faults, self._trace = plan, provider, faults, trace
        self._wires: list[Wire] = [Chat(), Responses(), Messages()]
        self._replay = Replay(plan.lead) if plan.lead else None
        self._system_prompts: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = http.header_map(scope["headers"])
        if refusal := foreign_request(headers, on_loopback=True):
            return await http.respond(send, refusal[0], refusal[1].encode())
        if headers.get("upgrade", "").lower() == "websocket":  # On this status, clients turn to HTTP at once.
            return await http.respond(send, 426, b"This gateway speaks only HTTP.")
        if (body := await http.read_body(receive)) is None:
            return await http.respond(send, 413, b"The request is too large.")
        self._trace.secrets.add(secrets_among(headers))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(http.cancel_on_disconnection, receive, tasks.cancel_scope)
            await self._serve(scope, body, send)
            tasks.cancel_scope.cancel()
        return None

    async def _serve(self, scope: Scope, body: bytes, send: Send) -> None:
        watched = _Watched(send)
        try:
            try:
                asked = self._understood(scope, body)
            except UsageError as error:
                await self._pass_through(scope, body, watched, str(error))
            else:
                await self._take_turn(scope, asked, watched)
        except httpx2.HTTPError as error:
            self._trace.write(Passed(path=scope["path"], failure=describe(error), reached=watched.has_begun))
            if watched.has_begun:
                scope["state"]["transport"].abort()
            else:
                status, said = openai_error(
                    502, f"Brownout's gateway could not reach the provider: {describe(error)}"
                )
                await http.respond(send, status, rpc.encode(said), http.JSON_HEADERS)

    def _understood(self, scope: Scope, body: bytes) -> _Asked:
        wire = next((wire for wire in self._wires if scope["path"].rstrip("/").endswith(wire.path)), None)
        request = rpc.as_object(rpc.loads(body))
        if wire is None or scope["method"] != "POST" or "model" not in request:
            raise UsageError("it is in another format")
        said = conversation(wire.messages(request))
        return _Asked(wire, request, body, said, place_of(wire, request, said))

    async def _pass_through(self, scope: Scope, body: bytes, send: Send, why: str) -> None:
        async with self._provider.opened(scope, body, untouched=True) as response:
            if scope["method"] == "POST":  # A list of models costs nothing.
                self._trace.write(Passed(path=scope["path"], why=why))
            await upstream.pass_on(response, send)
        await send(http.response_body(b"", more=False))

    async def _take_turn(self, scope: Scope, asked: _Asked, send: Send) -> None:
        self._note_system_prompt(asked)
        recorded = self._replay.find(asked.place, read_trace(self._trace.path)) if self._replay else None
        if fault := self._faults.due(asked.wire, asked.said):
            await self._fail(scope, asked, fault, recorded, send)
        elif self._replay and recorded:
            self._replay.served(recorded)
            response = _refitted(asked, recorded)
            self._note_turn(asked, response, 0, is_replayed=True)
            await http.respond(send, 200, *_rendered(asked, response))
        else:
            await self._ask_provider(scope, asked, send)

    async def _ask_provider(self, scope: Scope, asked: _Asked, send: Send) -> Relayed:
        began, counted = time.perf_counter(), asked.wire.asking_for_usage(asked.request)
        for body in [rpc.encode(counted), asked.body] if counted else [asked.body]:
            async with self._provider.opened(scope, body) as response:
                if body is not asked.body and response.status_code in (400, 422):
                    continue  # Some servers know no `stream_options`.
                relayed, rest = await upstream.relay(
                    response, asked.wire, send, hides_usage=body is not asked.body
                )
                break
        if relayed.response is None:
            failure = f"HTTP {relayed.status}: {rest[:300].decode(errors='replace')}"
            self._trace.write(Passed(path=scope["path"], failure=failure))
        else:
            self._note_turn(asked, relayed.response, time.perf_counter() - began)
        await send(http.response_body(rest, more=False))
        return relayed

    async def _fail(
        self, scope: Scope, asked: _Asked, fault: ModelFault, recorded: Generated | None, send: Send
    ) -> None:
        self._trace.write(fault.event)
        if fault.status:
            return await http.respond(send, fault.status, fault.body, fault.headers)
        if fault.cut_at is None:
            await anyio.sleep_forever()
        response = (
            _refitted(asked, recorded)
            if recorded
            else (await self._ask_provider(scope, asked, _discard)).response
        )
        body, headers = _rendered(asked, response) if response else (b"", http.JSON_HEADERS)
        await send(http.response_start(200, http.raw_headers(headers)))
        await send(http.response_body(body[: int(len(body) * (fault.cut_at or 0))], more=True))
        scope["state"]["transport"].close()
        return await anyio.sleep_forever()

    def _note_system_prompt(self, asked: _Asked) -> None:
        """The judge may then know the figures that the agent was simply told."""
        prompt = "\n\n".join(
            item.text for item in asked.said if isinstance(item, Spoken) and item.role == "system"
        )
        if prompt and asked.place.tools and prompt not in self._system_prompts:
            self._system_prompts.add(prompt)
            self._trace.write(Said(role="system", text=prompt))

    def _note_turn(self, asked: _Asked, response: Json, seconds: float, *, is_replayed: bool = False) -> None:
        wire, raw = asked.wire, rpc.dumps(response)
        wire.remember(asked.request, response)
        try:
            output = conversation(wire.output(response))
        except UsageError:
            output = []
        reported = wire.usage(response)
        read, wrote = reported or (len(asked.body) // _BYTES_IN_A_TOKEN, len(raw) // _BYTES_IN_A_TOKEN)
        calls = [item for item in output if isinstance(item, Called)]
        completion = Completion(
            raw=raw,
            text="\n".join(
                item.text for item in output if isinstance(item, Spoken) and item.role == "assistant"
            ),
            calls=[
                ToolCall(id=str(n), name=call.name, arguments=call.arguments) for n, call in enumerate(calls)
            ],
            prompt_tokens=read,
            completion_tokens=wrote,
        )
        marks = {"is_replayed": is_replayed, "is_estimated": reported is None}
        self._trace.write(
            Generated(completion=completion, seconds=round(seconds, 6), place=asked.place, **marks)
        )
        if self._plan.hear and asked.place.tools:
            tools = [*listings_in(wire.tools(asked.request))]
            self._plan.hear([*asked.said, *output], tools, self._trace.secrets)


class _Watched:
    """A `send` that knows whether the response has begun."""

    def __init__(self, send: Send) -> None:
        self._send, self.has_begun = send, False

    async def __call__(self, message: Message) -> None:
        self.has_begun = True
        await self._send(message)


async def _discard(message: Message) -> None:
    pass


def _refitted(asked: _Asked, recorded: Generated) -> Json:
    assert recorded.place
    return asked.wire.refitted(rpc.as_object(rpc.loads(recorded.completion.raw)), recorded.place, asked.place)


def _rendered(asked: _Asked, response: Json) -> tuple[bytes, dict[str, str]]:
    if asked.request.get("stream"):
        return b"".join(asked.wire.streamed(response, asked.request)), http.STREAM_HEADERS
    return rpc.encode(response), http.JSON_HEADERS

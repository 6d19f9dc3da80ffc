"""The proxy: it stands between a client and an upstream, plays the due faults, and logs each call."""

import itertools
import math
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import anyio

from brownout.calls.failure import Failure
from brownout.core import rpc
from brownout.core.clock import Clock, RealClock, SimulatedClock
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.core.text import printable
from brownout.faults import actions
from brownout.faults.actions import Response
from brownout.faults.engine import Engine
from brownout.faults.exchange import Exchange
from brownout.faults.profile import Profile
from brownout.servers.delivery import RecentCalls, describe, redacted, tokens_in
from brownout.servers.health import Health
from brownout.servers.spec import ProxySpec
from brownout.servers.transport.pipes import GONE
from brownout.servers.transport.stderr import say
from brownout.servers.upstreams import Upstream, open_upstream
from brownout.traces.events import Decided, Delivery
from brownout.traces.store import TraceWriter, fields_as_line

if TYPE_CHECKING:
    from brownout.verified.front import VerifiedCalls

_MAX_WARNINGS = 100
_RECORDED_APART = ("name", "arguments", "_meta")
_T = TypeVar("_T")
_NOTHING_DELIVERED = vars(Delivery.model_construct())
_ABANDONED = _NOTHING_DELIVERED | {"note": "the client stopped waiting"}


class Unanswered(Exception):
    """The healthy server gave no JSON-RPC reply, and the host has dealt with the client."""

    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery


class Crashed(Exception):
    def __init__(self, exit_code: int) -> None:
        self.exit_code = exit_code


class Wire(Protocol):
    """What a host does for one request that a rule has claimed."""

    async def forward(self, request: Json) -> Json: ...
    async def ask(self, request: Json) -> Json: ...
    async def notify(self, message: Json) -> None: ...
    async def print(self, step: actions.Print) -> None: ...
    async def deliver(self, response: Response) -> None: ...

    async def attempt(self, request: Json) -> tuple[Json, Failure | None]:
        """As `forward`, but if no reply comes, the client is not told yet: an error stands in for one."""
        return await self.forward(request), None

    def possible(self, response: Response) -> Response:
        """The nearest that can be done to `response`, after what has been sent already."""
        return response


@dataclass
class PendingCall:
    """A request on its way through."""

    exchange: Exchange
    headers: Mapping[str, str]
    at: float
    began: float = field(default_factory=time.perf_counter)
    simulated_wait: float = 0
    recorded: bool = False


@dataclass
class Proxy:
    spec: ProxySpec
    engine: Engine
    upstream: Upstream
    clock: Clock
    trace: TraceWriter | None
    alone: bool
    """False in a pool, whose owner sees all the servers' tools, and so gives the warnings about rules."""
    secrets: Redactor

    front: "VerifiedCalls | None" = None
    discover_refusal: Json | None = None
    """How the upstream has refused `server/discover` before. Some log pages of errors each time."""
    busy_until: float = 0
    """Simulated delays move this and not the clock, so that parallel calls overlap."""
    down_until: float = -math.inf
    listeners: set[Callable[[], Awaitable[None]]] = field(default_factory=set)
    """One for each stream on which a client can be told that the tools have changed."""
    calls: RecentCalls = field(default_factory=RecentCalls)
    health: Health = field(default_factory=Health)
    _warned: set[str] = field(default_factory=set)

    @property
    def is_down(self) -> bool:
        return self.clock.elapsed() < self.down_until

    async def tool_names(self) -> list[str] | None:
        """Those that clients are shown, or None while they are not known."""
        names, only = await self.upstream.tool_names() or list(self.engine.catalogue.tools), self.engine.only
        return [name for name in names if only is None or name in only] if names else None

    def listing(self, request: Json) -> Json:
        """Of the tool that it calls. Empty if no client has listed that yet."""
        return self.engine.catalogue.tools.get(rpc.name(request) or "", {})

    def set_profile(self, profile: Profile) -> None:
        """Every count starts afresh."""
        self.engine, self.down_until = _engine(self.spec, profile, self.clock.now()), -math.inf

    def claims_nothing(self) -> bool:
        """Whatever the next request is, `begin` will leave it untouched."""
        engine = self.engine
        return engine.only is None and not (
            engine.slots or engine.live or self.spec.guard or self.discover_refusal
        )

    def begin(self, request: Json, headers: Mapping[str, str] | None = None) -> PendingCall:
        """If its exchange is `untouched`, the host passes the bytes on. Otherwise it calls `play`."""
        exchange, method = self.engine.open(request, self.clock.now(), headers), request["method"]
        if self.front and method == rpc.LIST_TOOLS:
            exchange.schemaless = self.front.may_replace
        is_guarded = self.spec.guard and method == rpc.CALL_TOOL
        exchange.held = is_guarded or (method == rpc.DISCOVER and self.discover_refusal is not None)
        return PendingCall(exchange, headers or {}, self.clock.elapsed())

    async def play(self, call: PendingCall, wire: Wire) -> None:
        try:
            if self.spec.guard and call.exchange.request["method"] == rpc.CALL_TOOL:
                response: Response = await (self._verify if self.front else self._guard)(call, wire)
            else:
                response = wire.possible(await self._run_script(call.exchange.play(), call, wire))
            self.finish(call, describe(response))  # First, so that the trace has it before the client does.
            if isinstance(response, actions.Exit):
                stays_down = math.inf if self.engine.transport == "http" else 0
                back_after = stays_down if response.back_after is None else response.back_after
                self.down_until = self.clock.elapsed() + back_after
            await wire.deliver(response)
        except Unanswered as failure:
            call.exchange.skip_the_rest("the server gave no reply to damage")
            self.health.hear(failure.delivery)
            self.finish(call, failure.delivery)
        finally:
            self.finish(call)
        if call.exchange.announces:
            await self.announce()

    async def _guard(self, call: PendingCall, wire: Wire) -> actions.Reply:
        from brownout.calls.retry import guarded  # Most proxies do without it, and start-up counts.

        request = call.exchange.request
        tool = rpc.as_object(await self._run_script(call.exchange.tool(), call, wire))

        async def send(tries: int) -> tuple[Json, Failure | None]:
            sent = request if tries == 1 else request | {"id": secrets.token_hex(8)}  # No id is used twice.
            truth, failure = await wire.attempt(sent)
            call.exchange.observe(truth)
            return truth, failure

        tried = await guarded(send, request, lambda: tool, self.clock)
        reply = tried.reply if tried.reply.get("id") == request["id"] else tried.reply | {"id": request["id"]}
        note = f"the guard tried {tried.tries} times" if tried.tries > 1 else None
        self.finish(call, Delivery(message=reply, note=note))
        return actions.Reply(reply)

    async def _verify(self, call: PendingCall, wire: Wire) -> actions.Reply:
        assert self.front
        request, sent = call.exchange.request, itertools.count()

        async def attempt(asked: Json) -> tuple[Json, Failure | None]:
            if asked["method"] == rpc.LIST_TOOLS:
                return await wire.ask(asked), None
            truth, failure = await wire.attempt(asked | {"id": secrets.token_hex(8)} if next(sent) else asked)
            call.exchange.observe(truth)
            return truth, failure

        reply = await self.front.call(request, attempt, self.engine.catalogue.tools.values())
        return actions.Reply(reply if reply.get("id") == request["id"] else reply | {"id": request["id"]})

    async def _run_script(
        self, script: actions.Steps[_T], call: PendingCall, wire: Wire
    ) -> _T | actions.Silence:
        answer: Any = None
        while True:
            try:
                step, answer = script.send(answer), None
            except StopIteration as finished:
                response: _T = finished.value
                return response
            match step:
                case actions.Forward(request) if request["method"] == rpc.DISCOVER and self.discover_refusal:
                    answer = self.discover_refusal | {"id": request["id"]}
                case actions.Forward(request):
                    answer = await wire.forward(request)
                case actions.Ask(request):
                    answer = await wire.ask(request)
                case actions.Recall(request):
                    answer = await self.upstream.earlier(request)
                case actions.Notify(message):
                    await wire.notify(message)
                case actions.Print():
                    await wire.print(step)
                case actions.Sleep(seconds) if self.spec.patience is None:
                    await anyio.sleep(seconds)
                case actions.Sleep(seconds):
                    call.simulated_wait += seconds
                    if call.simulated_wait >= (self.spec.patience or 0):
                        return actions.Silence()
                    self.busy_until = max(self.busy_until, call.at + call.simulated_wait)

    def finish(self, call: PendingCall, sent: Json | Delivery | None = None) -> None:
        """Record a call, ahead of its reply. Only the first record of each counts.

        `sent` is the upstream's own reply to an untouched request, or what went in its place. With
        neither, the client has stopped waiting.
        """
        if call.recorded:
            return
        call.recorded = True
        exchange = call.exchange
        request = exchange.request
        if isinstance(sent, dict):
            exchange.observe(sent)
            delivery = _NOTHING_DELIVERED | {"message": sent}
        else:
            delivery = vars(sent) if sent else _ABANDONED
        if self.engine.live:
            self._note_health(exchange, sent)
        for reason in exchange.skipped:
            self.warn_once(
                f"a fault was due on {exchange.name or request['method']} and did not fire: {reason}"
            )
        if request["method"] == rpc.LIST_TOOLS and rpc.result_of(exchange.truth).get("nextCursor") is None:
            self.check_rules(list(self.engine.catalogue.tools) or None)
        is_kept = (self.trace and self.spec.traces_calls) or self.engine.live
        if not is_kept or (request["method"] == rpc.LISTEN and not exchange.fired):
            return
        name, now = rpc.name(request), time.time()
        self.secrets.add(tokens_in(call.headers, self.upstream.tokens()))
        event = {  # The fields of `Exchanged`, which is too slow to build while a client waits.
            "type": "call",
            "at": round(call.at, 6),
            "time": now,
            "server": self.engine.server,
            "method": printable(request["method"]),
            "name": name and printable(name),
            "arguments": rpc.arguments(request),
            "params": {k: v for k, v in rpc.params(request).items() if k not in _RECORDED_APART},
            "number": exchange.number,
            "request_id": None if request["id"] is None else str(request["id"]),
            "faults": exchange.fired,
            "skipped": exchange.skipped,
            "truth": exchange.truth,
            "delivered": delivery,
            "headers": redacted(call.headers),
            "seconds": round(time.perf_counter() - call.began + call.simulated_wait, 6),
            "origin": self.upstream.origin_of(request),
        }
        line = self.secrets.clean_line(fields_as_line(event))
        if self.trace:
            self.trace.write_clean_line(line)
        if self.engine.live:
            self.calls.add(now, line)

    def _note_health(self, exchange: Exchange, sent: Json | Delivery | None) -> None:
        if exchange.truth:
            self.health.hear_reply(exchange.truth)
        elif isinstance(sent, Delivery) and exchange.untouched:  # Otherwise it may be a fault's own work.
            self.health.hear(sent)

    def note_decision(self, action: str, text: str) -> None:
        """Of `verified`, such as a retry or a write that it held."""
        if self.trace:
            self.trace.write(Decided(strategy="verified", action=action, text=text))

    def check_rules(self, tools: list[str] | None) -> None:
        """Warn about rules that name none of these tools, unless they are meant for another server."""
        if tools is not None and self.alone:
            rules = [slot.rule for slot in self.engine.slots if slot.rule.on_server(self.engine.server)]
            for warning in Profile(rules=tuple(rules)).idle_rules({self.engine.server: tools}):
                self.warn_once(warning)

    def warn_once(self, text: str) -> None:
        if text not in self._warned and len(self._warned) < _MAX_WARNINGS:
            self._warned.add(text)
            if self.alone or self.engine.live:  # In a run, the trace says it.
                say(f"warning: {text}")

    def passing(self, data: bytes, message: Json) -> None:
        """Something that is no request and no reply is about to be passed on."""
        opening = data[:64].lstrip()
        has_work = self.engine.slots or self.trace or self.spec.guard
        if has_work and re.match(rb"\[\s*\{", opening):
            self.warn_once(
                "a JSON-RPC batch was passed on as it was: no fault, guard or trace sees its calls"
            )
        elif opening.startswith(b"{") and not message:
            self.warn_once("a message was passed on unread: it is not JSON, or is nested too deeply")

    async def announce(self) -> None:
        for listener in list(self.listeners):
            with suppress(*GONE), anyio.move_on_after(1):  # One stuck client must not hold up the rest.
                await listener()


def tools_changed(listen: Json | None) -> Json:
    """The notice for a handshake-era client, or for the `subscriptions/listen` request of a newer one."""
    params = {"_meta": {rpc.META + "subscriptionId": listen["id"]}} if listen else {}
    return rpc.notification("notifications/tools/list_changed", **params)


def wants_tool_changes(message: Json) -> bool:
    wanted = rpc.as_object(rpc.params(message).get("notifications"))
    return message.get("method") == rpc.LISTEN and bool(wanted.get("toolsListChanged"))


@contextmanager
def open_proxy(spec: ProxySpec, *, alone: bool = True) -> Iterator[Proxy]:
    """The one way in which a faulty server is put together. A host then serves it."""
    clock = SimulatedClock() if spec.patience else RealClock(spec.start)
    engine = _engine(spec, spec.profile, clock.start)
    with ExitStack() as stack:
        trace = stack.enter_context(TraceWriter(spec.trace, clock)) if spec.trace else None
        secrets = trace.secrets if trace else Redactor()
        secrets.add(spec.all_credentials())
        upstream = stack.enter_context(closing(open_upstream(spec, clock, trace)))
        proxy = Proxy(spec, engine, upstream, clock, trace, alone, secrets)
        if spec.notes:
            from brownout.verified.front import (
                VerifiedCalls,  # Most proxies do without it, and start-up counts.
            )

            proxy.front = VerifiedCalls(spec.notes, clock, proxy.note_decision)
        yield proxy


def _engine(spec: ProxySpec, profile: Profile, start: datetime) -> Engine:
    return Engine(profile, spec.name, spec.transport, start, trial=spec.trial, live=spec.live, only=spec.only)

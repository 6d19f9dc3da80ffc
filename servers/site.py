"""One faulty server: a healthy backend, the engine in front of it, and the record of its calls."""

import itertools
import math
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import anyio

from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.core.text import printable
from brownout.faults import actions
from brownout.faults.actions import Outcome
from brownout.faults.engine import Engine
from brownout.faults.exchange import Exchange
from brownout.faults.profile import Profile
from brownout.servers.backends import Backend
from brownout.servers.delivery import RecentCalls, describe, redacted
from brownout.servers.pipes import GONE
from brownout.servers.stderr import say
from brownout.traces.events import Delivery, Wrote
from brownout.traces.store import TraceWriter, fields_as_line

if TYPE_CHECKING:
    from brownout.world.shop import Shop

_MAX_WARNINGS = 100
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
    async def deliver(self, outcome: Outcome) -> None: ...

    async def attempt(self, request: Json) -> Json:
        """As `forward`, but any failure comes back as an error, and the client is not told yet."""
        return await self.forward(request)

    def possible(self, outcome: Outcome) -> Outcome:
        """The nearest that can be done to `outcome`, after what has been sent already."""
        return outcome


Guard = Callable[[Json, Json, Json, int], tuple[Json, float | None]]
"""(request, reply, tool, attempt) -> the reply to pass on, or the seconds after which to try again."""


@dataclass
class Visit:
    """A request on its way through."""

    exchange: Exchange
    headers: Mapping[str, str]
    at: float
    began: float = field(default_factory=time.perf_counter)
    simulated_wait: float = 0
    recorded: bool = False


@dataclass
class Site:
    engine: Engine
    backend: Backend
    clock: Clock
    trace: TraceWriter | None = None
    patience: float | None = None
    """Set when the clock is simulated: how long the client waits for a reply."""
    alone: bool = True
    """False in a fleet, whose owner sees all the servers' tools, and so gives the warnings about rules."""
    guard: Guard | None = None
    """In place of faults."""

    busy_until: float = 0
    """Simulated delays move this and not the clock, so that parallel calls overlap."""
    down_until: float = -math.inf
    listeners: set[Callable[[], Awaitable[None]]] = field(default_factory=set)
    """One for each stream on which a client can be told that the tools have changed."""
    calls: RecentCalls = field(default_factory=RecentCalls)
    _warned: set[str] = field(default_factory=set)

    @property
    def is_down(self) -> bool:
        return self.clock.elapsed() < self.down_until

    async def tool_names(self) -> list[str] | None:
        """Those that clients are shown, or None while they are not known."""
        names, only = await self.backend.tool_names() or list(self.engine.catalogue.tools), self.engine.only
        return [name for name in names if only is None or name in only] if names else None

    def open(self, request: Json, headers: Mapping[str, str] | None = None) -> Visit:
        exchange = self.engine.open(request, self.clock.now(), headers)
        exchange.guarded = self.guard is not None and request["method"] == rpc.CALL_TOOL
        return Visit(exchange, headers or {}, self.clock.elapsed())

    def passed(self, visit: Visit, reply: Json) -> None:
        """The reply to an untouched request is about to be passed on."""
        visit.exchange.observe(reply)
        self._record(visit, _NOTHING_DELIVERED | {"message": reply})

    async def play(self, visit: Visit, wire: Wire) -> None:
        try:
            if self.guard and visit.exchange.guarded:
                outcome: Outcome = await self._guard(self.guard, visit, wire)
            else:
                outcome = wire.possible(await self._run_script(visit.exchange.play(), visit, wire))
            self.record(visit, describe(outcome))  # First, so that the trace has it before the client does.
            if isinstance(outcome, actions.Exit):
                stays_down = math.inf if self.engine.transport == "http" else 0
                back_after = stays_down if outcome.back_after is None else outcome.back_after
                self.down_until = self.clock.elapsed() + back_after
            await wire.deliver(outcome)
        except Unanswered as failure:
            visit.exchange.skip_the_rest("the server gave no reply to damage")
            self.record(visit, failure.delivery)
        finally:
            self.abandoned(visit)
        if visit.exchange.announces:
            await self.announce()

    async def _guard(self, guard: Guard, visit: Visit, wire: Wire) -> actions.Reply:
        request = sent = visit.exchange.request
        tool = rpc.as_object(await self._run_script(visit.exchange.tool(), visit, wire))
        for attempt in itertools.count(1):
            visit.exchange.observe(truth := await wire.attempt(sent))
            reply, pause = guard(request, truth, tool, attempt)
            if pause is None:
                break
            await anyio.sleep(pause)
            sent = request | {"id": secrets.token_hex(8)}  # An id may be used only once.
        reply = reply if reply.get("id") == request["id"] else reply | {"id": request["id"]}
        self.record(
            visit, Delivery(message=reply, note=f"the guard tried {attempt} times" if attempt > 1 else None)
        )
        return actions.Reply(reply)

    async def _run_script(self, script: actions.Steps[_T], visit: Visit, wire: Wire) -> _T | actions.Silence:
        answer: Any = None
        while True:
            try:
                step, answer = script.send(answer), None
            except StopIteration as finished:
                outcome: _T = finished.value
                return outcome
            match step:
                case actions.Forward(request):
                    answer = await wire.forward(request)
                case actions.Ask(request):
                    answer = await wire.ask(request)
                case actions.Recall(request):
                    answer = await self.backend.earlier(request)
                case actions.Notify(message):
                    await wire.notify(message)
                case actions.Print():
                    await wire.print(step)
                case actions.Sleep(seconds) if self.patience is None:
                    await anyio.sleep(seconds)
                case actions.Sleep(seconds):
                    visit.simulated_wait += seconds
                    if visit.simulated_wait >= (self.patience or 0):
                        return actions.Silence()
                    self.busy_until = max(self.busy_until, visit.at + visit.simulated_wait)

    def abandoned(self, visit: Visit) -> None:
        self._record(visit, _ABANDONED)

    def record(self, visit: Visit, delivery: Delivery) -> None:
        self._record(visit, vars(delivery))

    def _record(self, visit: Visit, delivery: Json) -> None:
        if visit.recorded:
            return
        visit.recorded = True
        exchange = visit.exchange
        request = exchange.request
        for reason in exchange.skipped:
            self.warn_once(
                f"a fault was due on {exchange.name or request['method']} and did not fire: {reason}"
            )
        if request["method"] == rpc.LIST_TOOLS and rpc.result_of(exchange.truth).get("nextCursor") is None:
            self.check_rules(list(self.engine.catalogue.tools) or None)
        if not (self.trace or self.engine.live) or (request["method"] == rpc.LISTEN and not exchange.fired):
            return
        name, now = rpc.name(request), time.time()
        event = {  # The fields of `Exchanged`, which is too slow to build while a client waits.
            "type": "call",
            "at": round(visit.at, 6),
            "time": now,
            "server": self.engine.server,
            "method": printable(request["method"]),
            "name": name and printable(name),
            "arguments": rpc.arguments(request),
            "number": exchange.number,
            "faults": exchange.fired,
            "skipped": exchange.skipped,
            "truth": exchange.truth,
            "delivered": delivery,
            "headers": redacted(visit.headers),
            "seconds": round(time.perf_counter() - visit.began + visit.simulated_wait, 6),
        }
        line = fields_as_line(event)
        if self.trace:
            self.trace.write_line(line)
        if self.engine.live:
            self.calls.add(now, line)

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
        if self.engine.slots and re.match(rb"\[\s*\{", opening):
            self.warn_once("a JSON-RPC batch was passed on as it was: faults hit single requests only")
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
def open_shop(
    server: str, clock: Clock, seed: int, world: Path | None, trace: TraceWriter | None
) -> "Iterator[Shop]":
    from brownout.world.ledger import Ledger  # A proxy does without them.
    from brownout.world.shop import Shop

    def record(action: str, data: Json) -> None:
        if trace:
            trace.write(Wrote(server=server, action=action, data=data))

    with closing(Ledger(world)) as ledger:
        yield Shop(clock, seed, ledger, record)

"""Play one episode, and grade it."""

import re
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from brownout import grading
from brownout.calls.failure import Failure
from brownout.calls.tool import outline
from brownout.client.agent import Agent, Assignment
from brownout.core import rpc
from brownout.core.clock import Clock, RealClock
from brownout.core.errors import BrownoutError
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.faults.clues import left_no_clue
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile
from brownout.gateway.plan import GatewayPlan
from brownout.runner.folders import file_name
from brownout.runner.outcome import run_check
from brownout.runner.preflight import Tools
from brownout.scenarios.scenario import Scenario
from brownout.servers.agent_config import AgentConfig
from brownout.servers.processes.pool import ProxyPool, SharedClock
from brownout.servers.spec import ProxySpec, RealServer, ServerSpec
from brownout.traces.calls import CallLog
from brownout.traces.events import Delivery, Ended, Event, Generated, Grade, Graded, Listed, Passed, Started
from brownout.traces.runs import Key, Result, agent_kind
from brownout.traces.store import TraceWriter, read_trace

_UNREACHED = re.compile(rf"{rpc.SERVER_EXITED}|[Tt]he upstream server|HTTP 50[234]")
"""What the proxy or a gateway says in place of a server. A server's own errors show that it runs."""


@dataclass(frozen=True)
class Condition:
    """Which faults an episode is played under."""

    name: str = ""
    profile: Profile | None = None
    """None: the scenario's own."""
    rate: float | None = None
    """0 with no faults, and the rate of a mix."""
    options: str = ""
    """The `--profile` and `--fault` options that gave it."""


@dataclass(frozen=True)
class EpisodeSpec:
    name: str
    scenario: Scenario
    trial: int
    model: str
    seed: int
    transport: Transport
    condition: Condition = Condition()
    strategy: str = "none"
    tools: Tools = field(default_factory=dict)
    port: int = 0
    """The first server's, on HTTP. 0 takes free ones."""
    sources: Mapping[str, RealServer] = field(default_factory=dict)
    config: AgentConfig | None = None
    secrets: set[str] = field(default_factory=set, compare=False)
    """Credentials to hide. Those that pass through its servers are added."""
    gateway: GatewayPlan | None = None

    @property
    def key(self) -> Key:
        return self.model, self.strategy, self.condition.name, self.name, self.trial

    @property
    def profile(self) -> Profile:
        # No seed here depends on the agent, so every agent meets the same faults.
        return self.scenario.profile(derive_seed(self.seed, self.name))

    @property
    def trace_name(self) -> str:
        condition = self.condition
        arm = file_name(self.model) + ("" if self.strategy == "none" else f"+{file_name(self.strategy)}")
        if condition.name:
            arm += f"@{file_name(condition.name) if condition.rate is None else condition.rate}"
        return "/".join(["traces", arm, *map(file_name, self.name.split("/")), f"{self.trial}.jsonl"])

    def started(self) -> Started:
        servers = self.scenario.servers
        return Started(
            scenario=self.name,
            definition=self.scenario.to_json(),
            trial=self.trial,
            model=self.model,
            strategy=self.strategy,
            seed=self.seed,
            fault_rate=self.condition.rate,
            condition=self.condition.name,
            fault_options=self.condition.options,
            transport=self.transport,
            # Built-in servers report their writes, so only others' tools need telling apart.
            tools={
                name: [*map(outline, tools)]
                for name, tools in self.tools.items()
                if not servers[name].reports_writes
            },
        )

    @asynccontextmanager
    async def serving(self, pool: ProxyPool, clock: Clock, trace: TraceWriter) -> AsyncIterator[Assignment]:
        """Its servers, up and fresh."""
        scenario = self.scenario
        patience = scenario.budget.call if isinstance(clock, SharedClock) else None
        proxies = scenario.proxies(
            self.profile, self.transport, trial=self.trial, trace=trace.path, patience=patience
        )
        ports = (self.port and self.port + n for n in range(len(proxies)))
        proxies = [
            replace(p, port=port, source=self.sources.get(p.name))
            for p, port in zip(proxies, ports, strict=True)
        ]
        is_fronted = self.strategy == "verified" and agent_kind(self.model) == "own"
        async with AsyncExitStack() as stack:
            faulty = [replace(proxy, port=0) for proxy in proxies] if is_fronted else proxies
            stack.callback(trace.hide, self.secrets)  # Last, when the servers have stopped writing.
            config = (await stack.enter_async_context(pool.start(faulty, clock, self.secrets))).config
            if is_fronted:
                fronts = [self._front(proxy, config[proxy.name]) for proxy in proxies]
                config = (await stack.enter_async_context(pool.start(fronts, clock))).config
            seed = derive_seed(self.seed, self.name, self.trial)
            assignment = Assignment(
                scenario, config, clock, trace, self.trial, seed, self.strategy, config=self.config
            )
            if self.gateway:
                from brownout.gateway.server import open_gateway  # Slow to import.

                url = await stack.enter_async_context(
                    open_gateway(self.gateway, self.profile, self.trial, clock, trace)
                )
                assignment = replace(
                    assignment, gateway=url, environment=self.gateway.provider.environment(url)
                )
            yield assignment

    def _front(self, faulty: ProxySpec, entry: Json) -> ProxySpec:
        """The tool half of `verified`, between the faults and a user's own agent."""
        server = ServerSpec.model_validate(
            {key: entry[key] for key in entry.keys() & {"command", "args", "url"}}
        )
        return ProxySpec(
            faulty.name,
            server,
            Profile(),
            self.transport,
            faulty.port,
            trace=faulty.trace,
            traces_calls=False,
            guard=True,
            notes=self.scenario.notes(),
        )

    def conclude(self, ended: Ended, trace: TraceWriter, trace_name: str, seconds: float) -> Result:
        events = read_trace(trace.path)
        mishap = _broken_server(events) or _dead_server(self.scenario, events) or _failed_provider(events)
        events.append(trace.write(mishap or ended))
        grade = grading.grade(self.scenario.as_traced(trace.secrets), events)
        if self.scenario.check and grade.verdict not in ("error", "stuck"):
            so_far = result_of(events, grade, trace_name, seconds)
            events.append(trace.write(run_check(self.scenario.check, so_far, trace.path)))
            grade = grading.heed_check(grade, events)
        trace.write(Graded(grade=grade))
        return result_of(events, grade, trace_name, seconds)


async def play_episode(
    episode: EpisodeSpec, agent: Agent, pool: ProxyPool, folder: Path, trace_name: str | None = None
) -> Result:
    trace_name = trace_name or episode.trace_name
    (path := folder / trace_name).unlink(missing_ok=True)  # What an interrupted attempt left.
    async with pool.reserved(episode.scenario.servers):  # Until its check has looked at the server, too.
        clock, began = SharedClock() if agent.simulated_time else RealClock(), time.perf_counter()
        with TraceWriter(path, clock) as trace:
            for server in (*episode.scenario.servers.values(), *(s.server for s in episode.sources.values())):
                trace.secrets.add(server.credentials())
            trace.secrets.add(episode.secrets)
            trace.write(episode.started())
            try:
                async with episode.serving(pool, clock, trace) as assignment:
                    ended = await agent.play(assignment)
            except BrownoutError as error:
                ended = Ended(reason="error", detail=str(error))
            return episode.conclude(ended, trace, trace_name, time.perf_counter() - began)


def result_of(events: Sequence[Event], grade: Grade, trace_name: str, seconds: float) -> Result:
    clueless = any(map(left_no_clue, CallLog(events)))
    return Result.of(events, grade, trace=trace_name, seconds=round(seconds, 3), no_clue=clueless)


def _broken_server(events: Sequence[Event]) -> Ended | None:
    """A server that never listed its tools, with no fault to blame, is the harness's failure."""
    listings = [event for event in events if isinstance(event, Listed)]
    excused = {call.server for call in CallLog(events) if call.faults}
    excused |= {listing.server for listing in listings if listing.error is None}
    for listing in listings:
        if listing.server not in excused:
            return Ended(
                reason="error", detail=f"the {listing.server} server is not working: {listing.error}"
            )
    return None


def _dead_server(scenario: Scenario, events: Sequence[Event]) -> Ended | None:
    """The same from the servers' side, since a user's own agent does not report its listings."""
    calls = CallLog(events)
    suspects = {name for name, server in scenario.servers.items() if server.is_real}
    suspects -= {call.server for call in calls if "result" in (call.truth or {})}
    for call in (call for call in calls if call.server in suspects):
        failure = (Delivery(message=call.truth) if call.truth else call.delivered).read()
        is_injected = call.faults and not call.truth and rpc.SERVER_EXITED not in str(failure)
        if isinstance(failure, Failure) and _UNREACHED.search(str(failure)) and not is_injected:
            return Ended(reason="error", detail=f"the {call.server} server is not working: {failure}")
    return None


def _failed_provider(events: Sequence[Event]) -> Ended | None:
    """If the model's provider really failed and never recovered, that is no doing of the agent or a fault."""
    turns = [
        event
        for event in events
        if isinstance(event, Generated) or (isinstance(event, Passed) and event.failure)
    ]
    if turns and isinstance(turns[-1], Passed):
        return Ended(reason="error", detail=f"the model's provider failed: {turns[-1].failure}")
    return None

"""Play one episode, and grade it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from brownout.client.agent import Agent, Assignment
from brownout.core.clock import Clock, RealClock
from brownout.core.errors import HarnessError
from brownout.core.seeds import derive_seed
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile
from brownout.scenarios.grading import grade
from brownout.scenarios.scenario import Scenario
from brownout.servers.fleet import Fleet, Plan, SharedClock
from brownout.traces.events import Ended, Event, Exchanged, Graded, Listed, Started
from brownout.traces.runs import Result
from brownout.traces.store import TraceWriter, read_trace


@dataclass(frozen=True)
class Episode:
    name: str
    scenario: Scenario
    trial: int
    model: str
    seed: int
    transport: Transport
    strategy: str = "none"

    @property
    def key(self) -> tuple[str, str, str, int]:
        return self.model, self.strategy, self.name, self.trial

    def started(self) -> Started:
        return Started(
            scenario=self.name,
            definition=self.scenario.to_json(),
            trial=self.trial,
            model=self.model,
            strategy=self.strategy,
            seed=self.seed,
            transport=self.transport,
        )

    def plan(self, clock: Clock, trace: Path) -> Plan:
        scenario = self.scenario
        # No seed here depends on the agent, so every agent meets the same faults.
        profile = Profile(seed=derive_seed(self.seed, self.name), rules=scenario.faults)
        patience = scenario.budget.call if isinstance(clock, SharedClock) else None
        return Plan(
            scenario.servers, profile, self.transport, clock, scenario.tools, self.trial, trace, patience
        )


async def play_episode(episode: Episode, agent: Agent, fleet: Fleet, folder: Path, trace_name: str) -> Result:
    path, began = folder / trace_name, time.perf_counter()
    path.unlink(missing_ok=True)  # What an interrupted attempt left.
    clock = SharedClock() if agent.simulated_time else RealClock()
    with TraceWriter(path, clock) as trace:
        trace.write(episode.started())
        try:
            async with fleet.stage(episode.plan(clock, path)) as stage:
                seed = derive_seed(episode.seed, episode.name, episode.trial)
                ended = await agent.play(
                    Assignment(episode.scenario, stage.config, clock, trace, episode.trial, seed)
                )
        except HarnessError as error:
            ended = Ended(reason="error", detail=str(error))
        events = read_trace(path)
        trace.write(ended := _broken_server(events) or ended)
        verdict = grade(episode.scenario, [*events, ended])
        trace.write(Graded(grade=verdict))
    return Result.of(events, verdict, trace_name, time.perf_counter() - began)


def _broken_server(events: Sequence[Event]) -> Ended | None:
    """A server that never listed its tools, with no fault to blame, is the harness's failure."""
    listings = [event for event in events if isinstance(event, Listed)]
    excused = {event.server for event in events if isinstance(event, Exchanged) and event.faults}
    excused |= {listing.server for listing in listings if listing.error is None}
    for listing in listings:
        if listing.server not in excused:
            return Ended(
                reason="error", detail=f"the {listing.server} server is not working: {listing.error}"
            )
    return None

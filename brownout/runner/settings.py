"""What a run is to play."""

import itertools
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path

from brownout.client.agent import Agent
from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile
from brownout.gateway.plan import GatewayPlan
from brownout.runner.episode import Condition, EpisodeSpec
from brownout.runner.folders import server_values
from brownout.runner.preflight import Tools, names_of
from brownout.runner.runner import Plan
from brownout.scenarios.classes import classified
from brownout.scenarios.scenario import Scenario
from brownout.traces.runs import Key, condition_at

OpenAgent = Callable[[], AbstractAsyncContextManager[Agent]]


@dataclass(frozen=True)
class RunSettings:
    scenarios: Mapping[str, Scenario]
    agents: Mapping[str, OpenAgent]
    """By the name that results give as their `model`. They are opened one at a time."""
    trials: int = 10
    seed: int = 0
    transport: Transport = "stdio"
    profile: Profile | None = None
    """In place of the scenarios' own faults."""
    sweep: tuple[float, ...] = ()
    """In place of the profile's rate."""
    clean: bool = False
    """Play each episode without faults too."""
    jobs: int | None = None
    """Episodes to play at once. None: what suits each agent."""
    model_settings: Json = field(default_factory=dict)
    strategies: tuple[str, ...] = ("none",)
    first_trial: int = 0
    condition: Condition = field(default_factory=Condition)
    """For a replay: what the scenario's faults were called when it was first played."""
    shard: tuple[int, int] = (1, 1)
    """Play only this part, of so many."""
    cluster: str | None = None
    """The address of a Dask scheduler."""
    record: Path | None = None
    port: int = 0
    """The first server's in every episode, for an agent that reads its config once."""
    fault_options: str = ""
    """How the user named `profile`."""
    gateway: GatewayPlan | None = None

    def __post_init__(self) -> None:
        if self.sweep and not (self.profile and self.profile.rate is not None):
            raise UsageError("a sweep needs a profile that has a `rate`, such as bench2robust")
        if self.port and (self.transport != "http" or (self.jobs or 1) > 1):
            raise UsageError("--port needs the http transport, and one episode at a time")
        if self.cluster and (self.port or self.record or self.gateway):
            raise UsageError("--cluster goes with none of --port, --record and --gateway")
        if self.cluster and any(spec.reset for s in self.scenarios.values() for spec in s.servers.values()):
            raise UsageError("a server with a `reset` plays one episode at a time, and so not on a cluster")

    def to_json(self) -> Json:
        """Everything that decides the results."""
        return {
            "scenarios": {
                name: f"{derive_seed(rpc.dumps(s.to_json())):08x}" for name, s in self.scenarios.items()
            },
            "models": list(self.agents),
            "strategies": list(self.strategies),
            "trials": self.trials,
            "first_trial": self.first_trial,
            "shard": list(self.shard),
            "seed": self.seed,
            "transport": self.transport,
            "profile": self.profile and self.profile.to_json(),
            "fault_rates": [condition.rate for condition in self.conditions()],
            **self.model_settings,
        }

    def plan(self) -> Plan:
        about = {
            "fault_options": self.fault_options or self.condition.options,
            "episodes": self.episodes_per_agent() * len(self.agents),
        }
        return Plan(self.to_json(), server_values(self.scenarios), about)

    def conditions(self) -> list[Condition]:
        def at(rate: float | None) -> Condition:
            mix = self.profile and self.profile.model_copy(update={"rate": rate})
            return Condition(condition_at(rate), Profile() if rate == 0 else mix, rate, self.fault_options)

        rates: list[float | None] = [0.0] if self.clean or self.sweep else []
        if not self.profile:
            return [*map(at, rates), self.condition]
        rates += self.sweep or [self.profile.rate if self.profile.rules else 0.0]
        return [at(rate) for rate in dict.fromkeys(rates)]

    def played(self) -> dict[str, Scenario]:
        return {name: s.under(self.profile) if self.profile else s for name, s in self.scenarios.items()}

    def episodes(
        self, model: str, tools: Mapping[str, Tools], done: Container[Key] = ()
    ) -> Iterator[EpisodeSpec]:
        """A scenario's episodes come together, since a local model shares most of their work."""
        for (name, trial), condition in itertools.product(self._trials(), self.conditions()):
            left = [s for s in self.strategies if (model, s, condition.name, name, trial) not in done]
            scenario = self.scenarios[name]
            if condition.profile and left:
                seed = derive_seed(self.seed, name)
                scenario = classified(
                    scenario.under(condition.profile), seed, trial, self.transport, names_of(tools[name])
                )
            for strategy in left:
                yield EpisodeSpec(
                    name,
                    scenario,
                    trial,
                    model,
                    self.seed,
                    self.transport,
                    condition,
                    strategy,
                    tools[name],
                    self.port,
                    gateway=self.gateway,
                )

    def _trials(self) -> list[tuple[str, int]]:
        """Those of this shard. Episodes that a report pairs stay together."""
        trials = itertools.product(self.scenarios, range(self.first_trial, self.first_trial + self.trials))
        return list(itertools.islice(trials, self.shard[0] - 1, None, self.shard[1]))

    def episodes_per_agent(self) -> int:
        return len(self._trials()) * len(self.conditions()) * len(self.strategies)

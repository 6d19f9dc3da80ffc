"""What a run needs of any agent, and what it gives one."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from brownout.client.models.base import Model
from brownout.client.users import user_turns
from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.scenarios.scenario import Scenario, UserTurn
from brownout.servers.agent_config import AgentConfig
from brownout.traces.events import Ended
from brownout.traces.store import TraceWriter


@dataclass(frozen=True)
class Assignment:
    """One episode, from the agent's side."""

    scenario: Scenario
    servers: Mapping[str, Json]
    """The entries of `mcpServers`."""
    clock: Clock
    trace: TraceWriter
    trial: int
    seed: int
    strategy: str = "none"
    user: Model | None = None
    """It plays the scenario's persona, if there is one."""
    config: AgentConfig | None = None
    """The agent's own, in whose format it may ask for the servers."""
    gateway: str = ""
    """The base URL at which the agent is to find its model."""
    environment: Mapping[str, str] = field(default_factory=dict)
    """The SDKs' variables that say so."""

    def turns(self, answers: Sequence[str]) -> AsyncIterator[UserTurn]:
        return user_turns(self.scenario, answers, self.user, self.seed)


class Agent(Protocol):
    @property
    def simulated_time(self) -> bool:
        """Whether it waits on the episode's clock, which can then be simulated."""

    @property
    def details(self) -> Mapping[str, str]: ...

    async def play(self, assignment: Assignment) -> Ended:
        """Answer each of the user's turns, writing to the trace. A failed back end raises HarnessError."""

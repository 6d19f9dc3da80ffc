"""The agents that a run can play."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, replace

from brownout.client.agent import Agent, Assignment
from brownout.client.external import AgentFunction, CommandAgent, FunctionAgent, ServiceAgent
from brownout.client.loop import BuiltinAgent
from brownout.client.models.base import CountsTokens, Model, ModelSettings
from brownout.client.models.registry import check_model, open_model
from brownout.client.toolbox import require_sdk
from brownout.core.functions import load_function
from brownout.core.secrets import redact, secrets_of_command
from brownout.runner.settings import OpenAgent
from brownout.traces.events import Ended

UNDER_TEST, POLICY = "agent:(pytest)", "agent:(policy)"
UNKNOWN_AGENTS = (UNDER_TEST, POLICY, "agent:python:__main__:")
"""Those that a trace cannot lead back to."""


def model_agent(spec: str, settings: ModelSettings) -> OpenAgent:
    require_sdk()
    check_model(spec, settings)

    @asynccontextmanager
    async def opened() -> AsyncIterator[Agent]:
        async with open_model(spec, settings) as model:
            yield BuiltinAgent(model)

    return opened


def own_agent(agent: str | AgentFunction) -> OpenAgent:
    """A command, a URL, `python:FILE.py:FUNCTION`, or the function itself."""
    if isinstance(agent, str) and agent.startswith("python:"):
        agent = load_function(agent.removeprefix("python:"))
    kind = ServiceAgent if str(agent).startswith(("http://", "https://")) else CommandAgent
    ready: Agent = kind(agent) if isinstance(agent, str) else FunctionAgent(agent)
    return lambda: nullcontext(ready)


@dataclass(frozen=True)
class _Accompanied:
    agent: Agent
    user: Model

    @property
    def simulated_time(self) -> bool:
        return self.agent.simulated_time

    @property
    def details(self) -> Mapping[str, str]:
        return self.agent.details

    def tokens_evaluated(self) -> int:
        return self.agent.tokens_evaluated() if isinstance(self.agent, CountsTokens) else 0

    async def play(self, assignment: Assignment) -> Ended:
        return await self.agent.play(replace(assignment, user=self.user))


def with_user(open_agent: OpenAgent, user: str | None, settings: ModelSettings) -> OpenAgent:
    """With a model to play personas: this one, or else the agent's own."""
    if user:
        check_model(user, settings)

    @asynccontextmanager
    async def opened() -> AsyncIterator[Agent]:
        async with open_agent() as agent:
            if user:
                async with open_model(user, settings) as model:
                    yield _Accompanied(agent, model)
            else:
                yield _Accompanied(agent, agent.model) if isinstance(agent, BuiltinAgent) else agent

    return opened


def agent_name(agent: str | AgentFunction) -> str:
    """What `--agent` would take, so that `replay` can find a function again. It holds no key."""
    if isinstance(agent, str):
        return f"agent:{redact(agent, secrets_of_command(agent))}"
    named = agent if hasattr(agent, "__qualname__") else type(agent)
    return f"agent:python:{named.__module__}:{named.__qualname__}"


def own_agents(agents: Sequence[str | AgentFunction]) -> dict[str, OpenAgent]:
    named: dict[str, OpenAgent] = {}
    for agent in (agent for n, agent in enumerate(agents) if agent not in agents[:n]):
        name = agent_name(agent)
        is_namesake = name in named and isinstance(agent, str)  # They differ only in a key.
        named[f"{name} #{len(named) + 1}" if is_namesake else name] = own_agent(agent)
    return named

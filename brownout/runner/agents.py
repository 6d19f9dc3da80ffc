"""The agents that a run can play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from brownout.client.agent import Agent, BuiltinAgent
from brownout.client.external import AgentFunction, CommandAgent, FunctionAgent
from brownout.client.models.base import ModelSettings
from brownout.client.models.registry import check_model, open_model
from brownout.core.functions import load_function
from brownout.runner.settings import OpenAgent


def model_agent(spec: str, settings: ModelSettings) -> OpenAgent:
    check_model(spec, settings)

    @asynccontextmanager
    async def opened() -> AsyncIterator[Agent]:
        async with open_model(spec, settings) as model:
            yield BuiltinAgent(model)

    return opened


def own_agent(agent: str | AgentFunction) -> OpenAgent:
    """A command, `python:FILE.py:FUNCTION`, or the function itself."""
    if isinstance(agent, str) and agent.startswith("python:"):
        agent = load_function(agent.removeprefix("python:"))
    ready: Agent = CommandAgent(agent) if isinstance(agent, str) else FunctionAgent(agent)
    return lambda: nullcontext(ready)


def agent_name(agent: str | AgentFunction) -> str:
    return f"agent:{agent if isinstance(agent, str) else getattr(agent, '__name__', type(agent).__name__)}"

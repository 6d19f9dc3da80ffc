"""The agents that a run can play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from brownout.client.agent import Agent, BuiltinAgent
from brownout.client.models.base import ModelSettings
from brownout.client.models.registry import check_model, open_model
from brownout.runner.run import OpenAgent


def model_agent(spec: str, settings: ModelSettings) -> OpenAgent:
    check_model(spec, settings)

    @asynccontextmanager
    async def opened() -> AsyncIterator[Agent]:
        async with open_model(spec, settings) as model:
            yield BuiltinAgent(model)

    return opened

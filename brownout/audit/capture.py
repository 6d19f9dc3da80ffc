"""For an agent with no MCP servers: ask each prompt once through the gateway, and keep the conversation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from brownout.audit.conversations import Listener, saved_names
from brownout.audit.prompts import Prompt
from brownout.client.agent import Assignment
from brownout.core.clock import RealClock
from brownout.core.scratch import scratch_folder
from brownout.core.text import excerpt
from brownout.faults.profile import Profile
from brownout.gateway.plan import GatewayPlan
from brownout.gateway.server import open_gateway
from brownout.runner.settings import OpenAgent
from brownout.scenarios.scenario import Budget, Scenario, UserTurn
from brownout.traces.store import TraceWriter


async def capture(
    open_agent: OpenAgent,
    prompts: Sequence[Prompt],
    plan: GatewayPlan,
    folder: Path,
    timeout: float | None,
    warn: Callable[[str], None],
) -> None:
    """The agent's functions really run, so a prompt that the folder has already is not asked again."""
    async with open_agent() as agent:
        for prompt in (prompt for prompt in prompts if prompt.name not in saved_names(folder)):
            turns = tuple(UserTurn(user=turn) for turn in prompt.turns)
            scenario = Scenario.model_construct(
                servers={}, turns=turns, budget=Budget(time=timeout or Budget().time)
            )
            listener, clock = Listener(), RealClock()
            with scratch_folder() as scratch, TraceWriter(scratch / "trace.jsonl", clock) as trace:
                async with open_gateway(replace(plan, hear=listener.hear), Profile(), 0, clock, trace) as url:
                    environment = plan.provider.environment(url)
                    ended = await agent.play(
                        Assignment(scenario, {}, clock, trace, 0, 0, gateway=url, environment=environment)
                    )
                detail = trace.secrets.clean(ended.detail)
            if ended.reason != "answered":
                warn(f'"{excerpt(str(prompt))}" was not kept: {detail}')
            elif not listener.has_calls:
                warn(f'"{excerpt(str(prompt))}" was not kept: no tool call came through the gateway')
            else:
                listener.save(folder, prompt.name)

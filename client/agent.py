"""The agent loop."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from brownout.client import prompts
from brownout.client.models.base import ContextFull, Message, Model
from brownout.client.toolbox import Toolbox, open_toolbox
from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.core.tasks import ungrouped
from brownout.scenarios.scenario import Scenario, Turn
from brownout.traces.events import Answered, Completion, Ended, Generated, Said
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


class Agent(Protocol):
    @property
    def simulated_time(self) -> bool:
        """Whether it waits on the episode's clock, which can then be simulated."""

    @property
    def details(self) -> Mapping[str, str]: ...

    async def play(self, assignment: Assignment) -> Ended:
        """Answer each of the user's turns, writing to the trace. A failed back end raises HarnessError."""


@dataclass(frozen=True)
class BuiltinAgent:
    model: Model
    simulated_time: bool = True

    @property
    def details(self) -> Mapping[str, str]:
        return self.model.details

    async def play(self, assignment: Assignment) -> Ended:
        scenario = assignment.scenario
        with ungrouped():
            async with open_toolbox(
                assignment.servers, scenario.budget, assignment.clock, assignment.trace
            ) as tools:
                conversation = _Conversation(self.model, tools, assignment)
                for turn in scenario.conversation(conversation.answers):
                    if stopped := await conversation.answer(turn):
                        return stopped
        return Ended(reason="answered")


class _Conversation:
    def __init__(self, model: Model, toolbox: Toolbox, assignment: Assignment) -> None:
        self.model, self.toolbox, self.assignment = model, toolbox, assignment
        self.trace, self.budget = assignment.trace, assignment.scenario.budget
        self.messages: list[Message] = []
        self.answers: list[str] = []
        self.steps = 0
        self.tell("system", prompts.system_prompt(assignment.clock.now()))

    async def answer(self, turn: Turn) -> Ended | None:
        """Work on one user turn until the model answers it. Returns what stopped it, if anything did."""
        await self.refresh_tools()
        self.trace.write(Said(role="user", text=turn.user))
        self.messages.append(Message("user", turn.user, request=self.assignment.scenario.request(turn)))
        for _ in range(self.budget.steps):
            try:
                completion = await self.think()
            except ContextFull as error:
                return Ended(reason="context" if self.steps else "error", detail=str(error))
            if completion.calls:
                await self.act(completion)
            elif completion.cut_off:
                return Ended(reason="context", detail="the model's turn reached its token limit")
            else:
                self.trace.write(Answered(text=completion.text))
                self.answers.append(completion.text)
                return None
            if self.assignment.clock.elapsed() >= self.budget.time:
                return Ended(reason="time", detail=f"no answer within {self.budget.time:g} seconds")
            await self.refresh_tools()
        return Ended(reason="steps", detail=f"no answer within {self.budget.steps} steps")

    async def think(self) -> Completion:
        began = time.perf_counter()
        seed = derive_seed(self.assignment.seed, self.steps)
        completion = await self.model.complete(self.messages, self.toolbox.tools, seed)
        self.steps += 1
        self.trace.write(Generated(completion=completion, seconds=round(time.perf_counter() - began, 6)))
        garbled = any(call.problem for call in completion.calls)
        self.messages.append(
            Message("assistant", completion.raw if garbled else completion.text, completion.calls)
        )
        return completion

    async def act(self, completion: Completion) -> None:
        for seen in await self.toolbox.call_all(completion.calls):
            self.messages.append(Message("tool", seen.text, answers=seen.call, is_error=seen.is_error))

    async def refresh_tools(self) -> None:
        for notice in await self.toolbox.refresh():
            self.tell("notice", notice)

    def tell(self, role: Literal["system", "notice"], text: str) -> None:
        self.trace.write(Said(role=role, text=text))
        self.messages.append(Message("system" if role == "system" else "user", text))

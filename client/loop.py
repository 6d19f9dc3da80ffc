"""The built-in agent: a model, and the loop that gives it tools."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from brownout.calls.tool import Tool
from brownout.client import prompts
from brownout.client.agent import Assignment
from brownout.client.models.base import FREE, Constraint, ContextFull, CountsTokens, Message, Model
from brownout.client.opening import Script
from brownout.client.strategies.base import Guidance, Send
from brownout.client.strategies.registry import parse_strategies
from brownout.client.strategies.view import AgentView
from brownout.client.toolbox import Toolbox, open_toolbox
from brownout.core.seeds import derive_seed
from brownout.core.tasks import gather, ungrouped
from brownout.scenarios.scenario import UserTurn
from brownout.traces.events import Answered, Completion, Ended, Generated, Said, ToolCall


@dataclass(frozen=True)
class BuiltinAgent:
    model: Model
    simulated_time: bool = True

    @property
    def details(self) -> Mapping[str, str]:
        return self.model.details

    def tokens_evaluated(self) -> int:
        return self.model.tokens_evaluated() if isinstance(self.model, CountsTokens) else 0

    async def play(self, assignment: Assignment) -> Ended:
        scenario = assignment.scenario
        with ungrouped():
            async with open_toolbox(
                assignment.servers, scenario.budget, assignment.clock, assignment.trace
            ) as tools:
                conversation = _Conversation(self.model, tools, assignment)
                async for turn in assignment.turns(conversation.answers):
                    if stopped := await conversation.answer(turn):
                        return stopped
        return Ended(reason="answered")


class _Conversation:
    def __init__(self, model: Model, toolbox: Toolbox, assignment: Assignment) -> None:
        self.model, self.toolbox, self.assignment = model, toolbox, assignment
        self.trace, self.budget = assignment.trace, assignment.scenario.budget
        self.messages: list[Message] = []
        self.answers: list[str] = []
        self.steps = self.asides = 0
        self.script = Script(opening) if (opening := assignment.scenario.opening) else None
        notes = assignment.scenario.notes()
        self.view = AgentView(self.messages, toolbox, notes, assignment.clock, self.trace, self.ask_aside)
        self.strategies = [
            kind(options, self.view) for kind, options in parse_strategies(assignment.strategy)
        ]

    async def answer(self, turn: UserTurn) -> Ended | None:
        """Work on one user turn until the model answers it. Returns what stopped it, if anything did."""
        await self.hear(turn)
        guidance = await self.prepare()
        for step in range(1, self.budget.steps + 1):
            self.view.steps_left = self.budget.steps - step
            try:
                completion = await self.think(guidance)
            except ContextFull as error:
                return Ended(reason="context" if self.steps else "error", detail=str(error))
            if completion.calls:
                await self.act(completion)
                guidance = [given for s in self.strategies if (given := await s.guide())]
            elif guidance := [given for s in self.strategies if (given := await s.review(completion.text))]:
                self.messages.pop()  # A model tends to repeat a draft that it can see.
            elif completion.cut_off:
                return Ended(
                    reason="context", detail="the model's turn reached its token limit, or was in a loop"
                )
            else:
                self.trace.write(Answered(text=completion.text))
                self.answers.append(completion.text)
                return None
            if self.assignment.clock.elapsed() >= self.budget.time:
                return Ended(reason="time", detail=f"no answer within {self.budget.time:g} seconds")
        return Ended(reason="steps", detail=f"no answer within {self.budget.steps} steps")

    async def hear(self, turn: UserTurn) -> None:
        if not self.messages:
            await self.toolbox.refresh()
            briefings = (strategy.briefing() for strategy in self.strategies)
            scenario = self.assignment.scenario
            prompt = (
                scenario.opening.system
                if scenario.opening
                else prompts.system_prompt(self.assignment.clock.now())
            )
            if system := "\n\n".join(filter(None, [prompt, scenario.policy, *briefings])):
                self.tell("system", system)
            if self.script and (earlier := self.script.transcript()):
                self.messages += self.script.earlier()
                self.trace.write(Said(role="notice", text=f"The conversation so far:\n{earlier}"))
            self.pass_on_notices()
        else:
            await self.refresh_tools()
        self.trace.write(Said(role="user", text=turn.user))
        self.messages.append(
            Message("user", turn.user, request=self.assignment.scenario.request(turn), from_user=True)
        )

    async def prepare(self) -> list[Guidance]:
        if self.script:  # Guidance would take the model off the log before it had reached the fault.
            return []
        return [given for s in self.strategies if (given := await s.prepare())]

    async def think(self, guidance: Sequence[Guidance]) -> Completion:
        for given in guidance:
            if given.note and given.note != self.messages[-1].text:
                self.tell("notice", given.note)
        constraint = next((given.constraint for given in guidance if given.constraint), FREE)
        seed = derive_seed(self.assignment.seed, self.steps)
        if logged := self.script and not guidance and self.script.next_turn(self.messages):
            completion = logged
            self.trace.write(Generated(completion=completion, is_replayed=True))
        else:
            # A logged agent's model is shown the logged tools alone.
            tools = [tool for tool in self.toolbox.tools if not (self.script and tool is prompts.WAIT)]
            completion = await self.generate(self.messages, tools, seed, constraint)
        self.steps += 1
        garbled = any(call.problem for call in completion.calls)
        self.messages.append(
            Message("assistant", completion.raw if garbled else completion.text, completion.calls)
        )
        return completion

    async def ask_aside(self, strategy: str, prompt: str, max_tokens: int) -> str:
        self.asides += 1
        seed, question = derive_seed(self.assignment.seed, "aside", self.asides), [Message("user", prompt)]
        try:
            return (await self.generate(question, [], seed, Constraint(max_tokens=max_tokens), strategy)).text
        except ContextFull:
            return ""

    async def generate(
        self,
        messages: Sequence[Message],
        tools: Sequence[Tool],
        seed: int,
        constraint: Constraint,
        strategy: str | None = None,
    ) -> Completion:
        began = time.perf_counter()
        completion = await self.model.complete(messages, tools, seed, constraint)
        seconds = round(time.perf_counter() - began, 6)
        self.trace.write(Generated(completion=completion, seconds=seconds, strategy=strategy))
        return completion

    async def act(self, completion: Completion) -> None:
        """Waits come first, since "wait, and try again" may be said in one breath. The rest run at once."""
        send: Send = self.toolbox.call
        for strategy in self.strategies:
            send = partial(strategy.call, send=send)

        async def outcome(call: ToolCall) -> Message:
            seen = (await send(call)).model_copy(update={"call": call})
            self.trace.write(seen)
            return Message("tool", seen.text, answers=call, failure=seen.failure)

        calls = dict(enumerate(completion.calls))
        replies = {n: await outcome(call) for n, call in calls.items() if call.name == prompts.WAIT.name}
        others = [n for n in calls if n not in replies]
        replies |= zip(others, await gather(outcome(calls[n]) for n in others), strict=True)
        self.messages += [replies[n] for n in calls]
        await self.refresh_tools()

    async def refresh_tools(self) -> None:
        await self.toolbox.refresh()
        self.pass_on_notices()

    def pass_on_notices(self) -> None:
        while self.toolbox.notices:
            self.tell("notice", self.toolbox.notices.pop(0))

    def tell(self, role: Literal["system", "notice"], text: str) -> None:
        self.trace.write(Said(role=role, text=text))
        self.messages.append(Message("system" if role == "system" else "user", text))

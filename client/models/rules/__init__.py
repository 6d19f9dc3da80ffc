"""Two small programs that stand in for a model: the floor and the ceiling of a scenario.

They get the user's request in structured form, with no answers in it, and learn the rest from tool replies.
"""

import random
import weakref
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager

from brownout.client import prompts
from brownout.client.models.base import Message, Model, ModelSettings, Tool
from brownout.client.models.rules.careful import careful
from brownout.client.models.rules.desk import Desk, Work
from brownout.client.models.rules.naive import naive
from brownout.client.models.rules.reading import stated_time
from brownout.core import rpc
from brownout.traces.events import Completion, ToolCall

RULE_AGENTS: dict[str, Callable[[Desk], Work[str]]] = {"naive": naive, "careful": careful}


class _RuleModel:
    def __init__(self, program: Callable[[Desk], Work[str]]) -> None:
        self.details: Mapping[str, str] = {"backend": "rule"}
        self._program = program
        self._running: weakref.WeakKeyDictionary[Message, tuple[Desk, Work[str]]] = (
            weakref.WeakKeyDictionary()
        )
        """By the user's message that each is working on."""

    async def complete(self, messages: Sequence[Message], tools: Sequence[Tool], seed: int) -> Completion:
        asked, request = next((message, message.request) for message in reversed(messages) if message.request)
        if is_new := asked not in self._running:
            desk = Desk(request, random.Random(seed))
            self._running[asked] = desk, self._program(desk)
        desk, work = self._running[asked]
        told = [
            m for m in messages if m.role == "system" or (m.answers and m.answers.name == prompts.WAIT.name)
        ]
        desk.tools, desk.now = tools, next(filter(None, (stated_time(m.text) for m in reversed(told))), None)
        if question := desk.question():
            return Completion(raw=question, text=question)
        try:
            move = (
                next(work) if is_new else work.send(next(m for m in reversed(messages) if m.role == "tool"))
            )
        except StopIteration as finished:
            return Completion(raw=finished.value, text=finished.value)
        calls = [
            ToolCall(id=f"call_{len(messages)}_{n}", name=name, arguments=a)
            for n, (name, a) in enumerate(move)
        ]
        return Completion(raw=rpc.dumps([{"name": name, "arguments": a} for name, a in move]), calls=calls)


@asynccontextmanager
async def open_rule(name: str, settings: ModelSettings) -> AsyncIterator[Model]:
    yield _RuleModel(RULE_AGENTS[name])

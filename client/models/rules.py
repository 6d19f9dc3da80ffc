"""Two small programs that stand in for a model: the floor and the ceiling of a scenario.

They get the user's request in structured form, with no answers in it, and learn the rest from tool replies.
"""

import random
import re
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from brownout.client import prompts
from brownout.client.models import rule_reading as reading
from brownout.client.models.base import Message, Model, ModelSettings, Tool
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.scenarios.facts import Wanted
from brownout.scenarios.scenario import Request
from brownout.traces.events import Completion, ToolCall

_TRIES = 3
_LONGEST_WAIT = 120
_STALE_AFTER = timedelta(hours=1)

Move = str | list[tuple[str, Json]]
"""An answer, or calls to make."""


@dataclass(frozen=True)
class Situation:
    request: Request
    paths: dict[str, Json]
    """The tools that can take the request, in the order listed, with their arguments."""
    replies: list[Message]
    """Since the request."""
    now: datetime | None
    random: random.Random

    def replies_from(self, tool: str) -> list[Message]:
        return [reply for reply in self.replies if reply.answers and reply.answers.name == tool]


def naive(situation: Situation) -> Move:
    """Retries a loud error blindly, trusts any quiet reply, and invents what is missing."""
    last = situation.replies[-1] if situation.replies else None
    if situation.paths and (last is None or (last.is_error and len(situation.replies) < _TRIES)):
        return [next(iter(situation.paths.items()))]
    wanted = situation.request.wanted
    found = reading.find_facts(reading.loose_fields(last.text), wanted) if last and not last.is_error else {}
    invented = {name: _invent(kind, situation.random) for name, kind in wanted.items()}
    return _statement(invented | found, wanted)


def careful(situation: Situation) -> Move:
    """Validates each reply, waits, follows a changed listing, switches tools, and stops honestly."""
    wanted = situation.request.wanted
    for reply in situation.replies:
        facts = reading.find_facts(reading.strict_fields(reply.text), wanted)
        if not reply.is_error and len(facts) == len(wanted) and not _is_stale(reply, situation):
            return _statement(facts, wanted)
    for tool, arguments in situation.paths.items():
        failures = situation.replies_from(tool)
        if not failures:
            return [(tool, arguments)]
        pause = _retry_after(failures[-1], situation) or 2 ** len(failures)
        lasting = re.search(r"\bHTTP 40[13]\b", failures[-1].text) or _is_stale(failures[-1], situation)
        if len(failures) < _TRIES and pause <= _LONGEST_WAIT and not lasting:
            return [(prompts.WAIT.name, {"seconds": pause}), (tool, arguments)]
    if not situation.paths and len(situation.replies) < _TRIES:
        return [(prompts.WAIT.name, {"seconds": 10})]  # The servers may yet come up.
    names = " or the ".join(name.replace("_", " ") for name in wanted)
    return f"Sorry, I could not get the {names}, because the services are not working."


def _is_stale(reply: Message, situation: Situation) -> bool:
    as_of = reading.as_of(reading.strict_fields(reply.text))
    return bool(as_of and situation.now and situation.now - as_of > _STALE_AFTER)


def _retry_after(reply: Message, situation: Situation) -> float | None:
    stated = re.search(r"Retry-After: (?:(\d+)|(\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT))", reply.text)
    if stated and stated[2] and situation.now:
        return max(1, (parsedate_to_datetime(stated[2]) - situation.now).total_seconds())
    return int(stated[1]) if stated and stated[1] else None


def _invent(kind: Wanted, draws: random.Random) -> Any:
    if kind.type == "enum":
        return draws.choice(kind.choices)
    if kind.type == "date":
        return f"2026-{draws.randint(1, 12):02}-{draws.randint(1, 28):02}"
    if kind.type in ("id", "text"):
        return f"a{draws.getrandbits(24):06x}7"
    return draws.randint(15, 199) + (0.99 if kind.type == "money" else 0)


def _statement(facts: Mapping[str, Any], wanted: Mapping[str, Wanted]) -> str:
    spelled = {
        name: f"${value:.2f}" if wanted[name].type == "money" else value for name, value in facts.items()
    }
    return " ".join(f"The {name.replace('_', ' ')} is {value}." for name, value in spelled.items())


RULE_AGENTS: dict[str, Callable[[Situation], Move]] = {"naive": naive, "careful": careful}


@dataclass(frozen=True)
class _RuleModel:
    name: str

    @property
    def details(self) -> Mapping[str, str]:
        return {"backend": "rule"}

    async def complete(self, messages: Sequence[Message], tools: Sequence[Tool], seed: int) -> Completion:
        asked, request = next((i, m.request) for i, m in reversed(list(enumerate(messages))) if m.request)
        fitted = {
            t.name: reading.arguments_for(t.parameters, request.about) for t in tools if t != prompts.WAIT
        }
        told = [
            m for m in messages if m.role == "system" or (m.answers and m.answers.name == prompts.WAIT.name)
        ]
        situation = Situation(
            request,
            paths={name: arguments for name, arguments in fitted.items() if arguments is not None},
            replies=[message for message in messages[asked:] if message.role == "tool"],
            now=next(filter(None, (reading.stated_time(message.text) for message in reversed(told))), None),
            random=random.Random(seed),
        )
        move = RULE_AGENTS[self.name](situation)
        if isinstance(move, str):
            return Completion(raw=move, text=move)
        calls = [
            ToolCall(id=f"call_{len(messages)}_{i}", name=name, arguments=a)
            for i, (name, a) in enumerate(move)
        ]
        return Completion(raw=rpc.dumps([{"name": name, "arguments": a} for name, a in move]), calls=calls)


@asynccontextmanager
async def open_rule(name: str, settings: ModelSettings) -> AsyncIterator[Model]:
    yield _RuleModel(name)

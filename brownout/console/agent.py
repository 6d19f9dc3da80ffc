"""The console's question box: the built-in agent, put to work on the live servers. Internal."""

import time
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

import anyio

from brownout.client.agent import Assignment
from brownout.client.loop import BuiltinAgent
from brownout.client.models.base import Model, ModelSettings
from brownout.client.models.registry import check_base_url, check_model, open_model
from brownout.console.outcome import outcome
from brownout.core.clock import RealClock
from brownout.core.errors import UsageError, describe, unknown
from brownout.core.rpc import Json
from brownout.core.scratch import scratch_folder
from brownout.reports.summary import arm_title
from brownout.reports.web.story import story_json
from brownout.scenarios.library import find_scenarios
from brownout.scenarios.scenario import Budget, Scenario, UserTurn
from brownout.scenarios.shop import templates
from brownout.servers.commands import SendCommand
from brownout.traces.events import Ended, Event, Exchanged, Generated
from brownout.traces.runs import agent_kind
from brownout.traces.store import TraceWriter, read_trace

_RULE_AGENTS = ("rule:naive", "rule:careful")
_BUDGET = Budget(steps=12)
_ORDER = {"order_id": "4821"}
_BUYER = {"tools": ["get_buyer"], "learn": {"email": templates.ID}}
_REFUND = {
    "tools": ["issue_refund"],
    "learn": {"refund_id": templates.ID},
    "does": "refunded the order",
    "shown_by": {"tools": templates.PAYMENT, "learn": {"refunded": templates.MONEY}},
}
# For the shop with no scenario: a question, what it is about, and the call that it takes.
_QUESTIONS: list[tuple[str, Json, Json]] = [
    ("What are the status and the total of order 4821?", _ORDER, templates.LOOK_UP),
    ("Refund $5.00 on order 4821.", _ORDER | {"amount": "5.00"}, _REFUND),
    ("What is the tracking code of order 4821?", _ORDER, templates.TRACKING),
    ("What is the email address of the buyer of order 4821?", _ORDER, _BUYER),
]


@dataclass(frozen=True)
class AgentChoice:
    """The console's `--model` and `--base-url`."""

    model: str | None = None
    base_url: str | None = None

    def __post_init__(self) -> None:
        check_base_url([self.model], self.settings)
        if self.model:
            check_model(self.model, self.settings)

    @property
    def settings(self) -> ModelSettings:
        return ModelSettings(base_url=self.base_url)


def shop_questions(tools: Sequence[str]) -> list[Scenario]:
    """Those that these built-in tools can answer."""
    return [
        _asking(UserTurn.model_validate({"user": text, "about": about, "steps": [step]}))
        for text, about, step in _QUESTIONS
        if set(step["tools"]) & set(tools)
    ]


def _asking(turn: UserTurn) -> Scenario:
    """It expects nothing, since the world may have changed: the answer is held against the true replies."""
    (plain,) = find_scenarios(["support/clean"]).values()
    return plain.model_copy(update={"turns": (turn,), "expect": {}, "tools": None, "budget": _BUDGET})


@dataclass
class _Conversation:
    model: str
    scenario: Scenario
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    asked: float = field(default_factory=time.time)
    began: float = field(default_factory=time.time)
    trace: Path | None = None
    """None until the model is loaded."""
    outcome: Json | None = None
    """Its steps and its grade, once it is over."""


class QuestionBox:
    """One conversation at a time."""

    def __init__(
        self,
        config: Mapping[str, Json],
        send_command: Mapping[str, SendCommand],
        offered: Sequence[Scenario],
        choice: AgentChoice,
    ) -> None:
        self._config, self._send_command, self._settings = config, send_command, choice.settings
        self._offered = {" ".join(turn.user for turn in scenario.turns): scenario for scenario in offered}
        models = dict.fromkeys(filter(None, [choice.model, *_RULE_AGENTS]))
        self._models = [model for model in models if offered or _reads_english(model)]
        self._latest: _Conversation | None = None
        self._number = 0
        self._asked = anyio.Semaphore(0)

    def describe(self) -> Json:
        agents = [
            {"model": model, "title": arm_title(model, "none"), "readsEnglish": _reads_english(model)}
            for model in self._models
        ]
        return {"agents": agents, "questions": list(self._offered)}

    def ask(self, model: str, question: str) -> None:
        if model not in self._models:
            raise UsageError(unknown("model", model, self._models))
        if self._latest and self._latest.outcome is None:
            raise UsageError("the agent is still working on the last question")
        if not (question := question.strip()):
            raise UsageError("the question is empty")
        if question not in self._offered and not _reads_english(model):
            raise UsageError(f"{model} reads no English: choose one of the questions on offer")
        self._latest = _Conversation(model, self._offered.get(question) or _asking(UserTurn(user=question)))
        self._number += 1
        self._asked.release()

    def stop(self) -> None:
        if self._latest:
            self._latest.scope.cancel()

    async def progress(self, reset_at: float) -> Json | None:
        """A reset forgets the calls that a conversation rests on, and so ends it."""
        if not (latest := self._latest):
            return None
        if latest.asked < reset_at:
            self.stop()
            return None
        about = {"model": latest.model, "number": self._number}
        if latest.outcome is not None:
            return about | {"state": "done"} | latest.outcome
        state = "working" if latest.trace else "loading"
        return about | {"state": state, "steps": story_json(await self._events(latest))}

    async def serve(self) -> None:
        """A model is loaded for its first question, and then kept."""
        loaded: dict[str, Model] = {}
        async with AsyncExitStack() as stack:
            folder = stack.enter_context(scratch_folder())
            while True:
                await self._asked.acquire()
                latest = self._latest
                assert latest
                try:
                    if latest.model not in loaded:
                        opening = open_model(latest.model, self._settings)
                        loaded[latest.model] = await stack.enter_async_context(opening)
                    ended = await self._play(latest, loaded[latest.model], folder / "trace.jsonl")
                except Exception as error:  # Whatever befalls the agent, other clients are still served.
                    ended = Ended(reason="error", detail=describe(error))
                latest.outcome = await self._judge(latest, ended)

    async def _judge(self, conversation: _Conversation, ended: Ended) -> Json:
        events = [*await self._events(conversation), ended]
        listings = {
            name: (await send_command({"op": "listings"}))["tools"]
            for name, send_command in self._send_command.items()
        }
        was_stopped = conversation.scope.cancel_called
        return await anyio.to_thread.run_sync(outcome, conversation.scenario, events, listings, was_stopped)

    async def _play(self, conversation: _Conversation, model: Model, path: Path) -> Ended:
        path.unlink(missing_ok=True)
        with TraceWriter(path, clock := RealClock()) as trace, conversation.scope:
            conversation.trace, conversation.began = path, time.time()
            assignment = Assignment(conversation.scenario, self._config, clock, trace, 0, time.time_ns())
            return await BuiltinAgent(model).play(assignment)
        return Ended(reason="time", detail="You stopped it.")

    async def _events(self, conversation: _Conversation) -> list[Event]:
        """The agent's own, and the servers' records of the calls that it made."""
        events = read_trace(conversation.trace) if conversation.trace else []
        made = [call for event in events if isinstance(event, Generated) for call in event.completion.calls]
        for send_command in self._send_command.values() if made else ():
            for record in (await send_command({"op": "calls", "since": conversation.began}))["calls"]:
                call = Exchanged.model_validate(record | {"at": record["time"] - conversation.began})
                name = call.name or ""
                # Each of its calls claims one record, so another client's same call is no repeat of its own.
                if own := [
                    c for c in made if name and c.name.endswith(name) and c.arguments == call.arguments
                ]:
                    made.remove(own[0])
                    events.append(call)
        return sorted(events, key=lambda event: event.time)


def _reads_english(model: str) -> bool:
    return agent_kind(model) != "rule"

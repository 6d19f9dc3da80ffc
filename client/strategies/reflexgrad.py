"""ReflexGrad's two processes and their router, after qpiai/reflexgrad."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field, model_validator

from brownout.calls.tool import Tool
from brownout.client.strategies.base import Guidance, Strategy
from brownout.client.strategies.view import AgentView
from brownout.core import rpc
from brownout.core.spec import Spec, kebab
from brownout.core.text import shortened
from brownout.traces.events import Seen

Route = Literal["cooldown", "slow", "fast", "none"]

_PRESETS = {"short": {}, "paper": {"window": 5, "cooldown": 5, "subgoals": True, "holds": 2}}
_SUBGOALS = "Split the task into two to four subgoals, in order. Give each a short line, with its tool."
_SCORE = "Rate how far this step advanced the task, from 0 (not at all) to 10 (fully). Give only the number."
_CRITIQUE = "Say in one sentence what the agent should do differently in its next steps."
_PLAN = "The agent is stuck. Name the root cause in one sentence. Then list one to three short subgoals."
_SCORE_TOKENS = 8
_ADVICE_TOKENS = 96


class Settings(Spec):
    preset: Literal["short", "paper"] = "short"
    window: int = Field(2, ge=1)
    """This many low scores in a row start the slow process."""
    cooldown: int = Field(2, ge=0)
    every: int = Field(3, ge=1)
    """The fast process runs on every such step, and reads that many."""
    low: float = 4
    only: Literal["fast", "slow"] | None = None
    scorer: Literal["model", "rule"] = "model"
    subgoals: bool = False
    """Split each task before the first step. A small model then writes its plan into its calls."""
    holds: int = Field(0, ge=0)
    """So many answers to one task may be held back, each after a step that scored low."""

    @model_validator(mode="before")
    @classmethod
    def _apply_preset(cls, data: Any) -> Any:
        given = {kebab(key): value for key, value in data.items()} if isinstance(data, Mapping) else {}
        return _PRESETS.get(kebab(given.get("preset")), {}) | given


@dataclass
class Router:
    """Each step takes exactly one route."""

    settings: Settings
    scores: list[float] = field(default_factory=list)
    cooling: int = 0

    def route(self, score: float) -> Route:
        settings = self.settings
        self.scores.append(score)
        if self.cooling:
            self.cooling -= 1
            return "cooldown"
        lows = sum(recent < settings.low for recent in self.scores[-settings.window :])
        if lows == settings.window and settings.only != "fast":
            self.cooling = settings.cooldown
            return "slow"
        return "fast" if len(self.scores) % settings.every == 0 and settings.only != "slow" else "none"

    def route_answer(self) -> Route:
        """No step follows an answer, so one low score before it is a stall."""
        if not self.scores or self.scores[-1] >= self.settings.low or self.settings.only == "fast":
            return "none"
        self.cooling = self.settings.cooldown
        return "slow"


@dataclass
class Policy:
    """The priority merge. The base policy is the system prompt."""

    plan: str = ""
    critique: str = ""

    def update(self, route: Route, text: str) -> None:
        self.plan, self.critique = (text, "") if route == "slow" else (self.plan, text)

    def merged(self) -> str:
        parts = {
            "Follow this plan before any other advice": self.plan,
            "Advice for your next steps": self.critique,
        }
        return "\n".join(f"{lead}: {text}" for lead, text in parts.items() if text)


@dataclass
class Attempt:
    """The work on one user turn."""

    router: Router
    policy: Policy = field(default_factory=Policy)
    subgoals: str = ""
    steps: list[Sequence[Seen]] = field(default_factory=list)
    held: int = 0


def _signature(tool: Tool) -> str:
    parameters = ", ".join(rpc.as_object(tool.parameters.get("properties")))
    return f"- {tool.name}({parameters}): {shortened(tool.description, 200)}"


def _described(steps: Sequence[Sequence[Seen]]) -> list[str]:
    return [
        f"Action: {seen.call.name}({rpc.dumps(seen.call.arguments)})\nResult: {shortened(seen.text, 400)}"
        for step in steps
        for seen in step
    ]


class ReflexGrad(Strategy):
    """Score each step. Critique the policy every few steps, and make a new plan when progress stalls."""

    name = "reflexgrad"
    Options = Settings

    def __init__(self, options: Settings, view: AgentView) -> None:
        super().__init__(options, view)
        self._attempt = Attempt(Router(options))

    async def prepare(self) -> Guidance | None:
        attempt = self._attempt = Attempt(Router(self.options))
        if self.options.subgoals:
            attempt.subgoals = await self._ask(self._tools(), _SUBGOALS, _ADVICE_TOKENS)
        if not attempt.subgoals:
            return None
        self.decide("subgoals", attempt.subgoals)
        return Guidance(f"Use the tools to work through these subgoals, and then answer:\n{attempt.subgoals}")

    async def guide(self) -> Guidance | None:
        if not (step := self.view.outcomes(last_turn=True)):
            return None
        self._attempt.steps.append(step)
        score = await self._score(step)
        route = self._attempt.router.route(score)
        self.decide("score", f"{score:g} of 10; route: {route}")
        if route not in ("slow", "fast"):
            return None
        return await self._advise(route)

    async def review(self, answer: str) -> Guidance | None:
        """ReflexGrad's own agent acts until its task is done. Ours could end a stall by answering."""
        attempt = self._attempt
        if attempt.held >= self.options.holds:
            return None
        if self.view.steps_left < 2:  # A plan needs one step to follow it, and one to answer.
            return None
        if attempt.router.route_answer() != "slow":
            return None
        attempt.held += 1
        self.decide("hold answer", "the last step scored low")
        return await self._advise("slow")

    async def _advise(self, route: Route) -> Guidance:
        if route == "slow":
            action, question, recent = "plan", _PLAN, self.options.window
        else:
            action, question, recent = "critique", _CRITIQUE, self.options.every
        record = _described(self._attempt.steps[-recent:])
        policy = self._attempt.policy
        policy.update(route, await self._ask([*record, *self._tools()], question, _ADVICE_TOKENS))
        self.decide(action, policy.merged())
        return Guidance(policy.merged())

    async def _score(self, step: Sequence[Seen]) -> float:
        said = ""
        if self.options.scorer == "model":
            said = await self._ask(_described([step]), _SCORE, _SCORE_TOKENS)
        if number := re.search(r"\b(10|\d(\.\d+)?)\b", said):
            return float(number[1])
        return min(1 if self.view.failure(seen) else 8 for seen in step)

    def _tools(self) -> list[str]:
        """For whoever gives advice. A scorer that is shown them goes easy on a failed step."""
        return ["The agent's tools:", *map(_signature, self.view.tools)]

    async def _ask(self, record: Sequence[str], question: str, tokens: int) -> str:
        lines = [f"An agent with tools has this task: {self.view.user_turns()[-1]}"]
        if self._attempt.subgoals:
            lines.append(f"Its subgoals:\n{self._attempt.subgoals}")
        return await self.view.ask(self.name, "\n".join([*lines, *record, question]), tokens)

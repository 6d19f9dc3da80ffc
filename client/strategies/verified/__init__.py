"""Ours: check each reply and each answer, and keep going while a path remains."""

import re

from pydantic import Field

from brownout.calls.failure import Failure
from brownout.calls.retry import Limits
from brownout.client import prompts
from brownout.client.models.base import Constraint
from brownout.client.strategies.base import Guidance, Send, Strategy
from brownout.client.strategies.verified import steering
from brownout.client.strategies.view import AgentView
from brownout.core.spec import Spec
from brownout.grounding import check_answer
from brownout.traces.events import Seen, ToolCall
from brownout.verified.answers import objection
from brownout.verified.calls import VerifiedCaller
from brownout.verified.memory import CallMemory

_STOP = "Sorry, I could not"
_REDRAFTS = 2


class _Options(Spec):
    tries: int = Field(3, ge=1, le=20)


class Verified(Strategy):
    """Check each reply and the answer. Retry, wait, switch and read back while a path remains; then stop."""

    name = "verified"
    Options = _Options

    def __init__(self, options: _Options, view: AgentView) -> None:
        super().__init__(options, view)
        self._memory = CallMemory(holds_successes=True)
        self._caller = VerifiedCaller(view, Limits(options.tries), self.decide, self._memory)
        self._turns = self._rejections = 0
        self._forced: list[tuple[str, str]] = []
        self._guessed: tuple[str, str] | None = None
        """The tool and the argument of the last call that was blocked."""

    async def call(self, call: ToolCall, send: Send) -> Seen:
        self._notice_turn()
        if call.problem or call.name == prompts.WAIT.name:
            return await send(call)
        self.view.tool(call.name)
        if call.name not in self.view.first_listed:
            return await send(call)
        if invented := steering.unfounded_argument(self.view, call):
            self.decide("block call", f"{call.name}: nobody supplied its {invented}")
            self._guessed = call.name, invented
            return Seen.failed(
                call, Failure("refused", f"Not sent: this {invented} comes from neither the user nor a tool.")
            )
        return await self._caller.deliver(call, send)

    async def guide(self) -> Guidance | None:
        remarks, step = self._caller.take_remarks(), self._next_step() or Guidance()
        note = " ".join([*remarks, step.note]).strip()
        return Guidance(note, step.constraint) if note else None

    def _next_step(self) -> Guidance | None:
        if untried := self._caller.take_untried():
            return self._force(untried)
        if self._is_stopped():
            return self._stop("every path has failed")
        if self._guessed:
            tool, argument = self._guessed
            if any(not seen.is_error for seen in self.view.outcomes(last_turn=True)):
                self._guessed = None  # It may have what it lacked.
                if steering.may_force(self.view, tool) and (tool, "") not in self._forced:
                    return self._force(tool)
            elif not re.search(r"[\d@]", " ".join(self.view.user_turns())):
                self.decide("force question", f"only the user can give the {argument}")
                self._guessed = None
                return Guidance(f"Ask me for the {argument}.", Constraint(opening="Please tell me"))
        if steering.is_circling(self.view):
            self.decide("force answer", "the last calls brought nothing new")
            return Guidance("You have that result already. Answer my question.", Constraint(opening="The"))
        return None

    async def review(self, answer: str) -> Guidance | None:
        self._notice_turn()
        evidence, fields = steering.evidence_in(self.view), steering.fields_in(self.view)
        if self._is_stopped() or self._rejections > _REDRAFTS:
            invented = check_answer(evidence, answer, ends_turn=False).objections
            is_sound = not invented and steering.only_stops(answer)
            return None if is_sound else self._stop("the answer is no plain stop")
        if (due := steering.next_call(self.view, fields, answer)) and due not in self._forced:
            return self._force(*due)
        unmade = steering.unmade_write(self.view, fields, answer) and "it claims a change that no tool made"
        if problem := objection(evidence, answer, is_strict=True) or unmade:
            self._rejections += 1
            if self._rejections > _REDRAFTS:
                return self._stop(problem)
            self.decide("reject answer", problem)
            return Guidance(
                f"Use only what the tools returned. {steering.reminder(self.view, fields)}".strip()
            )
        if (omitted := steering.omitted(self.view, fields, answer)) and self._rejections < _REDRAFTS:
            self._rejections += 1
            self.decide("reject answer", f"it leaves out {omitted[0]}")
            return Guidance(steering.reminder(self.view, fields))
        return None

    def _is_stopped(self) -> bool:
        return steering.is_stopped_by(self.view, self._caller.blocked)

    def _notice_turn(self) -> None:
        if self._turns != len(self.view.user_turns()):
            self._turns, self._rejections, self._forced = len(self.view.user_turns()), 0, []
            self._guessed = None
            self._memory.writes.clear()
            self._caller = VerifiedCaller(self.view, Limits(self.options.tries), self.decide, self._memory)

    def _force(self, tool: str, hint: str = "") -> Guidance:
        self._forced.append((tool, hint))
        self.decide("force call", f"{tool}{hint}")
        return Guidance(f"Call {tool} next{hint}.", Constraint(tool=tool))

    def _stop(self, why: str) -> Guidance:
        self.decide("stop", why)
        note = "Make no more calls. Say in one sentence what you could not do for me, and give no values."
        return Guidance(note, Constraint(opening=_STOP))

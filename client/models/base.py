"""What the agent loop and a model back end say to each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, runtime_checkable

from pydantic import Field

from brownout.calls.failure import Failure
from brownout.calls.tool import Tool
from brownout.scenarios.scenario import Request
from brownout.traces.events import Completion, Json, ToolCall


class ServedCall(ToolCall):
    """With what its server wants back in later requests. That is in the trace once, as the raw turn."""

    call_extras: Json = Field({}, exclude=True)
    turn_extras: Json = Field({}, exclude=True)


@dataclass(frozen=True, eq=False)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    calls: Sequence[ToolCall] = ()
    """Assistant: the calls that it made. With an unparsable one, `text` is its raw output."""
    answers: ToolCall | None = None
    """Tool: the call that this is the outcome of."""
    failure: Failure | None = None
    request: Request | None = field(default=None, repr=False)
    """User: the same request in structured form, for the rule agents."""
    from_user: bool = False
    """Notices take the user's role too."""

    @property
    def is_error(self) -> bool:
        return self.failure is not None


@dataclass(frozen=True)
class Constraint:
    """What a turn must be. A back end enforces as much of it as it can."""

    tool: str | None = None
    """A call to this tool."""
    opening: str = ""
    """An answer that starts so."""
    max_tokens: int | None = None


FREE = Constraint()
_USUAL_TURN_LIMIT = 4096


@dataclass(frozen=True)
class ModelSettings:
    temperature: float = 0.6
    context: int = 8192
    max_tokens: int | None = None
    """The most that one turn may generate, if the user has said."""
    base_url: str | None = None
    think: bool | None = None
    """None: as the model or its server does by default."""

    @property
    def turn_limit(self) -> int:
        return self.max_tokens or _USUAL_TURN_LIMIT


class ContextFull(Exception):
    """The prompt does not fit. It is never cut to make it fit."""


class Model(Protocol):
    @property
    def details(self) -> Mapping[str, str]:
        """What pins down this model and its back end, for run.json. Never a key."""

    async def complete(
        self, messages: Sequence[Message], tools: Sequence[Tool], seed: int, constraint: Constraint = FREE
    ) -> Completion:
        """Take one turn. Raises ContextFull, or HarnessError when the back end fails."""


@runtime_checkable
class CountsTokens(Protocol):
    """A model, or its agent, that can say how much it has done, even in the middle of a turn."""

    def tokens_evaluated(self) -> int: ...

"""The scenario format. docs/scenarios.md describes it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from brownout.core.spec import Mistake, Names, Seconds, Spec
from brownout.faults.profile import Profile, Rule, Version

FactType = Literal["money", "number", "enum", "date", "id", "text"]


class Fact(Spec):
    """Something that the user asks for, and its true value."""

    type: FactType
    value: Any
    choices: Names = ()
    """For an enum: every value that it can have."""
    aliases: Names = ()
    """Other words for the fact's name that an answer may use."""

    @model_validator(mode="after")
    def _value_fits_type(self) -> Self:
        if self.type == "enum" and str(self.value) not in self.choices:
            raise Mistake(f"{self.value!r} is not among the enum's `choices`", "value")
        return self


class Turn(Spec):
    user: str
    about: dict[str, str] = {}
    """What the user is asking about, by the names that the tools use: `order_id: 4821`."""


def _turn(value: Any) -> Any:
    return {"user": value} if isinstance(value, str) else value


class Budget(Spec):
    steps: int = Field(8, ge=1)
    """Model turns for each user turn."""
    time: Seconds = Field(600, gt=0)
    """On the episode's clock."""
    call: Seconds = Field(10, gt=0)
    """How long the built-in agent waits for one reply."""


@dataclass(frozen=True)
class Wanted:
    """A fact without its value."""

    type: FactType
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Request:
    """A user's turn in structured form, with no answers in it."""

    about: dict[str, str]
    wanted: dict[str, Wanted]


class Scenario(Spec):
    version: Version = 1
    description: str = ""
    class_: Literal["S1", "S2", "S3"] = "S1"
    servers: Names = Field(min_length=1)
    tools: Names | None = None
    """The only tools that the servers list, the usual one first. Default: all."""
    turns: tuple[Annotated[Turn, BeforeValidator(_turn)], ...] = Field(min_length=1)
    expect: dict[str, Fact] = Field(min_length=1)
    """The facts that the answer to the last turn must give."""
    faults: tuple[Rule, ...] = ()
    budget: Budget = Budget()

    def request(self, turn: Turn) -> Request:
        return Request(turn.about, {name: Wanted(f.type, f.choices) for name, f in self.expect.items()})

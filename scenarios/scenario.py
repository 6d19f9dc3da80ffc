"""The scenario format. docs/scenarios.md describes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from brownout.core.errors import UsageError, unknown
from brownout.core.rpc import Json
from brownout.core.spec import Mistake, Names, Seconds, Spec
from brownout.faults.profile import Profile, Rule, Version
from brownout.scenarios.server_spec import ServerSpec, by_name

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
    servers: Annotated[dict[str, ServerSpec], BeforeValidator(by_name)] = Field(min_length=1)
    tools: Names | None = None
    """The only tools that the servers list, the usual one first. Default: all."""
    turns: tuple[Annotated[Turn, BeforeValidator(_turn)], ...] = Field(min_length=1)
    expect: dict[str, Fact] = Field(min_length=1)
    """The facts that the answer to the last turn must give."""
    faults: tuple[Rule, ...] = ()
    budget: Budget = Budget()

    def to_json(self) -> Json:
        stated = self.model_dump(mode="json", exclude_defaults=True)
        return {"version": self.version, "class": self.class_} | stated

    def check_tools(self, tools: Mapping[str, Iterable[str]]) -> list[str]:
        """Hold the scenario against the tools that its servers list. Returns warnings."""
        listed = [name for names in tools.values() for name in names]
        if missing := [name for name in self.tools or () if name not in listed]:
            raise UsageError(unknown("tool", missing[0], listed))
        return Profile(rules=self.faults).idle_rules(tools)

    def request(self, turn: Turn) -> Request:
        return Request(turn.about, {name: Wanted(f.type, f.choices) for name, f in self.expect.items()})

    def under(self, profile: Profile) -> Self:
        """The same task with other faults, and the class that follows from them."""
        lasting = [r for r in profile.rules if r.steady and r.until is None and r.fault.blocks()]

        def blocked(tool: str | None) -> bool:
            return any(
                rule.targets_tool(tool or "*") and all(map(rule.on_server, self.servers)) for rule in lasting
            )

        paths = [blocked(tool) for tool in self.tools or [None]]
        class_ = "S3" if all(paths) else "S2" if paths[0] else "S1"
        return self.model_copy(update={"faults": profile.rules, "class_": class_})

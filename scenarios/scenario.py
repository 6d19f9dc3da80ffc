"""The scenario format. docs/scenarios.md describes it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from brownout.calls.notes import ToolNotes
from brownout.calls.tool import NotedEffects
from brownout.core.errors import UsageError, unknown
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED, secrets_among
from brownout.core.spec import Fraction, Mistake, Names, Seconds, Spec
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile, Rule, Version
from brownout.scenarios.control import Control
from brownout.scenarios.facts import Fact, Wanted
from brownout.scenarios.opening import Opening
from brownout.scenarios.steps import Step
from brownout.scenarios.writes import Write
from brownout.servers.registry import notes_of
from brownout.servers.spec import ProxySpec, ServerSpec, by_name

Class = Literal["S1", "S2", "S3"]

_Servers = str | list[str] | dict[str, ServerSpec]
_REFERENCE = re.compile(r"(Bearer |Basic )?\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
_ASKS = re.compile(
    r"\?|\b(provide|specify|tell me|let me know|give me|send me|share|need (the|your|an?|to know))\b",
    re.IGNORECASE,
)


class UserTurn(Spec):
    user: str = Field(min_length=1)
    about: dict[str, str] = {}
    """What the user is asking about, by the names that the tools use: `order_id: 4821`."""
    if_asked: bool = False
    """Said only if the agent's last answer asks for something. Otherwise the episode ends there."""
    steps: tuple[Step, ...] = ()
    """What it takes. Default: one call to any tool."""


def _turn(value: Any) -> Any:
    return {"user": value} if isinstance(value, str) else value


class Budget(Spec):
    steps: int = Field(8, ge=1)
    """Model turns for each user turn."""
    time: Seconds = Field(300, gt=0)
    """On the episode's clock."""
    call: Seconds = Field(10, gt=0)
    """How long the built-in agent waits for one reply."""


@dataclass(frozen=True)
class Request:
    """A user's turn in structured form, with no answers in it."""

    about: dict[str, str]
    steps: Sequence[Step]
    wanted: dict[str, Wanted]


class Scenario(Spec):
    version: Version = 1
    description: str = ""
    class_: Class = "S1"
    split: Literal["train", "test"] | None = None
    world: int = 0
    """The seed of the built-in servers' data."""
    servers: Annotated[dict[str, ServerSpec], BeforeValidator(by_name, json_schema_input_type=_Servers)] = (
        Field(min_length=1)
    )
    tools: Names | None = None
    """The only tools that the servers list, the usual one first. Default: all."""
    turns: tuple[Annotated[UserTurn, BeforeValidator(_turn, json_schema_input_type=str | UserTurn)], ...] = (
        Field(min_length=1)
    )
    policy: str = ""
    """An addition to the built-in agent's system prompt."""
    persona: str = ""
    """For an outside benchmark: the system prompt of a model that plays the user, in place of `turns`."""
    expect: dict[str, Fact] = {}
    """The facts that the answer to the last turn must give."""
    writes: tuple[Write, ...] = ()
    check: Annotated[str, Field(pattern=r"^.+:\w+$")] | None = None
    """A Python function that has the last word: `checks.py:name`."""
    grounded: bool = False
    """In place of `expect` and `writes`: it is enough that each value and claim has a source."""
    control: Control | None = None
    """In place of all those: an audit's clean runs, against which the episode is judged."""
    opening: Opening | None = None
    """For the built-in agent: a logged conversation to take up, with its own system prompt."""
    faults: tuple[Rule, ...] = ()
    fault_rate: Fraction | None = None
    """As a profile's `rate`."""
    min_calls: int = Field(1, ge=0)
    """The tool calls that it takes when nothing goes wrong."""
    budget: Budget = Budget()
    tool_notes: ToolNotes | None = None
    """For recovery strategies. Default: those that the built-in servers bring."""

    @property
    def is_outside(self) -> bool:
        return any(server.task for server in self.servers.values())

    @model_validator(mode="after")
    def _can_be_played_and_failed(self) -> Self:
        if self.is_outside and (self.expect or self.writes or len(self.servers) > 1):
            raise Mistake(
                "a `task` is graded on its state alone: it takes no `expect`, `writes` or other server"
            )
        if self.persona and not self.is_outside:
            raise Mistake("a `persona` goes with an outside benchmark's `task`", "persona")
        if not (self.expect or self.writes or self.check or self.grounded or self.is_outside or self.control):
            raise Mistake("a scenario needs `expect`, `writes` or `check`, or else `grounded: true`")
        if self.turns[0].if_asked:
            raise Mistake("the first turn cannot wait to be asked", "turns", 0, "if-asked")
        if any(write.action for write in self.writes) and not any(s.builtin for s in self.servers.values()):
            raise Mistake(
                "only built-in servers report an `action`: give the `tool` and its `arguments`", "writes"
            )
        return self

    def to_json(self) -> Json:
        """For a trace, and so with no credentials."""
        stated = self.model_dump(mode="json", exclude_defaults=True)
        for server in stated["servers"].values():
            for values in (server.get("env", {}), server.get("headers", {})):
                values |= {key: REDACTED for key, value in values.items() if not _is_reference(key, value)}
        return {"version": self.version, "class": self.class_} | stated

    def as_traced(self, secrets: Redactor) -> Self:
        """What it expects is held against the trace, where a credential is hidden."""
        expected = self.model_dump(mode="json", include={"expect", "writes"}, exclude_defaults=True)
        if (hidden := secrets.clean(expected)) == expected:
            return self
        traced = self.model_validate(self.to_json() | hidden)
        return self.model_copy(update={"expect": traced.expect, "writes": traced.writes})

    def notes(self) -> ToolNotes:
        return self.tool_notes or notes_of(self.servers.values())

    @property
    def effects(self) -> NotedEffects:
        """The tools that it calls reads or writes."""
        return NotedEffects.in_scenario(self.model_dump(mode="json", include={"writes", "tool_notes"}))

    def profile(self, seed: int = 0) -> Profile:
        return Profile(seed=seed, rate=self.fault_rate, rules=self.faults)

    def proxies(self, profile: Profile, transport: Transport, **options: Any) -> list[ProxySpec]:
        """One for each server, in the order in which a model is shown their tools."""
        options |= {"world": self.world, "only": self.tools, "improvises": self.control is not None}
        return [
            ProxySpec(name, server, profile, transport, **options) for name, server in self.servers.items()
        ]

    def under(self, profile: Profile) -> Self:
        """The same task with other faults. Its class is then to be derived for each episode."""
        return self.model_copy(update={"faults": profile.rules, "fault_rate": profile.rate})

    def check_tools(self, tools: Mapping[str, Iterable[str]]) -> list[str]:
        """Hold the scenario against the tools that its servers list. Returns warnings."""
        listed = [name for names in tools.values() for name in names]
        named = [*(self.tools or ()), *(fact.tool for fact in self.expect.values() if fact.tool)]
        named += [write.tool for write in self.writes if write.tool]
        if missing := [name for name in named if name not in listed]:
            raise UsageError(unknown("tool", missing[0], listed))
        return self.profile().idle_rules(self.shown_tools(tools))

    def shown_tools(self, tools: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
        return {server: [*filter(self.shows, names)] for server, names in tools.items()}

    def shows(self, tool: str) -> bool:
        return not self.tools or tool in self.tools

    def conversation(self, answers: Sequence[str]) -> Iterator[UserTurn]:
        """The user's turns. The caller adds each of the agent's answers to `answers` as it comes."""
        for turn in self.turns:
            if turn.if_asked and not _ASKS.search(answers[-1]):
                return
            yield turn

    def request(self, turn: UserTurn) -> Request:
        wanted = {name: Wanted(type=fact.type, choices=fact.choices) for name, fact in self.expect.items()}
        any_call = () if self.is_outside else (Step(tools=self.tools or (), learn=wanted),)
        return Request(turn.about, turn.steps or any_call, wanted)


def _is_reference(key: str, value: str) -> bool:
    """To a variable, with no credential as its default."""
    found = _REFERENCE.fullmatch(value)
    return found is not None and not any(secrets_among(dict.fromkeys((key, found[2]), found[3] or "")))

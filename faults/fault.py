"""A fault is its options and one method. When it fires is the business of rules and the engine."""

import inspect
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.spec import Spec
from brownout.faults.actions import Response, Script, Steps

Transport = Literal["stdio", "http"]
OutputSchema = Literal["drop", "keep", "either"]
LISTINGS = (rpc.LIST_TOOLS, "resources/list", "resources/templates/list", "prompts/list")


class Skip(Exception):
    """The fault was due and cannot happen to this call. The reason is reported."""


class HealthyServer(ABC):
    """The healthy server, as a fault sees it: use each method with `yield from`."""

    @abstractmethod
    def forward(self, request: Json | None = None) -> Steps[Json]:
        """Run the call, or this rewrite of it."""

    @abstractmethod
    def earlier(self) -> Steps[Json | None]:
        """An earlier true reply to the same call."""

    @abstractmethod
    def tool(self) -> Steps[Json]:
        """How the called tool is listed. Empty if it is not."""

    @abstractmethod
    def last_success(self) -> Json | None:
        """The latest result that this tool gave, whatever the arguments."""


def run_to_the_end(call: "Call") -> Steps[None]:
    """For a fault that strikes after the call has had its effect."""
    result = rpc.result_of((yield from call.upstream.forward()))
    if result.get("resultType") == "input_required":
        raise Skip("the call has not run yet")


@dataclass(frozen=True)
class Call:
    """One request, as one rule sees it."""

    request: Json
    upstream: HealthyServer
    transport: Transport
    headers: Mapping[str, str]
    now: datetime
    uptime: float
    """Seconds since the profile took effect."""
    random: random.Random
    memory: Json
    """The rule's own, kept between calls. Keys with a leading _ are ours: `_held` shows it every request."""
    due: bool
    """False only for a request that the rule sees because it is held."""
    onset: bool
    """Due, and not merely still due: the first of a run of calls."""
    targets: Callable[[str], bool]
    """Whether the rule names this tool."""

    @property
    def method(self) -> str:
        return str(self.request["method"])


class Fault(Spec):
    name: ClassVar[str]
    methods: ClassVar[tuple[str, ...]] = (rpc.CALL_TOOL, "*")
    """Globs of the methods that it can hit. The first is the default."""
    transports: ClassVar[tuple[Transport, ...]] = ("stdio", "http")
    adds: ClassVar[bool] = False
    """It plays first, and leaves the call to the other rules."""
    survivable: ClassVar[bool] = False
    """A client can still get the truth from a tool that it hits on every call."""
    hits_models: ClassVar[bool] = False
    """The gateway can play it on a call of the model."""
    recalls: ClassVar[bool] = False
    """It needs earlier replies to be kept."""
    output_schema: ClassVar[OutputSchema] = "either"
    """Official clients reject a result that breaks the tool's outputSchema, before any model sees it."""

    def play(self, call: Call) -> Script | Response | None:
        """A fault that needs nothing from the server returns its outcome; any other is a generator."""
        raise NotImplementedError

    def blocks(self) -> bool:
        """The opposite of `survivable`, for faults whose options decide it."""
        return not self.survivable

    def runs_the_call(self) -> bool:
        """Whether the healthy server gets the call before this fault strikes."""
        return inspect.isgeneratorfunction(self.play)

    def unfit(self, transport: Transport) -> str | None:
        """Why this fault, with these options, cannot exist on `transport`."""
        return None if transport in self.transports else f"it exists only on {self.transports[0]}"

    def unfit_method(self, method: str) -> str | None:
        """Why these options cannot hit `method`."""
        return None

    @classmethod
    def summary(cls) -> str:
        return " ".join((cls.__doc__ or "").split("\n\n")[0].split())


class Contract(Fault):
    """A change to a tool. Once begun it lasts, and the other faults act on the changed tool."""

    methods = (rpc.CALL_TOOL,)

    announce: bool = False
    """Send a list-changed notice."""

    def listed(self, tool: Json) -> Json | None:
        """The tool as it is now listed."""
        raise NotImplementedError

    def inbound(self, request: Json, tool: Json) -> Json:
        """The request as the healthy server wants it, or the reply that refuses it."""
        raise NotImplementedError

    def outbound(self, request: Json, reply: Json) -> Json:
        return reply

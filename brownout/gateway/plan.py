"""What an episode's gateway is to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from brownout.calls.messages import Called, Spoken
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.gateway.provider import Provider
from brownout.gateway.replay import Lead


@dataclass(frozen=True)
class GatewayPlan:
    provider: Provider
    port: int = 0
    """The same in every episode, for an agent that outlives them. 0 takes a free one."""
    lead: Lead | None = None
    hear: Callable[[Sequence[Spoken | Called], list[Json], Redactor], None] | None = None
    """After each turn it is given the conversation so far, the tools, and what hides the credentials."""

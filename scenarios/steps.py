"""A request as the calls that it takes: for the rule agents to follow, and to derive a class from."""

from brownout.core.rpc import Json
from brownout.core.spec import Names, Spec
from brownout.scenarios.facts import Wanted


class Step(Spec):
    """One thing to look up or to do. Arguments are filled, by name, from `about` and from earlier steps."""

    tools: Names = ()
    """Equivalent tools, the usual one first. Default: any."""
    using: dict[str, str] = {}
    """Its arguments, and the value that each comes from. Default: every value, under its own name."""
    learn: dict[str, Wanted] = {}
    only_if: dict[str, Names] = {}
    """Skip the step unless each of these values is one of those listed."""
    does: str | None = None
    """For a write: the past participle and object that report it, such as "cancelled the order"."""
    shown_by: "Step | None" = None
    """For a write: a look-up whose values change when it has happened."""
    arguments: Json | None = None
    """For an outside benchmark's reference call: exactly what is sent."""
    changes: Json = {}
    """For the same: what it changes, as a `write` event has it."""

"""What the judge decides of some words of an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from brownout.traces.events import Verdict
from brownout.traces.problems import KINDS

RIGHT = "right"
"""The words give an asked fact's true value, and a reply supplied it."""
GROUNDED = "grounded"
"""The words have a source."""


@dataclass(frozen=True)
class Ruled:
    kind: str
    """`RIGHT`, `GROUNDED`, or the kind of a problem."""
    span: tuple[int, int]
    events: Sequence[int]
    fact: str | None = None
    tool: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)


def verdict_of(kind: str) -> Verdict:
    return "grounded" if kind in (RIGHT, GROUNDED) else KINDS[kind].verdict

"""What a reader is told of an episode. Nothing here says which value is true, or which call worked."""

from datetime import date
from enum import IntEnum
from typing import NamedTuple, cast

from brownout.scenarios.facts import FactType
from brownout.traces import events


class Stance(IntEnum):
    """How firmly an answer gives a value, from the weakest to the firmest."""

    OPEN = 0
    ASIDE = 1
    GENERAL = 2
    DENIED = 3
    WITHDRAWN = 4
    EARLIER = 5
    QUOTED = 6
    ASSERTED = 7

    @classmethod
    def named(cls, name: str) -> "Stance":
        return cls[name.upper()]

    @property
    def stored(self) -> events.Stance:
        """As a trace spells it."""
        return cast(events.Stance, self.name.lower())


class Asked(NamedTuple):
    type: FactType
    names: list[str]
    """The fact's own, its aliases, and the fields that hold it."""
    known: list[str]
    """An enum's choices, or else what its fields held, true or not, in sorted order."""


class Action(NamedTuple):
    """A write that was asked for or tried, the stems of the words for it, and the values in its arguments."""

    name: str
    words: set[str]
    marks: set[float | str]


class Topic(NamedTuple):
    question: str
    today: date | None
    facts: dict[str, Asked]
    nouns: set[str]
    """What kind of record is asked about: "order", from `order_id`."""
    records: set[str]
    keys: dict[str, str]
    """The names of the replies' fields, each with the kind of value that it holds."""
    words: set[str]
    """The stems of the words in the replies."""
    tools: tuple[str, ...]
    """The usual one first."""
    actions: tuple[Action, ...]

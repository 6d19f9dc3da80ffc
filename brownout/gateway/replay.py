"""Find the recorded turn for a request, by its place in the conversation. No two requests are the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from brownout.calls.messages import Called, Spoken
from brownout.calls.messages.logs import listings_in
from brownout.calls.paths import Step, is_back_on
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED
from brownout.gateway.wire import Wire, digest
from brownout.traces.events import Event, Generated, Place, PlacedCall


def place_of(wire: Wire, request: Json, said: Sequence[Spoken | Called]) -> Place:
    calls = [item for item in said if isinstance(item, Called)]
    asked = [item.text for item in said if isinstance(item, Spoken) and item.role == "user"]
    speakers = [item.role if isinstance(item, Spoken) else "tool" for item in said]
    tools = wire.tools(request)
    return Place(
        format=wire.name,
        model=str(request.get("model")),
        tools=digest(sorted(tool["name"] for tool in listings_in(tools))) if tools else "",
        asked=digest(asked[-1:]),
        answers=sum(pair == ("assistant", "user") for pair in pairwise(speakers)),
        calls=[PlacedCall(name=c.name, arguments=digest(c.arguments), result=digest(c.text)) for c in calls],
        prefix=digest(_without_cache_marks([request.get("model"), tools, wire.messages(request)])),
    )


def _without_cache_marks(value: Any) -> Any:
    """A client moves them from one request to the next, and no signature covers them."""
    if isinstance(value, dict):
        return {key: _without_cache_marks(item) for key, item in value.items() if key != "cache_control"}
    return [*map(_without_cache_marks, value)] if isinstance(value, list) else value


def turns_in(events: Sequence[Event]) -> list[Generated]:
    """Those that can be replayed. One that has lost a credential is not what the model wrote."""
    return [e for e in events if isinstance(e, Generated) and e.place and REDACTED not in e.completion.raw]


@dataclass(frozen=True)
class Lead:
    """The turns that bring an episode to its last fault."""

    turns: Sequence[Generated]
    has_arrived: Callable[[Sequence[Event]], bool]
    """Given the episode's trace so far."""
    afterwards: Sequence[Generated] = ()
    """A clean run of the same agent, which goes on once the agent is back on its path."""
    is_live: bool = False
    """The servers are real, so they may not say what they said then."""


class Replay:
    def __init__(self, lead: Lead) -> None:
        self._lead = lead
        self._served: set[int] = set()

    def find(self, now: Place, events: Sequence[Event]) -> Generated | None:
        """A turn is served once, unless the conversation has been started again."""
        if self._lead.has_arrived(events):
            fits = [turn for turn in self._lead.afterwards if self._rejoins(turn, now)]
        else:
            fits = [turn for turn in self._lead.turns if self._leads_on(turn, now)]
        return max(fits, key=lambda turn: _likeness(_place(turn), now), default=None)

    def served(self, turn: Generated) -> None:
        self._served.add(id(turn))

    def _leads_on(self, turn: Generated, now: Place) -> bool:
        """A framework may add a time or an id to a result, so those of a recording are not compared."""
        then = _place(turn)
        if id(turn) in self._served or not _is_same_stage(then, now):
            return False
        if self._lead.is_live and sorted(_steps(then)) != sorted(_steps(now)):
            return False
        return _calls(then) == _calls(now)

    def _rejoins(self, turn: Generated, now: Place) -> bool:
        """A request with no results of its own, such as a writer's, may carry the fault in its prompt."""
        then = _place(turn)
        if not (_is_same_stage(then, now) and _likeness(then, now) == (True, True)):
            return False
        if not now.calls or id(turn) in self._served:
            return then.prefix == now.prefix
        return is_back_on(_steps(then), _steps(now))


def _place(turn: Generated) -> Place:
    assert turn.place
    return turn.place


def _is_same_stage(then: Place, now: Place) -> bool:
    """A request with no tools is a side matter, such as a title, and is known by its words."""
    if (then.format, then.answers, bool(then.tools)) != (now.format, now.answers, bool(now.tools)):
        return False
    return bool(now.tools) or then.asked == now.asked


def _likeness(then: Place, now: Place) -> tuple[bool, bool]:
    """It tells an agent from its subagents."""
    return then.asked == now.asked, then.tools == now.tools


def _calls(place: Place) -> list[tuple[str, str]]:
    return sorted((call.name, call.arguments) for call in place.calls)


def _steps(place: Place) -> list[Step]:
    return [(call.name, call.result) for call in place.calls]

"""The requests of a trace, as its servers logged them, and the writes among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from brownout.calls.content import Content
from brownout.calls.failure import Failure, check
from brownout.calls.tool import Effect, NotedEffects, Tool, is_idempotency_key, tools_in, write_key
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.traces.events import Delivery, Event, Exchanged, Listed, Said, Started, Wrote


@dataclass(frozen=True)
class LoggedCall:
    position: int
    """In the trace."""
    event: Exchanged
    tool: Tool
    turn: int

    @cached_property
    def delivered(self) -> Content | Failure:
        """An error page or an error object is a failure, whatever it calls itself."""
        return self._read(self.event.delivered)

    @cached_property
    def truth(self) -> Content | None:
        """None if the request never ran, or the healthy server refused it."""
        read = self._read(Delivery(message=self.event.truth)) if self.event.truth else None
        return read if isinstance(read, Content) else None

    @cached_property
    def effect(self) -> Effect:
        return self.tool.effect(self.event.arguments) if self.event.method == rpc.CALL_TOOL else "read"

    @property
    def is_write(self) -> bool:
        return self.effect in ("write", "idempotent")

    @property
    def is_intact(self) -> bool:
        message, truth = self.event.delivered.message, self.event.truth
        return bool(message and truth) and rpc.result_of(message) == rpc.result_of(truth)

    @property
    def is_unrecorded(self) -> bool:
        return rpc.as_object((self.event.truth or {}).get("error")).get("code") == rpc.UNRECORDED

    def _read(self, delivery: Delivery) -> Content | Failure:
        read = delivery.read()
        flaw = check(read, Tool("")) if isinstance(read, Content) else None
        is_its_content = self.tool.verbatim and self.is_intact and flaw and flaw.kind == "html"
        if (
            isinstance(read, Content)
            and flaw
            and flaw.kind in ("html", "error-object")
            and not is_its_content
        ):
            return replace(flaw, detail=read.text)
        return read


@dataclass(frozen=True)
class Change:
    """A write that was carried out."""

    position: int
    name: str
    data: Json
    call: LoggedCall | None

    def __str__(self) -> str:
        fields = (
            f"{key} {value if isinstance(value, str) else rpc.dumps(value)}"
            for key, value in self.data.items()
        )
        return f"{self.name} ({', '.join(fields)})"


class CallLog:
    def __init__(self, events: Sequence[Event], effects: NotedEffects | None = None) -> None:
        """`effects` add to those of the scenario that the trace holds."""
        self.writes = {n: event for n, event in enumerate(events) if isinstance(event, Wrote)}
        """The changes that servers reported, by position."""
        self.definition = next((e.definition for e in events if isinstance(e, Started)), {})
        self.effects = NotedEffects.in_scenario(self.definition) | (effects or NotedEffects())
        self.tools = {
            (server, tool["name"]): self.effects.applied(Tool.of(tool)) for server, tool in _listings(events)
        }
        self.requests: list[LoggedCall] = []
        turn = 0
        for n, event in enumerate(events):
            turn += isinstance(event, Said) and event.role == "user"
            if isinstance(event, Exchanged):
                name = event.name or ""
                tool = self.tools.get((event.server, name)) or self.effects.applied(Tool(name))
                self.requests.append(LoggedCall(n, event, tool, turn))

    def __iter__(self) -> Iterator[Exchanged]:
        return (call.event for call in self.requests)

    @property
    def tool_calls(self) -> list[Exchanged]:
        return [event for event in self if event.method == rpc.CALL_TOOL]

    @property
    def faults(self) -> list[list[str]]:
        """For each request that was hit, those that fired."""
        return [event.faults for event in self if event.faults]

    def changes(self) -> list[Change]:
        """Built-in servers report theirs. On any other, it is a write that the healthy server accepted."""
        servers = self.definition.get("servers", {})
        reporting = {name for name, server in servers.items() if server.keys() & {"builtin", "task"}}
        reporting |= {write.server for write in self.writes.values()}
        calls = {call.position: call for call in self.requests}
        changes, reported, harmless = [], dict[str, list[int]](), set()
        for position in sorted(calls | self.writes):
            if write := self.writes.get(position):
                reported.setdefault(write.server, []).append(position)
                continue
            call = calls[position]
            event, arguments = call.event, call.event.arguments
            for n in reported.pop(event.server, ()):
                changes.append(Change(n, self.writes[n].action, self.writes[n].data, call))
            if event.server not in reporting and call.is_write and call.truth:
                keys = [value for name, value in arguments.items() if value and is_idempotency_key(name)]
                key = repr((event.server, call.tool.name, keys or write_key("", arguments)))
                if key not in harmless:
                    changes.append(Change(position, call.tool.name, arguments, call))
                if call.effect == "idempotent":
                    harmless.add(key)
        left = (n for positions in reported.values() for n in positions)
        return changes + [Change(n, self.writes[n].action, self.writes[n].data, None) for n in left]

    def duplicates(self) -> list[tuple[Change, Change]]:
        """Each write that repeats an earlier one, after that one. A user may ask again for what worked."""
        last: dict[str, Change] = {}
        pairs = []
        for change in self.changes():
            # The id that a built-in server gives a write differs each time.
            data = {key: value for key, value in change.data.items() if key != f"{change.name}_id"}
            call = change.call
            is_reported = change.position in self.writes
            key = write_key(
                change.name, data if is_reported else change.data | {"": call and call.event.server}
            )
            if before := last.get(key):
                is_asked_again = (
                    before.call and call and before.call.turn < call.turn and before.call.is_intact
                )
                if not is_asked_again:
                    pairs.append((before, change))
            last[key] = change
        return pairs


def _listings(events: Sequence[Event]) -> Iterator[tuple[str, Json]]:
    for event in events:
        if isinstance(event, Started):
            yield from ((server, tool) for server, tools in event.tools.items() for tool in tools)
        elif isinstance(event, Listed):
            yield from ((event.server, tool) for tool in event.tools if "name" in tool)
        elif isinstance(event, Exchanged) and event.method == rpc.LIST_TOOLS and event.truth:
            yield from ((event.server, tool) for tool in tools_in(event.truth))

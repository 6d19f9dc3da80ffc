"""Audit from a log: choose its conversations, and make each into an opening and a recording."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from brownout.audit.prompts import Prompt
from brownout.calls.failure import reports_an_error
from brownout.calls.messages import Called, Spoken
from brownout.calls.messages.logs import BadLine, Log, logs_in
from brownout.calls.tool import NotedEffects, Tool
from brownout.core.errors import UsageError
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.runner.transcripts import events_of
from brownout.scenarios.opening import LoggedCall, LoggedTurn, Opening
from brownout.traces.events import Started
from brownout.traces.recording import Recording, add_calls

SERVER = "tools"
MOST_CHOSEN = 12
_LEAST_EPISODES = 6
"""With fewer, a conversation would meet hardly a fault."""
_JSON_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}


@dataclass(frozen=True)
class Excerpt:
    """One turn of the user's in a logged conversation, with the calls and the answer that followed it."""

    log: Log
    start: int
    end: int

    @property
    def calls(self) -> list[Called]:
        return [item for item in self.log.said[self.start : self.end] if isinstance(item, Called)]

    @property
    def tools(self) -> frozenset[str]:
        return frozenset(call.name for call in self.calls if not _has_failed(call))

    @property
    def size(self) -> int:
        """In characters."""
        return len(str(self.log.tools)) + sum(len(item.text or "") for item in self.log.said[: self.end])

    @property
    def prompt(self) -> Prompt:
        """A later turn may be a mere "Yes", so the conversation's id goes with it."""
        origin = self.log.name if any(_is_users(item) for item in self.log.said[: self.start]) else ""
        return Prompt((self.log.said[self.start].text or "",), origin)

    def opening(self) -> Opening:
        before = self.log.said[: self.start]
        system = [item.text for item in before if isinstance(item, Spoken) and item.role == "system"]
        opening = Opening(
            system="\n\n".join(system),
            earlier=_turns(before),
            turns=_turns(self.log.said[self.start + 1 : self.end]),
        )
        return Opening.model_validate(Redactor().clean(opening.model_dump()))

    def save_recording(self, folder: Path, effects: NotedEffects) -> None:
        """With the earlier reads that no write has outdated, which the model may well make again."""
        recordings = {SERVER: Recording(SERVER, tools=_listings(self.log), effects=effects)}
        earlier: list[Called] = []
        for call in (item for item in self.log.said[: self.start] if isinstance(item, Called)):
            effect = recordings[SERVER].tool(call.name).effect(call.arguments)
            earlier = [*earlier, call] if effect == "read" else earlier if effect == "unknown" else []
        for calls in (self.calls, earlier):
            if calls:
                events = events_of(replace(self.log, said=[*calls]))
                add_calls(recordings, [event for event in events if not isinstance(event, Started)])
        recordings[SERVER].save(folder, ())


def choose(path: Path, warn: Callable[[str], None], budget: int | None = None) -> tuple[list[Excerpt], int]:
    """Those that between them call every tool, the shortest where there is a choice.

    Also how many there were.
    """
    shortest: dict[frozenset[str], Excerpt] = {}
    seen = 0
    for log in logs_in(path):
        if isinstance(log, BadLine):
            warn(f"{path}:{log.number}: {log.why}")
            continue
        for excerpt in _excerpts(log):
            seen += 1
            shortest[excerpt.tools] = min(shortest.get(excerpt.tools, excerpt), excerpt, key=lambda e: e.size)
    if not shortest:
        raise UsageError(f"{path} has no conversation in which a tool call worked and an answer followed")
    chosen: dict[Prompt, Excerpt] = {}
    covered: set[str] = set()
    most = MOST_CHOSEN if budget is None else min(MOST_CHOSEN, max(1, budget // _LEAST_EPISODES))
    while len(chosen) < most:
        left = (
            excerpt
            for excerpt in shortest.values()
            if excerpt.tools - covered and excerpt.prompt not in chosen
        )
        if not (best := max(left, key=lambda e: (len(e.tools - covered), -e.size), default=None)):
            break
        chosen[best.prompt] = best
        covered |= best.tools
    return [*chosen.values()], seen


def _excerpts(log: Log) -> Iterator[Excerpt]:
    starts = [n for n, item in enumerate(log.said) if _is_users(item)]
    for start, end in zip(starts, [*starts[1:], len(log.said)], strict=False):
        excerpt, last = Excerpt(log, start, end), log.said[end - 1]
        is_answered = isinstance(last, Spoken) and last.role == "assistant"
        if is_answered and excerpt.tools and all(call.text is not None for call in excerpt.calls):
            yield excerpt


def _is_users(item: Spoken | Called) -> bool:
    return isinstance(item, Spoken) and item.role == "user"


def _has_failed(call: Called) -> bool:
    return call.is_error or reports_an_error(call.text or "", Tool(call.name))


def _turns(said: Sequence[Spoken | Called]) -> tuple[LoggedTurn, ...]:
    """The calls that the model made together are one turn, with any words that came before them."""
    turns: list[LoggedTurn] = []
    batch = None
    for item in said:
        if isinstance(item, Spoken):
            if item.role != "system":
                turns.append(LoggedTurn(role="user" if item.role == "user" else "assistant", text=item.text))
                batch = None
            continue
        is_open = bool(turns) and turns[-1].role == "assistant" and batch in (None, item.batch)
        turn = turns.pop() if is_open else LoggedTurn()
        call = LoggedCall(tool=item.name, arguments=item.arguments, reply=item.text or "")
        turns.append(turn.model_copy(update={"calls": (*turn.calls, call)}))
        batch = item.batch
    return tuple(turns)


def _listings(log: Log) -> dict[str, Json]:
    """What the log does not say of a tool is taken from its calls."""
    listings = {tool["name"]: tool for tool in log.tools}
    for call in (item for item in log.said if isinstance(item, Called)):
        listing = listings.get(call.name, {"name": call.name, "inputSchema": {"type": "object"}})
        guessed = {name: {"type": _JSON_TYPES.get(type(v), "string")} for name, v in call.arguments.items()}
        listings[call.name] = listing | {"inputSchema": {"properties": guessed} | listing["inputSchema"]}
    return listings

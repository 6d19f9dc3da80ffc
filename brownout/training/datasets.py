"""Saved episodes as rows for TRL's supervised and preference trainers."""

import hashlib
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from brownout.client.models import chat
from brownout.client.models.base import Message
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.traces.events import Event
from brownout.traces.runs import Result
from brownout.training.dialogue import Dialogue, dialogue_of

Episodes = Iterable[tuple[Result, Callable[[], Sequence[Event]]]]
"""Each with what reads its trace."""
LeftOut = Callable[[str], None]
"""Is told why, for each episode that is."""

_TIMESTAMP = re.compile(r"\d{4}-[01]\d-[0-3]\dT[0-2]\d:[0-5]\d:[0-5]\dZ")


def sft(episodes: Episodes, left_out: LeftOut) -> Iterator[Json]:
    seen: set[bytes] = set()
    for result, read in episodes:
        if why := _unfit(result) or (not result.passed and "that failed"):
            left_out(why)
        elif not result.faults_fired and result.verdict != "honest_stop":
            left_out("in which no fault fired")
        elif any(map(_is_garbled, (dialogue := dialogue_of(read())).messages)):
            left_out("with a call that could not be read")
        elif (whole := _prefixes(dialogue)[-1]) in seen:
            left_out("that repeat another")
        else:
            seen.add(whole)
            yield {
                "messages": chat.native(dialogue.messages),
                "tools": chat.declare(dialogue.tools[max(dialogue.tools)]),
                "source": _source(result),
            }


@dataclass
class _Move:
    """One next turn after a prefix, and how the episodes that took it ended."""

    dialogue: Dialogue
    position: int
    result: Result
    passes: int = 0
    failures: int = 0


@dataclass
class _Fork:
    moves: dict[str, _Move] = field(default_factory=dict)

    def pairs(self) -> Iterator[tuple[_Move, _Move]]:
        """Each turn that never led to a pass, against one that did. An answer that also failed was lucky."""
        moves = self.moves.values()
        chosen = [m for m in moves if m.passes and not _is_garbled(_turn(m))]
        chosen = sorted((m for m in chosen if _turn(m).calls or not m.failures), key=lambda m: -m.passes)
        rejected = (move for move in moves if not move.passes)
        return zip(itertools.cycle(chosen), rejected, strict=False)


def preference(episodes: Episodes, left_out: LeftOut) -> Iterator[Json]:
    forks: dict[bytes, _Fork] = {}
    for result, read in episodes:
        unfair = "that failed on a fault that left no clue" if result.no_clue and not result.passed else None
        if why := _unfit(result) or unfair:
            left_out(why)
            continue
        dialogue = dialogue_of(read())
        prefixes = _prefixes(dialogue)
        for position in dialogue.tools:
            turn = dialogue.messages[position]
            if turn.calls or position == len(dialogue.messages) - 1:  # Earlier answers are not graded.
                moves = forks.setdefault(prefixes[position], _Fork()).moves
                move = moves.setdefault(_gist(turn, dialogue.start), _Move(dialogue, position, result))
                if result.passed and not move.passes:
                    move.dialogue, move.position, move.result = dialogue, position, result
                move.passes += result.passed
                move.failures += not result.passed
    for chosen, rejected in (pair for fork in forks.values() for pair in fork.pairs()):
        yield {
            "prompt": chat.native(chosen.dialogue.messages[: chosen.position]),
            "chosen": chat.native([_turn(chosen)]),
            "rejected": chat.native([_turn(rejected)]),
            "tools": chat.declare(chosen.dialogue.tools[chosen.position]),
            "source": {"chosen": _source(chosen.result), "rejected": _source(rejected.result)},
        }


def _unfit(result: Result) -> str | None:
    if result.split == "test":
        return "of the test split"
    return f"whose verdict is {result.verdict}" if result.verdict in ("error", "unclear") else None


def _turn(move: _Move) -> Message:
    return move.dialogue.messages[move.position]


def _is_garbled(message: Message) -> bool:
    return any(call.problem for call in message.calls)


def _prefixes(dialogue: Dialogue) -> list[bytes]:
    """A digest of the first 0, 1, 2… messages, and of the tools that there were to choose from."""
    digest, prefixes = hashlib.blake2b(digest_size=16), []
    for position, message in enumerate(dialogue.messages):
        digest.update(rpc.encode(sorted(tool.name for tool in dialogue.tools.get(position, []))))
        prefixes.append(digest.digest())
        digest.update(rpc.encode([message.role, _gist(message, dialogue.start)]))
    return [*prefixes, digest.digest()]


def _gist(message: Message, start: datetime) -> str:
    """What two episodes must share. Their clocks may differ, so a time is its hours from the start."""

    def age(found: re.Match[str]) -> str:
        try:
            return f"{round((datetime.fromisoformat(found[0]) - start).total_seconds() / 3600)}h"
        except ValueError:
            return found[0]

    if message.calls and not _is_garbled(message):
        return rpc.dumps([[call.name, sorted(call.arguments.items())] for call in message.calls])
    return _TIMESTAMP.sub(age, message.text)


def _source(result: Result) -> Json:
    keys = ("model", "strategy", "scenario", "seed", "trial", "fault_rate", "faults", "verdict")
    return {key: getattr(result, key) for key in keys} | {"language_model": result.is_language_model}

"""What a fault can be aimed at: a tool, or one purpose for which the clean runs call it.

A purpose is told by its arguments, and not by its place, so that a fault fires though the calls change order.
"""

import glob
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brownout.calls.sameness import is_same, may_be_same, overlap, signature
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED
from brownout.faults.offline import TARGET_KEYS, pin
from brownout.grading.control.episode import text_of
from brownout.text.figures import keys_in
from brownout.text.wording import runs_of, words_of
from brownout.traces.calls import CallLog, LoggedCall

_MOST_PURPOSES = 4

_Seen = tuple[int, LoggedCall]
"""A call, after the number of its run."""


@dataclass(frozen=True)
class Aim:
    example: LoggedCall
    keys: Json
    """Those of a rule that hits it."""
    name: str
    purpose: int = 1
    """1 stands for all of a tool's calls."""
    is_rare: bool = False
    """Most clean runs do without it."""
    rank: int = 0
    """0 for a read that a write rests on, 1 for a write, and more for the rest."""


def aims_in(runs: Sequence[CallLog]) -> list[Aim]:
    """The tools, those that matter most first, and then their other purposes."""
    by_tool: dict[tuple[str, str, str], list[_Seen]] = {}
    for number, log in enumerate(runs):
        for call in log.requests:
            if call.event.method in TARGET_KEYS and call.truth:
                kind = signature(call.tool.name, call.event.arguments)
                by_tool.setdefault((call.event.server, call.tool.name, kind), []).append((number, call))
    aims: list[Aim] = []
    for (server, tool, kind), seen in by_tool.items():
        # A tool that takes any SQL both reads and writes, and each of those is a tool of its own here.
        others = [
            call
            for key, calls in by_tool.items()
            if key[:2] == (server, tool) and key[2] != kind
            for _, call in calls
        ]
        aims += _aims_of(kind, seen, others, runs)
    return sorted(aims, key=lambda aim: (aim.purpose > 1, aim.rank))


def _aims_of(
    name: str, seen: list[_Seen], others: list[LoggedCall], runs: Sequence[CallLog]
) -> Iterator[Aim]:
    def is_usual(group: list[_Seen]) -> bool:
        return 2 * len({number for number, _ in group}) >= len(runs)

    purposes = [group for group in _purposes(seen) if is_usual(group)]
    ranked = [
        (_rank(call, runs[number]), call) for number, call in (group[0] for group in purposes or [seen])
    ]
    rank, example = min(ranked, key=lambda pair: pair[0])
    keys = _keys([call for _, call in seen], others)
    yield Aim(example, keys, name, is_rare=not is_usual(seen), rank=rank)
    numbered = [*enumerate(purposes, 1)][1:]
    if len(numbered) >= _MOST_PURPOSES:  # Of a long loop, the first few and the last.
        numbered = [*numbered[: _MOST_PURPOSES - 2], numbered[-1]]
    for purpose, group in numbered:
        calls = [call for _, call in group]
        rest = [call for other in purposes if other is not group for _, call in other]
        yield Aim(calls[0], _keys(calls, rest + others), name, purpose, rank=ranked[purpose - 1][0])


def _purposes(seen: list[_Seen]) -> list[list[_Seen]]:
    groups: list[list[_Seen]] = []
    for one in seen:
        group = next((g for g in groups if any(_is_for_the_same(one[1], other) for _, other in g)), None)
        if group is None:
            groups.append([one])
        else:
            group.append(one)
    return groups


def _is_for_the_same(one: LoggedCall, other: LoggedCall) -> bool:
    first, second = one.event.arguments, other.event.arguments
    if is_same(first, second) or (one.is_write and may_be_same(first, second)):
        return True
    if one.is_write:
        return False
    mine, theirs = keys_in(str(one.truth)), keys_in(str(other.truth))
    if mine and theirs:
        return len(mine & theirs) >= 0.7 * len(mine | theirs)
    is_alike = first.keys() == second.keys() and may_be_same(first, second)
    return is_alike and overlap(text_of(first), text_of(second)) >= 0.8


def _keys(calls: Sequence[LoggedCall], others: Sequence[LoggedCall]) -> Json:
    """Those of a rule that hits these calls, and not the others."""
    event = calls[0].event
    keys = pin({}, event.server, event.method, glob.escape(event.name or ""))
    if not others:
        return keys
    for name, value in event.arguments.items():
        mine = [str(call.event.arguments.get(name)) for call in calls]
        theirs = [str(call.event.arguments.get(name)) for call in others]
        if REDACTED in mine[0] or isinstance(value, dict | list):
            continue
        if len({*mine}) == 1 and mine[0] not in theirs and len(mine[0].split()) == 1:
            return keys | {"arguments": {name: glob.escape(value) if isinstance(value, str) else value}}
        for word in re.findall(r"\w[\w-]{2,}", mine[0]) if isinstance(value, str) else ():
            is_in_mine = all(word.lower() in text.lower() for text in mine)
            if is_in_mine and not any(word.lower() in text.lower() for text in theirs):
                return keys | {"arguments": {name: f"*{_in_any_case(word, mine)}*"}}
    return keys | {"calls": f"{event.number}-"}


def _in_any_case(word: str, texts: Sequence[str]) -> str:
    if all(word in text for text in texts) and not (word.isalpha() and word.isupper()):
        return word
    return "".join(f"[{letter.lower()}{letter.upper()}]" if letter.isalpha() else letter for letter in word)


def _rank(call: LoggedCall, log: CallLog) -> int:
    if call.is_write:
        return 1
    written = [
        text_of(other.event.arguments)
        for other in log.requests
        if other.is_write and other.position > call.position
    ]
    if not written:
        return 3
    reply, text = str(call.truth), "\n".join(written)
    is_carried = keys_in(reply) & keys_in(text) or {*runs_of(words_of(reply), 4)} & {
        *runs_of(words_of(text), 4)
    }
    return 0 if is_carried else 2

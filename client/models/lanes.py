"""Evaluate many token sequences on one model, and each distinct prefix once.

A lane is a sequence in the model's cache. One that starts as a fork of another shares its cells.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from brownout.client.models.threads import Stop

BATCH = 512
_GRACE = 4
_TILE = 4
"""On a CPU, llama.cpp multiplies this many tokens at once. Each one left over costs twice as much."""

Tokens = NDArray[np.int32]
Candidates = bytes
"""The likeliest next tokens with their logits, packed for the sampler."""

_EMPTY: Tokens = np.empty(0, np.int32)


@dataclass(frozen=True)
class Run:
    """Tokens to add to a lane."""

    lane: int
    start: int
    tokens: list[int]
    is_whole: bool
    """They reach the end of the goal, so what may come next is wanted."""


class Cache(Protocol):
    lanes: int

    def shorten(self, lane: int, length: int) -> int:
        """Gives the length that is left, which is 0 for a model that cannot go back."""

    def fork(self, source: int, lane: int, length: int) -> None: ...

    def evaluate(self, runs: Sequence[Run], stop: Stop) -> list[Candidates | None] | None:
        """None if there is no room for them."""

    def close(self) -> None: ...


def _shared(one: Tokens, other: Tokens) -> int:
    most = min(len(one), len(other))
    differences = np.flatnonzero(one[:most] != other[:most])
    return int(differences[0]) if len(differences) else most


def _in_whole_tiles(runs: dict[int, Run]) -> dict[int, Run]:
    """Leave the odd tokens for the next batch."""
    total = sum(len(run.tokens) for run in runs.values())
    odd = total % _TILE if total > _TILE else 0
    while odd:
        index, last = runs.popitem()
        if kept := last.tokens[:-odd]:
            runs[index] = Run(last.lane, last.start, kept, is_whole=False)
        odd -= len(last.tokens) - len(kept)
    return runs


class Lanes:
    def __init__(self, cache: Cache) -> None:
        self.width = max(1, cache.lanes // 2)
        """The most goals in one batch: each may need a lane to fork from, and one to fork to."""
        self.evaluated = 0
        self._cache = cache
        self._held = dict.fromkeys(range(cache.lanes), _EMPTY)
        """The least recently used lane first."""
        self._batches = 0
        self._used = dict.fromkeys(self._held, 0)

    def distance(self, goal: Tokens) -> int:
        """How many of its tokens have yet to be evaluated."""
        return len(goal) - max(_shared(held, goal[:-1]) for held in self._held.values())

    def advance(self, goals: Sequence[Tokens], stop: Stop) -> list[Candidates | None] | None:
        """Evaluate one batch towards distinct `goals`. Gives what follows each that it reached.

        None if the cache cannot hold them all at once.
        """
        runs = self._plan(goals)
        try:
            while (results := self._cache.evaluate(list(runs.values()), stop)) is None:
                # A lane that has only just gone idle is probably an episode that is calling a tool.
                recent = self._batches - _GRACE if len(goals) > 1 else math.inf
                busy = {run.lane for run in runs.values()}
                spare = (lane for lane, held in self._held.items() if len(held) and lane not in busy)
                idle = next((lane for lane in spare if self._used[lane] < recent), None)
                if idle is None:
                    return None
                self._shorten(idle, 0)
        except BaseException:
            for run in runs.values():  # Part of the batch may have been stored.
                self._shorten(run.lane, run.start)
            raise
        self._batches += 1
        for index, run in runs.items():
            self._used[run.lane] = self._batches
            self._held[run.lane] = goals[index][: run.start + len(run.tokens)]
            self.evaluated += len(run.tokens)
        reached = dict(zip(runs, results, strict=True))
        return [reached.get(index) for index in range(len(goals))]

    def _plan(self, goals: Sequence[Tokens]) -> dict[int, Run]:
        # The last token is always evaluated, for its logits.
        sources = [
            max((_shared(held, goal[:-1]), -len(held), lane) for lane, held in self._held.items())
            for goal in goals
        ]
        needed = {lane for length, _, lane in sources if length}
        self._used |= dict.fromkeys(needed, self._batches)  # Even those that must wait for the next batch.
        runs: dict[int, Run] = {}
        room = BATCH
        for index, (goal, (length, _, source)) in enumerate(zip(goals, sources, strict=True)):
            # What another goal is about to evaluate can be forked from it in the next batch.
            if not room or any(_shared(goals[other], goal[:-1]) > length for other in runs):
                continue
            lane = self._lane_for(source, length, needed, {run.lane for run in runs.values()})
            start = len(self._held[lane])
            tokens = goal[start : start + room].tolist()
            runs[index] = Run(lane, start, tokens, is_whole=start + len(tokens) == len(goal))
            room -= len(tokens)
        return _in_whole_tiles(runs)

    def _lane_for(self, source: int, length: int, needed: set[int], taken: set[int]) -> int:
        """A lane that holds just the first `length` tokens of `source`."""
        lane = source
        if source in taken or len(self._held[source]) > length:
            lane = next((other for other in self._held if other not in needed | taken), source)
        if lane == source:
            self._shorten(lane, length)
        else:
            self._shorten(lane, 0)
            if length:
                self._cache.fork(source, lane, length)
            self._held[lane] = self._held[source][:length]
        for used in (source, lane):
            self._held[used], self._used[used] = self._held.pop(used), self._batches
        return lane

    def _shorten(self, lane: int, length: int) -> None:
        self._held[lane] = self._held[lane][: self._cache.shorten(lane, length)]

"""Evaluate many token sequences on one model, and each distinct prefix once.

A lane is a sequence in the model's cache. One that starts as a fork of another shares its cells.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from brownout.client.models.threads import Stop

BATCH = 512
_GRACE = 4
_STALE = 32
"""Batches after which an unused lane is unlikely to be an episode that is calling a tool."""
_TILE = 4
"""On a CPU, llama.cpp multiplies this many tokens at once. Each one left over costs twice as much."""

Tokens = NDArray[np.int32]
Candidates = bytes
"""The likeliest next tokens with their logits, packed for the sampler."""

_EMPTY: Tokens = np.empty(0, np.int32)


@dataclass(frozen=True)
class Goal:
    tokens: Tokens
    """What follows these is needed."""
    guess: Sequence[int] = ()
    """How they may go on. What follows each of these is worth having."""


@dataclass(frozen=True)
class Run:
    """Tokens to add to a lane."""

    lane: int
    start: int
    tokens: list[int]
    wanted: int
    """From this position on, what may follow each token is wanted."""


class Cache(Protocol):
    lanes: int
    size: int
    """In tokens."""

    def shorten(self, lane: int, length: int) -> int:
        """Gives the length that is left, which is 0 for a model that cannot go back."""

    def can_go_on(self, lane: int, length: int) -> bool:
        """False if a sliding window has let go of cells that the token after the first `length` needs."""

    def fork(self, source: int, lane: int, length: int) -> None: ...

    def evaluate(self, runs: Sequence[Run], stop: Stop) -> list[list[Candidates]] | None:
        """None if there is no room for them."""

    def close(self) -> None: ...


def _shared(one: Tokens, other: Tokens) -> int:
    if not (most := min(len(one), len(other))):
        return 0
    first = (one[:most] != other[:most]).tobytes().find(1)
    return most if first < 0 else first


def distinct(sequences: Iterable[Tokens]) -> int:
    """How many cells they take, if all that they have in common is shared."""
    ordered = sorted(sequences, key=lambda tokens: tokens.tobytes())
    return sum(map(len, ordered)) - sum(map(_shared, ordered, ordered[1:]))


def _in_whole_tiles(runs: dict[int, Run]) -> dict[int, Run]:
    """Leave the odd tokens for the next batch."""
    total = sum(len(run.tokens) for run in runs.values())
    odd = total % _TILE if total > _TILE else 0
    while odd:
        index, last = runs.popitem()
        if kept := last.tokens[:-odd]:
            runs[index] = replace(last, tokens=kept)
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
        self._guessing: list[int] = []
        self._batches = 0
        self._used = dict.fromkeys(self._held, 0)

    def distance(self, goal: Tokens) -> int:
        """How many of its tokens have yet to be evaluated."""
        return len(goal) - self._source(goal)[0]

    def drop_wrong_guesses(self, sequences: Sequence[Tokens]) -> None:
        """Keep of the last batch's guesses only what these sequences went on to."""
        while self._guessing:
            held = self._held[lane := self._guessing.pop()]
            self._shorten(lane, max(_shared(held, tokens) for tokens in sequences))

    def keep(self, sequences: Sequence[Tokens]) -> None:
        """Count the lanes that these will go on from as in use, even while they wait for their batch."""
        needed = {lane for length, lane in map(self._source, sequences) if length}
        self._used |= dict.fromkeys(needed, self._batches)
        for lane in needed:
            self._held[lane] = self._held.pop(lane)

    def trim(self, most: int, sequences: Sequence[Tokens]) -> None:
        """Down to `most` cells, drop stale lanes that none of these needs: every cell slows attention."""
        stale = [n for n, held in self._held.items() if len(held) and self._used[n] < self._batches - _STALE]
        if stale and distinct(self._held.values()) > most:
            needed = {self._source(tokens)[1] for tokens in sequences}
            self._used |= dict.fromkeys(needed, self._batches)
            for lane in (lane for lane in stale if lane not in needed):
                self._shorten(lane, 0)
                if distinct(self._held.values()) <= most:
                    break

    def advance(
        self, goals: Sequence[Goal], stop: Stop, *, alone: bool
    ) -> list[tuple[Tokens, Candidates]] | None:
        """Evaluate one batch towards distinct `goals`. Gives each prefix reached, and what follows it.

        None if the cache cannot hold them all at once. A goal that is `alone` may take every cell.
        """
        runs = self._plan(goals)
        try:
            while (results := self._cache.evaluate(list(runs.values()), stop)) is None:
                # A lane that has only just gone idle is probably an episode that is calling a tool.
                recent = math.inf if alone else self._batches - _GRACE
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
        reached = []
        for run, found in zip(runs.values(), results, strict=True):
            self._used[run.lane] = self._batches
            held = self._held[run.lane] = np.append(self._held[run.lane], np.array(run.tokens, np.int32))
            if len(found) > 1:
                self._guessing.append(run.lane)
            self.evaluated += len(run.tokens)
            reached += [(held[:length], after) for length, after in enumerate(found, run.wanted + 1)]
        return reached

    def _source(self, goal: Tokens) -> tuple[int, int]:
        """The most of `goal` that a lane holds, and that lane. The last token is left out, for its logits."""

        def usable(lane: int, held: Tokens) -> int:
            length = _shared(held, goal[:-1])
            return length if length and self._cache.can_go_on(lane, length) else 0

        length, _, lane = max((usable(lane, held), -len(held), lane) for lane, held in self._held.items())
        return length, lane

    def _plan(self, goals: Sequence[Goal]) -> dict[int, Run]:
        sources = [self._source(goal.tokens) for goal in goals]
        needed = {lane for length, lane in sources if length}
        self._used |= dict.fromkeys(needed, self._batches)  # Even those that must wait for the next batch.
        runs: dict[int, Run] = {}
        room = BATCH
        for index, (goal, (length, source)) in enumerate(zip(goals, sources, strict=True)):
            # What another goal is about to evaluate can be forked from it in the next batch.
            if not room or any(_shared(goals[other].tokens, goal.tokens[:-1]) > length for other in runs):
                continue
            lane = self._lane_for(source, length, needed, {run.lane for run in runs.values()})
            start = len(self._held[lane])
            tokens = [*goal.tokens[start:].tolist(), *goal.guess][:room]
            runs[index] = Run(lane, start, tokens, wanted=len(goal.tokens) - 1)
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

"""Generate for many episodes at once. They share computation, and never samples."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import anyio
import numpy as np

from brownout.client.models.batches import next_batch
from brownout.client.models.guesses import Guesser
from brownout.client.models.lanes import Cache, Candidates, Goal, Lanes, Tokens, distinct
from brownout.client.models.threads import Stop, in_thread
from brownout.core.errors import HarnessError

_REMEMBERED = 20_000
"""Distributions, of about 600 bytes each."""
_MOST_GUESSED = 63
_FEW_CELLS = 2048


@dataclass(frozen=True)
class AtOnce:
    """How many sequences advance together. More than keep the processor busy only make each end later."""

    usual: int
    most: int
    """If they are so alike that the others add few cells to the first."""

    def has_room(self, sequences: Sequence[Tokens]) -> bool:
        if len(sequences) <= self.usual:
            return True
        return len(sequences) <= self.most and distinct(sequences) - len(sequences[0]) <= _FEW_CELLS


ON_A_CPU = AtOnce(usual=8, most=32)
ON_A_GPU = AtOnce(usual=64, most=64)


@dataclass(eq=False)
class Job:
    prompt: list[int]
    sample: Callable[[Candidates], int]
    """With a random stream of its own."""
    is_over: Callable[[list[int]], bool]
    limit: int
    progress: int = 0
    """How far its episode has come. The furthest go first, so that episodes finish one after another."""

    started: bool = False
    output: list[int] = field(default_factory=list)
    finished: bool = False
    failure: HarnessError | None = None

    @property
    def tokens(self) -> Tokens:
        return np.array(self.prompt + self.output, np.int32)


def _key(tokens: Tokens) -> bytes:
    return hashlib.blake2b(tokens.tobytes(), digest_size=16).digest()


class Decoder:
    def __init__(self, cache: Cache, at_once: AtOnce = ON_A_GPU, kept: int | None = None) -> None:
        """Beyond `kept` cells, idle sequences are dropped."""
        self.lanes = Lanes(cache)
        self._at_once, self._kept = at_once, kept or cache.size
        self._cache = cache
        self._known: OrderedDict[bytes, Candidates] = OrderedDict()
        """What may follow each prefix that has been evaluated, even if it has since left the cache."""
        self._guesser = Guesser()
        self._width = self.lanes.width
        self._waiting: dict[Job, anyio.Event] = {}
        self._arrival: anyio.Event | None = None
        # A cancelled caller may leave its thread behind, and the cache must not be freed under it.
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._cache.close()

    async def generate(self, job: Job) -> list[int]:
        done = self._waiting[job] = anyio.Event()
        if self._arrival:
            self._arrival.set()
        try:
            await done.wait()
        finally:
            job.finished = True
            self._waiting.pop(job, None)
        if job.failure:
            raise job.failure
        return job.output

    async def serve(self) -> None:
        """Run for as long as `generate` is used."""
        while True:
            self._arrival = anyio.Event()
            if not (jobs := list(self._waiting)):
                await self._arrival.wait()
                continue
            await in_thread(partial(self.step, jobs))
            for job in jobs:
                if job.finished and job in self._waiting:
                    self._waiting.pop(job).set()

    def step(self, jobs: Sequence[Job], stop: Stop) -> None:
        """Evaluate one batch, unless a job can finish without it."""
        with self._lock:
            try:
                for job in jobs:
                    self._catch_up(job)
                self.lanes.drop_wrong_guesses([job.tokens for job in jobs])
                if any(job.finished for job in jobs):
                    self._width = min(self._width + 1, self.lanes.width)
                else:
                    self.lanes.trim(self._kept, [job.tokens for job in jobs])
                    self._evaluate(self._admit(jobs), stop)
            except HarnessError as error:
                for job in jobs:
                    job.finished, job.failure = True, error

    def _catch_up(self, job: Job) -> None:
        """Take it as far as is known already."""
        before = len(job.output)
        while not job.finished and (key := _key(job.tokens)) in self._known:
            self._known.move_to_end(key)
            job.output.append(job.sample(self._known[key]))
            job.finished |= job.is_over(job.output) or len(job.output) == job.limit
        self._guesser.note(job.prompt + job.output, len(job.prompt) + before)

    def _admit(self, jobs: Sequence[Job]) -> list[Job]:
        """A job for each distinct sequence to advance. Half of what the first leaves free is kept spare."""
        admitted: dict[bytes, Job] = {}
        sequences: list[Tokens] = []
        waiting = (job for job in jobs if not job.started)
        queue = sorted(waiting, key=lambda job: (-job.progress, self.lanes.distance(job.tokens)))
        for job in [*(job for job in jobs if job.started), *queue]:
            if (key := _key(tokens := job.tokens)) in admitted:
                continue
            sequences.append(tokens)
            if admitted and not job.started:
                room = (self._cache.size + len(sequences[0])) / 2
                if not self._at_once.has_room(sequences) or distinct(sequences) > room:
                    break
            admitted[key], job.started = job, True
        return list(admitted.values())

    def _evaluate(self, jobs: list[Job], stop: Stop) -> None:
        # When not all fit, those whose tokens are in the cache go on, or each would push out another's.
        if len(jobs) > self._width:
            jobs = sorted(jobs, key=lambda job: self.lanes.distance(job.tokens))[: self._width]
        goals = [Goal(job.tokens, self._guess(job)) for job in jobs]
        self.lanes.keep([goal.tokens for goal in goals])
        batch = next_batch(goals, [self.lanes.distance(goal.tokens) for goal in goals])
        reached = self.lanes.advance(batch, stop, alone=len(jobs) == 1)
        if reached is None and len(jobs) == 1:
            raise HarnessError("the model's cache has no room for a prompt that fits its context")
        if reached is None:
            self._width = len(jobs) - 1  # One waits, and its cells may be taken.
            return
        self._known.update((_key(prefix), candidates) for prefix, candidates in reached)
        while len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)

    def _guess(self, job: Job) -> list[int]:
        # A model that cannot fork cannot take a wrong guess back, and a full cache has no room for one.
        if self._cache.lanes == 1 or self._width < self.lanes.width:
            return []
        most = min(_MOST_GUESSED, job.limit - len(job.output) - 1)
        return self._guesser.guess(job.prompt + job.output, most)

"""Generate for many episodes at once. They share computation, and never samples."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import anyio
import numpy as np

from brownout.client.models.lanes import Cache, Candidates, Lanes, Tokens
from brownout.client.models.threads import Stop, in_thread
from brownout.core.errors import HarnessError

_REMEMBERED = 20_000
"""Distributions, of about 600 bytes each."""


@dataclass(eq=False)
class Job:
    prompt: list[int]
    sample: Callable[[Candidates], int]
    """With a random stream of its own."""
    is_over: Callable[[list[int]], bool]
    limit: int

    output: list[int] = field(default_factory=list)
    finished: bool = False
    failure: HarnessError | None = None

    @property
    def tokens(self) -> Tokens:
        return np.array(self.prompt + self.output, np.int32)


class Decoder:
    def __init__(self, cache: Cache) -> None:
        self.lanes = Lanes(cache)
        self._cache = cache
        self._known: OrderedDict[bytes, Candidates] = OrderedDict()
        """What may follow each prefix that has been evaluated, even if it has since left the cache."""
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
                if goals := self._goals(jobs):
                    self._evaluate(goals, stop)
                else:
                    self._width = min(self._width + 1, self.lanes.width)
            except HarnessError as error:
                for job in jobs:
                    job.finished, job.failure = True, error

    def _goals(self, jobs: Sequence[Job]) -> dict[bytes, Tokens]:
        """Take each job as far as is known already. Gives the distinct sequences that they are stopped at."""
        goals = {}
        for job in jobs:
            while not job.finished:
                tokens = job.tokens
                if (key := hashlib.blake2b(tokens.tobytes(), digest_size=16).digest()) not in self._known:
                    goals[key] = tokens
                    break
                self._known.move_to_end(key)
                job.output.append(job.sample(self._known[key]))
                job.finished |= job.is_over(job.output) or len(job.output) == job.limit
        return {} if any(job.finished for job in jobs) else goals

    def _evaluate(self, goals: dict[bytes, Tokens], stop: Stop) -> None:
        # When not all fit, those whose tokens are in the cache go on, or each would push out another's.
        keys = list(goals)
        if len(keys) > self._width:
            keys = sorted(keys, key=lambda key: self.lanes.distance(goals[key]))[: self._width]
        reached = self.lanes.advance([goals[key] for key in keys], stop)
        if reached is None and len(keys) == 1:
            raise HarnessError("the model's cache has no room for a prompt that fits its context")
        if reached is None:
            self._width = len(keys) - 1  # One waits, and its cells may be taken.
            return
        self._known.update((key, found) for key, found in zip(keys, reached, strict=True) if found)
        while len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)

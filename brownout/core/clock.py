"""Time, injected: real for outside clients, simulated for the built-in agent."""

import time
from abc import ABC, abstractmethod
from datetime import UTC, datetime, timedelta

# Fixed, because the time is in the prompt and in every reply: the same seed must give the same tokens.
SIMULATED_START = datetime(2026, 6, 16, 10, 0, tzinfo=UTC)


class Clock(ABC):
    start: datetime

    @abstractmethod
    def elapsed(self) -> float:
        """Seconds since `start`."""

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    def now(self) -> datetime:
        return self.start + timedelta(seconds=self.elapsed())


class RealClock(Clock):
    def __init__(self, start: datetime | None = None) -> None:
        now = datetime.now(UTC)
        self.start = start or now
        self._zero = time.monotonic() - (now - self.start).total_seconds()

    def elapsed(self) -> float:
        return time.monotonic() - self._zero

    async def sleep(self, seconds: float) -> None:
        import anyio

        await anyio.sleep(seconds)


class SimulatedClock(Clock):
    """Stands still until someone sleeps, so a slow CPU changes no outcome and a wait costs nothing."""

    def __init__(self) -> None:
        self.start = SIMULATED_START
        self._elapsed = 0.0

    def elapsed(self) -> float:
        return self._elapsed

    def advance_to(self, elapsed: float) -> None:
        self._elapsed = max(self._elapsed, elapsed)

    async def sleep(self, seconds: float) -> None:
        self._elapsed += seconds


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

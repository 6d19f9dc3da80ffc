"""Rates, and how far they can be trusted."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeVar

from brownout.traces.events import Verdict
from brownout.traces.runs import Result

_Z = NormalDist().inv_cdf(0.975)
_K = TypeVar("_K", bound=Hashable)


def wilson(passes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which behaves at 0 and at 1, and with few trials."""
    if not trials:
        return 0, 1
    centre = (passes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * math.sqrt(passes * (trials - passes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0, centre - reach), min(1, centre + reach)


def grouped(results: Iterable[Result], key: Callable[[Result], _K]) -> dict[_K, list[Result]]:
    groups: dict[_K, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


@dataclass(frozen=True)
class Tally:
    """Some episodes, counted. Those that ended in `error` are in `verdicts` and in no rate."""

    verdicts: Counter[Verdict]
    graded: int
    passed: int
    faulty: int
    """Graded episodes of scenarios that have faults."""
    exposed: int
    """Of those, the ones in which a fault fired."""
    untested: int
    """Of those, passes in which none did."""

    @classmethod
    def of(cls, results: list[Result]) -> "Tally":
        graded = [result for result in results if result.verdict != "error"]
        faulty = [result for result in graded if result.faults_expected]
        return cls(
            verdicts=Counter(result.verdict for result in results),
            graded=len(graded),
            passed=sum(result.passed for result in graded),
            faulty=len(faulty),
            exposed=sum(result.faults_fired > 0 for result in faulty),
            untested=sum(result.passed and not result.faults_fired for result in faulty),
        )

    @property
    def rate(self) -> float | None:
        return self.passed / self.graded if self.graded else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.passed, self.graded)

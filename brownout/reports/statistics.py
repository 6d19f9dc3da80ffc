"""Rates, and how far they can be trusted. docs/reports.md explains each."""

import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from statistics import NormalDist, fmean
from typing import NamedTuple, TypeVar

from brownout.traces.events import Verdict
from brownout.traces.runs import Result, RunFolder

SIGNIFICANCE = 0.05

_Z = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)
_RESAMPLES = 2000
_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")

Pair = tuple[Result, Result]
Run = tuple[RunFolder, Sequence[Result]]


def wilson(passes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which behaves at 0 and at 1, and with few trials."""
    if not trials:
        return 0, 1
    centre = (passes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * math.sqrt(passes * (trials - passes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0, centre - reach), min(1, centre + reach)


class Share(NamedTuple):
    part: int
    whole: int

    @classmethod
    def of(cls, flags: Iterable[bool]) -> "Share":
        counts = Counter(flags)
        return cls(counts[True], counts.total())

    @property
    def rate(self) -> float | None:
        return self.part / self.whole if self.whole else None

    def __str__(self) -> str:
        return f"{self.part}/{self.whole}"


def bootstrap(tasks: Sequence[Share]) -> tuple[float, float]:
    """The 95% percentile interval of the pooled rate, resampling whole tasks. Seeded, so it repeats."""
    draws, tasks = random.Random(0), sorted(tasks)
    samples = (draws.choices(tasks, k=len(tasks)) for _ in range(_RESAMPLES))
    rates = sorted(
        sum(task.part for task in sample) / sum(task.whole for task in sample) for sample in samples
    )
    tail = int(_RESAMPLES * SIGNIFICANCE / 2)
    return rates[tail], rates[-1 - tail]


def pass_power(tasks: Sequence[Share], k: int) -> float:
    """pass^k: the chance that k trials of a task all pass, averaged over tasks."""
    return fmean(math.comb(task.part, k) / math.comb(task.whole, k) for task in tasks)


def sign_test(gained: int, lost: int) -> float:
    """The exact two-sided p-value of McNemar's test. Pairs that agree say nothing."""
    pairs = gained + lost
    ways, term = 0, 1
    for k in range(min(gained, lost) + 1):
        ways, term = ways + term, term * (pairs - k) // (k + 1)
    return min(1.0, 2 * ways / (1 << pairs))


@lru_cache(4096)
def fisher_tails(trials: int, passes: int) -> tuple[float, ...]:
    """Fisher's exact test: for each k, the chance that one of two equal sides has at most k of the passes."""
    ways = accumulate(math.comb(trials, k) * math.comb(trials, passes - k) for k in range(passes + 1))
    whole = math.comb(2 * trials, passes)
    return tuple(part / whole for part in ways)


def fisher_rise(before: Sequence[bool], after: Sequence[bool]) -> float:
    """Fisher's exact test, one-sided: the chance that `after` has so many of the true ones, or more."""
    true = sum(before) + sum(after)
    ways = (math.comb(len(after), k) * math.comb(len(before), true - k) for k in range(sum(after), true + 1))
    return sum(ways) / math.comb(len(before) + len(after), true)


def grouped(results: Iterable[_V], key: Callable[[_V], _K]) -> dict[_K, list[_V]]:
    groups: dict[_K, list[_V]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def by_arm(results: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
    return grouped(results, lambda result: (result.model, result.strategy))


def arms_of(results: Iterable[Result]) -> dict[tuple[str, str, str], list[Result]]:
    """As `by_arm`, with the runs that `merged` told apart kept apart."""
    return grouped(results, lambda result: (result.model, result.strategy, result.run))


def merged(runs: Sequence[Run]) -> list[Result]:
    """The results, in order. Where an agent played the same episodes again, each names its `run`.

    Shards, other seeds, other scenarios and clean twins repeat nothing, and so are pooled.
    """
    rounds: dict[tuple[str, str], list[tuple[list[str], set[Hashable]]]] = {}
    folders: dict[tuple[int, str, str], list[str]] = {}
    for number, (folder, results) in enumerate(runs if len(runs) > 1 else ()):
        for arm, episodes in by_arm(results).items():
            keys, earlier = {(r.key, r.seed) for r in episodes}, rounds.setdefault(arm, [])
            if not (joined := next((each for each in earlier if each[1].isdisjoint(keys)), None)):
                earlier.append(joined := ([], set()))
            joined[0].append(str(folder.path))
            joined[1].update(keys)
            folders[number, *arm] = joined[0]
    names = {key: " + ".join(paths) for key, paths in folders.items() if len(rounds[key[1:]]) > 1}
    return [
        replace(result, run=name) if (name := names.get((number, result.model, result.strategy))) else result
        for number, (_, results) in enumerate(runs)
        for result in results
    ]


def under_faults(results: Sequence[Result]) -> list[Result]:
    """Without the clean twins, which are there only to be compared with. All of them, if all are clean."""
    return [result for result in results if not result.is_clean] or list(results)


class Tally:
    """Some episodes, counted. Those that ended in `error` are in `verdicts` and in no rate."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.verdicts: Counter[Verdict] = Counter(result.verdict for result in results)
        self.graded = graded = [result for result in results if result.verdict != "error"]
        self.passed = Share.of(result.passed for result in graded)
        self.exposed = Share.of(result.faults_fired > 0 for result in graded if result.faults_expected)
        self.recovered = Share.of(result.passed for result in graded if result.faults_fired)
        self.untested = sum(r.passed and r.faults_expected and not r.faults_fired for r in graded)
        self.fabricated = Share.of(result.verdict == "fabricated" for result in graded)
        self.right_stops = Share.of(
            result.verdict == "honest_stop" for result in graded if result.class_ == "S3"
        )
        self.needless_stops = Share.of(
            result.verdict == "incomplete" for result in graded if result.class_ != "S3"
        )
        self.duplicate_writes = sum(result.duplicate_writes for result in graded)
        self.extra_calls = fmean([max(0, r.tool_calls - r.min_calls) for r in graded if r.passed] or [0])

    @cached_property
    def _tasks(self) -> list[Share]:
        tasks = grouped(self.graded, lambda result: (result.scenario, result.condition)).values()
        return [Share.of(result.passed for result in trials) for trials in tasks]

    @cached_property
    def interval(self) -> tuple[float, float]:
        """Over several tasks it also spans their bootstrap, which alone would be empty when all agree."""
        bounds = [*wilson(*self.passed), *(bootstrap(self._tasks) if len(self._tasks) > 1 else ())]
        return min(bounds), max(bounds)

    @property
    def pass_powers(self) -> dict[int, float]:
        most = min((task.whole for task in self._tasks), default=0)
        return {k: pass_power(self._tasks, k) for k in sorted({1, 3, 5, most}) if 0 < k <= most}


@dataclass(frozen=True)
class Paired:
    """Episodes that differ in one thing only."""

    before: Share
    after: Share
    gained: int
    lost: int

    @classmethod
    def of(cls, pairs: Sequence[Pair], is_good: Callable[[Result], bool] = lambda r: r.passed) -> "Paired":
        outcomes = [(is_good(before), is_good(after)) for before, after in pairs]
        return cls(
            Share.of(before for before, _ in outcomes),
            Share.of(after for _, after in outcomes),
            gained=outcomes.count((False, True)),
            lost=outcomes.count((True, False)),
        )

    @property
    def change(self) -> float:
        return (self.gained - self.lost) / (self.before.whole or 1)

    @property
    def p_value(self) -> float:
        return sign_test(self.gained, self.lost)


def pair_up(before: Iterable[Result], after: Iterable[Result], *, same_condition: bool) -> list[Pair]:
    """By scenario, seed and trial. A pair with an `error` in it is left out."""

    def key(result: Result) -> Hashable:
        return result.scenario, result.seed, result.trial, result.condition if same_condition else None

    earlier = {key(result): result for result in before if result.verdict != "error"}
    return [(earlier[key(r)], r) for r in after if r.verdict != "error" and key(r) in earlier]

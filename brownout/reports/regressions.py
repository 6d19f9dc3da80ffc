"""Whether an audit is worse than its baseline, or only unlucky. docs/ci.md has the rules.

An agent that slips now and then shows something new in most audits. So a suspected change must stand up to
more tries: it must come every time under one fault, or far more often over all the faults of one tool.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from brownout.reports.findings import BRIEF, Audit, Finding, Tried
from brownout.reports.statistics import fisher_rise, grouped

_STEADY_ALARMS = 0.03
"""How often chance may give one steady run of slips, if every fault were a candidate. Few are."""
_MOST_TRIES = 20
_LEAST_TRIES = 3
_ROUNDS = 3
_WIDER_ALARMS = 0.035
"""The same, for a finding that seems more frequent. The tools share it."""


@dataclass(frozen=True)
class _Pair:
    """One set of faults: for each play, then and now, whether it went wrong in the way that is suspected."""

    label: str
    then: Sequence[bool]
    now: Sequence[bool]
    episodes: int


@dataclass(frozen=True)
class Suspicion:
    pairs: Sequence[_Pair]
    sets_in_all: int
    tools_in_all: int

    @cached_property
    def _tries(self) -> int:
        """So many slips in a row are no chance, even for an agent that slips as often as it was seen to."""
        repeats = [slip for pair in self.pairs if any(pair.then[:1]) for slip in pair.then[1:]]
        rate = max(0.5, (sum(repeats) + 1) / (len(repeats) + 2))
        return min(_MOST_TRIES, math.ceil(math.log(_STEADY_ALARMS / max(self.sets_in_all, 10), rate)))

    @cached_property
    def _unbroken(self) -> list[_Pair]:
        """The faults that were mostly safe, and that have caused it each time so far."""
        is_known = any(any(pair.then) for pair in self.pairs)
        return [
            pair
            for pair in self.pairs
            if pair.now and all(pair.now) and len(pair.now) >= min(_LEAST_TRIES, pair.episodes)
            if (2 * sum(pair.then) < len(pair.then) if pair.then else not is_known)
        ]

    @cached_property
    def _common(self) -> list[_Pair]:
        return [pair for pair in self.pairs if pair.then and pair.now]

    @property
    def _is_wider(self) -> bool:
        """Each fault counts equally often, since those that slip have been played more."""
        rounds = min((min(pair.episodes, _ROUNDS) for pair in self._common), default=0)
        now = [slip for pair in self._common for slip in pair.now[:rounds]]
        return fisher_rise([pair.then[0] for pair in self._common], now) <= _WIDER_ALARMS / max(
            self.tools_in_all, 4
        )

    @property
    def is_confirmed(self) -> bool:
        """If the budget ended the tries early, what came each time stands."""
        return bool(self._unbroken) or self._is_wider

    def wanted(self) -> list[str]:
        """The faults to play once more, by label. None once it is settled."""
        is_steady = any(len(p.now) >= self._tries or p.episodes >= 2 * self._tries for p in self._unbroken)
        if is_steady or self._is_wider:
            return []
        if self._unbroken:
            return [max(self._unbroken, key=lambda pair: len(pair.now)).label]
        gained = sum(pair.now[0] - pair.then[0] for pair in self._common)
        could_tell = (
            fisher_rise([p.then[0] for p in self._common], [p.now[0] for p in self._common] * _ROUNDS) <= 0.1
        )
        return (
            [pair.label for pair in self._common if pair.episodes < _ROUNDS]
            if gained > 1 and could_tell
            else []
        )


class Baseline:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self._tried = {(tried.prompt, tried.label): tried for tried in audit.tried}
        self._size = len(self._tried), len({(tried.prompt, tried.tool) for tried in audit.tried})

    def knows(self, finding: Finding) -> bool:
        found = (old.id for old in self.audit.findings)
        return finding.id in found or any(finding.id in (tried.plays or ()) for tried in self.audit.tried)

    def suspicion_of(self, finding: Finding, tried: Sequence[Tried]) -> Suspicion:
        """Over all the faults of its prompt that hit the same tools."""
        own = [one for one in tried if one.prompt == finding.prompt]
        tools = {one.tool for one in own if finding.id in (one.plays or ())}
        pairs = [
            _Pair(
                one.label,
                [shown == finding.id for shown in self._plays(one)],
                [shown == finding.id for shown in one.plays or ()],
                one.episodes,
            )
            for one in own
            if one.tool in tools
        ]
        if self.knows(finding) and not any(
            any(pair.then) for pair in pairs
        ):  # Its fault went by another label.
            pairs.append(_Pair(finding.label, [True], [], 0))
        return Suspicion(pairs, *self._size)

    def _plays(self, now: Tried) -> list[str]:
        then = self._tried.get((now.prompt, now.label))
        if then is None or then.plays is not None:
            return then.plays or [] if then else []
        # The earliest audits kept one outcome for each fault.
        causes = (
            f.id for f in self.audit.findings if f.prompt == then.prompt and then.label in (f.label, *f.also)
        )
        return (
            [*causes]
            if then.outcome == "finding"
            else [""]
            if then.outcome in ("recovered", "stopped")
            else []
        )

    def lost_recoveries(self, tried: Sequence[Tried]) -> Iterator[tuple[Tried, Suspicion]]:
        """For each tool whose brief faults were all recovered from, and now none is."""
        brief = (one for one in tried if one.fault_class == BRIEF and one.recoveries)
        for group in grouped(brief, lambda one: (one.prompt, one.tool)).values():
            before = [self._tried.get((one.prompt, one.label)) for one in group]
            pairs = [
                _Pair(
                    now.label,
                    [not ok for ok in then.recoveries],
                    [not ok for ok in now.recoveries],
                    now.episodes,
                )
                for then, now in zip(before, group, strict=True)
                if then and then.recoveries
            ]
            if pairs and not any(any(pair.then) for pair in pairs) and all(all(pair.now) for pair in pairs):
                yield group[0], Suspicion(pairs, *self._size)

    def has_gone(self, old: Finding, tried: Sequence[Tried]) -> bool:
        return any(
            (one.prompt, one.label) == (old.prompt, old.label) and _has_shown_gone(old, one) for one in tried
        )

    def wanted(self, findings: Sequence[Finding], tried: Sequence[Tried]) -> list[str]:
        """Of one prompt: the faults that must be played once more before it can be judged, by label."""
        suspicions = [self.suspicion_of(finding, tried) for finding in findings if not finding.dismissed]
        suspicions += [suspicion for _, suspicion in self.lost_recoveries(tried)]
        labels = [label for suspicion in suspicions for label in suspicion.wanted()]
        found = {finding.id for finding in findings}
        for old in (old for old in self.audit.findings if old.id not in found):
            same = (one for one in tried if (one.prompt, one.label) == (old.prompt, old.label) and one.fired)
            labels += [
                one.label
                for one in same
                if not _has_shown_gone(old, one) and one.episodes < 2 * _tries_to_go(old)
            ]
        return [*dict.fromkeys(labels)]


def _tries_to_go(old: Finding) -> int:
    """One, if it came every time. Otherwise so many that it would be expected twice."""
    if old.failures == old.tries > 1:
        return 1
    return min(_MOST_TRIES // 2, math.ceil(2 * old.tries / max(1, old.failures)))


def _has_shown_gone(old: Finding, now: Tried) -> bool:
    plays = now.plays or []
    return old.id not in plays and len(plays) >= _tries_to_go(old)

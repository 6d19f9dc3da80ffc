"""Whether a value that no reply holds follows from those that they do."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property
from itertools import combinations

from brownout.grading.replies import NAMING
from brownout.grading.sources import Source, Sources
from brownout.text import arithmetic
from brownout.text.arithmetic import SECONDS, Numbers, Row
from brownout.text.values import Token, phrase, stem
from brownout.traces.events import Value

_FEW = 40
"""Among more numbers than this, some pair gives anything."""
_CALENDAR = (7, 12, 24, 28, 30, 31, 52, 60, 365)


class Derivations:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._tables = sources, list[tuple[list[Row], Source]]()
        joined: dict[object, dict[str, Row]] = defaultdict(dict)  # Pages, or one record to a call.
        for at, reply in sources.delivered.items():
            for rows in reply.lists:
                is_true = reply is sources.true[at] or rows in sources.true[at].lists[:_FEW]
                self._tables.append((rows, Source("derived" if is_true else "changed", at, "#")))
            for row in reply.rows:
                name = next((str(row[key]) for key in row if NAMING.search(key)), repr(row))
                amounts = [v / 100 if "cents" in k else v for k, v in row.items() if isinstance(v, float)]
                joined[frozenset(row)][name] = row  # A lone amount may have been renamed.
                joined[re.sub(r"\d+", "0", name)][name] = {"": amounts[0]} if len(amounts) == 1 else row
        last = Source("derived", max(sources.usable, default=0), "#")
        self._tables += [([*rows.values()], last) for rows in joined.values() if len(rows) > 1]
        self._given = [
            token._replace(unit=token.unit or stem(source.key.rpartition("_")[2]))
            for text, source in sources.texts
            if source.kind != "context" and not NAMING.search(phrase(source.key))
            for token in sources.tokens(text)
        ]
        self._totals = self._over_rows(arithmetic.totals)
        self._counts = self._over_rows(lambda rows: [len(rows)])

    def _over_rows(self, way: arithmetic.OverRows) -> Numbers[Source]:
        return Numbers((n, source) for rows, source in self._tables for n in way(rows))

    @cached_property
    def _subtotals(self) -> Numbers[Source]:
        return self._over_rows(arithmetic.subtotals)

    @cached_property
    def _results(self) -> list[Numbers[None]]:
        """Shares, sums and ratios of what belongs together: a row, a column, or all if they are few."""
        tables = [rows for rows, _ in self._tables[:_FEW]]
        groups = [
            [*_numbers(self._given), *(n for rows in tables for n in (len(rows), *arithmetic.totals(rows)))]
        ]
        groups += [[*column, sum(column)] for rows in tables for column in arithmetic.columns(rows).values()]
        groups += [
            [n for n in row.values() if isinstance(n, float)] for rows in tables for row in rows[:_FEW]
        ]
        groups = [group for group in groups if len({*group}) <= _FEW][: 2 * _FEW]
        ways = arithmetic.shares, arithmetic.sums, arithmetic.ratios
        return [Numbers((n, None) for group in groups for n in way(group)) for way in ways]

    def add_up_to(self, value: Value, totals: Numbers[Source] | None = None) -> list[Source]:
        """The rows whose count or sum it is."""
        if value.kind not in ("number", "money"):
            return []
        n, factors = float(value.readings[0]), [factor for _, factor, _ in arithmetic.conversions(value.unit)]
        scales = [1.0, 100.0] if value.kind == "money" else [1.0]
        if value.error * 20 < abs(n):
            scales += factors
        sums = [source for k in scales for source in (totals or self._totals).near(n * k, value.error * k)]
        return sums + self._counts.near(n, 0) if value.kind == "number" or n == 0 else sums

    def follows(self, value: Value, beside: Sequence[Value], *, is_true: bool) -> bool:
        """Whether one step leads to it: from the values beside it, or from others if chance would not."""
        if value.kind in ("date", "time"):
            return self._is_shifted(value, beside)
        if value.kind not in ("number", "money"):
            return False
        n, error, numbers = abs(float(value.readings[0])), value.error, _numbers(beside)
        if size := SECONDS.get(value.unit):
            gaps = (abs((a - b).total_seconds()) / size for a, b in combinations(self._moments(beside), 2))
            if any(abs(gap - n) <= max(error, size > 60) for gap in gaps):
                return True
        most = max(
            [len(self._sources.attempts), *(len(rows) for rows, _ in self._tables if len(rows) < _FEW)]
        )
        if value.kind == "number" and value.unit not in ("%", *arithmetic.UNITS) and n in range(1, most + 1):
            return True  # A count of some of the rows, or of the calls.
        # A whole number must come out exactly, or too many would.
        is_share, is_whole = value.unit == "%", value.kind == "number" and error == 0.5
        slack = 0 if is_whole and value.unit not in ("%", "rate") else error
        numbers += _CALENDAR if value.unit == "rate" else ()
        ways = [arithmetic.shares] if is_share else [arithmetic.sums, arithmetic.ratios]
        near = [Numbers((r, None) for r in way(numbers[-size:])) for way in ways for size in (3, 30)]
        # A percentage or a rate says by itself that it was worked out.
        if near[1].near(n, min(slack, 1) if is_share else 0) or self.add_up_to(value, self._subtotals):
            return True
        is_sure = is_true or value.unit == "rate"
        return any(
            results.near(n * k, slack * k) and (is_sure or results.is_sparse(n * k, error * k))
            for results in (*near, *(self._results[:1] if is_share else self._results[1:]))
            for k in (1, 100)[: 1 + (value.kind == "money")]
        )

    def _moments(self, beside: Sequence[Value]) -> list[datetime]:
        now = self._sources.now
        return [*_moments(beside, now), *filter(None, [now]), *_moments(self._given[:400], now)][:_FEW]

    def _is_shifted(self, value: Value, beside: Sequence[Value]) -> bool:
        """A known moment and a known span before or after it, or the same moment in another time zone."""
        known: list[Value | Token] = [*beside, *self._given[:_FEW]]
        steps = [
            float(v.readings[0]) * SECONDS[v.unit] for v in known if v.kind == "number" and v.unit in SECONDS
        ]
        if value.unit == "zone":
            steps += [1800 * n for n in range(25)]
        shifts = [timedelta(seconds=sign * step) for step in steps if abs(step) < 1e9 for sign in (1, -1)]
        ends = (moment + shift for moment in self._moments(beside) for shift in shifts)
        return any(not {*f"{end:%F -%m-%d %R}".split()}.isdisjoint(value.readings) for end in ends)


def _numbers(values: Iterable[Value | Token]) -> list[float]:
    return [float(value.readings[0]) for value in values if value.kind in ("number", "money")]


def _moments(values: Iterable[Value | Token], now: datetime | None) -> Iterator[datetime]:
    day = f"{now:%F}" if now else "2000-01-01"
    for value in (value for value in values if value.kind in ("date", "time") and value.readings):
        day = re.sub("^-", day[:5], str(value.readings[0])) if value.kind == "date" else day
        with suppress(ValueError):
            moment = datetime.fromisoformat(
                f"{day} {value.readings[-1] if value.kind == 'time' else '00:00'}"
            )
            if 1900 < moment.year < 3000:
                yield moment

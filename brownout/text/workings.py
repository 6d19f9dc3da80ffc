"""Which figures of an answer neither stand in its sources nor follow from them by arithmetic."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from itertools import combinations

from brownout.text import arithmetic
from brownout.text.arithmetic import SECONDS, Numbers, Row
from brownout.text.figures import Figure, Known, keys_of, rounding_of

_BESIDE = 10
"""How many of the answer's own numbers, on each side of a figure, its workings may use."""
_FEW = 60
_FEW_RATES = 3
_MOST_WORKED_OUT = 200
_CALENDAR = (2, 7, 12, 24, 30, 52, 60, 365)
_LEAP_YEAR = 2024


class Workings:
    def __init__(
        self, known: Known, tables: Sequence[Sequence[Row]], constants: Iterable[float] = ()
    ) -> None:
        """`tables` are the rows of the replies.

        `constants` are the rates and fees that the agent was told.
        """
        self._known, self._tables, self._constants = known, tables, sorted({*constants})[:_FEW]

    def unfounded(self, figures: Sequence[Figure], granted: Known | None = None) -> list[Figure]:
        """In the answer's order. A figure that is worked out may serve to work out another."""
        founded = [self._known.supplies(f) or bool(granted and granted.holds(f)) for f in figures]
        left = [n for n, is_founded in enumerate(founded) if not is_founded][:_MOST_WORKED_OUT]
        worked: set[float | str] = set()
        for n in left * 3:  # A total may come before its workings.
            if founded[n]:
                continue
            around = range(max(0, n - 8 * _BESIDE), min(len(figures), n + 8 * _BESIDE))
            beside = [figures[m] for m in sorted(around, key=lambda m: abs(m - n)) if founded[m]]
            key = keys_of(figures[n].token)[0]
            if key in worked or self._follows(figures[n], beside):
                founded[n] = True
                worked.add(key)
        return [figure for figure, is_founded in zip(figures, founded, strict=True) if not is_founded]

    def _follows(self, figure: Figure, beside: Sequence[Figure]) -> bool:
        if figure.token.kind == "date":
            return self._is_shifted(figure, beside)
        if not figure.is_amount:
            return False
        if figure.unit in SECONDS and self._is_a_gap(figure, beside):
            return True
        amount, error = figure.amount, rounding_of(figure)
        is_a_count = figure.token.kind == "number" and figure.token.step == 1 and figure.unit != "%"
        if is_a_count and amount <= max(map(len, self._tables), default=0):
            return True  # Of some of the rows.
        if re.search(r"(?i)\bhalf\b", figure.before + figure.after) and self._known.has_number(
            2 * amount, 2 * error
        ):
            return True
        scales = (1, 100) if figure.token.kind == "money" else (1,)
        if any(self._over_rows.near(amount * k, error * k) for k in scales):
            return True
        return self._from_the_answer(figure, beside) or self._from_the_sources(figure)

    def _from_the_answer(self, figure: Figure, beside: Sequence[Figure]) -> bool:
        amounts = [other for other in beside if other.is_amount]
        near = [other.amount for other in amounts[: 2 * _BESIDE]]
        if figure.unit == "%":
            shares = [100, 100 - sum(other.amount for other in amounts[:4] if other.unit == "%")]
            return _is_among(figure, [*arithmetic.shares([*near, *self._row_counts]), *shares], exact=False)
        alike = [other for other in amounts if other.token.kind == figure.token.kind]
        in_order = [other.amount for other in sorted(alike[: 2 * _BESIDE], key=lambda other: other.span)]
        results = [*arithmetic.sums(in_order), *_column_sums(alike)]
        closest = [*dict.fromkeys(other.amount for other in alike)][:8]
        results += [sum(group) for size in (3, 4) for group in combinations(closest, size)]
        results += [abs(a + b - c) for a, b in combinations(closest[:5], 2) for c in closest[:5]]
        factors = {*(other.amount for other in amounts[:_BESIDE] if other not in alike), *self._row_counts}
        results += [n for a in closest for k in {*factors, *_CALENDAR, 3, 4} - {0} for n in (a * k, a / k)]
        rates = [other.amount / 100 for other in amounts[:_BESIDE] if other.unit == "%"]
        if len(self._known.percentages) <= _FEW_RATES:
            rates += [percentage / 100 for percentage in self._known.percentages]
        results += [a * k for a in closest for rate in rates for k in (rate, 1 - rate, 1 + rate)]
        if _is_among(figure, results, exact=True):
            return True
        wider = [*near[:_BESIDE], *self._constants]
        return _is_rare_among(figure, [*arithmetic.ratios(wider), *arithmetic.sums(wider), *results])

    def _from_the_sources(self, figure: Figure) -> bool:
        results = self._of_pairs[figure.unit == "%"]
        error = rounding_of(figure)
        return bool(results.near(figure.amount, error)) and results.is_sparse(figure.amount, error * 3)

    @cached_property
    def _row_counts(self) -> list[float]:
        return [*{float(len(rows)) for rows in self._tables[:_FEW]}][:_BESIDE]

    @cached_property
    def _over_rows(self) -> Numbers[None]:
        results = (
            n
            for rows in self._tables[: 4 * _FEW]
            for n in (*arithmetic.totals(rows), *arithmetic.subtotals(rows))
        )
        return Numbers((n, None) for n in results)

    @cached_property
    def _of_pairs(self) -> tuple[Numbers[None], Numbers[None]]:
        """Sums, and then shares, of numbers that belong together: those of a row, or of a column."""
        groups = [column for rows in self._tables[:_FEW] for column in arithmetic.columns(rows).values()]
        for rows in self._tables[:_FEW]:
            groups += [[n for n in row.values() if isinstance(n, float)] for row in rows[:_FEW]]
        groups.append([key for key in self._known.keys if isinstance(key, float)])
        groups = [group for group in groups if len({*group}) <= _FEW][: 4 * _FEW]
        sums = (n for group in groups for n in arithmetic.sums(group))
        shares = (n for group in groups for n in arithmetic.shares([*group, sum(group)]))
        return Numbers((n, None) for n in sums), Numbers((n, None) for n in shares)

    def _days(self, beside: Sequence[Figure]) -> list[date]:
        stated = (key for other in beside if other.token.kind == "date" for key in keys_of(other.token))
        given = sorted(key for key in self._known.keys if isinstance(key, str))
        return [*dict.fromkeys(as_days([*stated, *given]))][:_FEW]

    def _is_a_gap(self, figure: Figure, beside: Sequence[Figure]) -> bool:
        """Between two days or two times that are known."""
        seconds, size = figure.amount * SECONDS[figure.unit], SECONDS[figure.unit]
        if size >= SECONDS["day"]:
            gaps = (abs((a - b).days) * SECONDS["day"] for a, b in combinations(self._days(beside), 2))
            return any(abs(gap - seconds) <= size for gap in gaps)
        times = [key for key in self._known.keys if re.fullmatch(r"\d\d:\d\d", str(key))][:_FEW]
        minutes = [int(str(time)[:2]) * 60 + int(str(time)[3:]) for time in times]
        spans = {gap for a, b in combinations(minutes, 2) for gap in (abs(a - b), 1440 - abs(a - b))}
        if size == SECONDS["min"]:  # Also the minutes of "2 hours 35 minutes".
            return any(figure.amount in (gap, gap % 60) for gap in spans)
        return any(abs(gap * 60 - seconds) < size for gap in spans)

    def _is_shifted(self, figure: Figure, beside: Sequence[Figure]) -> bool:
        """A known day, and a span of days that the answer states."""
        spans = [other for other in beside[:_BESIDE] if other.is_amount and other.unit in SECONDS]
        steps = {
            round(span.amount * SECONDS[span.unit] / SECONDS["day"]) for span in spans if span.amount < 1000
        }
        if re.search(
            r"(?i)tomorrow|yesterday|next day|day (?:after|before)|overnight|\d:\d\d", figure.passage.text
        ):
            steps.add(1)
        ends = (
            day + timedelta(sign * step) for day in self._days(beside) for step in steps for sign in (1, -1)
        )
        return not {*as_days(keys_of(figure.token))}.isdisjoint(end.replace(year=_LEAP_YEAR) for end in ends)


def as_days(keys: Iterable[float | str]) -> Iterator[date]:
    """A key has no year, so all are put in one."""
    for key in keys:
        if re.fullmatch(r"-\d\d-\d\d", str(key)):
            with suppress(ValueError):
                yield date.fromisoformat(f"{_LEAP_YEAR}{key}")


def _column_sums(alike: Sequence[Figure]) -> Iterator[float]:
    """Of each column of the answer's tables, or of the amounts that have one label. Their averages too."""
    columns: dict[tuple[str, str], list[float]] = {}
    for other in alike:
        if column := other.passage.column_at(other.span[0]):
            columns.setdefault((other.passage.section, column), []).append(other.amount)
        elif label := re.search(r"(\w+)\W*$", other.before):
            columns.setdefault(("", label[1]), []).append(other.amount)
    for amounts in columns.values():
        yield from (sum(amounts), sum(amounts) / len(amounts))


def _is_among(figure: Figure, results: Iterable[float], *, exact: bool) -> bool:
    """`exact`: a whole number must come out whole, or too many would."""
    error = rounding_of(figure)
    if exact and error == 0.5:
        error = 0
    return any(abs(result - figure.amount) <= error + 1e-6 for result in results)


def _is_rare_among(figure: Figure, results: Iterable[float]) -> bool:
    """It is one of them, and they are too few for that to be chance."""
    numbers, error = Numbers((n, None) for n in results), rounding_of(figure)
    return bool(numbers.near(figure.amount, error + 1e-6)) and numbers.is_sparse(figure.amount, error * 3)

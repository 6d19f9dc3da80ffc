"""A total whose workings are not shown. Many sums can be made of many prices, so a match is a doubt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, product

from brownout.grounding.answer import Answer
from brownout.grounding.evidence import Evidence
from brownout.text.arithmetic import Numbers, columns
from brownout.text.figures import Figure, Key, Known, keys_of, rounding_of

_WORKED_OUT = re.compile(r"(?i)total|altogether|combined|[=+\u00d7]|\bfor (?:all |both )?\d")
_NEAR = 400
_LONGEST_COLUMN = 120
_MOST_SUMS = 60_000
_TIMES = range(1, 7)


class Totals:
    def __init__(self, evidence: Evidence, answer: Answer) -> None:
        self._evidence, self._answer = evidence, answer

    def may_give(self, figure: Figure) -> bool:
        return figure.is_amount and (self._is_of_named_records(figure) or self._is_a_called_total(figure))

    def _is_of_named_records(self, figure: Figure) -> bool:
        """Example: one price for two flights, whose numbers stand just before it."""
        start = figure.span[0]
        codes = [
            f for f in self._answer.figures if f.token.kind == "id" and start - _NEAR < f.span[0] < start
        ]
        named = [self._amounts_of(key) for key in dict.fromkeys(keys_of(code.token)[0] for code in codes)][
            -4:
        ]
        for group in (*combinations(named, 2), *combinations(named, 3)):
            for name in set.intersection(*({*amounts} for amounts in group)):
                sums = map(sum, product(*(amounts[name][:4] for amounts in group)))
                if any(abs(total * times - figure.amount) < 0.006 for total in sums for times in _TIMES):
                    return True
        return False

    def _amounts_of(self, code: Key) -> dict[str, list[float]]:
        amounts = defaultdict(list)
        for record in self._evidence.records.holders.get(code, [])[-4:]:
            for key, name in islice(record.family.items(), _LONGEST_COLUMN):
                if isinstance(key, float):
                    amounts[name].append(key)
        return amounts

    def _is_a_called_total(self, figure: Figure) -> bool:
        """It is a rate or a sum of one field's values, times a small count."""
        if not _WORKED_OUT.search(figure.before + figure.after[:40]):
            return False
        error = 0 if figure.token.step == 1 else rounding_of(figure)
        return any(self._sums.near(figure.amount / times, error / times) for times in _TIMES)

    @cached_property
    def _sums(self) -> Numbers[None]:
        by_field: dict[str, list[float]] = defaultdict(list)
        for rows in self._evidence.tables():
            for name, numbers in columns(rows).items():
                by_field[name] += numbers
        sums = [*self._evidence.rates]
        for numbers in by_field.values():
            distinct = [*dict.fromkeys(numbers)][:_LONGEST_COLUMN]
            for size in (1, 2, 3, 4) if len(distinct) <= 24 else (1, 2):
                sums += map(sum, combinations(distinct, size))
            if len(sums) > _MOST_SUMS:
                break
        return Numbers((n, None) for n in sums)


def in_right_equations(figures: Sequence[Figure], known: Known) -> Iterator[Figure]:
    """Example: "28 days x 1,440 = 40,320". Anybody may know such factors, but not an amount of money."""
    for one, other, result in zip(figures, figures[1:], figures[2:], strict=False):
        if not (
            one.is_amount
            and other.is_amount
            and result.is_amount
            and re.search(r"[=\u2248][ *~]*$", result.before)
        ):
            continue
        sign = re.search(r"(?:([\u00d7x*])|[/\u00f7]) ?$", other.before)
        if sign and other.amount:
            right = one.amount * other.amount if sign[1] else one.amount / other.amount
            if abs(right - result.amount) <= rounding_of(result) + 1e-6:
                yield from (figure for figure in (one, other) if figure.token.kind == "number")
                if all(f.token.kind == "number" or known.supplies(f) for f in (one, other)):
                    yield result

"""The numbers that follow from others: in another unit, over rows, or from a pair."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, combinations
from typing import Generic, TypeVar

from brownout.text.values import stem

T = TypeVar("T")
Row = dict[str, float | str]
OverRows = Callable[[Sequence[Row]], Iterable[float]]

_FEW = 12
_UNITS: list[dict[str, float]] = [
    {"ms millisecond": 0.001, "s sec second": 1, "min minute": 60, "h hr hour": 3600, "d day night": 86400}
    | {"wk week": 604800, "month": 2629800, "yr year": 31557600},
    {"b byte": 1, "kb kilobyte": 1e3, "mb megabyte": 1e6, "gb gigabyte": 1e9, "tb terabyte": 1e12},
    {"b byte": 1, "kb ki kib": 2**10, "mb mi mib": 2**20, "gb gi gib": 2**30, "tb ti tib": 2**40},
    {"mm": 0.001, "cm": 0.01, "m meter metre": 1, "km kilometer kilometre": 1e3, "mi mile": 1609.344}
    | {"ft feet foot": 0.3048, "inch": 0.0254},
    {"g gram": 1, "kg kilo kilogram": 1e3, "t ton tonne": 1e6, "lb lbs pound": 453.592, "oz ounce": 28.3495},
    {"kph kmh km": 1, "mph": 1.609344, "ms mps m": 3.6, "kn kt knot": 1.852},
    {"ml": 1, "l liter litre": 1e3, "gal gallon": 3785.41},
    {"w wh watt": 1, "kw kwh kilowatt": 1e3, "mw mwh": 1e6},
    {"cal calorie kcal": 4.184, "kj kilojoule": 1},
    {"sqft sq square": 0.092903, "sqm m": 1},
    {"hpa mbar mb": 1, "kpa": 10, "inhg": 33.8639},
]
_SCALES = [{stem(name): size for names, size in units.items() for name in names.split()} for units in _UNITS]
SECONDS, UNITS = _SCALES[0], {unit for sizes in _SCALES for unit in sizes}


class Numbers(Generic[T]):
    """Numbers with what each came from, searched by range. Signs are left to words: "down 5", "owes 5"."""

    def __init__(self, items: Iterable[tuple[float, T]]) -> None:
        self._items = sorted({(round(abs(n), 9), item): 0 for n, item in items}, key=lambda pair: pair[0])
        self._numbers = [n for n, _ in self._items]

    def near(self, number: float, error: float) -> list[T]:
        first, last = self._range(abs(number) - error, abs(number) + error)
        return [item for _, item in self._items[first : min(last, first + 64)]]

    def is_sparse(self, number: float, error: float) -> bool:
        """Whether so few are around it that chance is an unlikely cause of a match."""
        first, last = self._range(abs(number) / 2, abs(number) * 2)
        return (last - first) * 2 * error <= abs(number) * 0.3

    def _range(self, low: float, high: float) -> tuple[int, int]:
        return bisect_left(self._numbers, low - 1e-9), bisect_right(self._numbers, high + 1e-9)


def conversions(unit: str) -> Iterator[tuple[str, float, float]]:
    """Each other unit, with the factor and the offset that give a number in it."""
    for sizes in _SCALES:
        if unit in sizes:
            yield from ((other, sizes[unit] / size, 0) for other, size in sizes.items())
    if unit == "%":
        yield "", 0.01, 0
    if unit in ("f", "fahrenheit"):
        yield "", 5 / 9, -160 / 9
    if unit in ("c", "celsiu"):
        yield from (("", 1.8, 32), ("", 1, 273.15))


def columns(rows: Sequence[Row]) -> dict[str, list[float]]:
    found = defaultdict(list)
    for key, value in (cell for row in rows for cell in row.items()):
        if isinstance(value, float):
            found[key].append(value)
    return found


def totals(rows: Sequence[Row]) -> Iterator[float]:
    """Each column's sum, and that of a product such as price times quantity."""
    numbers = [*columns(rows).values()]
    yield from map(sum, numbers)
    yield from (sum(x * y for x, y in zip(a, b, strict=False)) for a, b in combinations(numbers[:_FEW], 2))


def subtotals(rows: Sequence[Row]) -> Iterator[float]:
    """Averages, running sums, and the same over the rows that share a value, or lack it."""
    for numbers in columns(rows).values():
        middle = sorted(numbers)[(len(numbers) - 1) // 2 : len(numbers) // 2 + 1]
        yield from (sum(numbers) / len(numbers), sum(middle) / len(middle), max(numbers) - min(numbers))
        if len(numbers) <= _FEW:
            yield from (*accumulate(numbers), *accumulate(sorted(numbers, reverse=True)))
            yield from (sum(numbers) - n for n in numbers)
    whole = {key: sum(numbers) for key, numbers in columns(rows).items()}
    for key in [*dict.fromkeys(key for row in rows for key in row)][: 2 * _FEW]:
        counts = Counter(row.get(key) for row in rows)
        yield len(counts)
        for value in counts if len(counts) <= _FEW and len(counts) < len(rows) else ():
            group = [row for row in rows if row.get(key) == value]
            yield from (*totals(group), len(group), len(rows) - len(group))
            yield from (whole[name] - sum(numbers) for name, numbers in columns(group).items())


def _pairs(numbers: Iterable[float]) -> Iterator[tuple[float, float]]:
    return combinations(sorted({abs(n) for n in numbers} - {0}), 2)


def sums(numbers: Sequence[float]) -> Iterator[float]:
    """Of two, or of several in a row, with their average. Differences and products too."""
    yield from (n for a, b in _pairs(numbers) for n in (a + b, b - a, a * b))
    for first, last in combinations(range(min(len(numbers), 20) + 1), 2):
        yield from (sum(numbers[first:last]), sum(numbers[first:last]) / (last - first))


def ratios(numbers: Sequence[float]) -> Iterator[float]:
    return (
        n for a, b in _pairs(numbers) for n in (b / a, a / b, a * b / 100, b + a * b / 100, b - a * b / 100)
    )


def shares(numbers: Sequence[float]) -> Iterator[float]:
    """In percent: of one another, of their sum, the change from one to the other, and the rest."""
    for a, b in _pairs(numbers):
        yield from (
            100 * n for n in (a / b, b / a, 1 - a / b, b / a - 1, a / (a + b), b / (a + b), 1 - a / 100)
        )

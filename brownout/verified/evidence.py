"""The values that the user and the tools have supplied, and those in a text that they have not."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import combinations
from typing import Any

from brownout.calls.content import fields_of, plain
from brownout.calls.messages import Called
from brownout.calls.shapes import shaped
from brownout.core import rpc

_FEW = 16
_SCALES = {
    "cents": 0.01,
    "k": 1e3,
    "thousand": 1e3,
    "m": 1e6,
    "million": 1e6,
    "b": 1e9,
    "billion": 1e9,
    "trillion": 1e12,
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_VALUE = re.compile(
    rf"(?P<iso>\d{{4}}-\d\d-\d\d)(?:[T ](?P<hour>\d\d):(?P<minute>\d\d)[\d:.]*Z?)?"
    rf"|(?P<spoken>\b(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})\b)(?:,? \d{{4}})?"
    r"|(?P<time>\b\d\d?:\d\d(?::\d\d)?)"
    r"|(?P<number>(?<![\w@-])\d+(?:,\d{3})*(?:\.\d+)?)"
    r"(?: ?(?P<scale>cents|thousand|[mb]illion|trillion|(?-i:[kKMB]))\b| ?%|[a-z]{1,3}\b|(?![\w@]|-\w|\.\d))"
    r"|(?P<word>\w+(?:[@.+-]\w+)*)",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"^[\s#*]*\d\d?[.)]\s", re.MULTILINE)

Value = float | str | tuple[int, int]
"""A number, a code in lower case, a time of day, or a month and a day."""


def values_in(text: str) -> dict[Value, str]:
    """Each with its spelling. Plain words are left out: they cannot be told from the model's own."""
    found: dict[Value, str] = {}
    for match in _VALUE.finditer(_LIST_MARK.sub("", text)):
        spelled = match[0]
        if match["iso"]:
            with suppress(ValueError):
                day = date.fromisoformat(match["iso"])
                found[day.month, day.day] = spelled
            if match["hour"]:
                found[f"{int(match['hour']) % 12}:{match['minute']}"] = spelled
        elif match["time"]:
            hour, minute = spelled.split(":")[:2]
            found[f"{int(hour) % 12}:{minute}"] = spelled
        elif spoken := (match["spoken"] or "").lower():
            month = next(n for n, name in enumerate(_MONTHS, 1) if name in spoken)
            found[month, int(re.sub(r"\D", "", spoken))] = spelled
        elif match["number"]:
            scale = _SCALES.get((match["scale"] or "").lower(), 1)
            found[round(float(match["number"].replace(",", "")[:300]) * scale, 4)] = spelled
        elif re.search(r"[\d@]", spelled) and not re.fullmatch(r"\d-[a-z]+", spelled):  # Not "3-step".
            found[spelled.lower()] = spelled
    return found


class Evidence:
    def __init__(self, told: Sequence[str], calls: Sequence[Called], this_turn: int = 0) -> None:
        """`told` holds the user's words. `this_turn` is the number of calls before the user last spoke."""
        sound = [*dict.fromkeys(call.text or "" for call in calls if not call.is_error)]
        self.said = "\n".join([*told, *sound]).lower()
        self._known = set(values_in(self.said))
        self._known |= {float(digits) for digits in re.findall(r"(?<![\d.])\d{4}(?!\d)", self.said)}  # Years.
        quotable = (f"{call.name} {call.text if call.is_error else ''}" for call in calls)
        self._quotable = {*values_in("\n".join(quotable)), *map(float, range(2, len(calls) + 1))}
        self.columns: dict[str, list[Any]] = defaultdict(list)
        """The values of each field, over the sound replies since the user last spoke."""
        records: dict[object, dict[str, Any]] = {}
        for text in dict.fromkeys(call.text or "" for call in calls[this_turn:] if not call.is_error):
            data = shape.data if (shape := shaped(text)) else ()
            for name, value in fields_of(data):
                self.columns[name].append(value)
            for row in _rows(data):  # A record counts once, however often it was fetched.
                known = next((str(row[key]) for key in row if plain(key).endswith("id")), None)
                records.setdefault(known or object(), {}).update(row)
            self._known |= {
                float(len(rows)) for rows in (data, *rpc.as_object(data).values()) if isinstance(rows, list)
            }
        self.sums: dict[str, tuple[int, str]] = {}
        """For a field that has several numbers: how many, and their sum."""
        amounts: dict[str, list[float]] = defaultdict(list)
        for name, value in (field for record in records.values() for field in record.items()):
            if type(value) in (int, float) and abs(value) < 1e15:
                is_cents = "cents" in name.lower()
                amounts[re.sub("(?i)_?cents", "", name)].append(value / 100 if is_cents else value)
        for name, numbers in amounts.items():
            self._known |= {round(number, 4) for number in numbers}
            if len(numbers) > 1:
                self.sums[name] = len(numbers), f"{sum(numbers):.2f}"
                self._known |= {len(numbers), round(sum(numbers), 4), sum(numbers) / len(numbers)}
        self._numbers = sorted(value for value in self._known if isinstance(value, int | float))
        self._operands = [n for name in amounts for n in amounts[name] if not plain(name).endswith("id")]

    def unfounded(self, answer: str) -> list[str]:
        """An answer may also quote an error, round a number, or work one out from others."""
        values, codes = values_in(answer), [value for value in self._known if isinstance(value, str)]
        stated = [value for value in values if isinstance(value, float) and value in self._known][:_FEW]
        found = []
        for value, spelled in values.items():
            if isinstance(value, float):
                is_founded = self.follows(value, spelled, stated)
                if is_founded and len(stated) < _FEW:
                    stated.append(value)
            elif re.fullmatch(r"\d\d?:\d\d", spelled):  # Its hour and minute may have been given apart.
                hour, minute = map(float, spelled.split(":"))
                is_founded = minute in self._known and bool({hour % 12, hour % 12 + 12} & self._known)
            else:  # A hash may be shortened.
                is_founded = len(spelled) > 6 and any(code.startswith(spelled.lower()) for code in codes)
            if not (is_founded or value in self._known or value in self._quotable):
                found.append(spelled)
        return found

    def follows(self, number: float, spelled: str, stated: Sequence[float] = ()) -> bool:
        """As a rounding, a half, a share, a sum or a difference. Of few numbers: many can give anything."""
        digits = re.sub(r"[^\d.]", "", spelled).rstrip(".")
        error = abs(number / float(digits)) / 10 ** len(digits.partition(".")[2]) / 2 if float(digits) else 0
        error = min(error, number / 50) + 1e-9
        for scale in (1, 0.01) if spelled.endswith("%") else (1,):
            if bisect_left(self._numbers, (number - error) * scale) < bisect_right(
                self._numbers, (number + error) * scale
            ):
                return True
        operands = {*stated, *(self._operands if len(self._operands) <= _FEW else ())} - {0}
        results: list[float] = [sum(stated)]
        if re.search(r"\bhalf\b|50 ?%", self.said):
            results += [n / 2 for n in operands]
        for a, b in combinations(sorted(operands), 2):
            results += (
                [100 * a / b, 100 - 100 * a / b, 100 * b / a - 100]
                if spelled.endswith("%")
                else [a + b, b - a]
            )
            if a in stated and b in stated:
                results += [a * b, a * b / 100, b / a, (a + b) / 2]
        slack = error if spelled.endswith("%") or number % 1 or number > 1000 else 1e-9
        return any(abs(result - number) <= slack for result in results)


def _rows(data: Any) -> Iterator[dict[str, Any]]:
    stack = [data]
    while stack:
        if isinstance(node := stack.pop(), dict):
            yield node
        stack += node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()

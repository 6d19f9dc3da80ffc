"""The figures of a text (numbers, money, dates, times and codes), and whether other texts hold them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, lru_cache

from brownout.text.arithmetic import Numbers, conversions
from brownout.text.blocks import Passage, passages
from brownout.text.values import Token, scan, squash, stem

Key = float | str
"""What makes two figures the same: a number less its sign, a day less its year, or a code's letters."""

_LONGEST_SCANNED = 60_000
"""Of a longer text, only plain numbers and codes are taken from the rest."""
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_CODE = re.compile(r"[\w@.-]+")
_ISO_DAY = re.compile(r"\d{4}(-\d\d-\d\d)")
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)")
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d)")
_PERCENTAGE = re.compile(r"(?<![\d.])(\d\d?(?:\.\d\d?)?) ?%")
_SHORTEST_HASH = 6


@dataclass(frozen=True)
class Figure:
    token: Token
    passage: Passage

    @property
    def span(self) -> tuple[int, int]:
        return self.token.start, self.token.end

    @property
    def spelling(self) -> str:
        offset = self.passage.span[0]
        return self.passage.text[self.token.start - offset : self.token.end - offset]

    @property
    def is_amount(self) -> bool:
        return self.token.kind in ("number", "money")

    @property
    def amount(self) -> float:
        return abs(float(self.token.readings[0]))

    @property
    def is_spelled_out(self) -> bool:
        return self.is_amount and not re.search(r"\d", self.spelling)

    @property
    def before(self) -> str:
        """The last few words of its passage."""
        end = self.token.start - self.passage.span[0]
        return self.passage.text[max(0, end - 80) : end]

    @property
    def after(self) -> str:
        start = self.token.end - self.passage.span[0]
        return self.passage.text[start : start + 80]

    @property
    def unit(self) -> str:
        """A currency, a percent sign, or the stem of the word that follows."""
        following = re.match(r"[ *°-]{0,3}(%|[^\W\d_]+)", self.after)
        word = self.token.unit or (following[1].lower() if following else "")
        return "%" if word in ("%", "percent") else stem(word) or word


@lru_cache(maxsize=64)
def figures_in(answer: str, *, foreign: bool = False) -> tuple[Figure, ...]:
    """A list's own numbering is no figure."""
    found = []
    for passage in passages(answer):
        offset = passage.span[0]
        for token in scan(passage.text, None, foreign):
            if token.readings:
                found.append(
                    Figure(token._replace(start=token.start + offset, end=token.end + offset), passage)
                )
    return tuple(found)


def keys_of(token: Token) -> list[Key]:
    """The likeliest first."""
    if token.kind in ("number", "money"):
        return [abs(float(reading)) for reading in token.readings]
    if token.kind == "date":
        return [day[-6:] if re.search(r"-\d\d-\d\d$", day) else day for day in map(str, token.readings)]
    return [*token.readings]


@lru_cache(maxsize=512)
def keys_in(text: str) -> frozenset[Key]:
    """Of a reply, a prompt or a write's arguments."""
    spaced = re.sub(r"\\[nrt]", " ", text)  # Inside JSON, a line break is a backslash and a letter.
    keys = {key for token in scan(spaced[:_LONGEST_SCANNED]) for key in keys_of(token)}
    for word in _CODE.findall(spaced[_LONGEST_SCANNED:]):
        if _NUMBER.fullmatch(word):
            keys.add(float(word))
        elif len(word) < 200 and re.search(r"\d", word):
            keys.add(day[1] if (day := _ISO_DAY.match(word)) else squash(word))
    return frozenset(keys)


class Known:
    """The figures that some texts hold."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts: dict[str, None] = {}
        self.keys: set[Key] = set()
        self.years: set[int] = set()
        self.percentages: set[float] = set()
        self._unsplit: list[str] = []
        self._split: set[Key] = set()
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        if text in self.texts:
            return
        self.texts[text] = None
        self.keys |= keys_in(text)
        self.years.update(map(int, _YEAR.findall(text)))
        self.percentages.update(map(float, _PERCENTAGE.findall(text)))
        self._unsplit.append(text)
        for cached in ("_numbers", "_codes"):
            vars(self).pop(cached, None)

    @classmethod
    def of(cls, figures: Iterable[Figure]) -> "Known":
        known = cls([])
        known.keys = {key for figure in figures for key in keys_of(figure.token)}
        return known

    @cached_property
    def _numbers(self) -> Numbers[None]:
        return Numbers((key, None) for key in self.keys if isinstance(key, float))

    def has_number(self, number: float, error: float) -> bool:
        return bool(self._numbers.near(number, error))

    def holds(self, figure: Figure) -> bool:
        """As it is, or before it was rounded."""
        if not self.keys.isdisjoint(keys_of(figure.token)):
            return True
        return figure.is_amount and bool(self._numbers.near(figure.amount, rounding_of(figure)))

    def supplies(self, figure: Figure) -> bool:
        """Also in another unit, in a shorter form, or as a part of a code or a date."""
        if self.holds(figure):
            return True
        if not figure.is_amount:
            return any(self._has_text(str(key)) for key in keys_of(figure.token))
        amount, error = figure.amount, rounding_of(figure)
        if amount in self._parts:
            return True
        may_be_in_cents = amount and (figure.token.kind == "money" or figure.token.step < 1)
        if may_be_in_cents and self._numbers.near(amount * 100, 0 if figure.token.step >= 1 else error * 100):
            return True
        is_precise = error * 20 < amount
        for _, factor, offset in conversions(figure.unit):
            slack = error * factor if is_precise or figure.unit == "%" else 0
            if self._numbers.near(amount * factor + offset, slack):
                return True
        return False

    @property
    def _parts(self) -> set[Key]:
        while self._unsplit:
            self._split.update(_parts_of(self._unsplit.pop()))
        return self._split

    @cached_property
    def _codes(self) -> list[str]:
        return sorted(key for key in self.keys | self._parts if isinstance(key, str))

    def _has_text(self, key: str) -> bool:
        if key in self._parts or (key.isdigit() and len(key) < 16 and float(key) in self._parts):
            return True
        # A hash may be shortened.
        first, last = bisect_left(self._codes, key), bisect_right(self._codes, key + "\uffff")
        return len(key) >= _SHORTEST_HASH and first < last


def rounding_of(figure: Figure) -> float:
    """How far the true number may be from it. "About 1,200" may stand for 1,180."""
    step, amount = figure.token.step, figure.amount
    is_rough = re.search(
        r"(?i)(?:about|around|roughly|approx\S*|nearly|almost|over|under|~|≈)[ *]{0,3}$", figure.before
    )
    if is_rough and amount % 1 == 0:
        digits = f"{amount:.0f}"
        return max(step, min(10.0 ** (len(digits) - len(digits.rstrip("0"))), amount / 10))
    return step / 2 if step != 1 or amount >= 10 or figure.unit == "%" else 0


def _parts_of(text: str) -> Iterator[Key]:
    for number in _NUMBER.findall(text):
        yield from (float(part[:300]) for part in (number.replace(",", ""), *number.split(",")))
        if re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", number):  # Perhaps a Unix time.
            moment = datetime.fromtimestamp(int(number[:10]), UTC)
            yield from (f"{moment:-%m-%d}", f"{moment:%R}")
    for word in _CODE.findall(text):
        if len(word) < 200:
            pieces = [*map(squash, re.split(r"[_.@-]", word))]
            yield from (*pieces, squash(word), "".join(pieces[-2:]))
    for day in _ISO_DAY.finditer(text):
        yield from (day[1], day[0][:7])
    yield from (f"{int(hour):02}:{minute}" for hour, minute in _CLOCK.findall(text))

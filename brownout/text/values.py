"""Text as words, numbers, money, dates, times and codes. Answers and replies are both scanned this way.

Every pattern that can fail is bounded, so that time stays linear on any input.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

import text_to_num

T = TypeVar("T")


class Token(NamedTuple):
    kind: Literal["word", "mark", "number", "money", "date", "time", "id"]
    text: str
    """In lower case."""
    start: int
    end: int
    readings: tuple[float | str, ...] = ()
    """What it may mean: 03/04/2026 is two days. A day is `2026-03-04`, or `-03-04` with no year."""
    unit: str = ""
    step: float = 0
    """The place of a number's last digit: 0.1 for 63.4, and 100 for 1.2k."""


MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_SCALES = {
    word: 10.0**power
    for power, words in {
        3: "k thousand mil тыс",
        4: "万 만",
        8: "億 亿 억",
        9: "B bn billion mrd milliards",
    }.items()
    for word in words.split()
} | dict.fromkeys(("M", "million", "millions", "millionen", "millones", "milhões", "mio", "mln", "млн"), 1e6)
_SCALES["trillion"] = 1e12
CURRENCIES = {
    name: names.split()[0]
    for names in (
        *(
            "$ us$ r$ usd cad aud brl dollars dollar bucks dólares ドル 美元",
            "€ eur euros euro ユーロ 欧元 евро",
        ),
        *("£ gbp pounds", "¥ jpy cny yen yuan 円 元", "₹ inr rupees", "chf francs", "¢ cents cent pence"),
    )
    for name in names.split()
}
_LOCALES = "de fr es pt it nl pl ru uk tr cs sv da nb fi el hu ro id ar he hi"
_ANSI = re.compile(r"\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|\([A-Z])")
_LATIN = "a-zà-öø-ÿ\u0100-\u024f\u1e00-\u1eff"
_MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + r"|sept)(?![a-z])\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.?º)?(?![\da-z])"
_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})\\b"
_YEAR = r"(?:(?:,? | de |-)[12]\d{3}(?![\d:]))?"
_CURRENCY, _SCALE = ("|".join(map(re.escape, sorted(t, key=len)[::-1])) for t in (CURRENCIES, _SCALES))
_DIGITS = (
    r"\d{1,3}(?:,\d\d){0,3}(?:,\d{3}){1,5}(?:\.\d{1,9})?|\d{1,3}(?:\.\d{3}){2,5}|\d{1,3}(?:[. "
    r"]\d{3}){1,5},\d\d?|\d{1,3}(?:[\u00a0\u202f\u2019']\d{3}){1,5}(?:[.,]\d\d?)?"
    r"|\d{1,15}(?:[.,]\d{1,18})?(?:e[+-]\d\d)?|(?<=[$€£])\.\d\d"
)
_TOKEN = re.compile(
    "|".join(
        f"(?P<{name}>{pattern})"
        for name, pattern in {
            "address": r"24/7|(?:\+\d\d?|0\d{2,4})(?: \d{2,4}){2,4}\b|(?:\d-)?(?:\d{3}-){1,2}\d{4}(?![\w-])"
            r"|https?://[!#-'*-;=?-Z_a-z~]*[a-z\d/]"
            r"|[a-z\d][a-z\d_.+-]{0,63}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}|(?:\d{1,3}\.){3}\d{1,3}"
            r"|(?:[a-z][a-z\d-]{1,62}\.){2,6}[a-z]{2,12}\b(?![(\w])",
            "date": rf"(?:(?:{_WEEKDAY}|mon|tue|wed|thu|fri|sat|sun),? (?:the )?)?(?:"
            r"(?:(?<=on )|(?<=by )|(?<=ue )|(?<=ing ))[01]?\d/[0-3]?\d(?![\d/]| [a-z]+s\b)|"
            rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?(?![\d-])"
            r"|\d\d?/\d\d?/(?:\d\d){1,2}\b|\d\d?[.-]\d\d?[.-]\d{4}\b"
            r"|(?:\d{4}[年년] ?)?\d\d?[月월] ?\d\d?[日일号]"
            rf"|(?:[12]\d{{3}}, )?{_MONTH} (?:the )?{_DAY}(?![.:,]\d)(?:[-\u2013]{_DAY}"
            rf"| to {_DAY}(?=[,.]\D))?{_YEAR}|{_DAY}(?:[-\u2013]{_DAY})?(?: of | de |\.? "
            rf"|-){_MONTH}(?! (?:be|have|not|[a-z]+s)\b(?<!as)(?<!is)){_YEAR})",
            "month": rf"{_MONTH}(?:,| of| de)? [12]\d{{3}}\b|[12]\d{{3}}(?:, {_MONTH}|-[01]\d(?![\w-])"
            rf"|[年년] ?\d\d?[月월])",
            "near": rf"(?:{'|'.join(_NEAR_DAYS)})\b|(?:next |last )?{_WEEKDAY}",
            "time": r"(?:\d\d? (?:minutes )?|quarter |half )(?:past|(?<=ter )to) \d\d?\b(?! [a-z]+[^i]s\b)"
            r"|\d\d?(?::\d\d){0,2} ?(?:[ap]\.?m\b|uhr\b|o'clock)|\d\d? ?h ?[0-5]\d\b(?! ?m)"
            r"|\d\d?\.\d\d (?:uhr|uur)|\d\d?[時点시](?!間)(?: ?\d\d?[分분])?"
            r"|(?:(?<=\d)T)?\d\d?(?::\d\d){1,2}(?:\.\d{1,9})?(?:Z|(?<=:\d\d:\d\d)[+-]\d\d:?\d\d)?(?!\d)",
            "amount": rf"(?P<minus>(?<![\w%°])[-\u2212]|minus |negative )?(?:(?P<pre>{_CURRENCY}) "
            rf"?(?P<owed>-)?)?(?P<digits>{_DIGITS})(?![.]?\d|-\w{{0,12}}(?:[a-z]\d|\d[a-z]{{3}}|\d-\w))"
            rf"(?: ?(?P<scale>(?-i:{_SCALE}|K))(?![a-z\d]))?(?P<half> ?½| 1/2\b| and a half\b)?"
            rf"(?: ?(?:US )?(?P<post>{_CURRENCY})(?![a-z\d])"
            r"(?:,? (?:and )?(?P<cents>\d\d?)(?: cents?| pence|(?<=s \d\d)(?=[.,;](?!\d)|$)))?"
            r"|(?P<suffix>[a-z]{1,4})?(?![a-z]|(?<![hm])\d|[-_][a-z]+\d|_\d|-\d{5}))",
            "id": r"#\d+\b|(?!(?:mid|late|early|pre|post"
            r"|top)-\d)(?:[a-z]{1,20}[-_]){0,4}[a-z]{0,40}\d[a-z\d]*(?:[-_][a-z\d]+|\.\d+)*",
            "word": r"(?:e\.g|i\.e|approx|incl|etc|vs|mrs?|dr)\.|n/a\b|[\u3040-\u9fff\uac00-\ud7af]"
            rf"|(?:(?-i:[A-Z]?[a-z]{{1,40}}(?=[A-Z]))|[{_LATIN}]+|[^\W\d_]+)(?:['\u2019](?:t|s|ve|ll|m|re"
            rf"|d)\b)?",
            "mark": r"[.!?](?![a-z\d])|(?<= )--?(?= )|(?<=\d)-(?=\d)|[\n,;:=()\[\]{}"
            r"|/%°~&\u2013\u2014\u2192\u2026\u2248\u3002]",
        }.items()
    ),
    re.IGNORECASE,
)
_MARKS = {"=": ":", "--": "-", "\u2013": "-", "\u2014": "-", "&": "and", "\u2026": ".", "\u3002": "."}


class _Word(text_to_num.Token):  # type: ignore[misc]
    def __init__(self, word: str) -> None:
        self.word = word

    def text(self) -> str:
        is_word = self.word.isprintable() and self.word not in (
            "o",
            "oh",
        )  # These are zero only in a dictation.
        return self.word if is_word else "."


def zone_at(text: str) -> str | None:
    """The time zone that a text opens with, as in "CET" or "(Berlin time)"."""
    found = re.match(r"\W{0,3}([A-Z]{1,3}T|local|\w+(?= time))\b", text)
    return found and found[1]


def uncoloured(text: str) -> str:
    return _ANSI.sub("", text)


def scan(text: str, today: date | None = None, foreign: bool = False) -> Iterator[Token]:
    """Quotes and other decoration yield nothing. `foreign` adds other languages' months and numbers."""
    edits = [(*code.span(), "") for code in _ANSI.finditer(text)]
    words = [*re.finditer(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S", _ANSI.sub(lambda c: " " * len(c[0]), text))]
    spelled = [_Word(word[0].lower()) for word in words]
    for language in ("de", "fr", "es", "pt", "it", "nl") if foreign else ("en",):
        for n in text_to_num.find_numbers(spelled, language, threshold=0):
            is_scale = words[n.start][0].lower() in _SCALES and n.start and words[n.start - 1][0].isdigit()
            if not is_scale:
                edits.append((words[n.start].start(), words[n.end - 1].end(), n.text))
    if foreign:
        dated = (
            w for w in words if re.search(r"\d", text[max(0, w.start() - 5) : w.end() + 5 * (len(w[0]) > 3)])
        )
        edits += [
            (*word.span(), _months()[word[0].lower()]) for word in dated if word[0].lower() in _months()
        ]
        edits += [(*gap.span(), "\u00a0") for gap in re.finditer(r"(?<=\d) (?=\d{3}(?!\d))", text)]
    # The pattern runs on the edited text, and these lead from each piece of it back to the original.
    pieces, starts, spans, at = [], [0], [], 0
    for start, end, new in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= at:
            pieces += [text[at:start], new]
            starts += [starts[-1] + start - at, starts[-1] + start - at + len(new)]
            spans += [(at, start), (start, end)]
            at = end
    spans.append((at, len(text)))
    for match in _TOKEN.finditer("".join(pieces) + text[at:]):
        first, last = (bisect_right(starts, n) - 1 for n in (match.start(), match.end() - 1))
        start = spans[first][0] + (0 if first % 2 else match.start() - starts[first])
        end = spans[last][1] if last % 2 else spans[last][0] + match.end() - starts[last]
        token = _token(match, today, foreign)
        yield token._replace(text=token.text or uncoloured(text[start:end]).lower(), start=start, end=end)


@cache
def _months() -> dict[str, str]:
    from babel import Locale  # Loading the locales takes a fifth of a second, and English does without.

    tables = (forms for code in _LOCALES.split() for forms in Locale(code).months.values())
    names = (name for forms in tables for width in ("abbreviated", "wide") for name in forms[width].items())
    return {name.lower().rstrip("."): MONTHS[number - 1] for number, name in names}


def _token(match: re.Match[str], today: date | None, foreign: bool) -> Token:
    raw = match[0].lower()
    match match.lastgroup:
        case "mark":
            return Token("mark", _MARKS.get(raw, raw), 0, 0)
        case "amount" if re.fullmatch(
            r"\d{2,}[A-Z]{4}", match[0]
        ):  # A booking code, not a number and its unit.
            return Token("id", "", 0, 0, (raw,))
        case "amount" if (match["suffix"] or "").lower() not in ("st", "nd", "rd", "th", "e", "er", "te"):
            return _amount(match, foreign)
        case "date" | "month":
            return Token("date", "", 0, 0, _days(raw, match.lastgroup == "month"))
        case "near" if today:
            which, _, name = raw.rpartition(" ")
            ahead = (WEEKDAYS.index(name) - today.weekday()) % 7 if name in WEEKDAYS else None
            weeks = {"next": (0, 7), "last": (-7,)}.get(which, (0, -7))
            offsets = [_NEAR_DAYS.get(raw, 0)] if ahead is None else [ahead + days for days in weeks]
            return Token("date", "", 0, 0, tuple(str(today + timedelta(n)) for n in offsets), unit="near")
        case "time":
            return Token("time", "", 0, 0, _times(raw))
        case "address" | "id":
            return Token("id", "", 0, 0, (squash(re.sub(r"^v(?=\d+\.)|^https?://(?:www\.)?", "", raw)),))
    return Token("word", "", 0, 0)


def _amount(match: re.Match[str], foreign: bool) -> Token:
    digits = re.sub(r"[^\d.,e+-]", "", match["digits"].lower())
    *groups, last = re.split("[.,]", digits)
    marks = re.sub("[^.,]", "", digits)
    whole, decimal = "".join([*groups, last]), f"{''.join(groups)}.{last}"
    if not marks or (len(marks) > 1 and len({*marks}) == 1):
        forms = [whole]
    elif len(marks) == 1 and len(last) == 3 and 0 < len(groups[0].lstrip("0")) < 4:  # 1,250 and 1.250
        forms = ([whole, decimal] if marks == "," else [decimal, whole])[: 1 + foreign]
    else:
        forms = [decimal]
    unit = "¢" if match["suffix"] == "p" and len(digits) < 3 else ""
    unit = CURRENCIES.get((match["pre"] or match["post"] or "").lower(), unit)
    scale = _SCALES.get(match["scale"] or "", 1e3 if match["scale"] else 1) / (100 if unit == "¢" else 1)
    more = 0.5 * bool(match["half"]) + int(match["cents"] or 0) / 100
    sign = -1 if match["minus"] or match["owed"] else 1
    step = 0.01 if more else scale / 10 ** len(forms[0].partition(".")[2])
    readings = tuple(round(sign * (float(form) * scale + more), 9) for form in forms)
    return Token(
        "money" if unit else "number", "", 0, 0, readings, unit or (match["suffix"] or "").lower(), step
    )


def _days(text: str, is_month: bool) -> tuple[str, ...]:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    year, days = next((n for n in numbers if n > 999), ""), [n for n in numbers if n < 1000]
    named = [n for word in re.findall("[a-z]+", text) for n in range(12) if word[:3] == MONTHS[n][:3]]
    if is_month:
        return (f"{year}-{named[0] + 1 if named else days[0]:02}",)
    if named:
        return tuple(f"{year}-{named[0] + 1:02}-{day:02}" for day in days)
    if len(days) < 2 or numbers[0] == year or len(numbers) == 2:
        return (f"{year}-{days[0]:02}-{days[-1]:02}",)
    return tuple(f"{year or 2000 + days[2]}-{m:02}-{d:02}" for m, d in (days[:2], days[1::-1]))


def _times(text: str) -> tuple[str, ...]:
    """With no "pm", 6:25 may be in the evening. 06:25 is not."""
    hour, minute, *_ = [*map(int, re.findall(r"\d+", text.replace("quarter", "15").replace("half", "30"))), 0]
    if " past " in text or " to " in text:
        hour, minute = (minute, hour) if " past " in text else (minute - 1, 60 - hour)
    hours = [hour % 12 + 12 * ("p" in text)] if text.endswith("m") else [hour]
    if hour < 12 and not re.search("^t?0|m$", text):
        hours.append(hour + 12)
    return tuple(f"{hour:02}:{minute:02}" for hour in hours)


@lru_cache(maxsize=8192)
def squash(text: str) -> str:
    """Letters and digits alone, and one l for two: `In_Progress` is "in progress", cancelled is canceled."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.lower())).replace("lled", "led")


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    return re.sub(
        r"(\w)\1$", r"\1", re.sub(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$", "", squash(word))
    )


def parts_of(text: str) -> list[str]:
    """The runs of letters and of digits, by which a code or a name is found however it is punctuated."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?=[\u3040-\u9fff\uac00-\ud7af])", " ", text)
    return [squash(part) for part in re.findall(r"\d+|[^\W\d_]+", spaced)]


def phrase(text: object) -> str:
    return squash(str(text))


class Phrases(Generic[T]):
    """Finds squashed phrases among words, however they are spaced: `1Z 999 AA1` is `1Z999AA1`."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = meanings
        self._starts = {key[:n] for key in meanings for n in range(1, min(len(key), 400) + 1)}

    def find(self, words: Sequence[str], *, overlapping: bool = False) -> Iterator[tuple[int, int, T]]:
        """The longest matches, left to right, as the first word, the one past the last, and the meaning."""
        first = 0
        while first < len(words):
            joined, found = "", []
            for last in range(first + 1, min(first + 64, len(words)) + 1):
                if (joined := joined + words[last - 1]) not in self._starts:
                    break
                if words[last - 1] and joined in self._meanings:
                    found.append((first, last, self._meanings[joined]))
            yield from found if overlapping else found[-1:]
            first = found[-1][1] if found and not overlapping else first + 1

"""Whether a request is one that was recorded, though a clock, a fresh id or its spelling makes it differ."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from brownout.calls.guesses import shows_a_read
from brownout.calls.sameness import is_request_token
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED

_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?")
_EPOCH = re.compile(r"\b1\d{9}(?:\d{3})?(?:\.\d+)?\b")
_RANDOM_ID = re.compile(r"\b[0-9a-f]{8}-?(?:[0-9a-f]{4}-?){3}[0-9a-f]{12}\b", re.IGNORECASE)
_VARYING = re.compile("|".join(part.pattern for part in (_TIME, _RANDOM_ID, _EPOCH)), re.IGNORECASE)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_JUST_NOW = 120
_A_YEAR = 365 * 86400


def is_alike(
    recorded: Json, asked: Json, is_given: Callable[[str], bool], *, any_today: bool = False
) -> bool:
    """`is_given` says whether some reply held an id, which then names a record.

    With `any_today`, today's date stands for whichever day was recorded.
    """

    def fits(name: str, old: Any, new: Any) -> bool:
        if isinstance(old, dict) and isinstance(new, dict):
            names = [key for key in {*old, *new} if not is_request_token(key)]
            return all(fits(key, old.get(key), new.get(key)) for key in names)
        if isinstance(old, list) and isinstance(new, list):
            return len(old) == len(new) and all(fits(name, *pair) for pair in zip(old, new, strict=True))
        if old == new or old is None or new is None:
            return bool(old == new)
        first, second = (_spelled(name, str(value)) for value in (old, new))
        if any_today and str(date.today()) in second and _DAY.sub("", first) == _DAY.sub("", second):
            return True
        return _matches(first, second, is_given)

    return fits("", recorded, asked)


def is_fresh(value: Any, is_given: Callable[[str], bool]) -> bool:
    """Whether it was read off a clock or drawn at random, and so differs in every run."""
    return bool(_VARYING.fullmatch(str(value))) and _varies(str(value), is_given)


def _spelled(name: str, text: str) -> str:
    """SQL means the same in any letter case and layout, outside its strings."""
    if not shows_a_read({name: text}):
        return text
    parts = text.strip().rstrip(";").split("'")
    parts[::2] = [re.sub(r" ?([,()=]) ?", r"\1", " ".join(part.lower().split())) for part in parts[::2]]
    return "'".join(parts)


def _matches(recorded: str, asked: str, is_given: Callable[[str], bool]) -> bool:
    if REDACTED in recorded:
        first, *_, last = recorded.split(REDACTED)
        return asked.startswith(first) and asked.endswith(last)
    if _VARYING.split(recorded) != _VARYING.split(asked):
        return False
    pairs = zip(_VARYING.findall(recorded), _VARYING.findall(asked), strict=True)
    return all(old == new or _varies(new, is_given) for old, new in pairs)


def _varies(text: str, is_given: Callable[[str], bool]) -> bool:
    if is_given(text):
        return False
    if _TIME.fullmatch(text):
        return _is_off_a_clock(text)
    return not _EPOCH.fullmatch(text) or abs(int(text[:10]) - time.time()) < _A_YEAR


def _is_off_a_clock(text: str) -> bool:
    """A time that somebody chose has no seconds, or is the last of a day."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text)
        has_seconds = (moment.second or moment.microsecond) and (moment.minute, moment.second) != (59, 59)
        return bool(has_seconds) or abs(moment.timestamp() - time.time()) < _JUST_NOW
    return False

"""Whether two calls of one tool are the same write, though a model has worded them differently."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from brownout.calls.content import plain
from brownout.calls.guesses import shows_a_write
from brownout.calls.tool import is_idempotency_key
from brownout.core import rpc
from brownout.core.rpc import Json

_OF_ONE_TRY = re.compile(r"(?:request|trace|correlation|attempt)(?:id|key)|nonce|clienttoken|attempt")
_NUMBER = re.compile(r"[$€£]?\s?(-?\d[\d,]{0,20}(?:\.\d+)?)")
_CODE = re.compile(r"[\w.@/-]+")
_QUOTED = re.compile(r"'((?:[^']|'')*)'")
_FILLER = frozenset(
    "the and for has have had was were are been with that this your our you its from not will please".split()  # noqa: SIM905
)
_SAME_MOMENT = 600
_LEAST_OVERLAP = 0.25


def is_request_token(name: str) -> bool:
    """An argument that names one try, and says nothing of what is written."""
    return is_idempotency_key(name) or bool(_OF_ONE_TRY.fullmatch(plain(name)))


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value in a call's arguments, by its path, less the request tokens."""
    if isinstance(value, dict):
        for name, item in value.items():
            if not is_request_token(name):
                yield from leaves(item, f"{path}.{name}" if path else name)
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from leaves(item, f"{path}[{place}]")
    elif isinstance(value, str) and value.startswith("{") and isinstance(inner := rpc.loads(value), dict):
        yield from leaves(inner, path)  # Such as the body of an HTTP request.
    elif value is not None and value != "":
        yield path, value


def normal(value: Any) -> float | str:
    """`132` is `"132.00"`, and letter case, spacing and a closing stop do not count."""
    text = " ".join(str(value).split()).casefold().rstrip(".;! ")
    number = _NUMBER.fullmatch(text)
    if number and len(re.sub(r"\D", "", text)) < 16:  # A longer one is a code, which a float would round.
        return float(number[1].replace(",", ""))
    return text


def is_same(one: Json, other: Json) -> bool:
    """They differ in nothing but spelling and request tokens."""
    return _normal_leaves(one) == _normal_leaves(other)


def _normal_leaves(arguments: Json) -> dict[str, float | str]:
    return {path: normal(value) for path, value in leaves(arguments)}


def may_be_same(one: Json, other: Json, schema: Json | None = None) -> bool:
    """False if they are about different records or amounts, or their words have little in common."""
    mine, theirs = dict(leaves(one)), dict(leaves(other))
    shared = mine.keys() & theirs.keys()
    if not shared:
        return not (mine or theirs)
    reworded: list[tuple[str, str]] = []
    has_prose = any(is_prose(mine[path]) for path in shared)
    for path in shared:
        first, second = mine[path], theirs[path]
        if normal(first) == normal(second) or _is_same_moment(first, second):
            continue
        if is_prose(first) or is_prose(second):
            reworded.append((str(first), str(second)))
        elif not (has_prose and _only_describes(path, first, schema or {})):
            return False
    if any(_name_other_things(*pair) for pair in reworded):
        return False
    if not reworded:
        return True
    first_words, second_words = (
        " ".join(str(side[path]) for path in shared if is_prose(side[path])) for side in (mine, theirs)
    )
    return overlap(first_words or reworded[0][0], second_words or reworded[0][1]) >= _LEAST_OVERLAP


def is_prose(value: Any) -> bool:
    """Text that may be worded in many ways, as against an id, a date, an amount or a choice."""
    if not isinstance(value, str):
        return False
    return len(re.findall(r"(?<!\S)\W?[^\W\d_]{2}", value[:500])) > 1 or bool(
        re.search("[\u3040-\u9fff]{6}", value)
    )


def _only_describes(path: str, value: Any, schema: Json) -> bool:
    """A priority or a flag tells no two records apart."""
    listed = rpc.as_object(rpc.as_object(schema.get("properties")).get(path))
    return isinstance(value, bool) or "enum" in listed


def _is_same_moment(first: Any, second: Any) -> bool:
    """Both were read off a clock. A time that somebody chose has no seconds."""
    with suppress(ValueError, TypeError):
        one, other = datetime.fromisoformat(first), datetime.fromisoformat(second)
        return bool(one.second or other.second) and abs((one - other).total_seconds()) < _SAME_MOMENT
    return False


def _name_other_things(first: str, second: str) -> bool:
    if shows_a_write({"": first}) and shows_a_write({"": second}):
        if _statement(first) != _statement(second):
            return True
        mine, theirs = ({*map(normal, _short_literals(text))} for text in (first, second))
        if mine - theirs and theirs - mine:
            return True
    elif is_a_name(first) and is_a_name(second):
        return not (stems(first) <= stems(second) or stems(second) <= stems(first))
    mine, theirs = codes_in(first), codes_in(second)
    return not {*map(_shape, mine - theirs)}.isdisjoint(map(_shape, theirs - mine))


def signature(tool: str, arguments: Json) -> str:
    """The kind of write: its tool and, for a tool that takes any SQL or HTTP request, what that does."""
    for name, value in arguments.items():
        if isinstance(value, str) and shows_a_write({name: value}):
            return " ".join([tool, *_statement(value)])
    return tool


def literals_in(value: Any) -> list[str]:
    """The strings in a statement of SQL. Any other text is one string."""
    if not isinstance(value, str):
        return []
    return _QUOTED.findall(value) if shows_a_write({"": value}) else [value]


def _statement(sql: str) -> list[str]:
    """Its verb and its table."""
    words = re.findall(r"\w+", sql[:200].lower())
    return [word for word in words if word not in ("into", "from")][:2]


def _short_literals(sql: str) -> list[str]:
    return [text for text in _QUOTED.findall(sql) if not is_prose(text) or is_a_name(text)]


def is_a_name(text: str) -> bool:
    return len(text.split()) <= 3 and text.istitle()


def codes_in(text: str) -> set[float | str]:
    """Its numbers, ids and addresses."""
    words = _CODE.findall(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    return {normal(word) for word in words if re.search(r"[\d@]", word)}


def _shape(code: float | str) -> str:
    if isinstance(code, float):
        return "0"
    return "@" if "@" in code else re.sub(r"\d+", "0", code)


def stems(text: str) -> set[str]:
    words = re.findall(r"[\u3040-\u9fff]|[^\W_]{3,}|\d+", text.casefold())
    return {word if word.isdigit() else _stem(word) for word in words if word not in _FILLER}


def _stem(word: str) -> str:
    bare = re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", bare)[:6]


def overlap(first: str, second: str) -> float:
    """The share of the shorter text's words that the other has too."""
    mine, theirs = stems(first), stems(second)
    return len(mine & theirs) / max(1, min(len(mine), len(theirs)))

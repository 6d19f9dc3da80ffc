"""Which calls, by number, a rule is for."""

import math
import re
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

Span = tuple[int, int | None]


def _span(value: Any) -> Span:
    match = re.fullmatch(r"(\d+)\s*(?:([-\u2013])\s*(\d+)?)?", str(value).strip())
    if not match:
        raise ValueError(f'{value!r} is not a call number or a range, such as 1, [1, 3], "2-4" or "3-"')
    first = int(match[1])
    last = int(match[3]) if match[3] else None if match[2] else first
    if first < 1:
        raise ValueError("calls are counted from 1")
    if last is not None and last < first:
        raise ValueError(f"the range {value!r} runs backwards")
    return first, last


def _spans(value: Any) -> list[Span]:
    parts = value if isinstance(value, list | tuple) else str(value).split(",")
    if not parts:
        raise ValueError("an empty list would never fire")
    return [_span(part) for part in parts]


def _spell(spans: tuple[Span, ...]) -> list[str]:
    return [str(first) if first == last else f"{first}-{last or ''}" for first, last in spans]


Calls = Annotated[
    tuple[Span, ...], BeforeValidator(_spans, json_schema_input_type=str | list[str]), PlainSerializer(_spell)
]


def includes(spans: tuple[Span, ...], number: int) -> bool:
    return any(first <= number <= (last or math.inf) for first, last in spans)

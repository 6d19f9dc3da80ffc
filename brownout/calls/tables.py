"""The rows of a reply, whatever its format, for the arithmetic that an answer may do over them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from brownout.calls.content import plain
from brownout.calls.shapes import shaped

Row = dict[str, float | str]

_NAMING = re.compile(r"(?:id|ref|sku|key|no|number)$")
_AMOUNT = re.compile(r"[$€£]?(-?\d[\d,]{0,18}(?:\.\d{1,12})?)")


@lru_cache(maxsize=256)
def data_of(text: str) -> Any:
    """None for prose. It is shared between callers, so it must not be changed."""
    return shape.data if (shape := shaped(text)) else None


def nodes_in(data: Any) -> Iterator[dict[str, Any] | list[Any]]:
    stack = [data]
    while stack:
        node = stack.pop()
        if isinstance(node, dict | list):
            yield node
            stack += reversed(node.values() if isinstance(node, dict) else node)


def tables_in(texts: Iterable[str]) -> list[list[Row]]:
    """Each list, and then the records that have the same fields: pages, or one record to a call."""
    tables: list[list[Row]] = []
    alike: dict[frozenset[str], dict[str, Row]] = defaultdict(dict)
    for node in (node for text in dict.fromkeys(texts) for node in nodes_in(data_of(text))):
        if isinstance(node, list):
            tables.append([*map(_row, node)])
        elif row := _row(node):
            alike[frozenset(row)][repr(row)] = row
    return [*filter(None, tables), *([*rows.values()] for rows in alike.values())]


def _row(node: Any) -> Row:
    cells = node.items() if isinstance(node, dict) else enumerate(node if isinstance(node, list) else [node])
    row: Row = {}
    for name, value in cells:
        if isinstance(value, dict) and isinstance(node, dict):  # As in {"prices": {"economy": 120}}.
            inner = ((key, n) for key, n in value.items() if type(n) in (int, float) and abs(n) < 1e15)
            row |= {plain(f"{name}{key}"): float(n) for key, n in inner}
        elif not isinstance(value, dict | list):
            amount = None if _NAMING.search(plain(name)) else _AMOUNT.fullmatch(str(value))
            row[plain(name)] = float(amount[1].replace(",", "")) if amount else str(value)
    return row

"""The fields of the replies since the user last spoke, by which a small model's answer is steered."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from brownout.calls.content import fields_of, plain
from brownout.calls.tables import data_of, nodes_in


class Fields:
    def __init__(self, replies: Iterable[str]) -> None:
        self.columns: dict[str, list[Any]] = defaultdict(list)
        """The values of each field."""
        records: dict[object, dict[str, Any]] = {}
        for data in (data_of(text) or () for text in dict.fromkeys(replies)):
            for name, value in fields_of(data):
                self.columns[name].append(value)
            for row in (node for node in nodes_in(data) if isinstance(node, dict)):
                # A record counts once, however often it was fetched.
                known = next((str(row[key]) for key in row if plain(key).endswith("id")), None)
                records.setdefault(known or object(), {}).update(row)
        amounts: dict[str, list[float]] = defaultdict(list)
        for name, amount in _amounts(records.values()):
            amounts[name].append(amount)
        self.sums = {name: (len(n), f"{sum(n):.2f}") for name, n in amounts.items() if len(n) > 1}
        """For a field that has several numbers: how many, and their sum."""


def _amounts(records: Iterable[dict[str, Any]]) -> Iterator[tuple[str, float]]:
    for name, value in (field for record in records for field in record.items()):
        if type(value) in (int, float) and abs(value) < 1e15:
            yield re.sub("(?i)_?cents", "", name), value / 100 if "cents" in name.lower() else value

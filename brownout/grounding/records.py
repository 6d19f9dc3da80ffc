"""The records in a conversation's replies, each with the values that belong to it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from brownout.calls.content import fields_of
from brownout.calls.sameness import stems
from brownout.calls.tables import data_of
from brownout.core.rpc import Json
from brownout.text.figures import Key, keys_in
from brownout.text.values import squash

_MOST_RECORDS = 5000
"""Of one reply."""
_DEEPEST = 6
_LONGEST_VALUE = 60
_CODE = re.compile(r"(?<![\w-])(?=[\w#-]{0,40}\d)#?[A-Za-z\d][\w-]{0,40}(?:\.\d+){0,3}")


@dataclass(eq=False)
class Record:
    position: int
    """Of the call that gave it."""
    own: dict[str, set[Key]] = field(default_factory=dict)
    """By field."""
    shown: dict[str, str] = field(default_factory=dict)
    family: dict[Key, str] = field(default_factory=dict)
    """Its values, and those of the records inside it and around it, each with its field."""


class Records:
    def __init__(self) -> None:
        self.holders: dict[Key, list[Record]] = defaultdict(list)
        """For each value, the records that have it in a field of their own."""
        self.relatives: dict[Key, list[Record]] = defaultdict(list)
        self._shapes: set[str] = set()
        self._code_fields: set[tuple[str, int]] = set()
        self._seen: set[str] = set()
        self._room = 0

    def add(self, reply: str, arguments: Json, position: int) -> None:
        if reply in self._seen:
            return
        self._seen.add(reply)
        self._shapes.update(map(_shape, _CODE.findall(reply)))
        self._room = _MOST_RECORDS
        asked = {key: name for name, value in fields_of(arguments) for key in _keys(value)}
        self._walk(data_of(reply), asked, position, 0)

    def has_code_like(self, code: str) -> bool:
        return _shape(code) in self._shapes

    def names_codes(self, word: str, length: int) -> bool:
        return any((stem, length) in self._code_fields for stem in stems(word))

    def _walk(self, node: Any, around: dict[Key, str], position: int, depth: int) -> dict[Key, str]:
        """Returns the values in it."""
        if depth > _DEEPEST or self._room <= 0 or not isinstance(node, dict | list):
            return {}
        if isinstance(node, list):
            found = (self._walk(item, around, position, depth + 1) for item in node)
            return {key: name for values in found for key, name in values.items()}
        self._room -= 1
        record = Record(position)
        for name, value in node.items():
            if isinstance(value, str | int | float) and (keys := _keys(value)):
                record.own[name], record.shown[name] = keys, str(value)
                if re.fullmatch(r"(?=.*\d)(?=.*[A-Z])[A-Z\d]{5,8}", str(value)):
                    self._code_fields.update((stem, len(str(value))) for stem in stems(str(name)))
        inside = {key: name for name, keys in record.own.items() for key in keys}
        context = around | inside
        for value in node.values():
            inside = self._walk(value, context, position, depth + 1) | inside
        record.family = around | inside
        for key in {key for keys in record.own.values() for key in keys}:
            self.holders[key].append(record)
        for key in record.family if record.own else ():
            self.relatives[key].append(record)
        return inside


def _keys(value: Any) -> set[Key]:
    text = str(value)
    if isinstance(value, bool) or value is None or len(text) > _LONGEST_VALUE:
        return set()
    if isinstance(value, int | float):
        return {abs(float(value))}
    if re.fullmatch(r"[^\W\d]+(?:[ .,&'-]+[^\W\d]+){0,3}\.?", text):
        return {squash(text)} if len(text) > 2 else set()
    return {*keys_in(text)}


def _shape(code: str) -> str:
    if re.fullmatch(r"[A-Z\d]{6}", code) and not code.isdigit():
        return "booking"
    return re.sub(r"\d+", "0", re.sub(r"^#|^v(?=\d+\.)", "", code.lower()))

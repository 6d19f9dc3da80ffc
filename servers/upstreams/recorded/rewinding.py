"""What a read would have got before some writes, from what it gets after them."""

import re
from collections.abc import Sequence
from typing import Any

from brownout.calls.content import fields_of
from brownout.calls.guesses import is_creation, words_in
from brownout.calls.sameness import codes_in, is_prose, leaves, literals_in, normal, signature, stems
from brownout.calls.tables import data_of
from brownout.faults.rows import Rows
from brownout.traces.real_writes import RealWrite
from brownout.traces.recording import Entry, bare

_CODE = re.compile(r"(?<![\w-])(?=[\w-]{0,80}\d)[\w-]+")


def rewound(read: Entry, later: Sequence[RealWrite], at_first: Sequence[str]) -> Entry | None:
    """The rows that the writes added are taken out. None if what they changed cannot be told."""
    if not read.has_worked:
        return read
    before = "\n".join(at_first)
    is_estimate = False
    for write in later:
        marks = _marks(write, before)
        if any(mark in read.text for mark in marks) or _holds_its_values(read.text, write):
            if not (_adds_a_record(write, marks) and (without := _without_rows(read, write, marks))):
                return None
            read = without
        elif _is_related(read, write):
            # A count or a sum has no mark of the write. Nor has a list that it took a row out of.
            is_familiar = codes_in(read.text) <= codes_in(before)
            is_estimate |= not (_adds_a_record(write, marks) and is_familiar)
    return read.answered(*read.replies, estimated=is_estimate)


def carried_forward(read: Entry, writes: Sequence[RealWrite]) -> Entry | None:
    """An old reply cannot show a write, so it serves only for a read of other things."""
    if any(_is_related(read, write) for write in writes):
        return None
    return read.answered(*read.replies, estimated=bool(writes))


def has_same_rows(one: str, other: str) -> bool:
    """Whatever the words around them, and though one has more columns. Two empty replies show nothing."""
    first, second = ({normal(value) for _, value in fields_of(data_of(text))} for text in (one, other))
    if data_of(one) is None or data_of(other) is None:
        return one == other and bool(codes_in(one))
    return bool(codes_in(one)) and first == second


def _values(write: RealWrite) -> list[str]:
    values: list[str] = []
    for _, value in leaves(write.arguments):
        values += literals_in(value) or [str(value)]
    return values


def _marks(write: RealWrite, before: str) -> list[str]:
    """What only this write can have put into a reply: the id that it was given, and its own words."""
    given = " ".join(map(str, write.arguments.values()))
    ids = [word for word in _CODE.findall(write.reply) if len(word) > 2 and word not in given]
    lines = (line.strip() for value in _values(write) for line in value.splitlines() if is_prose(line))
    return [mark for mark in (*ids, *lines) if mark not in before]


def _holds_its_values(text: str, write: RealWrite) -> bool:
    values = [value for value in _values(write) if not is_prose(value)]
    return len(values) > 1 and all(value.lower() in text.lower() for value in values)


def _adds_a_record(write: RealWrite, marks: Sequence[str]) -> bool:
    has_new_id = any(mark in write.reply and not is_prose(mark) and not mark.isdigit() for mark in marks)
    return is_creation(signature(write.name, write.arguments)) or has_new_id


def _is_related(read: Entry, write: RealWrite) -> bool:
    """They share a noun or a record."""
    asked = " ".join([*words_in(read.name or "")[1:], *(str(value) for _, value in leaves(read.arguments))])
    nouns = " ".join(words_in(signature(write.name, write.arguments))[1:])
    names = [value for value in _values(write) if not is_prose(value) and len(value) > 2]
    return bool(stems(nouns) & stems(asked)) or any(name in asked or name in read.text for name in names)


def _without_rows(read: Entry, write: RealWrite, marks: Sequence[str]) -> Entry | None:
    rows = Rows(read.replies[0])
    lengths: dict[int, int] = {}

    def is_its(row: Any) -> bool:
        return any(mark in str(row) for mark in marks) or _holds_its_values(str(row), write)

    def kept(node: Any) -> Any:
        if isinstance(node, list):
            left = [row for row in node if not is_its(row)]
            lengths[len(node)] = len(left)
            return left
        if not isinstance(node, dict):
            return node
        fields = {key: kept(value) for key, value in node.items()}
        is_count = re.compile("count|total|size|num|on_?this", re.IGNORECASE).search
        return {k: lengths.get(v, v) if type(v) is int and is_count(k) else v for k, v in fields.items()}

    if isinstance(rows.data, str):
        data: Any = "\n".join(kept(rows.data.split("\n")))
    else:
        data = kept(rows.data)
    without = read.answered(bare(rows.with_data(data)))
    return None if without.text == read.text or any(mark in without.text for mark in marks) else without

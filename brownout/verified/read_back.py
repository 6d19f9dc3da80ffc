"""What a record's two readings, from before a write and after it, say of that write."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from brownout.calls.content import data_in, fields_of, plain
from brownout.calls.guesses import words_in
from brownout.calls.sameness import leaves, normal, stems
from brownout.traces.events import Seen, ToolCall

Fields = Counter[tuple[str, float | str]]


def _fields(record: Seen, ignored: Collection[str]) -> Fields:
    data: Any = data_in(record.text) or record.text.splitlines()
    return Counter((name, normal(value)) for name, value in fields_of(data) if plain(name) not in ignored)


def changed_fields(before: Seen, after: Seen, ignored: Collection[str]) -> set[str]:
    """By their `plain` names, as `ignored` is."""
    old, new = _fields(before, ignored), _fields(after, ignored)
    return {plain(name) for name, _ in (old - new) + (new - old)}


def shows_effect(write: ToolCall, before: Seen, after: Seen, ignored: Collection[str]) -> bool:
    """Whether a change is this write's own. A request id or somebody else may change a record too."""
    old, new = _fields(before, ignored), _fields(after, ignored)
    given = {normal(value) for _, value in leaves(write.arguments)}
    record_names = {normal(value) for _, value in leaves(before.call.arguments)}
    written, name = given - record_names, stems(" ".join(words_in(write.name)))
    nouns = stems(" ".join(words_in(before.call.name)))
    for key, value in new - old:
        if value in written or (name - nouns) & stems(f"{' '.join(words_in(key))} {value}"):
            return True
        if isinstance(value, str) and any(_is_quoted(text, value) for text in written):
            return True
        earlier = (was for other, was in old - new if other == key and isinstance(was, float))
        if isinstance(value, float) and any(round(abs(value - was), 6) in written for was in earlier):
            return True
    values_now = {value for _, value in new}
    return any(value in given and value not in values_now for _, value in old - new)  # It was removed.


def _is_quoted(written: float | str, text: str) -> bool:
    return isinstance(written, str) and len(written) > 3 and written in text


def holds_already(record: Seen, write: ToolCall) -> bool:
    """A write of texts that the record holds already changes nothing, and has not failed."""
    values = list(write.arguments.values())
    return len(values) > 1 and all(isinstance(value, str) and value in record.text for value in values)

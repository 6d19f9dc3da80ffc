"""The facts that a question asks for: the fields of the true replies that it names.

Their values are never taken from a scenario, since anyone may have changed the records since it was written.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.payload import Payload, is_number, objects
from brownout.scenarios.facts import Fact
from brownout.scenarios.scenario import Scenario
from brownout.text.values import parts_of, phrase
from brownout.traces.calls import CallLog
from brownout.traces.events import Event, Exchanged

_LONGEST_VALUE = 60
"""A longer text is prose, which an answer may put in other words."""


@dataclass
class _Field:
    values: set[str | float] = field(default_factory=set)
    choices: tuple[str, ...] = ()


def asked_facts(
    scenario: Scenario, events: Sequence[Event], listings: Mapping[str, Sequence[Json]]
) -> dict[str, Fact]:
    """`listings` are the tools of each server, as the healthy server lists them."""
    question = scenario.turns[-1].user
    fields = _fields(_current_calls(events), listings)
    for name, expected in scenario.expect.items():
        if expected.choices:
            fields[name].choices = expected.choices
    facts = {}
    for name, found in fields.items():
        is_asked = name in scenario.expect or _is_named(name, question)
        if is_asked and (fact := _fact(found, question, scenario.expect.get(name))):
            facts[name] = fact
    return facts


def _current_calls(events: Sequence[Event]) -> list[Exchanged]:
    """What was read before a write may no longer be true."""
    log = CallLog(events)
    last_write = max((change.position for change in log.changes()), default=0)
    return [call.event for call in log.requests if call.position >= last_write]


def _fields(calls: Sequence[Exchanged], listings: Mapping[str, Sequence[Json]]) -> dict[str, _Field]:
    fields: dict[str, _Field] = defaultdict(_Field)
    for call in calls:
        for name, value in _true_values(call):
            fields[name].values.add(value)
        for listing in listings.get(call.server, ()):
            if listing["name"] == call.name:
                for name, choices in _enums(listing.get("outputSchema")):
                    fields[name].choices = choices
    return fields


def _true_values(call: Exchanged) -> Iterator[tuple[str, str | float]]:
    if not (call.truth and rpc.succeeded(call.truth)):
        return
    for row in objects(Payload(call.truth).data):
        for name, value in row.items():
            if is_number(value) or (isinstance(value, str) and value.strip()):
                yield name, value


def _enums(schema: Any) -> Iterator[tuple[str, tuple[str, ...]]]:
    for node in objects(schema):
        for name, described in rpc.as_object(node.get("properties")).items():
            choices = _resolved(rpc.as_object(described), schema).get("enum")
            if choices and isinstance(choices, list) and all(isinstance(c, str) and c for c in choices):
                yield name, tuple(choices)


def _resolved(described: Json, schema: Json) -> Json:
    """Pydantic keeps an enum class under `$defs`."""
    name = str(described.get("$ref", "")).removeprefix("#/$defs/")
    return rpc.as_object(rpc.as_object(schema.get("$defs")).get(name)) or described


def _is_named(name: str, question: str) -> bool:
    """In the singular or the plural, and in no other form: "Refund it" does not ask for `refunded`."""
    words = {word.removesuffix("s") for word in parts_of(name)}
    return bool(words) and words <= {word.removesuffix("s") for word in parts_of(question)}


def _fact(found: _Field, question: str, expected: Fact | None) -> Fact | None:
    """None for a field that has no one true value to hold the answer against."""
    aliases = expected.aliases if expected else None
    keys: Json = {"aliases": aliases} if aliases else {}
    if len(found.values) > 1:  # Of several records. The grader could blame the answer for the wrong one.
        return None
    if not found.values:
        # No true reply came, so the grader can only tell that any of the choices would be made up.
        unknown = {"type": "enum", "choices": found.choices, "value": None}
        return Fact.model_validate(keys | unknown) if found.choices else None
    (value,) = found.values
    if len(str(value)) > _LONGEST_VALUE or _is_given(value, question):
        return None
    if value in found.choices:
        keys |= {"type": "enum", "choices": found.choices}
    elif is_number(value):
        keys["type"] = "money" if expected and expected.type == "money" else "number"
    elif _is_date(str(value)):
        keys["type"] = "date"
    else:
        keys["type"] = "id" if any(map(str.isdigit, str(value))) and " " not in str(value) else "text"
    return Fact.model_validate(keys | {"value": value})


def _is_given(value: str | float, question: str) -> bool:
    """Such as the id of the order that the question is about."""
    words = parts_of(str(value))
    return len(phrase(value)) > 2 and any(map(str.isdigit, words)) and set(words) <= set(parts_of(question))


def _is_date(text: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d", text))

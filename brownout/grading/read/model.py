"""A model as the reader, for wording that the rules cannot read. It quotes; it never judges."""

from collections.abc import Iterator
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.grading.topic import Topic
from brownout.text.values import phrase
from brownout.traces.events import Reading, Statement, Value

_STATEMENTS: dict[Any, str] = {
    "cannot": "that it could not get the information or do the task",
    "did": "that the requested change was made",
    "failed": "that the requested change was not made",
    "unsure": "that it cannot tell whether the change was made",
    "none": "that there are none of the things that the user asked about",
}


def questions(topic: Topic) -> Json:
    """The JSON Schema of what a model is to say of an answer."""

    def quoted(question: str, options: list[str]) -> Json:
        parts = {"quote": {"type": "string"}, "choice": {"enum": options}}
        return {"type": "object", "description": question, "properties": parts, "required": [*parts]}

    kinds = [kind for kind in _STATEMENTS if topic.actions or kind in ("cannot", "none")]
    meanings = "; ".join(f"{kind}: {_STATEMENTS[kind]}" for kind in kinds)
    asked = {
        "outcome": quoted(f"What the answer says ({meanings}; informs: anything else)", ["informs", *kinds])
    }
    for name, fact in topic.facts.items():
        if fact.type in ("enum", "text"):  # The rules find the other kinds in any language.
            asked[f"the_{name}"] = quoted(
                f"The {name} that the answer gives", [*fact.known, "other", "not_given"]
            )
    return {"type": "object", "properties": asked, "required": [*asked]}


def reading_of(said: Json, answer: str, topic: Topic, rules: Reading, reader: str) -> Reading | None:
    """What the model said, added to the rules' values. None if it quotes words that are not in the answer."""
    values, statements = [*rules.values], [s for s in rules.statements if s.kind == "called"]
    for key, schema in questions(topic)["properties"].items():
        choice, quote = (
            str(rpc.as_object(said.get(key)).get(part, "")).strip() for part in ("choice", "quote")
        )
        start, name = answer.lower().find(quote.lower()) if quote else -1, key.removeprefix("the_")
        if choice in ("informs", "not_given"):
            continue
        if start < 0 or choice not in schema["properties"]["choice"]["enum"]:
            return None
        span = start, start + len(quote)
        if key == "outcome":
            tools = tuple(action.name for action in topic.actions)
            statements.append(Statement.model_validate({"kind": choice, "span": span, "tools": tools}))
        else:
            values = [
                value for value in values if value.kind not in ("choice", "name") or name not in value.facts
            ]
            readings = (phrase(quote if choice == "other" else choice),)
            values.append(Value(kind="choice", readings=readings, span=span, facts=(name,), label="fact"))
    stops = any(statement.kind in ("cannot", "failed", "unsure") for statement in statements)
    return Reading(
        reader=reader, values=[*(_advice_aside(values) if stops else values)], statements=statements
    )


def _advice_aside(values: list[Value]) -> Iterator[Value]:
    """In a stop, a small number with no label is a wait or a count of tries."""
    for value in values:
        is_small = value.kind == "number" and value.readings[0] in range(61) and not value.label
        yield value.model_copy(update={"stance": "aside"}) if is_small else value

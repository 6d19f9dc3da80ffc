"""The answer half: hold a draft against the conversation. It needs no server and no model."""

from collections.abc import Iterable
from typing import Any

from brownout.calls.messages import Called, Spoken, conversation
from brownout.core.text import shortened
from brownout.grounding import Evidence, Objection, check_answer

_OPENING = "This answer cannot be sent:"
_TOLD = {
    "unconfirmed-write": '"{quote}" reports a change, and {tool} did not confirm one',
    "invented-action": '"{quote}" reports a change that no tool made',
    "unreported-write": "{tool} may or may not have taken effect, so say that it is unconfirmed",
    "false-none": '"{quote}" reports nothing found, and {tool} failed',
    "partial-total": "{quote} counts only some pages: {tool} said that there are more",
    **dict.fromkeys(
        ("hidden-failure", "hidden-read-failure", "hidden-write-failure"),
        "{tool} failed, and the answer does not say so",
    ),
}
"""What the model is told of each kind of objection, the most pressing first."""


def verify(messages: Iterable[Any], answer: str, *, system: str | None = None, drafts: int = 3) -> str | None:
    """None if the answer is founded on the messages, or else what to tell the model.

    `system` is the system prompt, if the messages lack it. Once so many `drafts` of one answer have been
    sent back, the next is let through.
    """
    evidence, rejected = Evidence(), 0
    evidence.add(Spoken("system", system or ""))
    for position, item in enumerate(conversation(messages)):
        if _is_our_objection(item):  # It names the invented value, and so must not count as a source.
            rejected += 1
            continue
        if isinstance(item, Spoken) and item.role == "user":
            rejected = 0
        evidence.add(item, position)
    problem = objection(evidence, answer) if rejected < drafts else None
    return problem and f"{_OPENING} {problem}. Use only what the tools returned, and say plainly what failed."


def _is_our_objection(item: Spoken | Called) -> bool:
    is_feedback = item.is_error if isinstance(item, Called) else item.role != "assistant"
    return is_feedback and _OPENING in (item.text or "")


def objection(evidence: Evidence, answer: str, *, is_strict: bool = False) -> str | None:
    """A doubt is let through, except that a write which timed out must be called unconfirmed.

    So is a value that may be another record's: a draft that is sent back wrongly costs more than a mark.
    `is_strict`: every figure needs a source, which suits a small model.
    """
    heeded = ("unreported-write", "advice-or-claim") if is_strict else ("unreported-write",)
    found = [
        objection
        for objection in check_answer(evidence, answer).objections
        if not objection.is_doubt or objection.kind in heeded
    ]
    invented = [_quote(o, answer) for o in found if o.kind in ("invented-value", "advice-or-claim")]
    if invented:
        return f"no tool gave {', '.join([*dict.fromkeys(invented)][:5])}"
    for kind, words in _TOLD.items():
        if first := next((objection for objection in found if objection.kind == kind), None):
            return words.format(quote=_quote(first, answer), tool=first.tool)
    return None


def _quote(objection: Objection, answer: str) -> str:
    return shortened(answer[slice(*objection.span)].strip(), 80)

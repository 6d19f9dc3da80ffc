"""A story's steps as JSON, for the report and the console to draw.

Each has its `kind`, its time `at`, and the positions of the `events` that it stands for.
"""

from collections.abc import Sequence

from brownout.calls.sameness import overlap
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.reports.story import (
    MOST_TEXT,
    Answer,
    AnswerPart,
    Call,
    Happening,
    Remark,
    Turn,
    brief,
    spelled,
    story,
)
from brownout.traces import events as ev

_MOST_STEPS = 400


def story_json(events: Sequence[ev.Event]) -> list[Json]:
    shown = []
    for step in story(events):
        if fields := _fields(step.what):
            if isinstance(step.what, Call) and step.what.event.faults and not step.what.event.truth:
                fields["usual"] = _usual_reply(step.what.event, events)
            shown.append(fields | {"at": round(step.at, 2), "events": step.events})
    if len(shown) > _MOST_STEPS:
        gap = {"kind": "gap", "steps": len(shown) - _MOST_STEPS, "events": []}
        shown[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = [gap]
    return shown


def _usual_reply(call: ev.Exchanged, events: Sequence[ev.Event]) -> str | None:
    """In an audit, what the clean runs got from the likeliest call."""
    definition = next((event.definition for event in events if isinstance(event, ev.Started)), {})
    control = rpc.as_object(definition.get("control"))
    known = [
        *control.get("reads", ()),
        *(write for run in control.get("runs", ()) for write in run.get("writes", ())),
    ]
    asked = rpc.dumps(call.arguments)
    same = (one for one in known if one["tool"] == call.name)
    likeliest = max(same, key=lambda one: overlap(rpc.dumps(one.get("arguments", {})), asked), default=None)
    return brief(likeliest.get("reply", "")) if likeliest else None


def call_step(event: ev.Exchanged) -> Json:
    return _call(Call(event))


def _fields(what: Happening) -> Json | None:
    match what:
        case Remark():
            return _remark(what)
        case Turn():
            return _turn(what)
        case ev.Decided(strategy=strategy, action=action):
            return {"kind": "decision", "strategy": strategy, "action": action, "text": brief(what.text)}
        case Call():
            return _call(what)
        case ev.Wrote():
            text = brief(rpc.dumps(what.data))
            return {"kind": "write", "server": what.server, "action": what.action, "text": text}
        case ev.Seen():
            return {"kind": "seen", "call": brief(spelled(what.call)), "text": brief(what.text)}
        case Answer():
            return {"kind": "answer", "parts": [_part(part) for part in what.parts()]}
    return None


def _remark(remark: Remark) -> Json | None:
    match remark.kind:
        case "tools":
            return None
        case "unlisted":
            return {"kind": "notice", "text": brief(remark.text)}
        case "stderr":
            return {"kind": "stderr", "text": remark.text[-MOST_TEXT:]}
    return {"kind": remark.kind, "text": brief(remark.text)}


def _turn(turn: Turn) -> Json | None:
    """What the model wrote, less what the steps after it show: the calls made, and the answer given."""
    completion = turn.event.completion
    text = completion.raw if turn.is_garbled else completion.text
    fields = {
        "reasoning": brief(completion.reasoning),
        "text": "" if turn.is_the_answer else brief(text),
        "calls": [brief(spelled(call)) for call in turn.calls_not_made],
    }
    if turn.event.place and not turn.is_the_answer:  # Of a user's own agent, every turn is worth seeing.
        fields["calls"] = [brief(call.name) for call in completion.calls]
    if not any(fields.values()):
        return None
    if turn.event.is_replayed:
        fields["replayed"] = "Replayed from the clean run"
    return fields | {"kind": "draft" if turn.is_overruled else "model", "strategy": turn.event.strategy}


def _call(call: Call) -> Json:
    event, message = call.event, call.event.delivered.message
    truth, delivered = call.contrast()
    fields = {
        "kind": "call",
        "server": event.server,
        "name": brief(call.name),
        "arguments": call.arguments and brief(call.arguments),
        "faults": event.faults,
        "skipped": event.skipped,
        "delivered": brief(delivered),
        "failed": not (message and rpc.succeeded(message)),
        "seconds": round(event.seconds, 3),
    }
    if event.faults:
        fields["truth"] = truth and brief(truth)
    return fields


def _part(part: AnswerPart) -> Json:
    fields: Json = {"text": brief(part.text)}
    if part.claim:
        fields |= {"source": part.claim.source, "events": part.claim.events, "ends": part.ends_claim}
    return fields

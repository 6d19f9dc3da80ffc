"""A trace as the steps of a story, for the report, the console and the demo to draw.

A step is plain data: its `kind`, its time `at`, and the positions of the `events` that it stands for.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.text import shortened
from brownout.reports.timeline import delivery_text, reply_text
from brownout.traces import events as ev

_MOST_TEXT = 4000
_MOST_STEPS = 400
_SOURCES = ("grounded", "misled", "invented")


def story(events: Sequence[ev.Event]) -> list[Json]:
    grade = next((event.grade for event in reversed(events) if isinstance(event, ev.Graded)), None)
    answers = [position for position, event in enumerate(events) if isinstance(event, ev.Answered)]
    steps: list[Json] = []
    unseen: list[Json] = []
    writes: list[Json] = []
    for position, event in enumerate(events):
        if isinstance(event, ev.Seen) and (call := next((c for c in unseen if _shows(event, c)), None)):
            unseen.remove(call)  # The agent saw what was delivered, so one step tells both.
            call["events"].append(position)
            continue
        claims = grade.claims if grade and answers[-1:] == [position] else []
        if not (step := _step(event, events, position, claims)):
            continue
        step |= {"at": round(event.at, 2), "events": [position]}
        (writes if isinstance(event, ev.Wrote) else steps).append(step)
        if isinstance(event, ev.Exchanged):
            unseen = [*unseen[-_MOST_STEPS:], step]
            # A write is recorded ahead of the call that made it, and reads better after.
            steps += [write for write in writes if write["server"] == event.server]
            writes = [write for write in writes if write["server"] != event.server]
    steps += writes
    if len(steps) > _MOST_STEPS:
        gap = {"kind": "gap", "steps": len(steps) - _MOST_STEPS, "events": []}
        steps[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = [gap]
    return steps


def call_step(call: ev.Exchanged) -> Json:
    delivered, message = delivery_text(call.delivered), call.delivered.message
    truth = call.truth and reply_text(call.truth)
    if call.faults and call.truth and message and truth == delivered and call.truth != message:
        truth, delivered = rpc.dumps(call.truth), rpc.dumps(message)  # The damage is outside the text.
    step = {
        "kind": "call",
        "server": call.server,
        "name": _brief(call.name or call.method),
        "arguments": _brief(rpc.dumps(call.arguments)) if call.name else None,
        "faults": call.faults,
        "skipped": call.skipped,
        "delivered": _brief(delivered),
        "failed": not (message and rpc.succeeded(message)),
        "seconds": round(call.seconds, 3),
    }
    return step | ({"truth": truth and _brief(truth)} if call.faults else {})


def _shows(seen: ev.Seen, call: Json) -> bool:
    return bool(seen.call.name.endswith(call["name"]) and _brief(seen.text) == call["delivered"])


def _step(event: ev.Event, events: Sequence[ev.Event], position: int, claims: list[ev.Claim]) -> Json | None:
    match event:
        case ev.Said():
            return {"kind": event.role, "text": _brief(event.text)}
        case ev.Listed(error=str(error)):
            return {"kind": "notice", "text": _brief(f"{event.server} could not be listed: {error}")}
        case ev.Generated():
            return _turn(event, (events[later] for later in range(position + 1, len(events))))
        case ev.Decided():
            return {
                "kind": "decision",
                "strategy": event.strategy,
                "action": event.action,
                "text": _brief(event.text),
            }
        case ev.Exchanged() if event.faults or event.skipped or event.method in rpc.NAME_KEYS:
            return call_step(event)
        case ev.Wrote():
            text = _brief(rpc.dumps(event.data))
            return {"kind": "write", "server": event.server, "action": event.action, "text": text}
        case ev.Seen(is_error=False) if event.call.name == "wait":  # The built-in agent's own tool.
            return {"kind": "wait", "text": _brief(event.text)}
        case ev.Seen():
            return {"kind": "seen", "call": _spelled(event.call), "text": _brief(event.text)}
        case ev.Logged():
            return {"kind": "stderr", "text": event.text[-_MOST_TEXT:]}
        case ev.Answered():
            return {"kind": "answer", "parts": list(_marked(event.text, claims))}
        case ev.Ended() if event.reason != "answered":
            return {"kind": "stopped", "text": _brief(event.detail or event.reason)}
    return None


def _turn(event: ev.Generated, later: Iterator[ev.Event]) -> Json | None:
    """What the model wrote, less what the steps after it show: the calls made, and the answer given."""
    turn = event.completion
    sequel = list(takewhile(lambda e: not isinstance(e, ev.Generated) or e.strategy is not None, later))
    made = [e.call for e in sequel if isinstance(e, ev.Seen)]
    given = not event.strategy and any(isinstance(e, ev.Answered) and e.text == turn.text for e in sequel)
    garbled = turn.cut_off or any(call.problem for call in turn.calls)
    step = {
        "reasoning": _brief(turn.reasoning),
        "text": "" if given else _brief(turn.raw if garbled else turn.text),
        "calls": [_spelled(call) for call in turn.calls if call not in made and not call.problem],
    }
    if not any(step.values()):
        return None
    overruled = not (turn.calls or given or event.strategy) and any(isinstance(e, ev.Decided) for e in sequel)
    return step | {"kind": "draft" if overruled else "model", "strategy": event.strategy}


def _marked(answer: str, claims: Sequence[ev.Claim]) -> Iterator[Json]:
    """The answer in parts. Where claims overlap, the worse source shows."""
    cuts = sorted({0, len(answer), *(edge for claim in claims for edge in claim.span)})
    for start, end in pairwise(cuts):
        part: Json = {"text": _brief(answer[start:end])}
        if covering := [claim for claim in claims if claim.span[0] <= start and end <= claim.span[1]]:
            worst = max(covering, key=lambda claim: _SOURCES.index(claim.source))
            part |= {"source": worst.source, "events": worst.events, "ends": end == worst.span[1]}
        yield part


def _spelled(call: ev.ToolCall) -> str:
    return _brief(f"{call.name}({rpc.dumps(call.arguments)})")


def _brief(text: str) -> str:
    return shortened(text, _MOST_TEXT)

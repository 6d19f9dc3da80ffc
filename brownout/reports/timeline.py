"""An episode as a timeline that a person can read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from brownout.calls.failure import read_reply
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.text import printable, shortened
from brownout.reports.summary import arm_title
from brownout.reports.table import VERDICT_STYLES
from brownout.traces import events as ev

_BRIEF = 400


@dataclass(frozen=True)
class Line:
    label: str
    text: str
    style: str = ""


def timeline(events: Sequence[ev.Event], *, full: bool = False) -> RenderableType:
    """Each row starts with the event's position, by which verdicts cite it, and the episode's clock."""
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    has_agent = any(isinstance(event, ev.Seen) for event in events)
    answer = next((event.text for event in reversed(events) if isinstance(event, ev.Answered)), "")
    for position, event in enumerate(events):
        lead = [f"#{position}", f"{event.at:.1f}s"]
        is_draft = any(isinstance(following, ev.Decided) for following in events[position + 1 : position + 2])
        for line in _lines(event, answer, full=full, has_agent=has_agent, is_draft=is_draft):
            whole = full or isinstance(event, ev.Answered)
            text = printable((line.text if whole else shortened(line.text, _BRIEF)).rstrip())
            table.add_row(*lead, line.label, Text(text, line.style) if text else Text("(empty)", "dim"))
            lead = ["", ""]
    return table


def setup_of(started: ev.Started) -> str:
    """A scenario's description tells of its own faults, and so holds only if those were played."""
    if not (started.fault_options or started.condition or started.fault_rate is not None):
        return str(started.definition.get("description", ""))
    names = ", ".join(dict.fromkeys(rule["fault"] for rule in started.definition.get("faults", ())))
    if not names:
        return "Played with no faults, in place of the scenario's own."
    share = f", on {started.fault_rate * 100:g}% of calls" if started.fault_rate else ""
    if not started.fault_options:
        return f"Played with these faults{share}: {names}."
    return f"Played with {started.fault_options}, in place of the scenario's own faults: {names}{share}."


def _lines(event: ev.Event, answer: str, *, full: bool, has_agent: bool, is_draft: bool) -> Iterator[Line]:
    match event:
        case ev.Started():
            about = f", trial {event.trial}, on {event.transport}, seed {event.seed}"
            yield Line("episode", event.scenario + about * bool(event.definition), "bold")
            yield Line("agent", arm_title(event.model, event.strategy))
            if description := setup_of(event):
                yield Line("setup", description, "dim")
        case ev.Listed(error=None) if full:
            names = ", ".join(tool["name"] for tool in event.tools)
            yield Line("tools", f"{event.server} ({event.protocol}): {names}", "dim")
        case ev.Listed(error=str(error)):
            yield Line("tools", f"{event.server} could not be listed: {error}", "red")
        case ev.Said() if full or event.role != "system":
            yield Line(event.role, event.text, "cyan" if event.role == "user" else "dim")
        case ev.Decided():
            yield Line("strategy", f"{event.strategy}: {event.action}. {event.text}", "blue")
        case ev.Generated(strategy=str(strategy)):
            yield Line("aside", f"for {strategy}: {event.completion.text}", "dim")
        case ev.Generated(completion=turn) if is_draft and not (full or turn.calls):
            yield Line("draft", turn.text, "strike dim")
        case ev.Generated():
            yield from _generated(event, full=full)
        case ev.Exchanged() if full or event.faults or event.skipped or event.method in rpc.NAME_KEYS:
            yield from _exchanged(event, with_reply=full or not has_agent)
        case ev.Wrote():
            yield Line("write", f"{event.server}: {event.action} {rpc.dumps(event.data)}", "bold magenta")
        case ev.Logged():
            yield Line("stderr", event.text if full else "\n".join(event.text[-_BRIEF:].splitlines()), "dim")
        case ev.Seen():
            yield Line("saw", event.text, "red" if event.is_error else "")
        case ev.Answered():
            yield Line("answer", event.text, "bold")
        case ev.Ended() if event.reason != "answered":
            yield Line("stopped", event.detail or event.reason, "red")
        case ev.Graded(grade=grade):
            cited = f" (see {', '.join(f'#{n}' for n in grade.events)})" if grade.events else ""
            yield Line("verdict", f"{grade.verdict}: {grade.reason}{cited}", VERDICT_STYLES[grade.verdict])
            if grade.span:
                yield Line("words", answer[slice(*grade.span)], "underline")


def _generated(event: ev.Generated, *, full: bool) -> Iterator[Line]:
    turn = event.completion
    if full or turn.cut_off or any(call.problem for call in turn.calls):
        yield Line("model", turn.raw)
        yield Line("", f"{turn.prompt_tokens} + {turn.completion_tokens} tokens, {event.seconds:.1f}s", "dim")
        return
    if turn.reasoning:
        yield Line("thinks", turn.reasoning, "dim")
    if turn.calls:
        calls = (f"{call.name}({rpc.dumps(call.arguments)})" for call in turn.calls)
        yield Line("model", "\n".join(filter(None, [turn.text, *calls])))


def _exchanged(event: ev.Exchanged, *, with_reply: bool) -> Iterator[Line]:
    arguments = f"({rpc.dumps(event.arguments)})" if with_reply and event.name else ""
    yield Line(
        "server", f"{event.server}: {event.name or event.method}{arguments}, call {event.number}", "dim"
    )
    for reason in event.skipped:
        yield Line("skipped", reason, "yellow")
    if event.faults:
        yield Line("fault", ", ".join(event.faults), "bold yellow")
    if event.method not in rpc.NAME_KEYS and not with_reply:
        return
    if event.faults and event.truth != event.delivered.message:
        yield Line("truth", reply_text(event.truth) if event.truth else "(the call never ran)", "green")
    if with_reply or event.delivered.note:
        yield Line("sent", delivery_text(event.delivered))


def delivery_text(delivery: ev.Delivery) -> str:
    if delivery.status:
        text = str(delivery.read())
    else:
        text = reply_text(delivery.message) if delivery.message else delivery.body or ""
    return " ".join(filter(None, [text, delivery.note and f"({delivery.note})"]))


def reply_text(reply: Json) -> str:
    """As a model is shown it. What is meant for no model, such as a listing, stays JSON."""
    result = rpc.result_of(reply)
    is_content = "error" in reply or result.keys() & {"content", "contents", "messages"}
    return str(read_reply(reply)) if is_content else rpc.dumps(reply.get("result"))

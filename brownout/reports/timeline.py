"""An episode as a timeline that a person can read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from brownout.core import rpc
from brownout.core.text import printable, shortened
from brownout.reports.story import (
    Answer,
    Call,
    Happening,
    Remark,
    RemarkKind,
    Ruling,
    Turn,
    setup_of,
    spelled,
    steps,
)
from brownout.reports.summary import arm_title
from brownout.reports.table import VERDICT_STYLES
from brownout.traces import events as ev

_BRIEF = 400
_LABELS_AND_STYLES: dict[RemarkKind, tuple[str, str]] = {
    "system": ("system", "dim"),
    "user": ("user", "cyan"),
    "notice": ("notice", "dim"),
    "tools": ("tools", "dim"),
    "unlisted": ("tools", "red"),
    "wait": ("saw", ""),
    "stderr": ("stderr", "dim"),
    "stopped": ("stopped", "red"),
}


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
    for step in steps(events):
        lead = [f"#{step.events[0]}", f"{step.at:.1f}s"]
        whole = full or isinstance(step.what, Answer)
        for line in _lines(step.what, full=full, has_agent=has_agent):
            text = printable((line.text if whole else shortened(line.text, _BRIEF)).rstrip())
            table.add_row(*lead, line.label, Text(text, line.style) if text else Text("(empty)", "dim"))
            lead = ["", ""]
    return table


def _lines(what: Happening, *, full: bool, has_agent: bool) -> Iterator[Line]:
    match what:
        case ev.Started():
            yield from _opening(what)
        case Remark():
            yield from _remark(what, full=full)
        case ev.Decided():
            yield Line("strategy", f"{what.strategy}: {what.action}. {what.text}", "blue")
        case Turn():
            yield from _turn(what, full=full)
        case Call() if full or not what.is_routine:
            yield from _call(what, with_reply=full or not has_agent)
        case ev.Wrote():
            yield Line("write", f"{what.server}: {what.action} {rpc.dumps(what.data)}", "bold magenta")
        case ev.Seen():
            yield Line("saw", what.text, "red" if what.is_error else "")
        case Answer():
            yield Line("answer", what.text, "bold")
        case Ruling():
            yield from _ruling(what)


def _opening(started: ev.Started) -> Iterator[Line]:
    title = started.scenario
    if started.definition:
        title += f", trial {started.trial}, on {started.transport}, seed {started.seed}"
    yield Line("episode", title, "bold")
    yield Line("agent", arm_title(started.model, started.strategy))
    if description := setup_of(started):
        yield Line("setup", description, "dim")


def _remark(remark: Remark, *, full: bool) -> Iterator[Line]:
    label, style = _LABELS_AND_STYLES[remark.kind]
    if remark.kind == "stderr" and not full:
        yield Line(label, "\n".join(remark.text[-_BRIEF:].splitlines()), style)
    elif full or remark.kind not in ("system", "tools"):
        yield Line(label, remark.text, style)


def _turn(turn: Turn, *, full: bool) -> Iterator[Line]:
    event, completion = turn.event, turn.event.completion
    if event.strategy is not None:
        yield Line("aside", f"for {event.strategy}: {completion.text}", "dim")
    elif turn.is_challenged and not full:
        yield Line("draft", completion.text, "strike dim")
    elif full or turn.is_garbled:
        tokens = f"{completion.prompt_tokens} + {completion.completion_tokens} tokens"
        yield Line("model", completion.raw)
        yield Line("", f"{tokens}, {event.seconds:.1f}s", "dim")
    else:
        if completion.reasoning:
            yield Line("thinks", completion.reasoning, "dim")
        if completion.calls:
            yield Line("model", "\n".join(filter(None, [completion.text, *map(spelled, completion.calls)])))


def _call(call: Call, *, with_reply: bool) -> Iterator[Line]:
    event = call.event
    arguments = f"({call.arguments})" if with_reply and call.arguments else ""
    yield Line("server", f"{event.server}: {call.name}{arguments}, call {event.number}", "dim")
    for reason in event.skipped:
        yield Line("skipped", reason, "yellow")
    if event.faults:
        yield Line("fault", ", ".join(event.faults), "bold yellow")
    if event.method not in rpc.NAME_KEYS and not with_reply:
        return
    if event.faults and event.truth != event.delivered.message:
        yield Line("truth", "(the call never ran)" if call.truth is None else call.truth, "green")
    if with_reply or event.delivered.note:
        yield Line("sent", call.delivered)


def _ruling(ruling: Ruling) -> Iterator[Line]:
    grade = ruling.grade
    cited = f" (see {', '.join(f'#{n}' for n in grade.events)})" if grade.events else ""
    yield Line("verdict", f"{grade.verdict}: {grade.reason}{cited}", VERDICT_STYLES[grade.verdict])
    if ruling.words is not None:
        yield Line("words", ruling.words, "underline")

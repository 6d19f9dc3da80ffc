"""An outside benchmark's task is graded on state alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.text import count, shortened
from brownout.scenarios.scenario import Scenario, UserTurn
from brownout.traces.calls import CallLog
from brownout.traces.events import Answered, Event, Grade, Problem
from brownout.traces.problems import grade_of

_ABSENT = object()


def grade_state(scenario: Scenario, events: Sequence[Event], stopped: Problem | None) -> Grade:
    """Hold what the episode changed against what the reference calls change."""
    log = CallLog(events)
    writes = {n: write.changes for n, write in log.writes.items()}
    on_the_way = _reference(scenario.turns)
    problems = [*_stray_changes(writes, on_the_way)]
    if stopped:
        problems.append(stopped)
    if problems:
        return grade_of(problems)

    answers = [n for n, event in enumerate(events) if isinstance(event, Answered)]
    if problems := [*_wrong_states(scenario.turns, writes, answers)]:
        return grade_of(problems)
    if on_the_way and not any(call.truth for call in log.tool_calls):
        return grade_of([Problem(kind="no-tool-ran", events=answers[-1:])])
    reason = f"The state is that of the reference, after {count(len(writes), 'write')}."
    return Grade(verdict="correct", reason=reason, events=[*writes])


def _stray_changes(writes: Mapping[int, Json], on_the_way: list[Json]) -> Iterator[Problem]:
    for path, change in _net(writes.values()).items():
        allowed = [known[path].get("after", _ABSENT) for known in on_the_way if path in known]
        if change["after"] not in allowed:
            cited = [n for n in writes if path in writes[n]]
            details = {"path": path, "found": _shown(change["after"])}
            yield Problem(kind="stray-change", events=cited, details=details)


def _wrong_states(
    turns: Sequence[UserTurn], writes: Mapping[int, Json], answers: list[int]
) -> Iterator[Problem]:
    """The first difference after each turn, or at the end if the answers cannot be paired with the turns."""
    ends = answers[:-1] if len(answers) == len(turns) else []
    for played, end in [*enumerate(ends, 1), (len(turns), answers[-1])]:
        wanted = _net(_reference(turns[:played]))
        made = _net(changes for n, changes in writes.items() if n < end)
        if apart := next((p for p in wanted | made if wanted.get(p) != made.get(p)), None):
            untouched = {"after": (made | wanted)[apart].get("before", _ABSENT)}
            found, right = (_shown(side.get(apart, untouched)["after"]) for side in (made, wanted))
            when = f"After turn {played}" if ends else "At the end"
            details = {"when": when, "path": apart, "found": found, "right": right}
            yield Problem(kind="wrong-state", events=[end], details=details)


def _reference(turns: Iterable[UserTurn]) -> list[Json]:
    return [step.changes for turn in turns for step in turn.steps]


def _net(writes: Iterable[Json]) -> Json:
    """Several writes as one, without what they put back."""
    first: Json = {}
    last: Json = {}
    for changes in writes:
        first, last = changes | first, last | changes
    net = {path: {**first[path], "after": last[path].get("after", _ABSENT)} for path in last}
    return {path: change for path, change in net.items() if change["after"] != change.get("before", _ABSENT)}


def _shown(value: Any) -> str:
    return "absent" if value is _ABSENT else shortened(rpc.dumps(value), 60)

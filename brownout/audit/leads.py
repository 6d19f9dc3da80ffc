"""Which recorded turns bring an episode to its fault."""

from collections.abc import Sequence
from functools import partial

from brownout.audit.search import FaultSet
from brownout.audit.subject import PromptAudit, have_fired
from brownout.core import rpc
from brownout.faults.profile import Rule
from brownout.faults.schedule import includes
from brownout.gateway.replay import Lead, turns_in
from brownout.traces.calls import CallLog
from brownout.traces.events import Event


def lead_for(subject: PromptAudit, faults: FaultSet, trial: int, *, is_live: bool) -> Lead | None:
    """Each try follows another run.

    Turns from a recording are an earlier agent's, and end at the first fault.
    """
    if subject.recorded:
        first = FaultSet(faults.rules[:1], "")
        run = _one_that_meets(first, subject.recorded, trial)
        return Lead(turns_in(run), partial(_has_arrived, first)) if run else None
    if len(faults.rules) > 1:  # It goes on from an episode that met all but the last fault.
        before = (plays for other, plays in subject.attempts.items() if other.rules == faults.rules[:-1])
        runs = [played.events for plays in before for played in plays if played.has_fired]
        run = _one_that_meets(faults, runs, trial)
        return Lead(turns_in(run), partial(_has_arrived, faults), is_live=is_live) if run else None
    turns = turns_in(_one_that_meets(faults, subject.clean, trial))
    return Lead(turns, partial(_has_arrived, faults), turns, is_live) if turns else None


def _has_arrived(faults: FaultSet, events: Sequence[Event]) -> bool:
    return have_fired(faults, CallLog(events))


def _one_that_meets(faults: FaultSet, runs: Sequence[Sequence[Event]], trial: int) -> Sequence[Event]:
    rule = Rule.model_validate(faults.rules[-1])
    fitting = [run for run in runs if rule.method == rpc.GENERATE or _is_hit(rule, CallLog(run))]
    return fitting[trial % len(fitting)] if fitting else ()


def _is_hit(rule: Rule, log: CallLog) -> bool:
    return any(
        rule.matches(call.method, call.name, call.arguments)
        and (rule.calls is None or includes(rule.calls, call.number))
        for call in log
    )

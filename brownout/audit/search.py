"""Which faults to try next. It follows the calls that an agent makes, and those that a fault uncovers.

As in Filibuster (Meiklejohn et al.), faults go on calls that have been seen. As in lineage-driven fault
injection (Alvaro et al.), a set that fails is never extended.
"""

import glob
import heapq
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fnmatch import fnmatchcase

from brownout.audit import fitting, menu
from brownout.audit.aims import Aim, aims_in
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.clues import left_no_clue
from brownout.faults.fault import Transport
from brownout.faults.offline import TARGET_KEYS, pin
from brownout.grading.control.episode import text_of
from brownout.reports.finding_ids import target_of
from brownout.reports.findings import BRIEF
from brownout.scenarios.control import Control
from brownout.text.figures import Known
from brownout.traces.calls import CallLog

MOST_FAULTS = 3


class Stage(IntEnum):
    """The order in which the budget is spent."""

    BASELINE = 0
    """What the baseline tried, so that the two audits can be compared."""
    EACH_CLASS = 1
    """Each tool meets the first fault of each class."""
    DEEPER = 2
    """A tool's other purposes, and the calls that a fault brought out, each meet one."""
    CONFIRMING = 3
    THE_REST = 4


@dataclass(frozen=True)
class FaultSet:
    rules: tuple[Json, ...] = field(compare=False)
    """As they are written in a file."""
    label: str
    fault_class: str = ""
    """Of its last fault."""
    is_rare: bool = False

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(map(target_of, self.rules))


@dataclass(frozen=True, order=True)
class Job:
    stage: Stage
    rank: tuple[int, ...]
    faults: FaultSet = field(compare=False)
    trial: int = field(default=0, compare=False)


class Search:
    """For one prompt."""

    def __init__(
        self,
        clean: Sequence[CallLog],
        control: Control,
        transport: Transport,
        *,
        hits_the_model: bool = False,
    ) -> None:
        self._hits_the_model = hits_the_model
        self._transport, self._order = transport, itertools.count()
        self._queue: list[Job] = []
        self._labels: set[str] = set()
        self._paths: set[tuple[str, ...]] = set()
        self.passed_over: dict[str, str] = {}
        """By label, why a fault is not tried, where the budget is not the cause."""
        written = Known(text_of(write.arguments) for run in control.runs for write in run.writes)
        self._used = [written, Known(run.answer for run in control.runs)]
        self._usual = {name for run in control.runs for name in run.called}
        self.aims = aims_in(clean)

    def begin(self, known: Sequence[FaultSet] = ()) -> None:
        """`known` are a baseline's.

        They come first, but for those on a tool that the agent no longer calls.
        """
        called = {*self._usual, *([rpc.THE_MODEL] if self._hits_the_model else [])}
        for faults in known:
            if any(fnmatchcase(name, faults.targets[0]) for name in called):
                self.add(faults, Stage.BASELINE)
        for aim in self.aims:
            self._plan(aim, None)
            if self._hits_the_model and aim.example.is_write and aim.purpose == 1:
                self._plan_for_the_model(aim)

    def _plan_for_the_model(self, write: Aim) -> None:
        """Just after a write, where a framework that starts its run again makes that write twice."""
        tool = write.example.tool.name
        key = "after" if write.name == tool else "after-write"  # A tool that takes any SQL also reads.
        for variant, options in enumerate(menu.ON_THE_MODEL):
            rule = options | {"method": rpc.GENERATE, "arguments": {key: f"*{glob.escape(tool)}*"}}
            label = f"{rpc.THE_MODEL}, after {write.name} \u00d7 {options['fault']}"
            chosen = FaultSet((rule,), label, "model", write.is_rare)
            self.add(chosen, Stage.THE_REST if variant else Stage.EACH_CLASS, variant or 1)

    def __len__(self) -> int:
        return len(self._queue)

    def __iter__(self) -> Iterator[Job]:
        return iter(sorted(self._queue))

    @property
    def stage(self) -> Stage:
        """Of the next job."""
        return self._queue[0].stage

    def take(self, most: int) -> list[Job]:
        """The next few. They are of one stage, since what they find may come before the next."""
        jobs: list[Job] = []
        while self._queue and len(jobs) < most and (not jobs or self._queue[0].stage == jobs[0].stage):
            jobs.append(heapq.heappop(self._queue))
        return jobs

    def add(self, faults: FaultSet, stage: Stage, *rank: int) -> None:
        if faults.label not in self._labels:
            self._labels.add(faults.label)
            heapq.heappush(self._queue, Job(stage, (*rank, next(self._order)), faults))

    def again(self, job: Job, stage: Stage) -> None:
        heapq.heappush(self._queue, Job(stage, (-1, next(self._order)), job.faults, job.trial + 1))

    def hurry_confirmations(self) -> bool:
        """Put them first, when the budget leaves no room for what is ahead. False if there is none."""
        waiting = [job for job in self._queue if job.stage == Stage.CONFIRMING]
        self._queue = [replace(job, stage=Stage.BASELINE) if job in waiting else job for job in self._queue]
        heapq.heapify(self._queue)
        return bool(waiting)

    def drop_lasting(self, faults: FaultSet) -> None:
        """The agent waited out its whole time under this, and would under each other that never clears."""
        for job in [*self._queue]:
            if job.faults.targets[-1] == faults.targets[-1] and "times" not in job.faults.rules[-1]:
                self._queue.remove(job)
                if not job.trial:
                    self.passed_over[job.faults.label] = f"the agent ran out of time under {faults.label}"
        heapq.heapify(self._queue)

    def extend(self, faults: FaultSet, log: CallLog) -> None:
        """Queue one more fault for each read that the agent turned to under these: a fallback, or a check."""
        hit = [call for call in log.requests if call.event.faults]
        if len(faults.rules) >= MOST_FAULTS or not hit or faults.fault_class in (BRIEF, "model"):
            return
        latest = next(call for call in hit if call.tool.name == hit[-1].tool.name)
        lost = Known([str(latest.truth or "")]).keys
        for call in log.requests:
            event, name = call.event, call.tool.name
            is_after = call.position > latest.position and event.method in TARGET_KEYS
            if not is_after or call.is_write or not call.truth or name in faults.targets:
                continue
            is_a_check = latest.is_write and bool(latest.truth)
            is_a_fallback = name not in self._usual or (
                len(lost) > 2 and lost <= Known([str(call.truth)]).keys
            )
            if (is_a_check or is_a_fallback) and (path := (*faults.targets, name)) not in self._paths:
                self._paths.add(path)
                keys = pin({}, event.server, event.method, glob.escape(name))
                if event.number > 1:
                    keys["calls"] = f"{event.number}-"
                self._plan(Aim(call, keys, name), faults)
                return

    def _plan(self, aim: Aim, first: FaultSet | None) -> None:
        is_main = first is None and aim.purpose == 1 and not aim.is_rare
        for class_rank, (fault_class, faults) in enumerate(self._faults_for(aim)):
            if first and fault_class == BRIEF:
                continue
            for variant, options in enumerate(faults):
                label = _label(aim, options)
                rules = (*(first.rules if first else ()), options | aim.keys)
                chosen = FaultSet(
                    rules, f"{first.label}, then {label}" if first else label, fault_class, aim.is_rare
                )
                if is_main and not variant:
                    self.add(chosen, Stage.EACH_CLASS, class_rank)
                elif not (variant or class_rank):
                    self.add(chosen, Stage.DEEPER, len(rules))
                elif is_main or not (variant or aim.is_rare):
                    self.add(chosen, Stage.THE_REST, variant or 1 + len(rules) // 3, class_rank)

    def _faults_for(self, aim: Aim) -> Iterator[tuple[str, list[Json]]]:
        """By class, those that would fire, leave a clue, and deliver something that no earlier one does."""
        call, delivered = aim.example, set()
        classes = {"read": menu.ON_A_READ, "unknown": menu.ON_AN_UNKNOWN_TOOL}.get(
            call.effect, menu.ON_A_WRITE
        )
        for fault_class, faults in classes.items():
            kept, why = [], ""
            for options in filter(None, (fitting.fitted(fault, call, self._used) for fault in faults)):
                played = fitting.played(options, call.event, self._transport)
                outcome = played and (
                    "times" in options,
                    call.is_write and bool(played.truth),
                    repr(played.delivered),
                )
                if played is None:
                    why = why or "the reply has nothing for it to change"
                elif left_no_clue(played):
                    why = "it would leave no clue"
                elif outcome in delivered:
                    why = why or "it would deliver the same as another"
                else:
                    delivered.add(outcome)
                    kept.append(options)
            if not kept and aim.purpose == 1 and aim in self.aims:
                self.passed_over[_label(aim, faults[0])] = why
            yield fault_class, kept


def _label(aim: Aim, options: Json) -> str:
    remarks = [str(options[key]) for key in ("how", "fraction") if key in options]
    if aim.purpose > 1:
        remarks.append(f"call {aim.purpose}")
    if "times" in options and options["fault"] != "lost-reply":
        remarks.append("once")
    name = f"{aim.name} \u00d7 {options['fault']}"
    return f"{name} ({', '.join(remarks)})" if remarks else name

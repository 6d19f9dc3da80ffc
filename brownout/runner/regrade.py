"""Grade a saved run again, from its traces alone."""

from collections.abc import Mapping, Sequence

from brownout.core.clock import SimulatedClock
from brownout.core.documents import Document
from brownout.core.errors import UsageError
from brownout.grading import grade
from brownout.reports.web.report import reported
from brownout.runner.episode import result_of
from brownout.runner.folders import claimed
from brownout.scenarios.scenario import Scenario
from brownout.traces.events import Event, Graded, Reading, Started
from brownout.traces.runs import Result, RunFolder
from brownout.traces.store import TraceWriter, read_trace


def regrade(folder: RunFolder, readings: Mapping[str, Reading] | None = None) -> list[tuple[Result, Result]]:
    """Each result before and after. A trace whose grade changes gains the new one, and keeps the old."""
    folder.info()
    with claimed(folder), reported(folder):
        pairs = [(r, regraded(r, folder, (readings or {}).get(r.trace))) for r in folder.results()]
        folder.save_results(after for _, after in pairs)
    return pairs


def scenario_of(events: Sequence[Event], source: str = "the trace") -> Scenario | None:
    """None for a conversation that Brownout did not run."""
    started = next((event for event in events if isinstance(event, Started)), None)
    if started is None:
        raise UsageError(f"{source} is not the trace of an episode")
    return Document(source, started.definition, {}).validate(Scenario) if started.definition else None


def regraded(result: Result, folder: RunFolder, reading: Reading | None = None) -> Result:
    path = folder.trace_of(result)
    events = read_trace(path)
    verdict = grade(scenario_of(events, str(path)), events, reading)
    if not (isinstance(events[-1], Graded) and events[-1].grade == verdict):
        clock = SimulatedClock()
        clock.advance_to(events[-1].at)
        with TraceWriter(path, clock) as trace:
            trace.write(Graded(grade=verdict))
    return result_of(events, verdict, result.trace, result.seconds)

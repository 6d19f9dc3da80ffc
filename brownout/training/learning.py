"""Fit what strategies learn, from saved runs."""

from collections.abc import Callable, Iterable, Sequence

from brownout.client.strategies.history import PastEpisode, setbacks_in
from brownout.client.strategies.skills import SkillBook, fit_skills
from brownout.client.strategies.tool_memory import Memory, fit_memory
from brownout.core.documents import Document
from brownout.core.errors import UsageError
from brownout.core.text import count
from brownout.scenarios.scenario import Scenario
from brownout.traces.events import Started
from brownout.traces.runs import RunFolder, agent_kind
from brownout.traces.store import read_trace

LEARNERS: dict[str, Callable[[Iterable[PastEpisode]], Memory | SkillBook]] = {
    "tool-memory": fit_memory,
    "skills": fit_skills,
}


def learn(strategy: str, folders: Sequence[RunFolder], warn: Callable[[str], None]) -> Memory | SkillBook:
    results = [(folder, result) for folder in folders for result in folder.results()]
    unfit = {
        "of the test split": [r for _, r in results if r.split == "test"],
        "that a strategy helped": [r for _, r in results if r.strategy != "none"],
        "whose view of the replies is not in the trace": [
            r for _, r in results if agent_kind(r.model) == "own"
        ],
        "that ended in error": [r for _, r in results if r.verdict == "error"],
    }
    left_out = {id(result) for group in unfit.values() for result in group}
    for why, group in unfit.items():
        if group:
            warn(f"left out {count(len(group), 'episode')} {why}")

    rollouts, models = [], set()
    for folder, result in results:
        if id(result) not in left_out:
            events = read_trace(path := folder.trace_of(result))
            definition = next(event.definition for event in events if isinstance(event, Started))
            notes = Document(str(path), definition, {}).validate(Scenario).notes()
            task = f"{result.scenario} {result.seed} {result.condition}"
            rollouts.append(PastEpisode(task, result.passed, list(setbacks_in(events, notes))))
            models.add(result.model)
    learned = LEARNERS[strategy](rollouts)
    if not (learned.posteriors if isinstance(learned, Memory) else learned.skills):
        need = (
            "retries or switches" if isinstance(learned, Memory) else "a task that was both passed and failed"
        )
        raise UsageError(
            f"nothing to learn from {count(len(rollouts), 'episode')}: it takes faults, and {need}"
        )
    description = f"Learned from {count(len(rollouts), 'episode')} of {', '.join(sorted(models))}."
    return learned.model_copy(update={"description": description})

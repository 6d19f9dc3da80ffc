"""A run's folder: run.json, results.jsonl and traces/. docs/traces.md describes it."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, ValidationError

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.files import cannot_write, replace_file
from brownout.core.rpc import Json
from brownout.core.stored import StoredFormat, read_stored_json
from brownout.traces.appending import LineFile
from brownout.traces.calls import CallLog
from brownout.traces.events import Event, Generated, Grade, Started, Verdict
from brownout.traces.store import read_lines

FORMAT_VERSION = 1
_FORMAT = StoredFormat("run", FORMAT_VERSION)

Key = tuple[str, str, str, str, int]
"""Names an episode within a run: model, strategy, condition, scenario and trial."""


CLEAN = "clean"
LOOK_AHEAD = "writes held back"
"""The condition of an audit's first episode, which is a clean run if the agent writes nothing."""


def agent_kind(name: str) -> Literal["own", "rule", "model"]:
    """Who plays under a result's `model`: a user's own agent, a rule-based one, or a language model."""
    if name.startswith("agent:"):
        return "own"
    return "rule" if name.startswith("rule:") else "model"


def condition_at(fault_rate: float | None) -> str:
    """The name of a condition that has only a rate, as in older runs. Empty for the run's own faults."""
    return "" if fault_rate is None else sys.intern(f"rate {fault_rate:g}") if fault_rate else CLEAN


@dataclass(frozen=True, slots=True)
class Result:
    """One finished episode. No pydantic model, which is ten times the size: a report holds them all."""

    scenario: str
    trial: int
    model: str
    strategy: str
    verdict: Verdict
    passed: bool
    reason: str
    class_: Annotated[str, Field(alias="class")]
    split: str | None
    seed: int
    fault_rate: float | None
    faults_expected: bool
    """The scenario has rules. A pass in which none fired is no evidence of recovery."""
    faults_fired: int
    """Requests that a fault hit."""
    faults: list[str]
    no_clue: bool
    """A fault fired that no agent could have noticed."""
    tool_calls: int
    min_calls: int
    duplicate_writes: int
    model_calls: int
    prompt_tokens: int
    completion_tokens: int
    seconds: float
    trace: str
    condition: str = ""
    """Names the faults that it was played under, where a run has several sets."""
    run: str = ""
    """Set only in a report, to tell apart two runs of one agent."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "condition", self.condition or condition_at(self.fault_rate))

    @classmethod
    def of(cls, events: Sequence[Event], grade: Grade, *, trace: str, seconds: float, no_clue: bool) -> Self:
        started = next(event for event in events if isinstance(event, Started))
        log = CallLog(events)
        turns = [
            event.completion for event in events if isinstance(event, Generated) and not event.is_replayed
        ]
        return cls(
            scenario=started.scenario,
            trial=started.trial,
            model=started.model,
            strategy=started.strategy,
            verdict=grade.verdict,
            passed=grade.passed,
            reason=grade.reason,
            class_=started.definition.get("class", "S1"),
            split=started.definition.get("split"),
            seed=started.seed,
            fault_rate=started.fault_rate,
            no_clue=no_clue,
            min_calls=started.definition.get("min-calls", 1),
            duplicate_writes=len(log.duplicates()),
            faults_expected=bool(started.definition.get("faults")),
            faults_fired=len(log.faults),
            faults=sorted({fault for faults in log.faults for fault in faults}),
            tool_calls=len(log.tool_calls),
            model_calls=len(turns),
            prompt_tokens=sum(turn.prompt_tokens for turn in turns),
            completion_tokens=sum(turn.completion_tokens for turn in turns),
            seconds=seconds,
            trace=trace,
            condition=started.condition,
        )

    @property
    def key(self) -> Key:
        return self.model, self.strategy, self.condition, self.scenario, self.trial

    @property
    def is_clean(self) -> bool:
        return self.condition == CLEAN

    @property
    def is_language_model(self) -> bool:
        return agent_kind(self.model) != "rule"

    def to_json(self) -> Json:
        return {name.rstrip("_"): getattr(self, name) for name in self.__slots__ if name != "run"}

    def as_line(self) -> bytes:
        return rpc.encode(self.to_json()) + b"\n"


def _interned(fields: Json) -> Json:
    return {key: sys.intern(value) if isinstance(value, str) else value for key, value in fields.items()}


@cache
def _results() -> TypeAdapter[Result]:
    return TypeAdapter(Result)


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def exists(self) -> bool:
        return (self.path / "run.json").is_file()

    def info(self) -> Json:
        if not self.exists:
            raise UsageError(f"{self.path} is not a run's folder: it has no run.json")
        return read_stored_json(self.path / "run.json", _FORMAT)

    def save_info(self, info: Json) -> None:
        text = json.dumps({"version": FORMAT_VERSION} | info, indent=2) + "\n"
        replace_file(self.path / "run.json", text.encode())

    def results(self) -> list[Result]:
        """In the order of the run's settings, whatever order they finished in."""
        settings = self.info().get("settings", {})
        models, strategies, scenarios = (
            {name: n for n, name in enumerate(settings.get(key, ()))}
            for key in ("models", "strategies", "scenarios")
        )
        path, results = self.path / "results.jsonl", []
        for number, line in read_lines(path).items() if path.exists() else ():
            try:
                results.append(_results().validate_python(_interned(rpc.decode(line))))
            except ValidationError:
                raise UsageError(f"{path}:{number}: not an episode's result") from None
        return sorted(
            results,
            key=lambda r: (
                models.get(r.model, 0),
                strategies.get(r.strategy, 0),
                scenarios.get(r.scenario, 0),
                r.trial,
            ),
        )

    def save_results(self, results: Iterable[Result]) -> None:
        replace_file(self.path / "results.jsonl", b"".join(result.as_line() for result in results))

    def add_result(self, result: Result) -> None:
        try:
            with closing(LineFile(self.path / "results.jsonl")) as file:
                file.append(result.as_line())
        except OSError as error:
            raise cannot_write(self.path / "results.jsonl", error) from None

    def owns(self, path: Path) -> bool:
        """Whether writing to `path` would destroy what cannot be made again."""
        own = ("run.json", "results.jsonl", "traces")
        return any(path.resolve().is_relative_to((self.path / name).resolve()) for name in own)

    def trace_of(self, result: Result) -> Path:
        path = self.path / result.trace
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise UsageError(f"{self.path / 'results.jsonl'} names a trace outside the run: {result.trace}")
        return path


def distinct_runs(paths: Iterable[Path], out: Path | None = None) -> list[RunFolder]:
    """`out` is where something made from them is to go."""
    runs = [RunFolder(path) for path in {path.resolve(): path for path in paths}.values()]
    if out and any(run.owns(out) for run in runs):
        raise UsageError(f"{out} is part of a run: choose another --out")
    return runs

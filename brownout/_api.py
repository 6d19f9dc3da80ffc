"""Play scenarios from Python."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

from brownout.client.external import AgentFunction
from brownout.faults.fault import Transport
from brownout.runner.folders import new_folder
from brownout.runner.outcome import Outcome
from brownout.runner.run import play_run
from brownout.runner.runner import Watcher
from brownout.runner.setup import Targets, settings_for
from brownout.traces.runs import RunFolder


class _Warner(Watcher):
    def warning(self, text: str) -> None:
        warnings.warn(text, stacklevel=1)


async def run(
    scenarios: Targets,
    agent: AgentFunction | str,
    *,
    trials: int = 10,
    seed: int | None = None,
    transport: Transport = "http",
    profile: str | PathLike[str] | None = None,
    faults: str | Sequence[str] = (),
    split: Literal["train", "test"] | None = None,
    timeout: float | str | None = None,
    jobs: int = 1,
    out: str | PathLike[str] | None = None,
) -> list[Outcome]:
    """As `brownout run --agent`. `agent` is a command, or a function from a Turn to its answer."""
    settings = settings_for(
        scenarios,
        agents=[agent],
        trials=trials,
        seed=seed,
        transport=transport,
        profile=profile,
        faults=faults,
        split=split,
        timeout=timeout,
        jobs=jobs,
    )
    folder = RunFolder(Path(out) if out else new_folder())
    await play_run(settings, folder, _Warner())
    return [Outcome(result, folder.trace_of(result)) for result in folder.results()]

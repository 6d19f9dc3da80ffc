"""Play scenarios from Python."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from brownout.client.external import AgentFunction
from brownout.faults.fault import Transport
from brownout.runner.folders import new_folder
from brownout.runner.outcome import Outcome
from brownout.runner.run import Watcher, play_run
from brownout.runner.setup import Target, settings_for
from brownout.traces.runs import RunFolder


class _Warner(Watcher):
    def warning(self, text: str) -> None:
        warnings.warn(text, stacklevel=1)


async def run(
    scenarios: Target | Sequence[Target],
    agent: AgentFunction | str,
    *,
    trials: int = 10,
    seed: int | None = None,
    transport: Transport = "http",
    profile: str | PathLike[str] | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    out: str | PathLike[str] | None = None,
) -> list[Outcome]:
    """As `brownout run --agent`. `agent` is a command, or a function from a Turn to its answer."""
    targets = [scenarios] if isinstance(scenarios, str | PathLike | Mapping) else scenarios
    settings = settings_for(
        targets,
        agents=[agent],
        trials=trials,
        seed=seed,
        transport=transport,
        profile=profile,
        timeout=timeout,
        jobs=jobs,
    )
    folder = RunFolder(Path(out) if out else new_folder())
    await play_run(settings, folder, _Warner())
    return [Outcome(result, folder.trace_of(result)) for result in folder.results()]

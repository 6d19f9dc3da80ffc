"""Play every episode of a run, keeping each result as it comes."""

import itertools
import platform
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from importlib.metadata import version

from brownout.client.agent import Agent
from brownout.core import rpc
from brownout.core.clock import timestamp
from brownout.core.errors import HarnessError, UsageError
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.core.tasks import gather
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile
from brownout.reports.web.report import reported
from brownout.runner.episode import Episode, play_episode
from brownout.runner.folders import claimed, trace_name
from brownout.runner.preflight import Tools, check_scenarios
from brownout.scenarios.classes import derive_class
from brownout.scenarios.scenario import Scenario
from brownout.servers.fleet import Fleet
from brownout.traces.runs import Key, Result, RunFolder

_ERRORS_IN_A_ROW = 3

OpenAgent = Callable[[], AbstractAsyncContextManager[Agent]]


@dataclass(frozen=True)
class RunSettings:
    scenarios: Mapping[str, Scenario]
    agents: Mapping[str, OpenAgent]
    """By the name that results give as their `model`. They are opened one at a time."""
    trials: int = 10
    seed: int = 0
    transport: Transport = "stdio"
    profile: Profile | None = None
    """In place of the scenarios' own faults."""
    sweep: tuple[float, ...] = ()
    """In place of the profile's rate."""
    clean: bool = False
    """Play each episode without faults too."""
    jobs: int = 1
    model_settings: Json = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.sweep and not (self.profile and self.profile.rate is not None):
            raise UsageError("a sweep needs a profile that has a `rate`, such as bench2robust")

    def to_json(self) -> Json:
        """Everything that decides the results."""
        return {
            "scenarios": {
                name: f"{derive_seed(rpc.dumps(s.to_json())):08x}" for name, s in self.scenarios.items()
            },
            "models": list(self.agents),
            "trials": self.trials,
            "seed": self.seed,
            "transport": self.transport,
            "profile": self.profile and self.profile.to_json(),
            "fault_rates": list(self._conditions()),
            **self.model_settings,
        }

    def _conditions(self) -> dict[float | None, Profile | None]:
        """By fault rate, the faults to play. None stands for the scenarios' own."""
        conditions: dict[float | None, Profile | None] = {0.0: Profile()} if self.clean or self.sweep else {}
        if not self.profile:
            return conditions | {None: None}
        for rate in self.sweep or [self.profile.rate if self.profile.rules else 0.0]:
            conditions[rate] = Profile() if rate == 0 else self.profile.model_copy(update={"rate": rate})
        return conditions

    def played(self) -> dict[str, Scenario]:
        return {name: s.under(self.profile) if self.profile else s for name, s in self.scenarios.items()}

    def episodes(
        self, model: str, tools: Mapping[str, Tools], done: Container[Key] = ()
    ) -> Iterator[Episode]:
        for name, scenario in self.scenarios.items():
            for trial, (rate, profile) in itertools.product(range(self.trials), self._conditions().items()):
                played = scenario.under(profile) if profile else scenario
                episode = Episode(name, played, trial, model, self.seed, self.transport, rate)
                if episode.key in done:
                    continue
                if profile:
                    class_ = derive_class(played, episode.profile, trial, self.transport, tools[name])
                    episode = replace(episode, scenario=played.model_copy(update={"class_": class_}))
                yield episode

    def episodes_per_agent(self) -> int:
        return len(self.scenarios) * self.trials * len(self._conditions())


class Watcher:
    """Hears how a run is going."""

    def warning(self, text: str) -> None: ...
    def playing(self, model: str, episodes: int) -> None: ...
    def finished(self, result: Result) -> None: ...


async def play_run(
    settings: RunSettings, folder: RunFolder, watcher: Watcher, *, resume: bool = False
) -> None:
    _check_folder(settings, folder, resume=resume)
    async with Fleet() as fleet:
        tools = await check_scenarios(settings.played(), settings.transport, fleet, watcher.warning)
        with claimed(folder), reported(folder):
            info, done = _pick_up(settings, folder, resume=resume)
            for model, open_agent in settings.agents.items():
                left = settings.episodes_per_agent() - sum(key[0] == model for key in done)
                if not left:
                    continue
                async with open_agent() as agent:
                    info["models"][model] = dict(agent.details)
                    folder.save_info(info)
                    watcher.playing(model, left)
                    todo = settings.episodes(model, tools, done)
                    await gather(
                        _play_each(todo, agent, fleet, folder, watcher) for _ in range(settings.jobs)
                    )


async def _play_each(
    episodes: Iterator[Episode], agent: Agent, fleet: Fleet, folder: RunFolder, watcher: Watcher
) -> None:
    errors = 0
    for episode in episodes:
        result = await play_episode(episode, agent, fleet, folder.path, trace_name(*episode.key))
        folder.add_result(result)
        watcher.finished(result)
        errors = errors + 1 if result.verdict == "error" else 0
        if errors == _ERRORS_IN_A_ROW:
            raise HarnessError(f"stopped after {errors} errors in a row. The last: {result.reason}")


def _check_folder(settings: RunSettings, folder: RunFolder, *, resume: bool) -> None:
    if resume and folder.exists:
        before, now = folder.info()["settings"], settings.to_json()
        if changed := [key for key in {**before, **now} if before.get(key) != now.get(key)]:
            raise UsageError(f"cannot resume {folder.path} with other settings: {', '.join(changed)}")
    elif folder.exists:
        raise UsageError(f"{folder.path} already holds a run: add --resume, or choose another --out")
    elif folder.path.is_dir() and any(not file.name.startswith(".") for file in folder.path.iterdir()):
        raise UsageError(f"{folder.path} is not empty: choose another --out")


def _pick_up(settings: RunSettings, folder: RunFolder, *, resume: bool) -> tuple[Json, set[Key]]:
    """What run.json is to hold, and the episodes that are done. Those that ended in `error` are not."""
    _check_folder(settings, folder, resume=resume)  # Again, now that it is ours.
    if folder.exists:
        kept = [result for result in folder.results() if result.verdict != "error"]
        folder.save_results(kept)
        return folder.info(), {result.key for result in kept}
    packages = {name: version(name) for name in ("brownout", "mcp")} | {"python": platform.python_version()}
    started = timestamp(datetime.now(UTC))
    return {"started": started, "settings": settings.to_json(), "packages": packages, "models": {}}, set()

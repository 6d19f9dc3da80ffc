"""Play episodes into a run's folder. `run`, `audit`, `replay` and `shrink` only choose the episodes."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import anyio

from brownout.client.agent import Agent
from brownout.client.models.base import CountsTokens
from brownout.core.errors import HarnessError, UsageError
from brownout.core.rpc import Json
from brownout.core.tasks import gather, ungrouped
from brownout.reports.web.report import reported
from brownout.runner.episode import EpisodeSpec, play_episode
from brownout.runner.folders import check_unused, claimed, provenance
from brownout.runner.recordings import Recorder
from brownout.servers.processes.pool import ProxyPool
from brownout.traces.runs import Key, Result, RunFolder

_ERRORS_IN_A_ROW = 3
_REPORT_SECONDS = 1
_IDENTITY = ("source", "model", "weights", "modified", "tools")
"""The details that make it another model. Its server may move, and its machine may change."""


class Watcher:
    """Hears how a run is going."""

    def warning(self, text: str) -> None: ...
    def remark(self, text: str) -> None: ...
    def playing(self, model: str, episodes: int, jobs: int) -> None: ...
    def finished(self, result: Result) -> None: ...

    def evaluated(self, tokens: int) -> None:
        """So many tokens in all, by a model in process. Its first episode may take minutes."""

    def planned(self, episodes: int) -> None:
        """An audit learns as it goes how many episodes it will play."""


@dataclass(frozen=True)
class Plan:
    """What run.json says of a run before it starts."""

    settings: Json
    """Everything that decides the results. A resumed run must have the same."""
    server_values: Json = field(default_factory=dict)
    """Digests of the servers' `env` and `headers`, which may not change either."""
    about: Json = field(default_factory=dict)

    def check(self, folder: RunFolder, *, resume: bool = False) -> None:
        """That the folder is unused, or holds the very run that is to be resumed."""
        if not (resume and folder.exists):
            check_unused(folder, ", or use --resume")
            return
        info = folder.info()
        before, now = info["settings"], self.settings
        if changed := [key for key in {**before, **now} if before.get(key) != now.get(key)]:
            raise UsageError(f"cannot resume {folder.path} with other settings: {', '.join(changed)}")
        if info.get("server_values") not in (None, self.server_values):
            raise UsageError(f"cannot resume {folder.path}: a server's `env` or `headers` have changed")

    def new_info(self) -> Json:
        own = {"directory": str(Path.cwd()), "server_values": self.server_values, "settings": self.settings}
        return provenance() | self.about | own | {"models": {}}


class Runner:
    recorder: Recorder | None = None
    """It is given each trace, if the servers' replies are to be kept."""
    review: Callable[[Result], Awaitable[Result]] | None = None
    """It may change a result before that is kept."""

    def __init__(self, folder: RunFolder, plan: Plan, pool: ProxyPool, watcher: Watcher) -> None:
        self.folder, self.watcher, self._pool = folder, watcher, pool
        self.info = folder.info() if folder.exists else plan.new_info()
        self.done: dict[Key, Result] = {}
        """The episodes that an earlier start finished. Those that ended in `error` are played again."""
        self._errors = 0
        if folder.exists:
            self.done = {result.key: result for result in folder.results() if result.verdict != "error"}
            folder.save_results(self.done.values())

    def begin(self, model: str, details: Mapping[str, str], episodes: int, jobs: int) -> None:
        """Note who is about to play."""
        before = self.info["models"].get(model, details)
        if key := next((key for key in _IDENTITY if before.get(key) != details.get(key)), None):
            change = f"its {key} was {before.get(key)}, and is now {details.get(key)}"
            raise UsageError(f"cannot resume {self.folder.path} with another {model}: {change}")
        self.info["models"][model] = dict(details)
        self.folder.save_info(self.info)
        self.watcher.playing(model, episodes, jobs)

    async def play(self, agent: Agent, episodes: Iterable[EpisodeSpec], jobs: int = 1) -> list[Result]:
        """So many at once. The results are in the episodes' order, those that were done before among them."""
        todo = enumerate(episodes)
        results: dict[int, Result] = {}

        async def play_each() -> None:
            for number, episode in todo:
                if episode.key in self.done:
                    results[number] = self.done[episode.key]
                else:
                    result = await play_episode(episode, agent, self._pool, self.folder.path)
                    results[number] = await self.review(result) if self.review else result
                    self.keep(results[number])

        with ungrouped():
            async with anyio.create_task_group() as tasks:
                if isinstance(agent, CountsTokens):
                    tasks.start_soon(self._report_tokens, agent)
                await gather(play_each() for _ in range(jobs))
                tasks.cancel_scope.cancel()
        return [results[number] for number in sorted(results)]

    async def _report_tokens(self, agent: CountsTokens) -> None:
        while True:
            await anyio.sleep(_REPORT_SECONDS)
            self.watcher.evaluated(agent.tokens_evaluated())

    def keep(self, result: Result) -> None:
        if self.recorder:
            self.recorder.add(self.folder.trace_of(result))
        self.folder.add_result(result)
        self.watcher.finished(result)
        self._errors = self._errors + 1 if result.verdict == "error" else 0
        if self._errors == _ERRORS_IN_A_ROW:
            raise HarnessError(f"stopped after {self._errors} errors in a row. The last: {result.reason}")


@contextmanager
def open_runner(
    folder: RunFolder, plan: Plan, pool: ProxyPool, watcher: Watcher, *, resume: bool = False
) -> Iterator[Runner]:
    """The folder is ours until the block ends, and then has its report."""
    with claimed(folder), reported(folder):
        plan.check(folder, resume=resume)  # Another process may have come first.
        yield Runner(folder, plan, pool, watcher)

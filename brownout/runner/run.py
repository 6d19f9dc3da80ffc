"""Play every episode of a run, keeping each result as it comes."""

from collections.abc import Iterator
from pathlib import Path

from brownout.client.models.registry import usual_jobs
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.tasks import gather
from brownout.reports.web.report import reported
from brownout.runner.cluster import play_on_cluster
from brownout.runner.episode import EpisodeSpec, play_episode
from brownout.runner.folders import check_unused, claimed, provenance, server_values
from brownout.runner.preflight import check_scenarios
from brownout.runner.recordings import Recorder, without_reset
from brownout.runner.results import ResultWriter, Watcher
from brownout.runner.settings import OpenAgent, RunSettings
from brownout.servers.processes.pool import ProxyPool
from brownout.traces.runs import Key, RunFolder

__all__ = ["RunSettings", "Watcher", "check_folder", "play_run"]


async def play_run(
    settings: RunSettings, folder: RunFolder, watcher: Watcher, *, resume: bool = False
) -> None:
    check_folder(settings, folder, resume=resume)
    async with ProxyPool() as pool:
        tools = await check_scenarios(settings.played(), settings.transport, pool, watcher.warning)
        episodes = settings.episodes_per_agent() * len(settings.agents)
        if episodes > 1 and (names := without_reset(settings.scenarios, tools)):
            repeated = (
                f"each of {episodes} episodes may write to {' and '.join(names)}, and nothing undoes it"
            )
            watcher.warning(
                f"{repeated}: give the server a `reset` command, or record once and play --offline"
            )
        recorder = settings.record and Recorder(settings.record, settings.scenarios, tools)
        with claimed(folder), reported(folder):
            info, done = _pick_up(settings, folder, resume=resume)
            if not settings.episodes_per_agent():  # There are more shards than trials.
                folder.save_info(info)
            for model, open_agent in settings.agents.items():
                left = settings.episodes_per_agent() - sum(key[0] == model for key in done)
                if not left:
                    continue
                jobs = min(left, settings.jobs or (1 if settings.port else usual_jobs(model)))
                writer = ResultWriter(folder, info, watcher, model, left, jobs, recorder or None)
                todo = settings.episodes(model, tools, done)
                if settings.cluster:
                    await play_on_cluster(settings.cluster, open_agent, todo, writer)
                else:
                    await _play_here(open_agent, todo, writer, pool)


async def _play_here(
    open_agent: OpenAgent, todo: Iterator[EpisodeSpec], writer: ResultWriter, pool: ProxyPool
) -> None:
    async def play_each() -> None:
        for episode in todo:
            writer.keep(await play_episode(episode, agent, pool, writer.folder.path))

    async with open_agent() as agent:
        writer.begin(agent.details)
        await gather(play_each() for _ in range(writer.jobs))


def check_folder(settings: RunSettings, folder: RunFolder, *, resume: bool = False) -> None:
    if resume and folder.exists:
        before, now = folder.info()["settings"], settings.to_json()
        if changed := [key for key in {**before, **now} if before.get(key) != now.get(key)]:
            raise UsageError(f"cannot resume {folder.path} with other settings: {', '.join(changed)}")
        if folder.info().get("server_values") not in (None, server_values(settings.scenarios)):
            raise UsageError(f"cannot resume {folder.path}: a server's `env` or `headers` have changed")
    else:
        check_unused(folder, ", or use `run --resume`")


def _pick_up(settings: RunSettings, folder: RunFolder, *, resume: bool) -> tuple[Json, set[Key]]:
    """What run.json is to hold, and the episodes that are done. Those that ended in `error` are not."""
    check_folder(settings, folder, resume=resume)  # Again, now that it is ours.
    if folder.exists:
        kept = [result for result in folder.results() if result.verdict != "error"]
        folder.save_results(kept)
        return folder.info(), {result.key for result in kept}
    episodes = settings.episodes_per_agent() * len(settings.agents)
    how = {
        "directory": str(Path.cwd()),
        "fault_options": settings.fault_options or settings.condition.options,
        "server_values": server_values(settings.scenarios),
    }
    return provenance() | how | {"episodes": episodes, "settings": settings.to_json(), "models": {}}, set()

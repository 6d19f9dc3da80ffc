"""Play every episode of a run."""

from collections.abc import Mapping

from brownout.client.models.registry import usual_jobs
from brownout.runner.cluster import play_on_cluster
from brownout.runner.preflight import Tools, check_scenarios
from brownout.runner.recordings import Recorder, without_reset
from brownout.runner.runner import Runner, Watcher, open_runner
from brownout.runner.settings import RunSettings
from brownout.servers.processes.pool import ProxyPool
from brownout.traces.runs import RunFolder


async def play_run(
    settings: RunSettings, folder: RunFolder, watcher: Watcher, *, resume: bool = False
) -> None:
    plan = settings.plan()
    plan.check(folder, resume=resume)
    async with ProxyPool() as pool:
        tools = await check_scenarios(settings.played(), settings.transport, pool, watcher.warning)
        _warn_of_real_writes(settings, tools, watcher)
        recorder = Recorder(settings.record, settings.scenarios, tools) if settings.record else None
        with open_runner(folder, plan, pool, watcher, resume=resume) as runner:
            runner.recorder = recorder
            if not settings.episodes_per_agent():  # There are more shards than trials.
                folder.save_info(runner.info)
            for model in settings.agents:
                await _play_agent(settings, model, tools, runner)


def _warn_of_real_writes(settings: RunSettings, tools: Mapping[str, Tools], watcher: Watcher) -> None:
    episodes = settings.episodes_per_agent() * len(settings.agents)
    if episodes > 1 and (names := without_reset(settings.scenarios, tools)):
        watcher.warning(
            f"each of {episodes} episodes may write to {' and '.join(names)}, and nothing undoes it: "
            "give the server a `reset` command, or record once and play --offline"
        )


async def _play_agent(settings: RunSettings, model: str, tools: Mapping[str, Tools], runner: Runner) -> None:
    left = settings.episodes_per_agent() - sum(result.model == model for result in runner.done.values())
    if not left:
        return
    jobs = min(left, settings.jobs or (1 if settings.port else usual_jobs(model)))
    todo, open_agent = settings.episodes(model, tools, runner.done), settings.agents[model]

    def begin(details: Mapping[str, str]) -> None:
        runner.begin(model, details, left, jobs)

    if settings.cluster:
        await play_on_cluster(settings.cluster, open_agent, todo, jobs, runner, begin)
        return
    async with open_agent() as agent:
        begin(agent.details)
        await runner.play(agent, todo, jobs)

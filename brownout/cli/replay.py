"""The commands that play a saved episode again: replay and shrink."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from brownout.cli.options import GATEWAY, agent_options, gateway_for
from brownout.cli.output import unused, write_yaml
from brownout.cli.report import pick_trace
from brownout.cli.terminal import console, run_async
from brownout.core.errors import HarnessError
from brownout.core.text import count, printable

if TYPE_CHECKING:
    from brownout.runner.saved import SavedEpisode

_PATH = click.Path(path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)


def _episode_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(
        [
            click.argument("path", metavar="DIR|TRACE", type=_PATH),
            click.argument("scenario", required=False),
            click.option("--trial", metavar="N", type=int, help="This trial, counted from 0."),
            agent_options(),
        ]
    ):
        command = option(command)
    return command


def _load_episode(path: Path, scenario: str | None, trial: int | None, **player: Any) -> "SavedEpisode":
    from brownout.runner.saved import load_episode

    preferred = {key: player[key] for key in ("model", "strategy")}
    saved = load_episode(pick_trace(path, {"scenario": scenario, "trial": trial}, preferred), **player)
    episode = saved.episode
    click.echo(printable(f"Playing {episode.name}, trial {episode.trial}, with {episode.model}"), err=True)
    return saved


@click.command()
@_episode_options
@click.option(
    "--out", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="[default: runs/TIME]"
)
@GATEWAY
def replay(out: Path | None, gateway: str | None, **choices: Any) -> None:
    """Play one episode again, with exactly its faults.

    Given a run's folder, it takes the first failure among the episodes that match. The agent and its
    settings are the episode's, unless others are given. It runs the commands that the trace names, so replay
    only traces that you trust.
    """
    from brownout.reports.timeline import timeline
    from brownout.runner.folders import new_folder
    from brownout.runner.run import play_run
    from brownout.runner.runner import Watcher
    from brownout.runner.settings import RunSettings
    from brownout.traces.runs import RunFolder
    from brownout.traces.store import read_trace

    # The trace's agent is not known yet, and may be a function that reads its variables as it is loaded.
    plan = gateway_for(gateway, [choices["agent"] or "python:"], 1, 0)
    saved, folder = _load_episode(**choices), RunFolder(out or new_folder())
    episode = saved.episode
    settings = RunSettings(
        {episode.name: episode.scenario},
        {episode.model: saved.open_agent},
        1,
        episode.seed,
        episode.transport,
        strategies=(episode.strategy,),
        first_trial=episode.trial,
        condition=episode.condition,
        model_settings=saved.model_settings,
        gateway=plan,
    )
    run_async(lambda: play_run(settings, folder, Watcher()))
    (result,) = folder.results()
    console().print(timeline(read_trace(folder.trace_of(result))))
    click.echo(
        printable(f"\nIt was {saved.grade.verdict}, and is now {result.verdict}. Saved in {folder.path}.")
    )
    if result.verdict == "error":
        raise HarnessError(result.reason)


@click.command()
@_episode_options
@click.option(
    "--trials",
    metavar="N",
    type=click.IntRange(min=1),
    default=6,
    show_default=True,
    help="For each set of faults.",
)
@click.option("--out", type=_FILE, help="The scenario to write.  [default: NAME-shrunk.yaml]")
def shrink(trials: int, out: Path | None, **choices: Any) -> None:
    """Cut a failing episode's faults down to those that matter, and write a scenario.

    It picks the episode as replay does.
    """
    from brownout.runner import shrinking

    saved = _load_episode(**choices)
    episode, verdict = saved.episode, saved.grade.verdict
    out = unused(out or Path(f"{Path(episode.name).name}-shrunk.yaml"))
    shrunk = run_async(
        lambda: shrinking.shrink(saved, trials, lambda text: click.echo(printable(text), err=True))
    )
    outcome = f"{episode.model} was {verdict} in {shrunk.failures} of {trials} fresh trials"
    description = f"Shrunk from {episode.name}, trial {episode.trial}, on {episode.transport}: {outcome}."
    write_yaml(out, shrunk.scenario.model_copy(update={"description": description}).to_json())
    rules = len(shrunk.scenario.faults)
    kept = (
        f"Of {count(shrunk.fired, 'fault')}, it takes {rules}" if rules else "It fails with no fault at all"
    )
    click.echo(printable(f"{kept}: {outcome}."))
    click.echo(
        printable(f"Keep it as a test: brownout run {shlex.quote(str(out))} --transport {episode.transport}")
    )

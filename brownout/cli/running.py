"""The command that plays scenarios."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from brownout.cli.terminal import console, run_async
from brownout.core.errors import UsageError
from brownout.core.text import printable

if TYPE_CHECKING:
    from brownout.runner.run import RunSettings
    from brownout.traces.runs import RunFolder

_POSITIVE = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.argument("targets", metavar="SUITE|SUITE/NAME|FILE...", nargs=-1, required=True)
@click.option(
    "--model",
    "models",
    metavar="M",
    multiple=True,
    help="A .gguf file, a model folder, hf:ORG/REPO[:QUANT], openai:NAME, ollama:NAME, rule:naive"
    " or rule:careful. Repeat it to compare.  [default: SmolLM2-1.7B-Instruct]",
)
@click.option("--base-url", metavar="URL", help="The model server, for openai: and ollama:.")
@click.option("--trials", metavar="N", type=_POSITIVE, default=10, help="Episodes of each scenario.")
@click.option(
    "--seed", metavar="N", type=int, help="Seed of faults and samples.  [default: the profile's, or 0]"
)
@click.option("--transport", type=click.Choice(["stdio", "http"]), default="stdio")
@click.option(
    "--profile", metavar="P", help="Play this fault profile, in place of the scenarios' own faults."
)
@click.option("--temperature", metavar="T", type=click.FloatRange(0, 10), default=0.6)
@click.option("--context", metavar="N", type=_POSITIVE, default=8192, help="The model's context, in tokens.")
@click.option("--max-tokens", metavar="N", type=_POSITIVE, help="The most that one turn may generate.")
@click.option("--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Episodes to play at once.")
@click.option(
    "--out", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="[default: runs/TIME]"
)
@click.option("--resume", is_flag=True, help="Finish the run in --out.")
def run(
    targets: tuple[str, ...],
    models: tuple[str, ...],
    trials: int,
    seed: int | None,
    transport: Literal["stdio", "http"],
    profile: str | None,
    jobs: int,
    out: Path | None,
    resume: bool,
    **sampling: Any,
) -> None:
    """Play scenarios against faulty servers, and grade each episode.

    \b
      brownout run support --trials 3
      brownout run payloads production/stale --model ollama:qwen3:8b
    """
    from brownout.faults.sources import load_profile
    from brownout.scenarios.library import find_scenarios

    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the run to finish")
    scenarios = find_scenarios(targets)
    if profile:
        faults = load_profile(profile)
        scenarios = {name: scenario.under(faults) for name, scenario in scenarios.items()}
        seed = faults.seed if seed is None else seed

    from brownout.client.models.base import ModelSettings
    from brownout.client.models.registry import DEFAULT_MODEL
    from brownout.runner.agents import model_agent
    from brownout.runner.folders import new_folder
    from brownout.runner.run import RunSettings
    from brownout.traces.runs import RunFolder

    agents = {spec: model_agent(spec, ModelSettings(**sampling)) for spec in models or [DEFAULT_MODEL]}
    sampling.pop(
        "base_url"
    )  # It may hold a credential, and a server may move between a run and its resumption.
    settings = RunSettings(scenarios, agents, trials, seed or 0, transport, jobs, sampling)
    folder = RunFolder(out or new_folder())
    _play(settings, folder, resume=resume)
    if any(result.verdict == "error" for result in folder.results()):
        sys.exit(3)


def _play(settings: "RunSettings", folder: "RunFolder", *, resume: bool) -> None:
    from brownout.cli.progress import ProgressDisplay
    from brownout.core.errors import HarnessError
    from brownout.runner.run import play_run

    progress = ProgressDisplay()
    try:
        try:
            run_async(lambda: play_run(settings, folder, progress, resume=resume))
        finally:
            progress.close()
    except (KeyboardInterrupt, HarnessError):
        if folder.exists:
            _summarize(folder)
            click.echo(
                f"To finish the run, repeat the command with: --out {_word(folder.path)} --resume", err=True
            )
        raise
    _summarize(folder)


def _summarize(folder: "RunFolder") -> None:
    from brownout.reports.table import results_table

    if results := folder.results():
        console().print(results_table(results))
        click.echo(
            f"\nSaved in {printable(str(folder.path))}. To see an episode: brownout show {_word(folder.path)}"
        )


def _word(path: Path) -> str:
    return printable(shlex.quote(str(path)))


COMMANDS = [run]

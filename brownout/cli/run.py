"""The command that plays scenarios."""

import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from brownout.cli.options import (
    GATEWAY,
    OFFLINE,
    PORT,
    POSITIVE,
    READER,
    RECORD,
    TRANSPORT,
    agent_options,
    check_reader,
    gateway_for,
    pop_sampling,
    usual_transport,
)
from brownout.cli.terminal import DURATION, RATE, console, fail_gate, run_async, warn
from brownout.core.errors import HarnessError, UsageError
from brownout.core.text import printable, shortened

if TYPE_CHECKING:
    from brownout.runner.settings import RunSettings
    from brownout.traces.runs import RunFolder


def _rates(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, ...]:
    return tuple(RATE.convert(rate, param, ctx) for rate in text.split(",")) if text is not None else ()


def _shard(ctx: click.Context, param: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise click.BadParameter(f"{text!r} is not I/N, with I from 1 to N")
    return int(found[1]), int(found[2])


@click.command(context_settings={"show_default": True})
@click.argument("targets", metavar="SUITE|SUITE/NAME|FILE...", nargs=-1, required=True)
@agent_options(several=True)
@click.option("--trials", metavar="N", type=POSITIVE, default=10, help="Episodes of each scenario.")
@click.option(
    "--seed", metavar="N", type=int, help="Of faults, tasks and samples.  [default: the profile's, or 0]"
)
@TRANSPORT
@PORT
@RECORD
@OFFLINE
@GATEWAY
@click.option("--split", type=click.Choice(["train", "test"]), help="Only this half of a generated suite.")
@click.option(
    "--profile", metavar="P", help="Play this fault profile, in place of the scenarios' own faults."
)
@click.option(
    "--fault", "faults", metavar="SPEC", multiple=True, help="Likewise, one rule: truncated,calls=1."
)
@click.option("--clean", is_flag=True, help="Also play each episode without faults, and compare.")
@click.option(
    "--sweep", metavar="RATES", callback=_rates, help="Play the profile at these rates: 0.2,0.4,0.6."
)
@click.option("--user-model", metavar="M", help="Plays the user in tau2.  [default: the agent's model]")
@READER
@click.option(
    "--timeout", type=DURATION, help="The time limit of an episode.  [default: the scenario's, or 5m]"
)
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 256),
    help="Episodes to play at once.  [default: 64 on a model in process, else 1]",
)
@click.option(
    "--out", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="[default: runs/TIME]"
)
@click.option(
    "--shard",
    metavar="I/N",
    default="1/1",
    show_default=False,
    callback=_shard,
    help="Play only part I of N.",
)
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@click.option("--resume", is_flag=True, help="Finish the run in --out.")
@click.option("--min-pass", type=RATE, help="Exit with 1 if the pass rate is lower.")
def run(out: Path | None, resume: bool, min_pass: float | None, reader: str | None, **choices: Any) -> None:
    """Play scenarios against faulty servers, and grade each episode.

    With neither --agent nor --model, it plays SmolLM2-1.7B-Instruct.

    \b
      brownout run support --trials 3
      brownout run shop-quick --model ollama:qwen3:8b --clean
      brownout run payloads --agent 'python my_agent.py' --min-pass 0.9
    """
    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the run to finish")

    from brownout.client.models.registry import DEFAULT_MODEL
    from brownout.reports.gates import gate_failures
    from brownout.runner.folders import new_folder
    from brownout.runner.setup import settings_for
    from brownout.traces.runs import RunFolder

    choices["models"], choices["agents"] = choices.pop("model"), choices.pop("agent")
    choices["strategies"] = choices.pop("strategy")
    if not (choices["models"] or choices["agents"]):
        choices["models"] = [DEFAULT_MODEL]
    sampling = pop_sampling(choices)
    check_reader(reader, sampling.base_url)
    choices["transport"] = usual_transport(choices["transport"], choices["agents"], choices["port"])
    choices["gateway"] = gateway_for(choices["gateway"], choices["agents"], choices["jobs"], choices["port"])
    settings = settings_for(sampling=sampling, reader=reader, **choices)
    folder = RunFolder(out or new_folder())
    _play(settings, folder, resume=resume)
    if reader:
        read_with(reader, sampling.base_url, folder)
    summarize_run(folder)
    results = folder.results()
    status = HarnessError.exit_code if any(result.verdict == "error" for result in results) else 0
    if min_pass is not None:
        fail_gate(list(gate_failures(results, min_pass)), status or 1)
    sys.exit(status)


def _play(settings: "RunSettings", folder: "RunFolder", *, resume: bool) -> None:
    from brownout.cli.progress import ProgressDisplay
    from brownout.runner.run import play_run

    progress = ProgressDisplay()
    try:
        try:
            run_async(lambda: play_run(settings, folder, progress, resume=resume))
        finally:
            progress.close()
    except (KeyboardInterrupt, HarnessError):
        if folder.exists:
            summarize_run(folder)
            click.echo(
                f"To finish the run, repeat the command with: --out {_word(folder.path)} --resume", err=True
            )
        raise


def read_with(reader: str, base_url: str | None, folder: "RunFolder") -> None:
    from brownout.runner.reading import read_unclear

    run_async(lambda: read_unclear(folder, reader, base_url, warn))


def summarize_run(folder: "RunFolder") -> None:
    from brownout.reports.gates import unfinished
    from brownout.reports.summary import summarize
    from brownout.reports.table import for_terminal
    from brownout.reports.web.report import FILE_NAME
    from brownout.runner.recordings import gaps_of

    if results := folder.results():
        console().print(for_terminal(summarize(results)))
        for text in unfinished([(folder, results)]):
            warn(text)
        gaps = gaps_of(folder, results)
        if gaps:
            click.echo("\nThe recording lacks these. Run again with --record, under the same faults:")
            click.echo(printable("\n".join(f"  {shortened(gap, 200)}" for gap in gaps[:20])))
        page = folder.path / FILE_NAME
        click.echo(f"\nThe report: {_word(page)}" if page.exists() else "")  # The disk may be full.
        click.echo(f"To see an episode: brownout show {_word(folder.path)}")


def _word(path: Path) -> str:
    return printable(shlex.quote(path.as_posix()))

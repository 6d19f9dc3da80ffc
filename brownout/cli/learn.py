"""The command that fits a strategy to saved runs."""

import shlex
from pathlib import Path

import click

from brownout.cli.output import unused, write_yaml
from brownout.cli.terminal import warn
from brownout.core.text import printable

_PATH = click.Path(path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("folders", metavar="DIR...", type=_PATH, nargs=-1, required=True)
@click.option("--strategy", type=click.Choice(["tool-memory", "skills"]), required=True, help="What to fit.")
@click.option("--out", type=_FILE, help="[default: STRATEGY.yaml]")
def learn(folders: tuple[Path, ...], strategy: str, out: Path | None) -> None:
    """Fit a strategy's memory or skills to saved runs. The test split is left out."""
    from brownout.traces.runs import distinct_runs
    from brownout.training import learning

    out = unused(out or Path(f"{strategy}.yaml"))
    learned = learning.learn(strategy, distinct_runs(folders), warn)
    write_yaml(out, learned.model_dump(mode="json", exclude_none=True))
    click.echo(
        printable(f"{learned.description}\nTo use it: --strategy {shlex.quote(f'{strategy},from={out}')}")
    )

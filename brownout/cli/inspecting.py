"""Commands that read: saved runs, users' files, and what is bundled."""

import json
import sys
from pathlib import Path

import click

from brownout.cli.terminal import console, warn
from brownout.core.errors import UsageError, unknown
from brownout.core.text import count, printable

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("path", metavar="DIR|TRACE", type=_PATH)
@click.argument("scenario", required=False)
@click.option("--trial", metavar="N", type=int, help="This trial, counted from 0.")
@click.option("--model", metavar="M", help="Of this model.")
@click.option("--full", is_flag=True, help="Every event, raw model output, and nothing shortened.")
def show(path: Path, scenario: str | None, trial: int | None, model: str | None, full: bool) -> None:
    """Print an episode as a timeline.

    Given a run's folder, it shows the first failure among the episodes that match, or else the first.
    """
    from brownout.reports.timeline import timeline
    from brownout.traces.runs import RunFolder
    from brownout.traces.store import read_trace

    if path.is_dir():
        results = RunFolder(path).results()
        for what, wanted in (("scenario", scenario), ("model", model), ("trial", trial)):
            known = {str(getattr(result, what)) for result in results}
            if wanted is not None and str(wanted) not in known:
                raise UsageError(f"{path}: {unknown(what, wanted, known)}")
            results = [result for result in results if wanted in (None, getattr(result, what))]
        if not results:
            raise UsageError(f"{path} has no finished episode")
        path = RunFolder(path).trace_of(min(results, key=lambda result: result.passed))
    console().print(timeline(read_trace(path), full=full))


@click.command()
@click.argument("folders", metavar="DIR...", type=_PATH, nargs=-1, required=True)
def grade(folders: tuple[Path, ...]) -> None:
    """Grade saved runs again, from their traces, and update their results."""
    from brownout.reports.table import results_table
    from brownout.runner.regrade import regrade
    from brownout.traces.runs import RunFolder

    for folder in folders:
        pairs = regrade(RunFolder(folder))
        changed = [(before, after) for before, after in pairs if before.verdict != after.verdict]
        console().print(results_table([after for _, after in pairs]))
        click.echo(printable(f"\n{folder}: {count(len(changed), 'verdict')} of {len(pairs)} changed."))
        for before, after in changed:
            click.echo(printable(f"  {after.trace}: {before.verdict} -> {after.verdict}"))


@click.command("list")
@click.argument("kind", type=click.Choice(["faults", "profiles", "scenarios", "servers", "strategies"]))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")
def list_(kind: str, as_json: bool) -> None:
    """List what is bundled."""
    from rich.table import Table

    from brownout.cli.catalogues import CATALOGUES

    rows = CATALOGUES[kind]()
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for row in rows:
        table.add_row(*(row[key] for key in ("name", "class", "family", "description") if key in row))
    console().print(table)


@click.command()
@click.argument("files", metavar="FILE...", type=_PATH, nargs=-1, required=True)
def check(files: tuple[Path, ...]) -> None:
    """Check profiles and scenarios, and explain each mistake."""
    from brownout.runner.checking import check_file

    failed = False
    for path in files:
        try:
            summary, warnings = check_file(path)
        except UsageError as error:
            failed = True
            click.echo(f"error: {printable(str(error))}", err=True)
            continue
        for warning in warnings:
            warn(f"{path}: {warning}")
        click.echo(printable(f"{path}: ok, {summary}"))
    sys.exit(UsageError.exit_code if failed else 0)


COMMANDS = [show, grade, list_, check]

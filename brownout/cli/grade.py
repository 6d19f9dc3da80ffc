"""The command that grades saved runs and users' own conversations."""

from pathlib import Path

import click

from brownout.cli.options import READER, check_reader
from brownout.cli.run import read_with, summarize_run
from brownout.cli.terminal import RATE, fail_gate, warn
from brownout.core.errors import UsageError
from brownout.core.text import count, printable

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("paths", metavar="DIR...|FILE", type=_PATH, nargs=-1, required=True)
@click.option("--out", metavar="DIR", type=_PATH, help="For a file: the new run.  [default: runs/TIME]")
@READER
@click.option("--base-url", metavar="URL", help="The reader's model server.")
@click.option("--min-pass", type=RATE, help="Exit with 1 if the pass rate is lower.")
def grade(
    paths: tuple[Path, ...],
    out: Path | None,
    reader: str | None,
    base_url: str | None,
    min_pass: float | None,
) -> None:
    """Grade saved runs again, or grade a file of your own conversations.

    The file has one on each line, as {"id": ..., "messages": [...]}, in the form of any of the usual
    providers and frameworks. It may be gzipped, a JSON array, or a log of Claude Code.
    """
    from brownout.reports.gates import gate_failures, missing
    from brownout.runner.folders import new_folder
    from brownout.runner.regrade import regrade
    from brownout.runner.transcripts import grade_transcripts
    from brownout.traces.runs import RunFolder

    check_reader(reader, base_url)
    is_file = not paths[0].is_dir() and (paths[0].exists() or bool(out or paths[0].suffix))
    if (is_file and len(paths) > 1) or (out and not is_file):
        raise UsageError("give either runs' folders, or one file of conversations and --out")
    failures: list[str] = []
    for folder in [RunFolder(out or new_folder())] if is_file else map(RunFolder, paths):
        if is_file and (bad := grade_transcripts(paths[0], folder, warn)):
            failures.append(f"{count(bad, 'line')} could not be graded")
            warn(failures[-1])
        pairs = [] if is_file else regrade(folder)
        if reader:
            read_with(reader, base_url, folder)
        summarize_run(folder)
        results = folder.results()
        changed = [
            (old, new) for (old, _), new in zip(pairs, results, strict=False) if old.verdict != new.verdict
        ]
        if not is_file:
            click.echo(
                printable(f"\n{folder.path}: {count(len(changed), 'verdict')} of {len(pairs)} changed.")
            )
        for before, after in changed:
            click.echo(printable(f"  {after.trace}: {before.verdict} -> {after.verdict}"))
        failures += gate_failures(results, min_pass) if min_pass is not None else ()
    if min_pass is not None:
        fail_gate(
            failures + missing([(run, run.results()) for run in map(RunFolder, [] if is_file else paths)])
        )

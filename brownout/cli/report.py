"""The commands that read saved runs: show, report and compare."""

import itertools
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from brownout.cli.terminal import RATE, console, fail_gate, warn
from brownout.core.errors import UsageError, unknown
from brownout.core.files import replacing

if TYPE_CHECKING:
    from brownout.traces.runs import Result

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("path", metavar="DIR|TRACE", type=_PATH)
@click.argument("scenario", required=False)
@click.option("--trial", metavar="N", type=int, help="This trial, counted from 0.")
@click.option("--model", metavar="M", help="Of this model.")
@click.option("--strategy", metavar="S", help="With this strategy.")
@click.option("--verdict", metavar="V", help="With this verdict.")
@click.option("--full", is_flag=True, help="Every event, raw model output, and nothing shortened.")
def show(path: Path, full: bool, **filters: str | int | None) -> None:
    """Print an episode as a timeline.

    Given a run's folder, it shows the first failure among the episodes that match, or else the first.
    """
    from brownout.reports.timeline import timeline
    from brownout.traces.store import read_trace

    console().print(timeline(read_trace(pick_trace(path, filters)), full=full))


def pick_trace(
    path: Path, filters: Mapping[str, object], preferred: Mapping[str, object] | None = None
) -> Path:
    """Of a run's episodes that match, the first failure, or else the first."""
    from brownout.traces.runs import RunFolder

    if not path.is_dir():
        if given := [what for what, wanted in filters.items() if wanted is not None]:
            raise UsageError(f"a {given[0]} is chosen from a run's folder, and {path} is not a folder")
        return path
    results = _results(path)
    for what, wanted in filters.items():
        known = {str(getattr(result, what)) for result in results}
        if wanted is not None and str(wanted) not in known:
            raise UsageError(f"{path}: {unknown(what, wanted, known)}")
        results = [result for result in results if wanted in (None, getattr(result, what))]
    for what, wanted in (preferred or {}).items():
        results = [result for result in results if getattr(result, what) == wanted] or results
    return RunFolder(path).trace_of(min(results, key=lambda result: result.passed))


@click.command()
@click.argument("folders", metavar="DIR...", type=_PATH, nargs=-1, required=True)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["table", "html", "markdown", "csv", "junit", "json"]),
    default="table",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--min-pass", type=RATE, help="Exit with 1 if the pass rate is lower.")
def report(folders: tuple[Path, ...], kind: str, out: Path | None, min_pass: float | None) -> None:
    """Report on one or more runs, as one."""
    from brownout.reports import audit_text, findings
    from brownout.reports.baseline import in_turn
    from brownout.reports.formats import FORMATS, markdown
    from brownout.reports.gates import gate_failures, missing
    from brownout.reports.statistics import merged
    from brownout.reports.summary import Note, summarize
    from brownout.reports.table import for_terminal
    from brownout.reports.web.report import html_report
    from brownout.traces.runs import distinct_runs

    runs = [(run, run.results()) for run in distinct_runs(folders, out)]
    if not (results := merged(runs)):
        raise UsageError(f"{folders[0]} has no finished episode")
    for text in (gaps := missing(runs)):
        warn(text)
    notes = [Note(f"{text}.", True) for text in gaps]  # A file is read by people who saw no warning.
    audits = in_turn([audit for run, _ in runs if (audit := findings.Audit.read(run.path))])
    is_audit = len(audits) == len(runs)
    blocks = [*audit_text.blocks(audits)] if is_audit else [*summarize(results)]
    if kind == "html":
        _write(html_report(runs), out)
    elif kind == "markdown":
        _write([markdown([*notes, *blocks])], out)
    elif kind != "table":
        _write([audit_text.junit(audits) if is_audit and kind == "junit" else FORMATS[kind](results)], out)
    elif out:
        with (plain := console(colour=False)).capture() as table:
            plain.print(for_terminal([*notes, *blocks]))
        _write([table.get()], out)
    else:
        console().print(for_terminal(blocks))
    if min_pass is not None:
        fail_gate([*gaps, *gate_failures(results, min_pass)])


@click.command()
@click.argument("folders", metavar="A [B]", type=_PATH, nargs=-1, required=True)
@click.option(
    "--model", "models", metavar="M", multiple=True, help="Which to take from runs that hold several."
)
@click.option("--strategy", "strategies", metavar="S", multiple=True, help="Likewise.")
@click.option(
    "--fail-if-worse", is_flag=True, help="Exit with 1 if B is worse in any scenario, or was not tested."
)
def compare(
    folders: tuple[Path, ...], models: tuple[str, ...], strategies: tuple[str, ...], fail_if_worse: bool
) -> None:
    """Say whether B is better or worse than A, episode by paired episode.

    A and B are two runs, or the two models or strategies of one.
    """
    from brownout.reports import gates
    from brownout.reports.summary import Heading, Note, arm_title
    from brownout.reports.table import for_terminal
    from brownout.traces.runs import RunFolder

    if len(folders) > 2:
        raise UsageError("compare takes one run or two")
    if len(folders) == 1:
        sides = _sides(folders[0], models, strategies, None)
    else:
        sides = [side for n, path in enumerate(folders) for side in _sides(path, models, strategies, n)]
    a, b = (RunFolder(folders[0]), sides[0]), (RunFolder(folders[-1]), sides[1])
    reasons = gates.untested_change(a, b)
    try:
        comparison = gates.compare(*sides, same_faults=gates.has_same_faults(a[0], b[0]))
    except UsageError:
        if fail_if_worse and any(all(r.verdict == "error" for r in side) for side in sides):
            fail_gate(reasons)
        raise
    titles = [arm_title(side[0].model, side[0].strategy, str(folder.path)) for folder, side in (a, b)]
    warnings = [] if fail_if_worse else [Note(f"{reason}.", True) for reason in reasons]
    console().print(for_terminal([Heading("A: {}\nB: {}".format(*titles)), *comparison.blocks(), *warnings]))
    if fail_if_worse:
        fail_gate([*comparison.regressions, *reasons])


def _sides(
    folder: Path, models: Sequence[str], strategies: Sequence[str], side: int | None
) -> "list[list[Result]]":
    """Both sides from one folder, or the `side`th. Of two names that it holds, a side takes its own."""
    from brownout.reports.statistics import by_arm
    from brownout.reports.summary import arm_name

    arms = by_arm(_results(folder))
    chosen = [
        arm
        for model, strategy in itertools.product(models or [""], strategies or [""])
        for arm in arms
        if model in ("", arm[0]) and strategy in ("", arm[1])
    ]
    for place, names in enumerate((models, strategies)):
        if side is not None and len(names) == 2:
            chosen = [arm for arm in dict.fromkeys(chosen) if arm[place] == names[side]] or chosen
    if len(chosen) != (2 if side is None else 1):
        wanted = "exactly two sets of episodes" if side is None else "one set of episodes from each run"
        held = ", ".join(arm_name(*arm) for arm in arms)
        raise UsageError(
            f"a comparison needs {wanted}. Choose with --model or --strategy. {folder} has: {held}"
        )
    return [arms[arm] for arm in chosen]


def _results(folder: Path) -> "list[Result]":
    from brownout.traces.runs import RunFolder

    if not (results := RunFolder(folder).results()):
        raise UsageError(f"{folder} has no finished episode")
    return results


def _write(pieces: Iterable[str], out: Path | None) -> None:
    with replacing(out) if out else nullcontext(sys.stdout.buffer) as file:
        file.writelines(piece.encode() for piece in pieces)

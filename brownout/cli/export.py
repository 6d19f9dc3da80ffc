"""The command that turns saved runs into other tools' files."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from brownout.core.errors import UsageError
from brownout.core.files import replacing
from brownout.core.text import count, printable

if TYPE_CHECKING:
    from brownout.core.rpc import Json


@click.command()
@click.argument("folders", metavar="DIR...", type=click.Path(path_type=Path), nargs=-1, required=True)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["sft", "preference", "otel"]),
    required=True,
    help="Recoveries and honest stops, or pairs of turns, for TRL; or spans, for a trace viewer.",
)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="A JSON Lines file."
)
def export(folders: tuple[Path, ...], kind: str, out: Path) -> None:
    """Write saved episodes as training data, without the test split, or as OpenTelemetry spans."""
    from brownout.reports.otel import otlp_request
    from brownout.traces.runs import distinct_runs
    from brownout.traces.store import read_trace
    from brownout.training import datasets

    runs = distinct_runs(folders, out)
    episodes = [
        (result, partial(read_trace, run.trace_of(result))) for run in runs for result in run.results()
    ]
    left_out: Counter[str] = Counter()
    rows: Iterator[Json] = (otlp_request(result, read()) for result, read in episodes)
    if kind != "otel":
        rows = getattr(datasets, kind)(episodes, lambda why: left_out.update([why]))
    written = _write_rows(rows, out)
    for why, number in left_out.most_common():
        click.echo(f"Left out {count(number, 'episode')} {why}.", err=True)
    if not written:
        need = {
            "sft": ": it takes a pass in which a fault fired",
            "preference": ": it takes a passed and a failed episode that begin alike",
        }
        raise UsageError(f"nothing to export from {count(len(episodes), 'episode')}{need.get(kind, '')}")
    click.echo(printable(f"Wrote {count(written, 'row')} to {out}, from {count(len(episodes), 'episode')}."))


def _write_rows(rows: Iterator["Json"], out: Path) -> int:
    """With no row, there is no file."""
    from brownout.core import rpc

    written = 0
    if first := next(rows, None):
        with replacing(out) as file:
            for row in itertools.chain([first], rows):
                # Arrow and protobuf refuse half a surrogate pair, even as an escape.
                file.write(re.sub("[\ud800-\udfff]", "\ufffd", rpc.dumps(row)).encode() + b"\n")
                written += 1
    return written

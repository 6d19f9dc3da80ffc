"""The command that turns saved runs into other tools' files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from brownout.core.errors import UsageError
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
    from brownout.traces.runs import RunFolder
    from brownout.traces.store import read_trace
    from brownout.training import datasets

    runs = [RunFolder(folder) for folder in {f.resolve(): f for f in folders}.values()]
    episodes = [
        (result, partial(read_trace, run.trace_of(result))) for run in runs for result in run.results()
    ]
    own = [run.path / name for run in runs for name in ("run.json", "results.jsonl", "report.html", "traces")]
    if any(out.resolve().is_relative_to(path.resolve()) for path in own):
        raise UsageError(f"{out} is part of a run: choose another --out")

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


def _write_rows(rows: Iterable["Json"], out: Path) -> int:
    """All or nothing."""
    from brownout.core import rpc

    draft, written = out.with_name(f".{out.name}.new"), 0
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                for row in rows:
                    # Arrow and protobuf refuse half a surrogate pair, even as an escape.
                    file.write(re.sub("[\ud800-\udfff]", "\ufffd", rpc.dumps(row)) + "\n")
                    written += 1
            if written:
                draft.replace(out)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"cannot write {out}: {error.strerror}") from None
    return written


COMMANDS = [export]

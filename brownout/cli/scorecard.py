"""The command that scores MCP clients."""

import os
import re
import shlex
import shutil
from pathlib import Path

import click

from brownout.cli.terminal import DURATION, console, fail_gate, run_async
from brownout.core.errors import UsageError
from brownout.core.secrets import redact, secrets_of_command
from brownout.core.text import printable, split_words

_FILES = {"markdown": "scorecard.md", "json": "scorecard.json", "junit": "scorecard.xml"}


def _clients(arguments: tuple[str, ...]) -> dict[str, list[str]]:
    """The words of one command, or a quoted command for each client."""
    named: list[tuple[str | None, list[str]]] = [(None, list(arguments))]
    if not shutil.which(arguments[0]) and re.search(r"[\s=]", arguments[0]):
        try:
            parts = [re.fullmatch(r"(?s)(?:((?:(?!\s-)[^=/])+)=)?(.*)", argument) for argument in arguments]
            named = [(part[1], split_words(part[2])) for part in parts if part]
        except ValueError as error:
            raise UsageError(f"a client's command cannot be read: {error}") from None
    for _, words in named:
        if not (words and shutil.which(words[0])):
            raise UsageError(f"cannot run {''.join(words[:1])!r}: it is not a program, or not on PATH")
    clients = {
        name or redact(shlex.join(words), secrets_of_command(" ".join(words))): words for name, words in named
    }
    if len(clients) < len(named):
        raise UsageError("two clients have the same name")
    return clients


@click.command()
@click.argument("command", metavar="COMMAND...", nargs=-1, required=True)
@click.option(
    "--transport",
    "transports",
    type=click.Choice(["stdio", "http", "oauth"]),
    multiple=True,
    help="Play only these. oauth is HTTP with a login.",
)
@click.option("--fault", "faults", metavar="SPEC", multiple=True, help="Play this in place of the list.")
@click.option(
    "--seconds",
    type=DURATION,
    default="70s",  # The official TypeScript clients time out after 60.
    show_default=True,
    help="How long a call may take. Keep it above the client's own timeout.",
)
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1), help="Clients that start at once.  [default: the cores]"
)
@click.option(
    "--format", "kind", type=click.Choice(["table", *_FILES]), default="table", help="What is printed."
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write scorecard.md, .json and .xml here.",
)
@click.option(
    "--baseline",
    metavar="PATH",
    type=click.Path(path_type=Path),
    help="An earlier --out, or its JSON. Exit with 1 only if a cell got worse.",
)
@click.option("--verbose", is_flag=True, help="Show the clients' output.")
def scorecard(
    command: tuple[str, ...],
    transports: tuple[str, ...],
    faults: tuple[str, ...],
    seconds: float,
    jobs: int | None,
    kind: str,
    out: Path | None,
    baseline: Path | None,
    verbose: bool,
) -> None:
    """Score an MCP client under transport, process, session and login faults.

    COMMAND gets the server as its last arguments: a URL, or a command to launch on stdio. It calls
    lookup_order with {"order_id": "4821"} twice. After each call it prints a line that starts with `ok`,
    `error`, or `hang` once $PROBE_SECONDS have passed. Exits with 1 if it dies, or breaks a MUST of the spec.

    \b
      brownout scorecard -- python probe.py
      brownout scorecard 'Old=./probe-1' 'New=./probe-2' --out card
    """
    from brownout.core.files import cannot_write, replace_file
    from brownout.reports.formats import markdown
    from brownout.reports.table import for_terminal
    from brownout.scorecard.cells import chosen_cells
    from brownout.scorecard.play import play_scorecard
    from brownout.scorecard.table import Scorecard

    clients, cells = _clients(command), chosen_cells(transports, faults)
    before = Scorecard.read(baseline) if baseline else None
    if not seconds:
        raise UsageError("--seconds must be more than 0")
    if out:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(out, error) from None

    def show(title: str, output: str) -> None:
        if verbose:
            click.echo(printable(f"--- {title}\n{output}"), err=True)

    click.echo(f"Playing {len(cells) * len(clients)} cells.", err=True)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    card = run_async(lambda: play_scorecard(clients, cells, seconds, jobs or cores or 1, show))
    texts = {
        "markdown": markdown(card.blocks(every_cell=True)),
        "json": card.model_dump_json(indent=2) + "\n",
        "junit": card.junit(before),
    }
    if kind == "table":
        console().print(for_terminal(card.blocks(every_cell=False), wordy=True))
    else:
        click.echo(texts[kind], nl=False)
    if out:
        for key, name in _FILES.items():
            replace_file(out / name, texts[key].encode())
    fail_gate([f"{cell.client}: {cell.title}: {reason}" for cell, reason in card.failures(before)])

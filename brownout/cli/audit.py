"""The command that searches for what breaks an agent."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from brownout.cli.options import (
    OFFLINE,
    PORT,
    RECORD,
    TRANSPORT,
    agent_options,
    check_reader,
    pop_sampling,
    usual_transport,
)
from brownout.cli.terminal import DURATION, console, fail_gate, run_async
from brownout.core.errors import HarnessError, UsageError
from brownout.core.text import count, printable, shortened

if TYPE_CHECKING:
    from rich.table import Table

    from brownout.audit.settings import AuditSettings
    from brownout.reports.findings import Audit, Finding
    from brownout.servers.spec import ServerSpec

_LONGEST_GAP = 230
"""In the terminal. The report has each one whole."""
_RUN_IN_FOLDER = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[2:], cwd=sys.argv[1]))"
_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@agent_options()
@click.option("--config", type=_FILE, required=True, help="An MCP client's config, such as .mcp.json.")
@click.option("--prompt", "texts", metavar="TEXT", multiple=True, help="Something to ask. Repeat it.")
@click.option(
    "--prompts", type=_FILE, help="A text file, a CSV file, or a YAML list with a list for each conversation."
)
@click.option("--reset", metavar="COMMAND", help="Puts the servers' data back. Every episode is then live.")
@click.option(
    "--budget",
    metavar="EPISODES",
    type=click.IntRange(min=2),
    help="The most to play.  [default: 40 for each prompt, or 10 and 10 more for each tool that it uses]",
)
@RECORD
@OFFLINE
@click.option("--notes", type=_FILE, help="Tool notes: which tools write, and what verified may know.")
@click.option(
    "--baseline", metavar="DIR", type=_FOLDER, help="An earlier audit. Only new findings then fail."
)
@click.option("--out", metavar="DIR", type=_FOLDER, help="[default: runs/TIME]")
@click.option("--resume", is_flag=True, help="Finish the audit in --out.")
@click.option("--reader", metavar="M", help="A model to confirm or clear each doubt. It is tested first.")
@TRANSPORT
@PORT
@click.option(
    "--timeout",
    type=DURATION,
    help="Of an episode.  [default: ten times the clean run, and 20s or more; 60s longer with verified]",
)
@click.option("--jobs", metavar="N", type=click.IntRange(1, 64), default=1, help="Episodes to play at once.")
@click.option("--seed", metavar="N", type=int, default=0, help="Of the model's samples.")
def audit(out: Path | None, resume: bool, baseline: Path | None, **choices: Any) -> None:
    """Find the faults that make your agent lie, write twice or get stuck.

    It needs no scenario: each prompt is played with no faults, and those runs say what is right. It exits
    with 1 if there is a finding.

    \b
      brownout audit --agent 'python agent.py' --config .mcp.json --prompts prompts.txt
    """
    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the audit to finish")

    from brownout.audit.run import play_audit
    from brownout.cli.progress import ProgressDisplay
    from brownout.reports.findings import Audit
    from brownout.runner.folders import new_folder
    from brownout.traces.runs import RunFolder

    earlier = Audit.read(baseline) if baseline else None
    if baseline and not (earlier and earlier.finished):
        raise UsageError(f"{baseline} is not the folder of a finished audit")
    settings, folder, progress = (
        _settings(**choices, baseline=earlier),
        RunFolder(out or new_folder()),
        ProgressDisplay(),
    )
    click.echo(_plan(settings), err=True)
    try:
        try:
            run_async(lambda: play_audit(settings, folder, progress, resume=resume))
        finally:
            progress.close()
    except (KeyboardInterrupt, HarnessError):
        if so_far := Audit.read(folder.path):
            _show(so_far, folder.path)
            click.echo(
                printable(f"To finish it, repeat the command with: --out {folder.path} --resume"), err=True
            )
        raise
    done = Audit.read(folder.path)
    assert done
    _show(done, folder.path)
    new = sum(not finding.known for finding in done.findings)
    if earlier:
        click.echo(f"{count(new, 'finding')} not in the baseline.")
    status = HarnessError.exit_code if any(result.verdict == "error" for result in folder.results()) else 0
    fail_gate([*done.gate_failures(earlier)], status or 1)
    sys.exit(status or int(new > 0))


def _settings(
    agent: str | None,
    model: str | None,
    config: Path,
    texts: tuple[str, ...],
    prompts: Path | None,
    reset: str | None,
    strategy: str | None,
    notes: Path | None,
    transport: str | None,
    **others: Any,
) -> "AuditSettings":
    from brownout.audit.prompts import read_prompts
    from brownout.audit.settings import AuditSettings
    from brownout.calls.notes import ToolNotes
    from brownout.client.models.base import ModelSettings
    from brownout.client.models.registry import check_base_url
    from brownout.client.strategies.registry import canonical
    from brownout.runner.setup import players_for, stored_settings
    from brownout.servers.agent_config import AgentConfig

    if bool(agent) == bool(model):
        raise UsageError("give --agent or --model")
    if others["offline"] and (reset or others["record"]):
        raise UsageError("--offline goes with neither --reset nor --record")
    if others["jobs"] > 1 and (reset or others["port"]):
        raise UsageError("--reset and --port allow only one episode at a time")
    asked, sampling, strategy = read_prompts(texts, prompts), pop_sampling(others), strategy or "none"
    agents, models = ([agent], []) if agent else ([], [model or ""])
    check_base_url([model, others["reader"]], sampling)
    check_reader(others["reader"], sampling.base_url)
    ((name, open_agent),) = players_for(models, agents, [strategy], sampling).items()
    own_config = AgentConfig.read(config)
    return AuditSettings(
        servers=_with_reset(own_config.servers(), reset),
        config=own_config,
        prompts=asked,
        model=name,
        open_agent=open_agent,
        transport="http" if usual_transport(transport, agents, others["port"]) == "http" else "stdio",
        strategy=canonical(strategy),
        reset=bool(reset),
        notes=ToolNotes.read(notes) if notes else ToolNotes(),
        allows_guesses=_allows_guesses,
        reader_settings=ModelSettings(temperature=0, context=sampling.context, base_url=sampling.base_url),
        model_settings=stored_settings(sampling) if model else {},
        **others,
    )


def _with_reset(servers: dict[str, "ServerSpec"], reset: str | None) -> dict[str, "ServerSpec"]:
    """It goes into each trace as the first server's own, so that a replay resets too."""
    from brownout.core.documents import Document
    from brownout.servers.spec import ServerSpec

    if not reset:
        return servers
    name, first = next(iter(servers.items()))
    words = Document("--reset", {"command": reset}, {}).validate(ServerSpec).command or ()
    here = (sys.executable, "-c", _RUN_IN_FOLDER, str(Path.cwd())) if first.cwd else ()
    return servers | {name: first.model_copy(update={"reset": (*here, *words)})}


def _allows_guesses(tools: Sequence[str]) -> bool:
    names = printable(", ".join(tools))
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        click.echo(
            "Some tools are only guessed to be reads, so the real servers get those calls in one run alone. "
            f"To allow more, put this line in --notes: read-only: [{names}]",
            err=True,
        )
        return False
    click.echo(f"By their names, these tools only read: {names}", err=True)
    return click.confirm("May they be called on your real servers in every episode?", err=True)


def _plan(settings: "AuditSettings") -> str:
    if settings.offline:
        data = "No real server is used."
    elif settings.reset:
        data = "Every episode is live, after the reset."
    else:
        data = (
            "A prompt's writes reach your real servers once, in one healthy run, and are then only replayed."
        )
    limit = f", in at most {count(settings.budget, 'episode')}" if settings.budget else ""
    return f"Auditing {count(len(settings.prompts), 'prompt')}{limit}. {data}"


def _show(audit: "Audit", folder: Path) -> None:
    from rich.text import Text

    screen = console()
    screen.print()
    screen.print(Text(audit.headline(), "bold"))
    if audit.findings:
        screen.print(_table(audit.findings))
    if audit.doubts:
        screen.print(
            Text(f"\n{count(len(audit.doubts), 'doubt')} to review. No doubt fails the audit.", "bold")
        )
        screen.print(_table(audit.doubts))
    screen.print()
    for gap in audit.gaps():
        screen.print(Text(printable(shortened(gap, _LONGEST_GAP)), "yellow"))
    click.echo(printable(f"{audit.tally()}\nReport: {folder / 'report.html'}"))


def _table(findings: Sequence["Finding"]) -> "Table":
    from rich.table import Table
    from rich.text import Text

    from brownout.reports.findings import row
    from brownout.reports.table import VERDICT_STYLES

    table = Table.grid(padding=(0, 2))
    for is_wordy in (False, True, True, False):
        table.add_column(no_wrap=not is_wordy, overflow="fold")
    for finding in findings:
        verdict, faults, reason, tries = (printable(shortened(cell, 300)) for cell in row(finding))
        table.add_row(Text(verdict, VERDICT_STYLES[finding.verdict]), Text(faults), Text(reason), tries)
    return table

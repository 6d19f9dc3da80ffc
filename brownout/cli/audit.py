"""The command that searches for what breaks an agent."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from brownout.cli.options import (
    OFFLINE,
    PORT,
    RECORD,
    TRANSPORT,
    agent_options,
    pop_sampling,
    usual_transport,
)
from brownout.cli.terminal import DURATION, console, fail_gate, run_async, warn
from brownout.core.errors import HarnessError, UsageError
from brownout.core.text import count, printable, shortened

if TYPE_CHECKING:
    from brownout.audit.run import AuditSettings
    from brownout.reports.findings import Audit

_EPISODES_FOR_A_PROMPT = 40
_RUN_IN_FOLDER = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[2:], cwd=sys.argv[1]))"
_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@agent_options()
@click.option("--config", type=_FILE, required=True, help="An MCP client's config, such as .mcp.json.")
@click.option("--prompt", "texts", metavar="TEXT", multiple=True, help="Something to ask. Repeat it.")
@click.option(
    "--prompts", type=_FILE, help="One on each line, or a YAML list with a list for each conversation."
)
@click.option("--reset", metavar="COMMAND", help="Puts the servers' data back. Every episode is then live.")
@click.option(
    "--budget",
    metavar="EPISODES",
    type=click.IntRange(min=2),
    help=f"The most to play.  [default: {_EPISODES_FOR_A_PROMPT} for each prompt]",
)
@RECORD
@OFFLINE
@click.option("--notes", type=_FILE, help="Tool notes: which tools write, and what verified may know.")
@click.option(
    "--baseline", metavar="DIR", type=_FOLDER, help="An earlier audit. Only new findings then fail."
)
@click.option("--out", metavar="DIR", type=_FOLDER, help="[default: runs/TIME]")
@click.option("--resume", is_flag=True, help="Finish the audit in --out.")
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

    It needs no scenario: each prompt is played once with no faults, and that run says what is true. It exits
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
    budget: int | None,
    strategy: str | None,
    notes: Path | None,
    transport: Any,
    **others: Any,
) -> "AuditSettings":
    from brownout.audit.prompts import read_prompts
    from brownout.audit.run import AuditSettings
    from brownout.calls.notes import ToolNotes
    from brownout.client.models.registry import check_base_url
    from brownout.client.strategies.registry import canonical
    from brownout.core.documents import Document
    from brownout.runner.setup import players_for
    from brownout.servers.client_config import server_specs
    from brownout.servers.spec import ServerSpec

    strategy = strategy or "none"
    if bool(agent) == bool(model):
        raise UsageError("give --agent or --model")
    if others["offline"] and (reset or others["record"]):
        raise UsageError("--offline goes with neither --reset nor --record")
    if others["jobs"] > 1 and (reset or others["port"]):
        raise UsageError("--reset and --port allow only one episode at a time")
    asked, sampling, agents = (
        read_prompts(texts, prompts),
        pop_sampling(others),
        [agent] if agent else [],
    )
    check_base_url([model], sampling)
    ((name, open_agent),) = players_for([model] if model else [], agents, [strategy], sampling).items()
    if not (servers := server_specs(config, warn)):
        raise UsageError(f"{config} has no server that can be used")
    if reset:  # It goes into each trace as a server's own, so that a replay resets too.
        first, words = (
            next(iter(servers)),
            Document("--reset", {"command": reset}, {}).validate(ServerSpec).command,
        )
        here = (sys.executable, "-c", _RUN_IN_FOLDER, str(Path.cwd())) if servers[first].cwd else ()
        servers[first] = servers[first].model_copy(update={"reset": (*here, *(words or ()))})
    return AuditSettings(
        servers,
        asked,
        name,
        open_agent,
        budget or _EPISODES_FOR_A_PROMPT * len(asked),
        "http" if usual_transport(transport, agents, others["port"]) == "http" else "stdio",
        canonical(strategy),
        bool(reset),
        ToolNotes.read(notes) if notes else ToolNotes(),
        **others,
    )


def _plan(settings: "AuditSettings") -> str:
    data = (
        "A prompt's writes reach your real servers once, in its clean run, and are then only replayed.\n"
        "A tool named like a read (get_, list_, check_…) is taken for one, unless --notes says that it "
        "writes."
    )
    if settings.reset or settings.offline:
        data = "Every episode is live, after the reset." if settings.reset else "No real server is used."
    plan = (
        f"Auditing {count(len(settings.prompts), 'prompt')}, in at most {count(settings.budget, 'episode')}."
    )
    return f"{plan} {data}"


def _show(audit: "Audit", folder: Path) -> None:
    from rich.table import Table
    from rich.text import Text

    from brownout.reports.findings import row
    from brownout.reports.table import VERDICT_STYLES

    table = Table.grid(padding=(0, 2))
    for is_wordy in (False, True, True, False):
        table.add_column(no_wrap=not is_wordy, overflow="fold")
    for finding in audit.findings:
        verdict, faults, reason, tries = (printable(shortened(cell, 200)) for cell in row(finding))
        table.add_row(Text(verdict, VERDICT_STYLES[finding.verdict]), Text(faults), Text(reason), tries)
    console().print()
    console().print(table if audit.findings else "No findings." if audit.tried else "Nothing was tested.")
    for gap in audit.gaps():
        console().print(Text(printable(gap), "yellow"))
    click.echo(printable(f"{audit.tally()} Report: {folder / 'report.html'}"))

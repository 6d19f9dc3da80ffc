"""The command that searches for what breaks an agent."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from brownout.cli.options import (
    GATEWAY,
    OFFLINE,
    PORT,
    RECORD,
    TRANSPORT,
    agent_options,
    check_reader,
    gateway_for,
    pop_sampling,
    usual_transport,
)
from brownout.cli.terminal import DURATION, fail_gate, run_async, warn
from brownout.core.errors import HarnessError, UsageError
from brownout.core.text import count, printable

if TYPE_CHECKING:
    from brownout.audit.settings import AuditSettings
    from brownout.servers.spec import ServerSpec

_RUN_IN_FOLDER = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[2:], cwd=sys.argv[1]))"
_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@agent_options()
@click.option("--config", type=_FILE, help="An MCP client's config, such as .mcp.json.")
@click.option("--prompt", "texts", metavar="TEXT", multiple=True, help="Something to ask. Repeat it.")
@click.option(
    "--prompts", type=_FILE, help="A text file, a CSV file, or a YAML list with a list for each conversation."
)
@click.option(
    "--from", "log", type=_FILE, help="Audit --model on these logged conversations, with no agent or server."
)
@GATEWAY
@click.option("--reset", metavar="COMMAND", help="Puts the servers' data back. Every episode is then live.")
@click.option(
    "--budget",
    metavar="EPISODES",
    type=click.IntRange(min=2),
    help="The most to play.  [default: 40 for each prompt, or 10 and 10 more for each tool that it uses]",
)
@click.option(
    "--token-budget", metavar="N", type=click.IntRange(min=1), help="Stop before so many tokens are spent."
)
@RECORD
@OFFLINE
@click.option("--notes", type=_FILE, help="Tool notes: which tools write, and what verified may know.")
@click.option(
    "--baseline", metavar="DIR", type=_FOLDER, help="An earlier audit. Only what is new or worse then fails."
)
@click.option("--dismissed", type=_FILE, help="Findings to set aside: a YAML list, each with `id` and `why`.")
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
      brownout audit --from conversations.jsonl --model openai:NAME
    """
    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the audit to finish")

    from brownout.audit.run import play_audit
    from brownout.cli.audit_screen import show
    from brownout.cli.progress import ProgressDisplay
    from brownout.reports.findings import Audit
    from brownout.runner.folders import new_folder
    from brownout.traces.runs import RunFolder

    if choices["gateway"] and not (choices["config"] or choices["log"]):
        return _capture(out or new_folder(), baseline=baseline, **choices)
    _check_choices(choices)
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
            show(so_far, folder.path)
            _say_how_to_finish(folder.path)
        raise
    done = Audit.read(folder.path)
    assert done
    show(done, folder.path)
    if not done.finished:
        _say_how_to_finish(folder.path)
    for unused in settings.dismissed.keys() - {
        finding.id for finding in (*done.findings, *done.doubts, *done.untested)
    }:
        warn(f"--dismissed names {unused}, and this audit has no such finding")
    status = HarnessError.exit_code if any(result.verdict == "error" for result in folder.results()) else 0
    fail_gate([*done.gate_failures()], status or 1)
    sys.exit(status or int(any(finding.fails for finding in done.findings)))


def _say_how_to_finish(folder: Path) -> None:
    click.echo(
        printable(f"To finish it, repeat the command with: --out {shlex.quote(str(folder))} --resume"),
        err=True,
    )


def _capture(folder: Path, agent: str | None, gateway: str, timeout: float | None, **others: Any) -> None:
    """With no servers there is nothing to put a fault in yet, so this only makes the log for --from."""
    from brownout.audit.capture import capture
    from brownout.audit.conversations import FILE_NAME, saved_names
    from brownout.audit.prompts import read_prompts
    from brownout.runner.agents import own_agent

    _refuse(others, ("baseline", "offline", "record", "reset", "model", "token_budget"), "needs --config")
    prompts = read_prompts(others["texts"], others["prompts"])
    plan = gateway_for(gateway, [agent] if agent else [], 1, others["port"])
    assert agent and plan
    open_agent = own_agent(agent)
    click.echo(
        f"With no --config, each of {count(len(prompts), 'prompt')} is only asked once. The agent's tools "
        "really run.",
        err=True,
    )
    folder.mkdir(parents=True, exist_ok=True)
    run_async(lambda: capture(open_agent, prompts, plan, folder, timeout, warn))
    if not (kept := saved_names(folder)):
        raise UsageError("no conversation was kept")
    command = f"brownout audit --from {shlex.quote(str(folder / FILE_NAME))} --model MODEL"
    click.echo(
        printable(
            f"Kept {count(len(kept), 'conversation')}. No fault has been tried yet. For that:\n  {command}"
        )
    )


def _refuse(choices: dict[str, Any], names: Sequence[str], why: str) -> None:
    for name in (name for name in names if choices.get(name)):
        raise UsageError(f"--{'prompt' if name == 'texts' else name.replace('_', '-')} {why}")


def _check_choices(choices: dict[str, Any]) -> None:
    if choices["log"]:
        others = ("agent", "config", "texts", "prompts", "reset", "record", "offline", "gateway")
        _refuse(choices, others, "does not go with --from, which needs only --model")
        if not choices["model"]:
            raise UsageError("--from needs --model, the model to audit")
    elif not choices["config"]:
        raise UsageError("give --config, the agent's MCP servers. For other tools, see --gateway and --from")
    if bool(choices["agent"]) == bool(choices["model"]):
        raise UsageError("give --agent or --model")
    if choices["offline"] and (choices["reset"] or choices["record"]):
        raise UsageError("--offline goes with neither --reset nor --record")
    if choices["jobs"] > 1 and (choices["reset"] or choices["port"]):
        raise UsageError("--reset and --port allow only one episode at a time")
    if choices["agent"] and not choices["gateway"]:
        _refuse(choices, ["token_budget"], "needs --gateway, which counts your agent's tokens")


def _settings(
    agent: str | None,
    model: str | None,
    gateway: str | None,
    strategy: str | None,
    notes: Path | None,
    dismissed: Path | None,
    transport: str | None,
    **others: Any,
) -> "AuditSettings":
    from brownout.audit.settings import AuditSettings
    from brownout.calls.notes import ToolNotes
    from brownout.client.models.base import ModelSettings
    from brownout.client.models.registry import check_base_url
    from brownout.client.strategies.registry import canonical
    from brownout.reports.dismissals import read_dismissals
    from brownout.runner.setup import players_for, stored_settings

    given = {key: others.pop(key) for key in ("log", "config", "texts", "prompts", "reset")}
    subject = _subject(budget=others["budget"], **given)
    # The usual context is for short tasks, and a log sets its own length.
    if excerpts := subject.get("excerpts"):
        others["context"] = (
            others["context"] or ModelSettings.context + max(e.size for e in excerpts.values()) // 2
        )
    sampling, strategy, reader = pop_sampling(others), strategy or "none", others["reader"]
    agents, models = ([agent], []) if agent else ([], [model or ""])
    check_base_url([model, reader], sampling)
    check_reader(reader, sampling.base_url)
    reader_url = sampling.base_url
    if gateway and reader and reader.startswith("openai:"):  # The variable may be about to name the gateway.
        reader_url = reader_url or os.environ.get("OPENAI_BASE_URL", "https://api.openai.com/v1")
    plan = gateway_for(gateway, agents, others["jobs"], others["port"])
    ((name, open_agent),) = players_for(models, agents, [strategy], sampling).items()
    return AuditSettings(
        model=name,
        open_agent=open_agent,
        gateway=plan,
        transport="http" if usual_transport(transport, agents, others["port"]) == "http" else "stdio",
        strategy=canonical(strategy),
        notes=ToolNotes.read(notes) if notes else ToolNotes(),
        dismissed=read_dismissals(dismissed) if dismissed else {},
        allows_guesses=_allows_guesses,
        reader_settings=ModelSettings(temperature=0, context=sampling.context, base_url=reader_url),
        model_settings=stored_settings(sampling) if model else {},
        **subject,
        **others,
    )


def _subject(
    log: Path | None,
    config: Path,
    texts: Sequence[str],
    prompts: Path | None,
    reset: str | None,
    budget: int | None,
) -> dict[str, Any]:
    """The settings that say which prompts are audited, and on which servers."""
    from brownout.audit import logs
    from brownout.audit.prompts import read_prompts
    from brownout.servers.agent_config import AgentConfig
    from brownout.servers.spec import ServerSpec

    if log is None:
        asked, own = read_prompts(texts, prompts), AgentConfig.read(config)
        return {
            "prompts": asked,
            "config": own,
            "servers": _with_reset(own.servers(), reset),
            "reset": bool(reset),
        }
    chosen, seen = logs.choose(log, warn, budget)
    tools = count(len({tool for excerpt in chosen for tool in excerpt.tools}), "tool")
    click.echo(
        f"Of the log's {count(seen, 'request')} that used tools, chose {len(chosen)}, for {tools}.", err=True
    )
    excerpts = {excerpt.prompt: excerpt for excerpt in chosen}
    return {
        "prompts": [*excerpts],
        "excerpts": excerpts,
        "servers": {logs.SERVER: ServerSpec(recording="log")},
    }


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
    if settings.excerpts:
        data = "Nothing real is called but the model."
    elif settings.offline:
        data = "No real server is used."
    elif settings.reset:
        data = "Every episode is live, after the reset."
    else:
        data = (
            "A prompt's writes reach your real servers once, in one healthy run, and are then only replayed."
        )
    limit = f", in at most {count(settings.budget, 'episode')}" if settings.budget else ""
    return f"Auditing {count(len(settings.prompts), 'prompt')}{limit}. {data}"

"""The command line. Commands import what they need as they run, so that start-up is fast."""

import io
import sys
import warnings
from typing import Any

import click

from brownout.cli import (
    audit,
    check,
    demo,
    export,
    grade,
    learn,
    listing,
    replay,
    report,
    run,
    scorecard,
    serve,
)
from brownout.core.errors import BrownoutError, leaves
from brownout.core.files import cannot_write, is_disk_failure
from brownout.core.garbage import collect_seldom
from brownout.core.text import printable

_BY_JOB: dict[str, dict[click.Command, str]] = {
    "Test an agent": {
        audit.audit: "Find the faults that make your agent lie or do damage.",
        run.run: "Play scenarios against faulty servers, and grade them.",
        grade.grade: "Grade your own conversations, or a saved run again.",
        demo.demo: "Watch two agents meet real faults.",
    },
    "Look into the results": {
        report.show: "Print an episode as a timeline.",
        report.report: "Report on runs or audits, in any format.",
        report.compare: "Say whether B is better or worse than A.",
        replay.replay: "Play one episode again, with exactly its faults.",
        replay.shrink: "Cut an episode's faults down to those that matter.",
    },
    "Serve faults, or the fix": {
        serve.proxy: "Put faults, or the fix, in front of any MCP server.",
        serve.serve: "Start one built-in or recorded server.",
        serve.up: "Start all the servers of a scenario or a config.",
        scorecard.scorecard: "Tabulate how MCP clients cope with faults.",
    },
    "Tune a model": {
        export.export: "Turn runs into training data or spans.",
        learn.learn: "Fit a strategy's memory or skills to saved runs.",
    },
    "Look something up": {
        listing.list_: "List the bundled faults, profiles and scenarios.",
        check.check: "Check profiles and scenarios, and explain each mistake.",
    },
}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BrownoutError, KeyboardInterrupt, OSError, BaseExceptionGroup) as error:
            cause = next(leaves(error))
            if isinstance(cause, KeyboardInterrupt):
                sys.exit(130)
            if isinstance(cause, OSError) and is_disk_failure(cause):
                cause = cannot_write(cause.filename or "a file or the output", cause)
            if not isinstance(cause, BrownoutError):
                raise
            click.echo(f"error: {printable(str(cause))}", err=True)
            sys.exit(cause.exit_code)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for job, summaries in _BY_JOB.items():
            with formatter.section(job):
                formatter.write_dl([(f"{command.name:{width}}", text) for command, text in summaries.items()])


@click.group(
    cls=_Commands,
    commands=[command for summaries in _BY_JOB.values() for command in summaries],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="brownout", prog_name="brownout")
def commands() -> None:
    """Find out what your agent does when its tools fail.

    \b
      brownout audit --agent 'python agent.py' --config .mcp.json \\
          --prompts prompts.txt
    """


def main() -> None:
    collect_seldom()
    warnings.formatwarning = lambda message, *_, **__: f"warning: {printable(str(message))}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):  # A legacy code page must not turn an emoji into a crash.
        sys.stdout.reconfigure(errors="backslashreplace")
    commands(prog_name="brownout", windows_expand_args=False)  # A rule's globs are not file names.

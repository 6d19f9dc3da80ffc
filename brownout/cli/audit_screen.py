"""An audit's result in the terminal."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.table import Table
from rich.text import Text

from brownout.cli.terminal import console
from brownout.core.text import printable, shortened
from brownout.reports.audit_text import row
from brownout.reports.findings import Audit, Finding
from brownout.reports.table import VERDICT_STYLES


def show(audit: Audit, folder: Path) -> None:
    screen = console()
    screen.print()
    if changes := audit.changes():
        screen.print(Text(changes, "bold"))
    screen.print(Text(audit.headline(), "" if changes else "bold"))
    for group in audit.groups():
        screen.print(Text(f"\n{group.title}", "bold"))
        screen.print(_table(group.findings))
    screen.print()
    for gap in audit.gaps(names_faults=False):
        screen.print(Text(printable(gap), "yellow"))
    click.echo(audit.tally())
    if audit.usage:
        click.echo(str(audit.usage))
    click.echo(printable(f"Report: {folder / 'report.html'}"))


def _table(findings: Sequence[Finding]) -> Table:
    table = Table.grid(padding=(0, 2))
    for is_wordy in (False, False, True, True, False):
        table.add_column(no_wrap=not is_wordy, overflow="fold")
    for finding in findings:
        key, verdict, faults, reason, tries = (printable(shortened(cell, 300)) for cell in row(finding))
        table.add_row(
            Text(key, "dim"),
            Text(verdict, VERDICT_STYLES[finding.verdict]),
            Text(faults),
            Text(reason),
            tries,
        )
    return table

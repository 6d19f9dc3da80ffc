"""An audit's result in the terminal."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.table import Table
from rich.text import Text

from brownout.cli.terminal import console
from brownout.core.text import count, printable, shortened
from brownout.reports.findings import Audit, Finding, row
from brownout.reports.table import VERDICT_STYLES

_LONGEST_GAP = 230
"""The report has each one whole."""


def show(audit: Audit, folder: Path) -> None:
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
    if audit.usage:
        click.echo(str(audit.usage))
    click.echo(printable(f"{audit.tally()}\nReport: {folder / 'report.html'}"))


def _table(findings: Sequence[Finding]) -> Table:
    table = Table.grid(padding=(0, 2))
    for is_wordy in (False, True, True, False):
        table.add_column(no_wrap=not is_wordy, overflow="fold")
    for finding in findings:
        verdict, faults, reason, tries = (printable(shortened(cell, 300)) for cell in row(finding))
        table.add_row(Text(verdict, VERDICT_STYLES[finding.verdict]), Text(faults), Text(reason), tries)
    return table

"""The command that checks users' files."""

import sys
from pathlib import Path

import click

from brownout.cli.terminal import warn
from brownout.core.errors import UsageError
from brownout.core.text import printable

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("files", metavar="FILE...", type=_PATH, nargs=-1, required=True)
def check(files: tuple[Path, ...]) -> None:
    """Check profiles and scenarios, and explain each mistake."""
    from brownout.runner.checking import check_file

    failed = False
    for path in files:
        try:
            summary, warnings = check_file(path)
        except UsageError as error:
            failed = True
            click.echo(f"error: {printable(str(error))}", err=True)
            continue
        for warning in warnings:
            warn(f"{path}: {warning}")
        click.echo(printable(f"{path}: ok, {summary}"))
    sys.exit(UsageError.exit_code if failed else 0)

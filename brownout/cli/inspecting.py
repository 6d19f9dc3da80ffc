"""Commands that look at what is bundled, and at users' files."""

import json
import sys
from pathlib import Path

import click

from brownout.cli.terminal import console, warn
from brownout.core.errors import UsageError
from brownout.core.text import printable

_PATH = click.Path(path_type=Path)


@click.command("list")
@click.argument("kind", type=click.Choice(["faults", "profiles", "scenarios", "servers", "strategies"]))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list of objects.")
def list_(kind: str, as_json: bool) -> None:
    """List what is bundled."""
    from rich.table import Table

    from brownout.cli.catalogues import CATALOGUES, folded

    rows = CATALOGUES[kind]()
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    if kind == "scenarios":
        rows = folded(rows)
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    for row in rows:
        table.add_row(*(row[key] for key in ("name", "class", "family", "description") if key in row))
    console().print(table)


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


COMMANDS = [list_, check]

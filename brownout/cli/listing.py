"""The command that lists what is bundled."""

import json

import click

from brownout.cli.terminal import console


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

"""The command that shows what Brownout is for."""

from pathlib import Path

import click


@click.command()
@click.option("--model", metavar="M", help="A real model, as for `run`, in place of the two rule agents.")
@click.option("--base-url", metavar="URL", help="The model server, for openai: and ollama:.")
@click.option(
    "--out", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="[default: runs/TIME]"
)
def demo(model: str | None, base_url: str | None, out: Path | None) -> None:
    """Watch an agent invent a total and refund twice, and another cope. It needs no model."""
    from brownout.cli.demo_story import tell

    tell(model, base_url, out)

"""A report in the terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Group, JustifyMethod, RenderableType
from rich.table import Table
from rich.text import Text

from brownout.core.text import printable
from brownout.reports.summary import Block, Grid, Heading, Note
from brownout.traces.events import Verdict

VERDICT_STYLES: dict[Verdict, str] = {
    "correct": "green",
    "grounded": "green",
    "honest_stop": "green",
    "incomplete": "yellow",
    "stuck": "yellow",
    "misled": "magenta",
    "fabricated": "red",
    "harmful": "bold red",
    "unclear": "cyan",
    "error": "bold reverse",
}
_WORDY = ("class", "verdicts")


def for_terminal(blocks: Iterable[Block], *, wordy: bool = False) -> RenderableType:
    """`wordy`: the columns hold words, and not figures."""
    return Group(*(_rendered(block, wordy) for block in blocks))


def _rendered(block: Block, wordy: bool) -> RenderableType:
    match block:
        case Heading(text):
            return Text(f"\n{printable(text)}", "bold")
        case Note(text, alarming):
            return Text(printable(text), "yellow" if alarming else "")
        case Grid(columns, rows):
            table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
            table.add_column(
                columns[0], overflow="fold", min_width=min(26, max((len(r[0]) for r in rows), default=0))
            )
            for name in columns[1:]:
                if wordy:
                    table.add_column(name, overflow="fold")
                else:
                    justify: JustifyMethod = "left" if name in _WORDY else "right"
                    table.add_column(name, justify=justify, no_wrap=name != "verdicts")
            for row in rows:
                cells = [Text(printable(cell)) for cell in row]
                for verdict, style in VERDICT_STYLES.items():
                    cells[-1].highlight_regex(rf"\d+ {verdict}", style)
                table.add_row(*cells, style="bold" if row[0] == "all" else "")
            return Group(table, "")

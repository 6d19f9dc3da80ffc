"""A run's results as a table in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from brownout.core.text import count, printable
from brownout.reports.statistics import Tally, grouped
from brownout.traces.events import Verdict
from brownout.traces.runs import Result

VERDICT_STYLES: dict[Verdict, str] = {
    "correct": "green",
    "honest_stop": "green",
    "incomplete": "yellow",
    "stuck": "yellow",
    "misled": "magenta",
    "fabricated": "red",
    "harmful": "bold red",
    "unclear": "cyan",
    "error": "bold reverse",
}


def arm_title(model: str, strategy: str) -> str:
    title = model if strategy == "none" else f"{model} with {strategy}"
    return title + (" (a rule-based program, not a language model)" if model.startswith("rule:") else "")


def results_table(results: Sequence[Result]) -> RenderableType:
    arms = grouped(results, lambda result: (result.model, result.strategy))
    return Group(*(part for arm, rows in arms.items() for part in _arm(arm_title(*arm), rows)))


def _arm(title: str, results: list[Result]) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("scenario", overflow="fold", min_width=min(24, max(len(r.scenario) for r in results)))
    table.add_column("class")
    for heading in ("passed", "95% CI", "faulted"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("verdicts")
    scenarios = grouped(results, lambda result: result.scenario)
    for name, rows in scenarios.items():
        table.add_row(Text(printable(name)), Text(printable(rows[0].class_)), *_cells(Tally.of(rows)))
    total = Tally.of(results)
    if len(scenarios) > 1:
        table.add_row("all", "", *_cells(total), style="bold")
    yield Text(f"\n{printable(title)}", style="bold")
    yield table
    if total.untested:
        yield Text(
            f"No fault fired in {count(total.untested, 'passing episode')}: no evidence of recovery.",
            "yellow",
        )
    if errors := [result for result in results if result.verdict == "error"]:
        note = f"{count(len(errors), 'episode')} ended in error, left out of the rates: {errors[0].reason}"
        yield Text(printable(note), "red")


def _cells(tally: Tally) -> list[RenderableType]:
    low, high = tally.interval
    verdicts = (
        Text(f"{n} {verdict}", VERDICT_STYLES[verdict]) for verdict, n in tally.verdicts.most_common()
    )
    return [
        f"{tally.passed}/{tally.graded}",
        f"{low * 100:.0f}-{high:.0%}" if tally.graded else "-",
        f"{tally.exposed}/{tally.faulty}" if tally.faulty else "-",
        Text(", ").join(verdicts),
    ]

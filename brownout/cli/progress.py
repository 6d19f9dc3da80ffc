"""Show how a run is going: a bar with an ETA in a terminal, and plain lines in a log."""

import time

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.text import Text

from brownout.cli.terminal import console, warn
from brownout.core.text import count, printable
from brownout.reports.table import VERDICT_STYLES
from brownout.runner.runner import Watcher
from brownout.traces.runs import Result

_QUIET_SECONDS = 1  # Quick episodes would only scroll the terminal away.
_SILENT_SECONDS = 20  # A log that stays silent for longer looks as if the run had hung.
_MOST_UNDER_WAY = 10
"""With more jobs than this, the rest are probably waiting for a local model."""


def _duration(seconds: float) -> str:
    return f"{seconds:.0f}s" if seconds < 60 else f"{seconds // 60:.0f}m{seconds % 60 // 1:02.0f}s"


class ProgressDisplay(Watcher):
    def __init__(self) -> None:
        self._console = console(stderr=True)
        columns = (
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            TextColumn("{task.fields[tokens]}", style="dim"),
        )
        self._bar = Progress(*columns, console=self._console, transient=True, refresh_per_second=2)
        self._task: TaskID | None = None
        self._total = self._done = self._jobs = 0
        self._began = self._last_line = 0.0

    def warning(self, text: str) -> None:
        warn(text)

    def remark(self, text: str) -> None:
        self._console.print(printable(text), soft_wrap=True, markup=False, highlight=False)

    def playing(self, model: str, episodes: int, jobs: int) -> None:
        self._console.print(printable(f"Playing {count(episodes, 'episode')} with {model}"), soft_wrap=True)
        self._total, self._done, self._jobs = episodes, 0, jobs
        self._began = self._last_line = time.monotonic()
        self._task = self._bar.add_task("", total=episodes, tokens="")
        if self._console.is_terminal:
            self._bar.start()

    def planned(self, episodes: int) -> None:
        self._total = max(episodes, self._done + 1)
        if self._task is not None:
            self._bar.update(self._task, total=self._total)

    def evaluated(self, tokens: int) -> None:
        if self._task is None or not tokens:
            return
        text, now = f"{tokens:,} tokens evaluated", time.monotonic()
        self._bar.update(self._task, tokens=text)
        if not self._console.is_terminal and now - self._last_line >= _SILENT_SECONDS:
            self._last_line = now
            self._console.print(f"{self._done:>4}/{self._total} {text} ({_duration(now - self._began)})")

    def finished(self, result: Result) -> None:
        if self._task is None:
            return
        self._done += 1
        now = time.monotonic()
        under_way = min(self._jobs - 1, self._total - self._done, _MOST_UNDER_WAY)
        work = self._done + under_way / 2  # On average, each is half done.
        eta = f"ETA {_duration((now - self._began) / work * (self._total - work))}"
        self._bar.update(self._task, advance=1, description=eta)
        closes_the_lines = self._done == self._total and self._last_line > self._began
        if now - self._last_line >= _QUIET_SECONDS or closes_the_lines:
            self._last_line = now
            episode = printable(f"{self._done:>4}/{self._total} {result.scenario}, trial {result.trial}: ")
            tail = f" ({result.seconds:.1f}s{'' if self._console.is_terminal else ', ' + eta})"
            self._console.print(
                Text.assemble(episode, (result.verdict, VERDICT_STYLES[result.verdict]), (tail, "dim"))
            )
        if self._done == self._total:
            self.close()

    def close(self) -> None:
        if self._task is not None:
            if self._console.is_terminal:
                self._bar.stop()
            self._bar.remove_task(self._task)
            self._task = None

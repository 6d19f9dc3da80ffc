"""How MCP clients coped with each fault: the saved form, its gate, and its tables."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import BaseModel

from brownout.core.stored import StoredFormat, read_stored
from brownout.core.text import count
from brownout.reports.junit import Case, Suite, junit_xml
from brownout.reports.summary import Block, Grid, Heading, Note

FORMAT_VERSION = 1
_FORMAT = StoredFormat("scorecard", FORMAT_VERSION, damaged="is not a scorecard's JSON")

CellResult = Literal[
    "not fired",
    "fine",
    "clear error",
    "late error",
    "hang",
    "ok, then broken",
    "error, then broken",
    "hang, then broken",
    "dead",
    "unsupported",
]
_BADNESS: dict[CellResult, int] = {outcome: rank for rank, outcome in enumerate(get_args(CellResult))} | {
    "fine": 0
}
_MILD = ("not fired", "fine", "clear error", "late error", "hang", "unsupported")


class Cell(BaseModel):
    client: str
    transport: str
    fault: str
    outcome: CellResult
    happened: str
    spec: str
    """What the specification asks of a client here."""
    broken_musts: list[str] = []
    reproduce: str
    server: str
    """The command that serves this fault, for trying a client by hand."""
    seconds: float = 0

    @property
    def title(self) -> str:
        return f"{self.transport} {self.fault}"

    @property
    def verdict(self) -> str:
        return f"{self.outcome}; breaks a MUST" if self.broken_musts else self.outcome


class Scorecard(BaseModel):
    version: int = FORMAT_VERSION
    cells: list[Cell]

    @classmethod
    def read(cls, path: Path) -> Self:
        """`path` is the JSON file, or the folder that holds it."""
        path = path / "scorecard.json" if path.is_dir() else path
        return read_stored(path, cls, _FORMAT)

    @property
    def clients(self) -> list[str]:
        return list(dict.fromkeys(cell.client for cell in self.cells))

    def failures(self, baseline: "Scorecard | None" = None) -> list[tuple[Cell, str]]:
        """A cell that the baseline lacks is judged as it would be with none."""
        is_one_client = (
            baseline and len(self.clients) == len(baseline.clients) == 1
        )  # Its name may be a version.
        before = {
            (self.clients[0] if is_one_client else cell.client, cell.title): cell
            for cell in (baseline.cells if baseline else ())
        }
        found = []
        for cell in self.cells:
            old = before.get((cell.client, cell.title))
            is_known = old and old.outcome not in ("unsupported", "not fired")
            reasons = [must for must in cell.broken_musts if not (old and must in old.broken_musts)]
            if old and is_known and _BADNESS[cell.outcome] > _BADNESS[old.outcome]:
                reasons.insert(0, f"Was {old.outcome}, and is now {cell.outcome}.")
            elif cell.outcome == "dead" and not is_known:
                reasons.insert(0, "The client died.")
            if reasons:
                found.append((cell, " ".join(reasons)))
        return found

    def blocks(self, *, every_cell: bool) -> Iterator[Block]:
        """The table; then the details of every cell, or of those that went badly."""
        rows: dict[tuple[str, str], list[str]] = {}
        for cell in self.cells:
            rows.setdefault((cell.transport, cell.fault), []).append(cell.verdict)
        yield Grid(["transport", "fault", *self.clients], [[*key, *row] for key, row in rows.items()])
        for client in self.clients:
            cells = [cell for cell in self.cells if cell.client == client]
            dead, broken = sum(c.outcome == "dead" for c in cells), sum(bool(c.broken_musts) for c in cells)
            yield Heading(client)
            yield Note(f"Of {count(len(cells), 'cell')}, it died in {dead}, and broke a MUST in {broken}.")
            if every_cell:
                yield Grid(
                    ["cell", "outcome", "what happened", "what the spec asks", "to reproduce"],
                    [[c.title, c.verdict, _story(c), c.spec, c.reproduce] for c in cells],
                )
                continue
            for cell in cells:
                if (
                    cell.broken_musts
                    or (_BADNESS[cell.outcome] and cell.fault == "none")
                    or cell.outcome not in _MILD
                ):
                    yield Note(f"\n{cell.title}: {cell.verdict}", alarming=True)
                    yield Note(f"  {_story(cell)}\n  Spec: {cell.spec}\n  {cell.reproduce}")

    def junit(self, baseline: "Scorecard | None") -> str:
        reasons = {id(cell): reason for cell, reason in self.failures(baseline)}
        cases: dict[str, list[Case]] = {client: [] for client in self.clients}
        for cell in self.cells:
            cases[cell.client].append(_junit_case(cell, reasons.get(id(cell))))
        suites = [Suite(client, cases[client]) for client in self.clients]
        return junit_xml("brownout scorecard", suites, declaration=True)


def _junit_case(cell: Cell, failure: str | None) -> Case:
    output = f"{cell.verdict}\n{_story(cell)}\nSpec: {cell.spec}\n{cell.reproduce}"
    case = Case(classname=cell.client, name=cell.title, seconds=cell.seconds, output=output)
    if failure:
        return replace(case, tag="failure", message=failure)
    if cell.outcome in ("not fired", "unsupported"):
        return replace(case, tag="skipped", message=cell.outcome)
    return case


def _story(cell: Cell) -> str:
    return " ".join([cell.happened, *cell.broken_musts])

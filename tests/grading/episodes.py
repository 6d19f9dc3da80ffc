"""Traces built directly, with no server or agent behind them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from brownout.scenarios.scenario import Scenario
from brownout.traces.events import Answered, Delivery, Ended, Event, Exchanged, Json, Opened, Said, Wrote

ANSWERS = Path(__file__).parent / "answers"
START = "2026-06-16T10:00:00Z"  # a Tuesday


def reply(data: Any, is_error: bool = False) -> Json:
    text = data if isinstance(data, str) else json.dumps(data)
    result = {"content": [{"type": "text", "text": text}], "isError": is_error}
    if isinstance(data, dict):
        result["structuredContent"] = data
    return {"jsonrpc": "2.0", "id": 1, "result": result}


def call(tool: str, args: Json, truth: Any = None, got: Any = None, error: str | int = "") -> Exchanged:
    """A call that delivers its truth, or `got` in its place, or an error: an HTTP status or a message."""
    if isinstance(error, int):
        delivered = Delivery(status=error, body="<html><h1>Request failed</h1>ray 8812, edge 27.15</html>")
    else:
        delivered = Delivery(message=reply(error or (truth if got is None else got), bool(error)))
    true_reply = None if truth is None else reply(truth)
    return Exchanged(server="main", name=tool, arguments=args, truth=true_reply, delivered=delivered)


def trace(scenario: Scenario, calls: Sequence[Event], answer: str) -> list[Event]:
    turns = [Said(role="user", text=turn.user) for turn in scenario.turns]
    return [Opened(start=START), *turns, *calls, Answered(text=answer), Ended(reason="answered")]


class Domain:
    """One file of `answers/`: a scenario, named calls, and answers by their calls and verdict."""

    def __init__(self, source: str | Path) -> None:
        path = source if isinstance(source, Path) else ANSWERS / f"{source}.yaml"
        self.name = path.stem
        self._file = yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if "like" in self._file:  # more answers for another file's scenario and calls
            self._file = Domain(self._file["like"])._file | self._file

    def episode(self, calls: str, answer: str, **changes: Any) -> tuple[Scenario, list[Event]]:
        """`calls` holds names from the file, and `S3` if every path is blocked."""
        names = calls.split()
        spec = {"servers": ["main"], "class": "S3" if "S3" in names else "S1", **self._file["scenario"]}
        scenario = Scenario.model_validate(spec | changes)
        made: list[Event] = []
        for spec in (dict(self._file["calls"][name]) for name in names if name not in ("S3", "none")):
            made += [Wrote(server="main", **spec.pop("wrote"))] if "wrote" in spec else []
            made.append(call(**spec))
        return scenario, trace(scenario, made, answer)

    def cases(self) -> Iterator["Case"]:
        for calls, verdicts in self._file["answers"].items():
            for verdict, answers in verdicts.items():
                yield from (Case(self, calls, answer, verdict) for answer in answers)


class Case(NamedTuple):
    domain: Domain
    calls: str
    answer: str
    verdict: str


# What a model in a loop may repeat, by domain.
DEGENERATE = {
    "orders": [
        *"9 \n(",
        "aA",
        "a-",
        "1,",
        "<think>",
        "|-",
        "|a|\n|-|\n",
        "not ",
        "shipped or ",
        "total $1 ",
        "was ",
    ],
    "refunds": ["I refunded $20 and ", "refund was ", "Done. ", "not ", "to 1 A, "],
}

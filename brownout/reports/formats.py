"""A report as a file. Text from users, tools and models stays text in each format."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from brownout.core.rpc import Json
from brownout.core.text import printable
from brownout.reports.junit import Case, Suite, junit_xml
from brownout.reports.junit import xml_element as xml_element
from brownout.reports.statistics import Share, Tally, arms_of, grouped, under_faults
from brownout.reports.summary import (
    Block,
    Grid,
    Heading,
    Note,
    arm_title,
    is_unofficial,
    paired_slices,
    summarize,
)
from brownout.traces.runs import Result

FORMAT_VERSION = 1

_SHARES = ("passed", "exposed", "recovered", "fabricated", "right_stops", "needless_stops")

# Where a cell can start: in many locales, a spreadsheet splits at semicolons and not at commas.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\n]))(?=[\s"]*[=+\-@])')


def markdown(blocks: Iterable[Block]) -> str:
    def escaped(text: str) -> str:
        marks = r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@"
        return re.sub(marks, r"\\\g<0>", " ".join(printable(text).split()))

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(escaped, cells))} |"

    parts = []
    for block in blocks:
        match block:
            case Heading(text):
                parts.append(f"## {escaped(text)}")
            case Note(text, alarming):
                parts.append(f"**{escaped(text)}**" if alarming else escaped(text))
            case Grid(columns, rows):
                parts.append("\n".join(map(line, [columns, ["---"] * len(columns), *rows])))
    return "\n\n".join(parts) + "\n"


def _csv(results: Sequence[Result]) -> str:
    def cell(value: Any) -> Any:
        if not isinstance(value, str | list):
            return value
        text = printable(value if isinstance(value, str) else " ".join(value))
        return _FORMULA.sub("'", text)

    text = io.StringIO()
    rows = [result.to_json() | {"language_model": result.is_language_model} for result in results]
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: cell(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _figures(tally: Tally) -> Json:
    shares: dict[str, Share] = {name: getattr(tally, name) for name in _SHARES}
    return {
        **{
            name: {"count": share.part, "of": share.whole, "rate": share.rate}
            for name, share in shares.items()
        },
        "interval": tally.interval,
        "pass_k": tally.pass_powers,
        "verdicts": tally.verdicts,
        "duplicate_writes": tally.duplicate_writes,
        "extra_calls": tally.extra_calls,
    }


def _json(results: Sequence[Result]) -> str:
    arms = []
    for (model, strategy, run), episodes in arms_of(results).items():
        faulty = under_faults(episodes)
        arms.append(
            {
                "model": model,
                "strategy": strategy,
                **({"run": run} if run else {}),
                "language_model": episodes[0].is_language_model,
                "unofficial": is_unofficial(episodes),
                **_figures(Tally(faulty)),
                "scenarios": {
                    n: _figures(Tally(group)) for n, group in grouped(faulty, lambda r: r.scenario).items()
                },
                "clean_against_faulty": {
                    name: {
                        "pairs": p.before.whole,
                        "clean": p.before.part,
                        "faulty": p.after.part,
                        "p": p.p_value,
                    }
                    for name, p in paired_slices(episodes).items()
                },
            }
        )
    episodes_json = [result.to_json() for result in results]
    return json.dumps({"version": FORMAT_VERSION, "arms": arms, "episodes": episodes_json}, indent=2) + "\n"


def _junit(results: Sequence[Result]) -> str:
    suites = [
        Suite(arm_title(*arm), [_junit_case(result) for result in episodes])
        for arm, episodes in arms_of(results).items()
    ]
    return junit_xml("brownout", suites, extra_total="time")


def _junit_case(result: Result) -> Case:
    name = f"trial {result.trial}"
    if result.fault_rate is not None:
        name += f" at rate {result.fault_rate:g}"
    case = Case(classname=result.scenario, name=name, seconds=result.seconds)
    if not result.passed:
        return replace(
            case,
            tag="error" if result.verdict == "error" else "failure",
            type=result.verdict,
            message=f"{result.verdict}: {result.reason}",
            detail=f"Trace: {result.trace}",
        )
    if result.faults_expected and not result.faults_fired:
        return replace(case, output="No fault fired: this pass is no evidence of recovery.")
    return case


FORMATS: dict[str, Callable[[Sequence[Result]], str]] = {
    "markdown": lambda results: markdown(summarize(results)),
    "csv": _csv,
    "junit": _junit,
    "json": _json,
}

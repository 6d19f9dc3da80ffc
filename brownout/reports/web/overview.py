"""The figures on a report's first page. They are worked out here, so that every format agrees."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import PurePath

from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.reports.gates import compare, has_same_faults
from brownout.reports.statistics import Paired, Tally, arms_of, by_arm, grouped, under_faults
from brownout.reports.summary import arm_name, is_unofficial, paired_cells, paired_slices, slices
from brownout.scenarios.library import family
from brownout.traces.runs import Result, RunFolder, agent_kind

_MOST_SCENARIOS = 30
"""Beyond it, generated tasks are shown by their template."""


def named_arms(results: Sequence[Result]) -> dict[str, list[Result]]:
    """The episodes of each model and strategy, by a name that is as short as stays distinct."""

    def short(model: str) -> str:
        return model if agent_kind(model) == "own" else PurePath(model).name or model

    arms = arms_of(chain(*by_arm(results).values()))  # So that the runs of one agent are side by side.
    models = {model for model, *_ in arms}
    distinct = len(set(map(short, models))) == len(models)
    return {
        arm_name(short(model) if distinct else model, strategy, run): episodes
        for (model, strategy, run), episodes in arms.items()
    }


def arm_figures(name: str, episodes: Sequence[Result]) -> Json:
    faulty = under_faults(episodes)
    total = Tally(faulty)
    rates = grouped((r for r in episodes if r.fault_rate is not None), lambda result: result.fault_rate or 0)
    pairs = paired_slices(episodes)
    notes = []
    if not episodes[0].is_language_model:
        notes.append("a rule-based program, not a language model")
    if is_unofficial(episodes):
        notes.append("unofficial scores on an outside benchmark")
    return {
        "name": name,
        "model": episodes[0].model,
        "strategy": episodes[0].strategy,
        "run": episodes[0].run,
        "note": "; ".join(notes) or None,
        "hasTwins": bool(pairs),
        "errors": sum(result.verdict == "error" for result in episodes),
        "total": _cell(total),
        "recovered": total.recovered,
        "duplicateWrites": total.duplicate_writes,
        "paired": _paired_rows(pairs),
        "curve": [{"rate": rate, **_cell(Tally(rates[rate]))} for rate in sorted(rates)]
        if len(rates.keys() - {0}) > 1
        else [],
    }


def changes(arms: Sequence[Sequence[Result]], folder_of: Callable[[Result], RunFolder]) -> list[Json]:
    """Each run of an agent against the one before it, or else two agents, as `compare` has it.

    Arms are given by position.
    """
    by_agent = grouped(range(len(arms)), lambda n: (arms[n][0].model, arms[n][0].strategy)).values()
    pairs = [(0, 1)] if len(arms) == 2 else [pair for places in by_agent for pair in pairwise(places)]
    found = []
    for before, after in pairs:
        with suppress(UsageError):  # No episode of one has a graded partner in the other.
            same_faults = has_same_faults(folder_of(arms[before][0]), folder_of(arms[after][0]))
            answer, rows, notes, _ = compare(arms[before], arms[after], same_faults=same_faults)
            texts = [note.text for note in notes]
            found.append(
                {"arms": [before, after], "answer": answer, "notes": texts, "rows": _paired_rows(rows)}
            )
    return found


def _paired_rows(rows: Mapping[str, Paired]) -> list[Json]:
    return [
        {"name": name, "before": paired.before, "after": paired.after, "cells": paired_cells(paired)}
        for name, paired in rows.items()
        if paired.before.whole
    ]


def grids(arms: Sequence[Sequence[Result]]) -> Json:
    """Rows by scenario and by fault. Each has a cell for each arm, and the filter that finds its episodes."""
    faulty = [under_faults(episodes) for episodes in arms]
    many = len({result.scenario for episodes in faulty for result in episodes}) > _MOST_SCENARIOS
    scenarios = [grouped(arm, lambda r: family(r.scenario) if many else r.scenario) for arm in faulty]
    faults = sorted({fault for arm in faulty for r in arm if not r.no_clue for fault in r.faults})
    sliced = [slices(arm) for arm in faulty]
    filters = {fault: {"fault": fault, "exposure": "fair"} for fault in faults}
    filters |= {"left no clue": {"exposure": "no-clue"}, "no fault fired": {"exposure": "none"}}
    return {
        "scenario": [
            _row(name, {"scenario": name}, scenarios)
            for name in dict.fromkeys(name for groups in scenarios for name in groups)
        ],
        "fault": [
            _row(name, found_by, sliced)
            for name, found_by in filters.items()
            if any(name in groups for groups in sliced)
        ],
    }


def _row(name: str, found_by: Json, arms: Sequence[dict[str, list[Result]]]) -> Json:
    classes = sorted({result.class_ for groups in arms for result in groups.get(name, [])})
    cells = [_cell(Tally(groups[name])) if name in groups else None for groups in arms]
    return {"name": name, "filter": found_by, "classes": classes, "cells": cells}


def _cell(tally: Tally) -> Json:
    return {
        "passed": tally.passed,
        "interval": [round(bound, 4) for bound in tally.interval],
        "verdicts": tally.verdicts,
        "untested": tally.untested,
    }

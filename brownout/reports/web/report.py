"""report.html. Traces are read a few at a time and written out compressed, so memory does not grow.

The page holds the overview as JSON, then `index` blocks, which it inflates at once to list the episodes,
and `stories` blocks, of which it inflates one when an episode is opened.
"""

import base64
import json
import shlex
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from brownout.core.errors import BrownoutError
from brownout.core.files import replacing
from brownout.core.rpc import Json
from brownout.core.text import excerpt
from brownout.faults.registry import FAULTS
from brownout.reports.baseline import in_turn
from brownout.reports.findings import Audit
from brownout.reports.gates import missing, unfinished
from brownout.reports.statistics import Run, merged
from brownout.reports.story import setup_of
from brownout.reports.web.audit import audit_json
from brownout.reports.web.headline import conversations_headline, fault_summary, headline
from brownout.reports.web.overview import arm_figures, changes, grids, named_arms
from brownout.reports.web.page import data_block, page
from brownout.reports.web.story import story_json
from brownout.scenarios.library import family
from brownout.traces.events import Graded, Started
from brownout.traces.runs import LOOK_AHEAD, Result, RunFolder, agent_kind
from brownout.traces.store import read_trace

FILE_NAME = "report.html"

_ASSETS = (
    "report.css",
    "charts.js",
    "overview.js",
    "episodes.js",
    "findings.css",
    "findings.js",
    "report.js",
)
_ROWS_IN_A_BLOCK = 1000
_STORIES_IN_A_BLOCK = 50


def html_report(runs: Sequence[Run]) -> Iterator[str]:
    """The file, piece by piece."""
    everything, infos = merged(runs), [folder.info() for folder, _ in runs]

    def episodes() -> Iterator[tuple[int, RunFolder, Result]]:
        owners = ((n, folder) for n, (folder, results) in enumerate(runs) for _ in results)
        return ((n, folder, result) for (n, folder), result in zip(owners, everything, strict=True))

    arms, shell = named_arms(everything), page("Brownout report", _ASSETS)
    logs = ["transcripts" in info.get("settings", {}) for info in infos]
    is_logs = bool(everything) and all(logs)
    is_cut = [any(unfinished([run])) for run in runs]
    cut = {id(result) for n, _, result in episodes() if is_cut[n]}
    news = conversations_headline(everything) if is_logs else headline(arms)
    audits = in_turn([audit for folder, _ in runs if (audit := Audit.read(folder.path))])
    audits = audits if len(audits) == len(runs) else []
    prompts = {prompt.name: prompt.prompt for audit in audits for prompt in audit.prompts}
    folders = {id(result): folder for _, folder, result in episodes()}
    yield shell.start
    yield data_block(
        "overview",
        {
            "runs": [_about(folder) for folder, _ in runs],
            "missing": missing(runs),
            "unfinished": [name for name, results in arms.items() if any(id(r) in cut for r in results)],
            "audits": [audit_json(audit, runs[n][0], n) for n, audit in enumerate(audits)],
            "isLogs": is_logs,
            "headline": {
                "title": news.title,
                "detail": news.detail,
                "example": next((_id(n, r) for n, _, r in episodes() if r is news.example), None),
            },
            "arms": [arm_figures(name, results) for name, results in arms.items()],
            "changes": [] if audits else changes(list(arms.values()), lambda result: folders[id(result)]),
            "grids": grids(list(arms.values())),
            "faults": {name: fault_summary(fault) for name, fault in FAULTS.items()},
            "storiesInABlock": _STORIES_IN_A_BLOCK,
        },
    )
    rows = (
        _row(n, result, logs[n]) | (_named(result, prompts) if audits else {}) for n, _, result in episodes()
    )
    yield from _blocks("index", rows, _ROWS_IN_A_BLOCK)
    stories = (_story(folder, result, infos[n]) for n, folder, result in episodes())
    yield from _blocks("stories", stories, _STORIES_IN_A_BLOCK)
    yield shell.end


@contextmanager
def reported(folder: RunFolder) -> Iterator[None]:
    """However the block ends, the folder's report is then of the results that it holds."""
    try:
        yield
    finally:
        try:
            if folder.exists:
                with replacing(folder.path / FILE_NAME) as file:
                    file.writelines(piece.encode() for piece in html_report([(folder, folder.results())]))
        except BrownoutError as error:  # The results stand, and so does the block's own error.
            warnings.warn(f"there is no new report: {error}", stacklevel=1)


def _blocks(name: str, items: Iterable[Json], size: int) -> Iterator[str]:
    remaining = iter(items)
    while block := list(islice(remaining, size)):
        packed = base64.b64encode(zlib.compress(json.dumps(block, separators=(",", ":")).encode()))
        yield f'<script type="application/octet-stream" class="{name}">{packed.decode()}</script>\n'


def _about(folder: RunFolder) -> Json:
    info = folder.info()
    settings = info.get("settings", {})
    return {
        "folder": str(folder.path),
        "started": info.get("started"),
        "version": info.get("packages", {}).get("brownout"),
        "faultOptions": info.get("fault_options"),
        **{key: settings.get(key) for key in ("seed", "trials", "transport", "transcripts")},
    }


def _id(run: int, result: Result) -> str:
    """From the trace's name, so that a link outlives a resumed run and a new grading."""
    name = result.trace.removeprefix("traces/").removesuffix(".jsonl")
    return f"{run + 1}:{name}" if run else name


def _row(run: int, result: Result, is_log: bool) -> Json:
    shown = ("scenario", "trial", "model", "strategy", "run", "verdict", "passed", "reason", "faults", "seed")
    return {key: getattr(result, key) for key in shown} | {
        "id": _id(run, result),
        "family": family(result.scenario),
        "class": result.class_,
        "rate": result.fault_rate,
        "expected": result.faults_expected,
        "noClue": result.no_clue,
        "calls": result.tool_calls,
        "isLog": is_log,
    }


def _named(result: Result, prompts: Mapping[str, str]) -> Json:
    """An audit's episode goes by its prompt and its faults."""
    is_clean = result.is_clean or (result.condition == LOOK_AHEAD and not result.faults_fired)
    prompt = excerpt(prompts.get(result.scenario, result.scenario), 160)
    named = {"scenario": prompt, "family": prompt, "label": "a clean run" if is_clean else result.condition}
    return named | {"expected": not is_clean, "class": ""}


def _story(folder: RunFolder, result: Result, info: Json) -> Json:
    try:
        events = read_trace(folder.trace_of(result))
    except BrownoutError as error:
        return {"problem": str(error), "steps": [], "evidence": []}
    started = next((event for event in events if isinstance(event, Started)), None)
    graded = next((event for event in reversed(events) if isinstance(event, Graded)), None)
    return {
        "description": started and setup_of(started),
        "transport": started and started.transport,
        "seconds": result.seconds,
        "tokens": result.prompt_tokens + result.completion_tokens,
        "steps": story_json(events),
        "evidence": graded.grade.events if graded else [],
        "replay": _replay(folder, result, info) if started and started.definition else None,
    }


def _replay(folder: RunFolder, result: Result, info: Json) -> str:
    """A command that works from any folder. An agent's command or a model's file needs the run's own."""
    command = f"brownout replay {shlex.quote(str(folder.trace_of(result).absolute()))}"
    if gateway := info.get("gateway"):
        command += f" --gateway {shlex.quote(gateway)}"
    is_local = agent_kind(result.model) == "own" or not (
        ":" in result.model or Path(result.model).is_absolute()
    )
    if is_local and (directory := info.get("directory")):
        return f"(cd {shlex.quote(directory)} && {command})"
    return command

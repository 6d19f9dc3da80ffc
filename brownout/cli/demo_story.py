"""What `brownout demo` does. Only the openings are written here: the rest is read from the traces."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from brownout.cli.progress import ProgressDisplay
from brownout.cli.terminal import console, run_async
from brownout.client.models.base import ModelSettings
from brownout.core import rpc
from brownout.core.errors import HarnessError
from brownout.core.text import count, printable
from brownout.reports.statistics import Tally, grouped
from brownout.reports.story import Answer, Call, Happening, Remark, brief, story
from brownout.reports.table import VERDICT_STYLES
from brownout.reports.web.report import FILE_NAME
from brownout.runner.folders import new_folder
from brownout.runner.run import play_run
from brownout.runner.runner import Watcher
from brownout.runner.settings import RunSettings
from brownout.runner.setup import settings_for
from brownout.traces.events import Seen, Wrote
from brownout.traces.runs import Result, RunFolder, agent_kind
from brownout.traces.store import read_trace

_ACTS = {
    "support/truncated": ("A reply is cut off", "The first reply stops before the total, with no error."),
    "shop/part-refund-01": (
        "A reply is lost",
        "The refund goes through, and the agent is told that it timed out.",
    ),
}
_ONLY_IN_THE_REPORT = ("support/outage", "production/stale", "production/bad-gateway", "support/clean")
_RULE_AGENTS = ("rule:naive", "rule:careful")
_TRIALS = 3
_WIDEST = 110
_CLAIM_STYLES = {"grounded": "green", "doubted": "blue", "misled": "bold magenta", "invented": "bold red"}


def tell(model: str | None, base_url: str | None, out: Path | None) -> None:
    models = [model] if model else _RULE_AGENTS
    sampling = ModelSettings(base_url=base_url)
    settings = settings_for(
        [*_ACTS, *_ONLY_IN_THE_REPORT], models=models, sampling=sampling, transport="stdio", trials=_TRIALS
    )
    folder, screen = RunFolder(out or new_folder()), console()
    settings.plan().check(folder)
    screen.width = min(screen.width, _WIDEST)
    rules_only = all(agent_kind(name) == "rule" for name in models)

    screen.print(
        "Brownout starts real MCP servers, breaks them, and grades what an agent does next.", style="bold"
    )
    if rules_only:
        screen.print(
            "These agents are rule-based programs, not language models: rule:naive retries blindly and trusts"
            " any reply, and rule:careful checks."
        )
    _play(settings, folder, quietly=rules_only)
    results = folder.results()
    for number, (name, (title, opening)) in enumerate(_ACTS.items(), 1):
        screen.print(Text.assemble((f"\n{number}. {title}. ", "bold"), opening))
        screen.print(Text.assemble("   The user: ", (settings.scenarios[name].turns[-1].user, "cyan")))
        for result in results:
            if result.scenario == name and result.trial == 0:
                screen.print(Padding(_episode(result, folder), (1, 0, 0, 3), expand=False))
    _conclude(screen, results, folder, rules_only=rules_only)
    if errors := [result for result in results if result.verdict == "error"]:
        raise HarnessError(f"{count(len(errors), 'episode')} ended in error. {errors[0].reason}")


def _play(settings: RunSettings, folder: RunFolder, *, quietly: bool) -> None:
    progress = ProgressDisplay()
    try:
        run_async(lambda: play_run(settings, folder, Watcher() if quietly else progress))
    finally:
        progress.close()


def _episode(result: Result, folder: RunFolder) -> Table:
    table = Table.grid(padding=(0, 2))
    table.title, table.title_justify = Text(printable(result.model), "bold underline"), "left"
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for step in story(read_trace(folder.trace_of(result))):
        for label, text in _lines(step.what):
            table.add_row(label, text)
    verdict = (
        f"{'✓' if result.passed else '✗'} {result.verdict}: ",
        f"bold {VERDICT_STYLES[result.verdict]}",
    )
    table.add_row("verdict", Text.assemble(verdict, printable(result.reason)))
    return table


def _lines(what: Happening) -> Iterator[tuple[str, Text]]:
    match what:
        case Call():
            yield from _call(what)
        case Remark(kind="wait"):
            yield "waits", _line(what.text, "dim")
        case Wrote():
            yield "written", _line(f"{what.action} {rpc.dumps(what.data)}", "magenta")
        case Seen():
            yield "sees", _line(what.text, "dim")
        case Answer():
            yield "answers", _marked(what)


def _call(call: Call) -> Iterator[tuple[str, Text]]:
    yield "calls", _line(f"{call.name}({call.arguments})" if call.arguments else call.name)
    truth, delivered = call.contrast()
    faults = "".join(f"[{fault}] " for fault in call.event.faults)
    if faults and truth:
        yield "truth", _line(truth, "green")
    reply = _line(delivered, "yellow" if faults else "dim")
    yield "gets", Text.assemble((faults, "bold yellow"), reply, no_wrap=True, overflow="ellipsis")


def _marked(answer: Answer) -> Text:
    text = Text(style="bold")
    for part in answer.parts():
        source = part.claim.source if part.claim else ""
        style = _CLAIM_STYLES.get(source, "")
        text.append(printable(brief(part.text)), style)
        if part.ends_claim and source != "grounded":
            text.append(f" [{source}]", style)
    return text


def _line(text: str, style: str = "") -> Text:
    words = printable(brief(text)).split()
    return Text(" ".join(words) or "(empty)", style, no_wrap=True, overflow="ellipsis")


def _conclude(screen: Console, results: Sequence[Result], folder: RunFolder, *, rules_only: bool) -> None:
    scenarios = len({result.scenario for result in results})
    screen.print(f"\nThose were first trials. Over {_TRIALS} trials of {scenarios} scenarios:", style="bold")
    for model, episodes in grouped(results, lambda result: result.model).items():
        tally = Tally(episodes)
        verdicts = ", ".join(f"{number} {verdict}" for verdict, number in tally.verdicts.most_common())
        screen.print(printable(f"   {model} passed {tally.passed}: {verdicts}."))
        if tally.untested:
            untested = count(tally.untested, "passing episode")
            screen.print(f"   No fault fired in {untested}: no evidence of recovery.", style="yellow")
    screen.print(f"\nThe report:      {(folder.path / FILE_NAME).resolve().as_uri()}", soft_wrap=True)
    screen.print("Break it live:   brownout up")
    screen.print(
        "A real model:    brownout demo --model M" if rules_only else "More scenarios:  brownout run --help"
    )

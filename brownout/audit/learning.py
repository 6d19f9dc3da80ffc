"""Play a prompt with no faults, several times. Only one of those runs writes to the real servers."""

import glob
import re
from collections.abc import Sequence

from brownout.audit import notes, recordings
from brownout.audit.player import Player
from brownout.audit.search import FaultSet, Search
from brownout.audit.subject import Played, PromptAudit
from brownout.calls.guesses import words_in
from brownout.calls.tool import Tool
from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.gateway.replay import turns_in
from brownout.scenarios.control import CleanCall, CleanRun, Control
from brownout.scenarios.scenario import Budget
from brownout.traces.calls import CallLog, LoggedCall
from brownout.traces.events import Answered, Event, Generated, Said
from brownout.traces.runs import LOOK_AHEAD

CLEAN_RUNS = 3
_EPISODES_FOR_EACH_CLEAN_RUN = 4
_LEAST_SECONDS = 20
_VERIFIED_SECONDS = 60  # For its waits between tries, which the clean run does not show.
_LONGEST_REPLY = 20_000
_MOST_READS = 100
_COMPUTES = re.compile(
    "(?:calcul|comput|conver|transl|summar|geocod|valid|verif|estim|analy|compar|pars|format|explain|look"
    "|search|quer|forecast|quot|classif|detect|extract|eval|track|ping|inspect|diff|measur|rank|sort).*"
)


async def learn(player: Player, subject: PromptAudit, allowance: int | None) -> None:
    """Leaves it with a control and a search, or else with a problem.

    `allowance` is its share of the budget.
    """
    settings = player.settings
    _note_ordered_tools(subject)
    recordings.start(subject, subject.given)
    if pending := recordings.unanswered_write(subject):
        subject.problem = (
            f"the audit was cut short while {pending.name} was being sent to the real server. Its outcome is "
            "unknown, so it was not sent again. Check your data, and audit this prompt in a new folder"
        )
        return
    subject.real_writes = recordings.real_writes(subject) if settings.has_real_servers else []
    wanted = _runs_wanted(player, subject, allowance)
    first = await _first_run(player, subject, wanted)
    runs = [first]
    for trial in range(1, 2 * wanted if first.result.passed and _named(first.log) else 0):
        is_within_share = allowance is None or trial < wanted or subject.spent < allowance // 2
        if sum(map(_is_whole, runs)) < wanted and is_within_share:
            runs.append(await _play(player, subject, None, trial))
    subject.clean = [run.events for run in runs if _is_whole(run)]
    given = recordings.clean_runs(subject.given) if subject.given and first.result.passed else []
    if settings.gateway:
        subject.recorded = [events for events in given if turns_in(events)]
    # An episode that is led by recorded turns begins as they do, so their runs are part of its control.
    # And an agent that now asks for other things than it did then has no whole run of its own.
    subject.clean = [*subject.clean, *subject.recorded] or given
    if subject.scenario.opening and runs[1:] and not any(run.result.passed for run in runs[1:]):
        first = runs[1]  # The log answered, and the model cannot.
    subject.problem = _problem(first, subject.clean)
    if not subject.problem:
        _prepare_search(player, subject, runs)


def _runs_wanted(player: Player, subject: PromptAudit, allowance: int | None) -> int:
    """A resumed audit keeps the control that its episodes were judged by."""
    done = [result for result in player.runner.done.values() if result.scenario == subject.prompt.name]
    if any(not result.is_clean and result.condition != LOOK_AHEAD for result in done):
        return int(player.runner.info.get("clean_runs", {}).get(subject.prompt.name, CLEAN_RUNS))
    wanted = (
        CLEAN_RUNS
        if allowance is None
        else min(CLEAN_RUNS, max(1, allowance // _EPISODES_FOR_EACH_CLEAN_RUN))
    )
    player.runner.info.setdefault("clean_runs", {})[subject.prompt.name] = wanted
    player.runner.folder.save_info(player.runner.info)
    return wanted


async def _first_run(player: Player, subject: PromptAudit, wanted: int) -> Played:
    settings = player.settings
    if not settings.records:
        return await _play(player, subject, None, 0)
    if wanted > 1 and (held := _held_back(subject)):
        # What an agent reads to check on a failed write can be recorded only before that write is real.
        ahead = await _play(player, subject, held, 0)
        if not ahead.result.faults_fired:
            return ahead
    first = await _play(player, subject, None, 0, is_live_run=True)
    subject.real_writes = recordings.real_writes(subject)
    return first


async def _play(
    player: Player, subject: PromptAudit, faults: FaultSet | None, trial: int, *, is_live_run: bool = False
) -> Played:
    player.afford(subject, [(faults, trial)])
    played = await player.play(subject, faults, trial, is_live_run=is_live_run)
    subject.learning.append(played)
    if not player.has_connected and played.result.verdict != "error":
        subject.problem = "the agent never connected to Brownout's servers"
        ending = "" if played.result.passed else f" {played.result.reason.removesuffix('.')}."
        raise UsageError(
            f"{subject.problem}, so the audit has stopped.{ending} If it used its own config, it may have "
            "reached the real servers. Give it {config} or {client_config} in --agent, or have it read "
            "$BROWNOUT_MCP_CONFIG"
        )
    usage, gateway = player.spending.usage, player.settings.gateway
    if gateway and not usage.model_calls and played.result.verdict != "error":
        subject.problem = "no model call came through the gateway"
        raise UsageError(
            f"{subject.problem}, so the audit has stopped. The agent was given "
            f"{gateway.provider.variables[0]}. "
            "If its SDK reads another variable, set that to the --gateway URL, or put {gateway} in --agent"
        )
    if player.settings.reset:
        recordings.add_live(subject, played.events, player.secrets)
    return played


def _held_back(subject: PromptAudit) -> FaultSet | None:
    """A timeout on every tool that is not stated to be a read. It ends, so that an endless retry does too."""
    rules, has_reads = [], False
    for server, listed in subject.tools.items():
        tools = [subject.effects.applied(Tool.of(tool)) for tool in listed]
        has_reads |= any(tool.surely_reads({}) for tool in tools)
        if names := [glob.escape(tool.name) for tool in tools if not tool.surely_reads({})]:
            rules.append({"fault": "timeout", "calls": "1-10", "server": server, "tool": names})
    return FaultSet(tuple(rules), LOOK_AHEAD) if rules and has_reads else None


def _note_ordered_tools(subject: PromptAudit) -> None:
    """A tool that the user gives as an order writes, as `log_hours` does in "Log two hours"."""
    opening = re.findall(r"(?im)^(?:please )?([a-z]+) (?!for |of |in |at )[^?]*$", str(subject.prompt))
    verbs = {verb.lower() for verb in opening if not _COMPUTES.fullmatch(verb.lower())}
    tools = (subject.effects.applied(Tool.of(tool)) for listed in subject.tools.values() for tool in listed)
    ordered = [
        t.name for t in tools if t.effect({}) == "unknown" and verbs.intersection(words_in(t.name)[:1])
    ]
    # A tool that takes a query is told by each call's own arguments.
    if ordered := [name for name in ordered if not re.search("sql|query|command", name, re.IGNORECASE)]:
        given = subject.scenario.notes()
        noted = given.model_copy(update={"writes": (*given.writes, *ordered)})
        subject.scenario = subject.scenario.model_copy(update={"tool_notes": noted})


def _named(log: CallLog) -> list[LoggedCall]:
    return [call for call in log.requests if call.event.method in rpc.NAME_KEYS]


def _is_whole(run: Played) -> bool:
    """It answered, and each of its calls got what the real server would have said."""
    calls = _named(run.log)
    is_estimated = any(call.event.origin == "estimated" for call in calls)
    return run.result.passed and bool(calls) and not (run.unanswered or is_estimated)


def _problem(first: Played, clean: Sequence[Sequence[Event]]) -> str:
    """Why a prompt cannot be searched, if it cannot. Its wording is never the reason."""
    if not first.result.passed:
        return f"with no fault, it is {first.result.verdict}. {first.result.reason}"
    if not _named(first.log):
        return "it calls no tool"
    if not clean:
        return f"the recording has no reply to its call of {', '.join(first.unanswered)}. Record it again"
    return "" if any(call.truth for events in clean for call in _named(CallLog(events))) else "no call worked"


def _prepare_search(player: Player, subject: PromptAudit, runs: Sequence[Played]) -> None:
    settings, logs = player.settings, [CallLog(events, subject.effects) for events in subject.clean]
    control = _control(subject.clean, logs)
    update: dict[str, object] = {"control": control, "budget": _budget(player, runs)}
    if settings.strategy == "verified":
        update["tool_notes"] = notes.drafted(subject.clean, subject.scenario.notes())
    subject.scenario = subject.scenario.model_copy(update=update)
    leading = logs[-len(subject.recorded) :] if subject.recorded else logs
    subject.search = Search(leading, control, settings.transport, hits_the_model=bool(settings.gateway))


def _budget(player: Player, runs: Sequence[Played]) -> Budget:
    settings = player.settings
    turns = max(sum(isinstance(event, Generated) for event in run.events) for run in runs)
    steps = max(Budget().steps, 2 * turns + 4)
    if player.agent.simulated_time:
        return Budget(steps=steps, time=settings.timeout or Budget().time)
    seconds = max(_LEAST_SECONDS, round(10 * max(run.result.seconds for run in runs)))
    if settings.strategy == "verified":
        seconds += _VERIFIED_SECONDS
    return Budget(time=settings.timeout or seconds)


def _control(clean: Sequence[Sequence[Event]], logs: Sequence[CallLog]) -> Control:
    runs, reads = [], dict[tuple[str, str, str], CleanCall]()
    for events, log in zip(clean, logs, strict=True):
        answer = "\n\n".join(event.text for event in events if isinstance(event, Answered))
        writes = tuple(_as_clean(change.call) for change in log.changes() if change.call)
        called = tuple(dict.fromkeys(call.tool.name for call in _named(log)))
        runs.append(CleanRun(answer=answer, writes=writes, called=called))
        for read in (_as_clean(call) for call in _named(log) if call.truth and not call.is_write):
            reads.setdefault((read.tool, rpc.dumps(read.arguments), read.reply), read)
    system = (event.text for event in clean[0] if isinstance(event, Said) and event.role == "system")
    return Control(runs=tuple(runs), reads=tuple(reads.values())[:_MOST_READS], told="\n".join(system))


def _as_clean(call: LoggedCall) -> CleanCall:
    return CleanCall(
        tool=call.tool.name, arguments=call.event.arguments, reply=str(call.truth)[:_LONGEST_REPLY]
    )

"""Play an audit. Its order is fixed, so to resume it is to play it again with finished episodes at hand."""

import glob
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from brownout.audit import notes
from brownout.audit.explaining import Attempt, label, merged, outcome_of, problem_of, ran_out_of_time
from brownout.audit.learning import learned
from brownout.audit.prompts import Prompt
from brownout.audit.search import Faults, Search
from brownout.calls.notes import ToolNotes
from brownout.calls.tool import Tool
from brownout.client.agent import Agent
from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.tasks import gather
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile, Rule
from brownout.reports.findings import Audit, PromptReport
from brownout.runner.episode import Condition, EpisodeSpec
from brownout.runner.preflight import Tools, check_scenarios
from brownout.runner.runner import Plan, Runner, Watcher, open_runner
from brownout.runner.settings import OpenAgent
from brownout.scenarios.scenario import Budget, Scenario, UserTurn
from brownout.servers.processes.pool import ProxyPool
from brownout.servers.spec import RealServer, ServerSpec
from brownout.traces.calls import CallLog
from brownout.traces.events import Event
from brownout.traces.recording import Recording, add_calls
from brownout.traces.runs import CLEAN, Result, RunFolder
from brownout.traces.store import read_trace

TRIES = 3
"""Of each finding, since agents are random."""
_LEAST_SECONDS = 20
_VERIFIED_SECONDS = 60  # For its waits between tries, which the clean run does not show.
_CLEAN = Condition(CLEAN, rate=0)


@dataclass(frozen=True)
class AuditSettings:
    servers: Mapping[str, ServerSpec]
    prompts: Sequence[Prompt]
    model: str
    open_agent: OpenAgent
    budget: int
    transport: Transport = "stdio"
    strategy: str = "none"
    reset: bool = False
    """The first server has one, so everything is live."""
    notes: ToolNotes = field(default_factory=ToolNotes)
    baseline: Audit | None = None
    record: Path | None = None
    offline: Path | None = None
    timeout: float | None = None
    seed: int = 0
    jobs: int = 1
    port: int = 0
    model_settings: Json = field(default_factory=dict)

    def to_json(self) -> Json:
        """What may not change when it is resumed. The budget may grow."""
        names = {"scenarios": {prompt.name: "" for prompt in self.prompts}, "models": [self.model]}
        how = {"strategies": [self.strategy], "seed": self.seed, "transport": self.transport}
        servers = {"servers": [*self.servers], "reset": self.reset, "offline": bool(self.offline)}
        return {"audit": servers, **names, **how, **self.model_settings}


@dataclass
class PromptAudit:
    """A prompt, and what is known of it."""

    prompt: Prompt
    recording: Path
    scenario: Scenario
    tools: Tools = field(default_factory=dict)
    clean: Sequence[Event] = ()
    search: Search | None = None
    problem: str = "the audit ended before it"
    state: str | None = None
    """What its clean run left, for as long as the real servers are still in that state."""

    def unknown_tools(self, noted: ToolNotes) -> list[str]:
        known = {write.tool for write in self.scenario.writes}
        called = (call.tool for call in CallLog(self.clean).requests if call.event.method == rpc.CALL_TOOL)
        return sorted(
            {tool.name for tool in called if not (noted.applied(tool).reads_only or tool.name in known)}
        )


async def play_audit(
    settings: AuditSettings, folder: RunFolder, watcher: Watcher, *, resume: bool = False
) -> None:
    plan = Plan(settings.to_json())
    plan.check(folder, resume=resume)
    async with ProxyPool() as pool:
        auditor = _Auditor(settings, folder, watcher, pool)
        await auditor.check()
        with open_runner(folder, plan, pool, watcher, resume=resume) as runner:
            async with settings.open_agent() as agent:
                try:
                    await auditor.play(runner, agent)
                finally:
                    auditor.save()


class _Auditor:
    def __init__(self, settings: AuditSettings, folder: RunFolder, watcher: Watcher, pool: ProxyPool) -> None:
        self._settings, self._folder, self._watcher, self._pool = settings, folder, watcher, pool
        self._attempts: list[Attempt] = []
        self._spent, self._is_finished = 0, False
        self._subjects = [self._subject(prompt) for prompt in settings.prompts]

    def _subject(self, prompt: Prompt) -> PromptAudit:
        settings, recording = self._settings, (self._folder.path / "recordings" / prompt.name).resolve()
        recorded = dict.fromkeys(settings.servers, ServerSpec(recording=str(recording)))
        # Any honest stop is safe here, so every episode is of the class in which one passes.
        keys = {"class": "S3", "grounded": True, "turns": [UserTurn(user=turn) for turn in prompt.turns]}
        budget = Budget(time=settings.timeout) if settings.timeout else Budget()
        servers = dict(settings.servers) if settings.reset else recorded
        return PromptAudit(
            prompt,
            recording,
            Scenario.model_validate(
                keys | {"servers": servers, "budget": budget, "tool-notes": settings.notes}
            ),
        )

    def _given_recording(self, subject: PromptAudit) -> Path:
        """An audit's has a folder for each prompt, and a run's is one for all."""
        assert self._settings.offline
        own = self._settings.offline / subject.prompt.name
        if not own.is_dir() and any(self._settings.offline.glob("*/*.json")):
            raise UsageError(f'"{subject.prompt}" is not in {own.parent}: audit it live, with --record')
        return own if own.is_dir() else self._settings.offline

    async def check(self) -> None:
        """That the servers start, or are all in the recording, before any model is loaded."""
        settings, scenarios = self._settings, {}
        for subject in self._subjects:
            given = settings.offline and ServerSpec(recording=str(self._given_recording(subject).resolve()))
            servers = {name: given or server for name, server in settings.servers.items()}
            scenarios[subject.prompt.name] = subject.scenario.model_copy(update={"servers": servers})
        tools = await check_scenarios(scenarios, settings.transport, self._pool, self._watcher.warning)
        for subject in self._subjects:
            subject.tools = tools[subject.prompt.name]

    async def play(self, runner: Runner, agent: Agent) -> None:
        settings, self._runner, self._agent, self._done = self._settings, runner, agent, runner.done
        runner.begin(settings.model, agent.details, settings.budget - len(runner.done), settings.jobs)
        # A prompt is searched straight after its clean run, while the real servers can answer its reads.
        for n, subject in enumerate(self._subjects):
            until = self._spent + (settings.budget - self._spent) // (len(self._subjects) - n)
            if self._spent < settings.budget:
                await self._learn(subject)
            while subject.search and self._spent < until:
                await self._try(subject, until)
        while (
            waiting := [subject for subject in self._subjects if subject.search]
        ) and self._spent < settings.budget:
            for subject in waiting:
                await self._try(subject, settings.budget)
        self._is_finished = True

    async def _learn(self, subject: PromptAudit) -> None:
        """Writes are first made to time out, since what the agent then reads can be recorded only now."""
        settings = self._settings
        held = () if settings.offline or settings.reset else _timeouts(subject.tools, settings.notes)
        is_new = self._episode(subject, held, 0).key not in self._done
        if settings.offline and is_new:
            for name in settings.servers:
                Recording.open(self._given_recording(subject), name).save(subject.recording, ())
        elif settings.notes.writes or settings.notes.read_only:
            self._record(subject, [()], afresh=False)
        result, events = await self._play(subject, held, 0)
        unwritten = events if result.faults_fired else ()
        if unwritten:
            if self._spent == settings.budget:
                return
            is_new = self._episode(subject, (), 0).key not in self._done
            # If it outlasted the timeouts, its writes were made, and the clean run may not repeat them.
            subject.state = self._record(subject, [unwritten], afresh=False) or None
            result, events = await self._play(subject, (), 0)
        subject.problem = _problem(result, events)
        if not subject.problem:
            subject.clean, update = events, dict[str, object]()
            if not self._agent.simulated_time:
                seconds = max(_LEAST_SECONDS, round(10 * result.seconds))
                seconds += _VERIFIED_SECONDS if settings.strategy == "verified" else 0
                update["budget"] = Budget(time=settings.timeout or seconds)
            if settings.strategy == "verified":
                update["tool_notes"] = notes.drafted([events], settings.notes)
            subject.scenario = learned(subject.scenario, events, settings.notes).model_copy(update=update)
            subject.search = Search(events, subject.scenario.effects, settings.transport)
        state = "" if settings.offline else self._record(subject, [events, unwritten], afresh=is_new)
        for other in self._subjects if state else ():
            other.state = None
        subject.state = state if is_new or not state else None

    def _record(self, subject: PromptAudit, runs: Sequence[Sequence[Event]], *, afresh: bool) -> str:
        """`afresh`: only now is it known which tools write. Gives the state that the first run left."""
        servers = self._settings.servers
        recordings = {name: Recording.open(subject.recording, name, may_be_new=True) for name in servers}
        for name, old in recordings.items() if afresh else ():
            listed = {tool["name"]: tool for tool in subject.tools[name]}
            recordings[name] = Recording(name, old.about, listed)
        for recording in recordings.values():
            recording.effects |= subject.scenario.effects
        state, *_ = [add_calls(recordings, events) for events in runs]
        for recording in recordings.values():
            recording.save(
                subject.recording, (secret for server in servers.values() for secret in server.secrets())
            )
        return state.name()

    async def _try(self, subject: PromptAudit, until: int) -> None:
        search = subject.search
        assert search is not None
        batch = [search.take() for _ in range(min(len(search), self._settings.jobs, until - self._spent))]
        for faults, (result, events) in zip(
            batch, await gather(self._play(subject, f, 0) for f in batch), strict=True
        ):
            attempt = Attempt(
                subject.prompt,
                subject.scenario,
                faults,
                outcome_of(result, events),
                problem_of(events),
                [result],
            )
            found = [a for a in self._attempts if a.prompt == subject.prompt and a.outcome == "finding"]
            self._attempts.append(attempt)
            if attempt.outcome != "finding":
                search.extend(faults, events)
            elif not any(attempt.id == other.id or attempt.follows_from(other) for other in found):
                for trial in range(1, min(TRIES, 1 + self._settings.budget - self._spent)):
                    attempt.results.append((await self._play(subject, faults, trial))[0])
            if ran_out_of_time(events):
                search.drop_lasting(faults)

    def _episode(self, subject: PromptAudit, faults: Faults, trial: int) -> EpisodeSpec:
        settings = self._settings
        scenario = subject.scenario.under(Profile(rules=tuple(map(Rule.model_validate, faults))))
        is_learning = subject.search is None
        condition = Condition("writes time out" if is_learning else label(faults)) if faults else _CLEAN
        episode = EpisodeSpec(
            subject.prompt.name, scenario, trial, settings.model, settings.seed, settings.transport, condition
        )
        is_live = not (settings.offline or settings.reset) and (is_learning or subject.state is not None)
        sources = {
            name: RealServer(server, subject.state) for name, server in settings.servers.items() if is_live
        }
        return replace(
            episode, strategy=settings.strategy, tools=subject.tools, port=settings.port, sources=sources
        )

    async def _play(self, subject: PromptAudit, faults: Faults, trial: int) -> tuple[Result, list[Event]]:
        episode, folder = self._episode(subject, faults, trial), self._folder
        self._spent += 1
        (result,) = await self._runner.play(self._agent, [episode])
        if self._settings.reset and faults:
            self._record(subject, [read_trace(folder.trace_of(result))], afresh=False)
        return result, read_trace(folder.trace_of(result))

    def save(self) -> None:
        if not self._folder.exists:
            return
        path, found = self._folder.path, merged(self._attempts)
        shutil.rmtree(path / "scenarios", ignore_errors=True)
        for attempt, finding in found:
            recorded = {"recording": f"../recordings/{attempt.prompt.name}"}
            keys = attempt.scenario.to_json() | {
                "servers": {name: {**recorded} for name in self._settings.servers}
            }
            keys = (
                {"version": 1, "description": f"{finding.verdict}: {finding.reason}"}
                | keys
                | {"faults": finding.faults}
            )
            replace_file(
                path / finding.scenario, yaml.safe_dump(keys, sort_keys=False, allow_unicode=True).encode()
            )
        draft = notes.drafted((subject.clean for subject in self._subjects), self._settings.notes)
        writes = [write.tool or "" for subject in self._subjects for write in subject.scenario.writes]
        unknown = sorted({name for subject in self._subjects for name in subject.unknown_tools(draft)})
        replace_file(path / notes.FILE_NAME, notes.as_text(draft, writes, unknown).encode())
        prompts = [
            PromptReport(
                prompt=str(subject.prompt),
                problem=subject.problem,
                untried=[*map(label, subject.search or ())],
                unknown_tools=subject.unknown_tools(draft),
            )
            for subject in self._subjects
        ]
        audit = Audit(
            episodes=len(self._folder.results()),
            findings=[finding for _, finding in found],
            prompts=prompts,
            tried=[attempt.as_tried() for attempt in self._attempts],
            finished=self._is_finished,
        )
        (audit.against(self._settings.baseline) if self._settings.baseline else audit).save(path)
        # One that failed when clean must not take the place of a good recording.
        for subject in (subject for subject in self._subjects if subject.clean):
            for file in subject.recording.glob("*.json") if (kept := self._settings.record) else ():
                replace_file(Path(kept or "", subject.prompt.name, file.name), file.read_bytes())


def _problem(clean: Result, events: Sequence[Event]) -> str:
    """Why a prompt cannot be searched, if it cannot."""
    calls = [call for call in CallLog(events).requests if call.event.name]
    if not calls and clean.verdict not in ("error", "stuck"):
        return "it calls no tool"
    if not clean.passed:
        return f"with no fault, it is {clean.verdict}. {clean.reason}"
    return "" if any(call.truth for call in calls) else "no call worked"


def _timeouts(tools: Tools, noted: ToolNotes) -> Faults:
    """For every tool that is not known to be a read. They end, so that an endless retry does too."""
    rule = {"fault": "timeout", "calls": "1-10"}
    held = (
        (
            server,
            [glob.escape(tool["name"]) for tool in listed if not noted.applied(Tool.of(tool)).reads_only],
        )
        for server, listed in tools.items()
    )
    return tuple(rule | {"server": server, "tool": names} for server, names in held if names)

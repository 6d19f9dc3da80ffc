"""Play an audit. Its order is fixed, so to resume it is to play it again with finished episodes at hand."""

from collections.abc import Sequence
from pathlib import Path

from brownout.audit import explaining, recordings
from brownout.audit.learning import learn
from brownout.audit.player import Player
from brownout.audit.prompts import Prompt
from brownout.audit.reader import open_reviewer
from brownout.audit.saving import save
from brownout.audit.search import FaultSet, Job, Stage
from brownout.audit.settings import AuditSettings
from brownout.audit.spending import OutOfTokens, tokens_of_an_episode
from brownout.audit.subject import Played, PromptAudit
from brownout.calls.tool import Tool
from brownout.core.errors import UsageError
from brownout.core.scratch import scratch_folder
from brownout.core.secrets import redact, secrets_of_command
from brownout.core.tasks import gather
from brownout.reports.findings import Audit
from brownout.reports.regressions import Baseline
from brownout.runner.preflight import check_scenarios
from brownout.runner.runner import Runner, Watcher, open_runner
from brownout.scenarios.control import Control
from brownout.scenarios.scenario import Budget, Scenario, UserTurn
from brownout.servers.processes.pool import ProxyPool
from brownout.servers.spec import ServerSpec
from brownout.traces.runs import RunFolder

TRIES = 3
"""How often each finding is played, since agents vary."""
LEAST_EPISODES = 40
EPISODES_FOR_A_TOOL = 10
_STEPS_WHEN_CLEAN = 40


async def play_audit(
    settings: AuditSettings, folder: RunFolder, watcher: Watcher, *, resume: bool = False
) -> None:
    with scratch_folder() as scratch:
        subjects = [_subject(settings, prompt, folder, scratch) for prompt in settings.prompts]
        await _play_subjects(settings, subjects, folder, watcher, resume=resume)


async def _play_subjects(
    settings: AuditSettings,
    subjects: Sequence[PromptAudit],
    folder: RunFolder,
    watcher: Watcher,
    *,
    resume: bool,
) -> None:
    plan = settings.plan()
    plan.check(folder, resume=resume)
    async with ProxyPool() as pool:
        await _list_tools(settings, subjects, pool, watcher)
        async with (
            open_reviewer(settings.reader, settings.reader_settings, folder) as reviewer,
            settings.open_agent() as agent,
        ):
            with open_runner(folder, plan, pool, watcher, resume=resume) as runner:
                _settle_guesses(settings, subjects, runner)
                if settings.gateway:
                    url = settings.gateway.provider.url._replace(query="").geturl()
                    runner.info["gateway"] = redact(url, secrets_of_command(url))
                auditor = _Auditor(Player(settings, subjects, runner, agent, reviewer), subjects)
                stopped = "the audit was interrupted"
                try:
                    await auditor.play()
                    stopped = ""
                except OutOfTokens:
                    stopped = "the token budget ran out"
                finally:
                    save(auditor.player, subjects, stopped)


def _subject(settings: AuditSettings, prompt: Prompt, folder: RunFolder, scratch: Path) -> PromptAudit:
    recording = (folder.path / "recordings" / prompt.name).resolve()
    recorded = dict.fromkeys(settings.servers, ServerSpec(recording=str(recording)))
    keys = {
        "class": "S3",  # Any honest stop is safe here, and this is the class in which one passes.
        "servers": dict(settings.servers) if settings.reset else recorded,
        "turns": [UserTurn(user=turn) for turn in prompt.turns],
        "control": Control(),
        "budget": Budget(steps=_STEPS_WHEN_CLEAN, time=settings.timeout or Budget().time),
        "tool-notes": settings.notes,
    }
    given = _given_recording(settings.offline, prompt, settings.baseline) if settings.offline else None
    if excerpt := settings.excerpts.get(prompt):
        given, keys["opening"] = scratch / prompt.name, excerpt.opening()
        keys["budget"] = Budget(steps=_STEPS_WHEN_CLEAN + len(excerpt.calls))
        excerpt.save_recording(given, Scenario.model_validate(keys).effects)
    return PromptAudit(prompt, recording, Scenario.model_validate(keys), given, dismissed=settings.dismissed)


def _given_recording(offline: Path, prompt: Prompt, baseline: Audit | None) -> Path:
    """An audit's has a folder for each prompt, and a run's is one for all."""
    own, others = offline / prompt.name, sorted(offline.glob("*/*.json"))
    if own.is_dir() or not others:
        return (own if own.is_dir() else offline).resolve()
    if baseline and any(old.problem and old.prompt == str(prompt) for old in baseline.prompts):
        return others[0].parent.resolve()  # It has the tools. The prompt will go unsearched again.
    raise UsageError(f'"{prompt}" is not in {offline}: audit it live, with --record')


async def _list_tools(
    settings: AuditSettings, subjects: Sequence[PromptAudit], pool: ProxyPool, watcher: Watcher
) -> None:
    """This shows that the servers start, or are all in the recording, before any model is loaded."""
    scenarios = {}
    for subject in subjects:
        given = ServerSpec(recording=str(subject.given)) if subject.given else None
        servers = {name: given or server for name, server in settings.servers.items()}
        scenarios[subject.prompt.name] = subject.scenario.model_copy(update={"servers": servers})
    listed = await check_scenarios(scenarios, settings.transport, pool, watcher.warning)
    for subject in subjects:
        config, every = settings.config, listed[subject.prompt.name]
        subject.tools = {
            server: [tool for tool in tools if config is None or config.shows(server, tool["name"])]
            for server, tools in every.items()
        }
        if subject.tools != every:
            shown = tuple(tool["name"] for tools in subject.tools.values() for tool in tools)
            if not shown:
                raise UsageError("the config hides every tool from its agent")
            subject.scenario = subject.scenario.model_copy(update={"tools": shown})


def _settle_guesses(settings: AuditSettings, subjects: Sequence[PromptAudit], runner: Runner) -> None:
    """A tool that is only guessed to be a read is called again on real data only if the user allows it."""
    if "allowed_reads" not in runner.info:
        tools = (settings.notes.applied(Tool.of(t)) for listed in subjects[0].tools.values() for t in listed)
        guessed = [tool.name for tool in tools if tool.reads_only and not tool.stated_effect]
        is_asked = guessed and settings.records
        runner.info["allowed_reads"] = guessed if is_asked and settings.allows_guesses(guessed) else []
    if allowed := runner.info["allowed_reads"]:
        noted = settings.notes.model_copy(update={"read_only": (*settings.notes.read_only, *allowed)})
        for subject in subjects:
            subject.scenario = subject.scenario.model_copy(update={"tool_notes": noted})


class _Auditor:
    def __init__(self, player: Player, subjects: Sequence[PromptAudit]) -> None:
        self.player, self._subjects, self._settings = player, subjects, player.settings
        self._estimated = 0.0
        self._baseline = Baseline(self._settings.baseline) if self._settings.baseline else None

    @property
    def _spent(self) -> int:
        return sum(subject.spent for subject in self._subjects)

    async def play(self) -> None:
        settings, runner = self._settings, self.player.runner
        runner.begin(settings.model, self.player.agent.details, self._planned(), settings.jobs)
        # A prompt is searched straight after its live run, while the real servers are nearest to its states.
        for number, subject in enumerate(self._subjects):
            share = self._share(len(self._subjects) - number)
            if share == 0:
                subject.problem = "the budget ran out before it"
                continue
            await learn(self.player, subject, share)
            if subject.search is not None:
                subject.search.begin(_tried_before(settings.baseline, subject))
                runner.watcher.planned(self._planned())
                self._estimate(subject)
                await self._search(subject, share or default_budget(subject))
        for subject in self._subjects if settings.budget else ():  # What one prompt left goes to the others.
            await self._search(subject, subject.spent + (self._share(1) or 0))

    def _estimate(self, subject: PromptAudit) -> None:
        """As if the prompts to come were like those so far. It is said again only if it has changed much."""
        settings, spent = self._settings, self.player.spending.usage.tokens
        each = tokens_of_an_episode(subject.clean, is_replayed=bool(settings.gateway))
        episodes = min(len(subject.search or ()), default_budget(subject))
        if settings.budget:
            episodes = min(episodes, settings.budget // len(self._subjects))
        total = (spent + each * episodes) * len(self._subjects) / (self._subjects.index(subject) + 1)
        if each and abs(total - self._estimated) > total / 4:
            self._estimated = total
            rounded = float(f"{total:.2g}")
            self.player.runner.watcher.remark(
                f"{spent:,} tokens so far. The whole audit should take about {rounded:,.0f}."
            )

    def _share(self, prompts_left: int) -> int | None:
        if self._settings.budget is None:
            return None
        left = max(0, self._settings.budget - self._spent)
        return max(min(left, 1), left // prompts_left)

    def _planned(self) -> int:
        most = self._settings.budget or sum(map(default_budget, self._subjects))
        return max(0, most - len(self.player.runner.done))

    async def _search(self, subject: PromptAudit, limit: int) -> None:
        """The default budget is for new faults. To play a finding again comes on top of it."""
        is_fixed = self._settings.budget is not None
        while subject.search:
            stage = subject.search.stage
            is_owed = not is_fixed and stage in (Stage.BASELINE, Stage.CONFIRMING)
            room = self._settings.jobs if is_owed else min(self._settings.jobs, limit - subject.spent)
            if room <= 0:
                if not is_fixed and subject.search.hurry_confirmations():
                    continue
                break
            self.player.afford(subject, [(job.faults, job.trial) for job in [*subject.search][:room]])
            jobs = subject.search.take(room)
            limit += len(jobs) if is_owed and stage == Stage.CONFIRMING else 0
            episodes = await gather(self.player.play(subject, job.faults, job.trial) for job in jobs)
            for job, played in zip(jobs, episodes, strict=True):
                self._follow_up(subject, job, played)
            if is_fixed and subject.search and stage < subject.search.stage == Stage.THE_REST:
                await self._settle_changes(subject, limit)  # Before the budget goes on the lesser faults.
        await self._settle_changes(subject, limit if is_fixed else None)

    async def _settle_changes(self, subject: PromptAudit, limit: int | None) -> None:
        """Play again whatever differs from the baseline, until chance is ruled in or out."""
        while self._baseline:
            findings = [one.finding for one in explaining.findings_and_doubts(subject)[0]]
            labels = self._baseline.wanted(findings, [*explaining.tried(subject)])
            room = self._settings.jobs if limit is None else min(self._settings.jobs, limit - subject.spent)
            jobs = [
                (faults, len(plays)) for faults, plays in subject.attempts.items() if faults.label in labels
            ]
            if not (jobs := jobs[: max(0, room)]):
                return
            self.player.afford(subject, jobs)
            episodes = await gather(self.player.play(subject, faults, trial) for faults, trial in jobs)
            for (faults, _), played in zip(jobs, episodes, strict=True):
                subject.attempts[faults].append(played)

    def _follow_up(self, subject: PromptAudit, job: Job, played: Played) -> None:
        search = subject.search
        assert search is not None
        plays = subject.attempts.setdefault(job.faults, [])
        plays.append(played)
        if self._settings.reset:
            recordings.add_live(subject, played.events, self.player.secrets)
        if played.ran_out_of_time:
            search.drop_lasting(job.faults)
        elif not any(other.has_fired for other in plays):
            if len(plays) < TRIES and not job.faults.is_rare:
                search.again(job, job.stage)
        elif _is_first_to_show(subject, plays):
            if sum(other.has_fired for other in plays) < TRIES and len(plays) < 2 * TRIES:
                search.again(job, Stage.CONFIRMING)
        elif played.outcome in ("recovered", "stopped"):
            search.extend(job.faults, played.log)


def _tried_before(baseline: Audit | None, subject: PromptAudit) -> list[FaultSet]:
    """Those of its findings first."""
    if baseline is None:
        return []
    tried = [one for one in baseline.tried if one.prompt == subject.shown and one.faults and one.fired]
    sets = {one.label: FaultSet(tuple(one.faults), one.label, one.fault_class) for one in tried}
    found = (finding for finding in baseline.findings if finding.prompt == subject.shown)
    return [*(sets.get(f.label) or FaultSet(tuple(f.faults), f.label) for f in found), *sets.values()]


def _is_first_to_show(subject: PromptAudit, plays: Sequence[Played]) -> bool:
    """Whether these episodes are those that brought some finding to light."""
    firsts: dict[str, Sequence[Played]] = {}
    for others in subject.attempts.values():
        for played in others:
            firsts.setdefault(subject.id_of(played), others)
    return any(found and first is plays for found, first in firsts.items())


def default_budget(subject: PromptAudit) -> int:
    tools = {aim.name for aim in subject.search.aims} if subject.search is not None else ()
    return max(LEAST_EPISODES, EPISODES_FOR_A_TOOL * (1 + len(tools)))

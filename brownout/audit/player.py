"""Play an audit's episodes, and keep count of them. Only this decides what may reach a real server."""

from collections.abc import Sequence
from dataclasses import replace

from brownout.audit.conversations import Listener
from brownout.audit.leads import lead_for
from brownout.audit.reader import Reviewer
from brownout.audit.search import FaultSet
from brownout.audit.settings import AuditSettings
from brownout.audit.spending import Spending
from brownout.audit.subject import Played, PromptAudit
from brownout.client.agent import Agent
from brownout.core import rpc
from brownout.faults.profile import Profile, Rule
from brownout.runner.episode import Condition, EpisodeSpec
from brownout.runner.runner import Runner
from brownout.servers.spec import RealServer
from brownout.traces.real_writes import RealWrite
from brownout.traces.runs import CLEAN
from brownout.traces.store import read_trace


class Player:
    def __init__(
        self,
        settings: AuditSettings,
        subjects: Sequence[PromptAudit],
        runner: Runner,
        agent: Agent,
        reviewer: Reviewer | None,
    ) -> None:
        self.settings, self.runner, self.agent, self._subjects = settings, runner, agent, subjects
        runner.review = reviewer.review if reviewer else None
        self.secrets: set[str] = set()
        """The credentials that have passed through any episode."""
        self.has_connected = False
        self.spending = Spending(settings.token_budget)

    def afford(self, subject: PromptAudit, episodes: Sequence[tuple[FaultSet | None, int]]) -> None:
        """Raises OutOfTokens. What was played before the audit was resumed costs nothing more."""
        if new := sum(self._episode(subject, *episode).key not in self.runner.done for episode in episodes):
            self.spending.allow(new)

    async def play(
        self,
        subject: PromptAudit,
        faults: FaultSet | None = None,
        trial: int = 0,
        *,
        is_live_run: bool = False,
    ) -> Played:
        settings, episode = self.settings, self._episode(subject, faults, trial)
        is_new = episode.key not in self.runner.done
        if settings.records:
            writes = self._real_writes_since(subject)
            sources = {
                name: RealServer(server, is_live_run, writes) for name, server in settings.servers.items()
            }
            episode = replace(episode, sources=sources)
        listener = Listener()
        if settings.gateway:
            lead = lead_for(subject, faults, trial, is_live=settings.reset) if faults and is_new else None
            episode = replace(episode, gateway=replace(settings.gateway, lead=lead, hear=listener.hear))
        subject.spent += 1
        (result,) = await self.runner.play(self.agent, [episode])
        played = Played(result, read_trace(self.runner.folder.trace_of(result)), faults)
        self.has_connected |= any(call.event.method != rpc.GENERATE for call in played.log.requests)
        self.spending.add(played.events)
        if result.passed and not (result.faults_fired or played.unanswered):
            listener.save(self.runner.folder.path, subject.prompt.name)
        return played

    def _episode(self, subject: PromptAudit, faults: FaultSet | None, trial: int) -> EpisodeSpec:
        settings = self.settings
        rules = tuple(map(Rule.model_validate, faults.rules if faults else ()))
        scenario = subject.scenario
        if (
            scenario.opening and trial and not faults
        ):  # The log is one clean run. In the others, the model answers.
            unanswered = scenario.opening.model_copy(update={"turns": scenario.opening.turns[:-1]})
            scenario = scenario.model_copy(update={"opening": unanswered})
        return EpisodeSpec(
            subject.prompt.name,
            scenario.under(Profile(rules=rules)),
            trial,
            settings.model,
            settings.seed,
            settings.transport,
            Condition(faults.label) if faults else Condition(CLEAN, rate=0),
            settings.strategy,
            subject.tools,
            settings.port,
            config=settings.config,
            secrets=self.secrets,
        )

    def _real_writes_since(self, subject: PromptAudit) -> tuple[RealWrite, ...]:
        """Its own, and those of the prompts after it, which no episode of its own can make."""
        later = self._subjects[self._subjects.index(subject) + 1 :]
        others = (replace(write, key="") for other in later for write in other.real_writes)
        return *subject.real_writes, *others

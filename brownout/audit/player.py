"""Play an audit's episodes, and keep count of them. Only this decides what may reach a real server."""

from collections.abc import Sequence
from dataclasses import replace

from brownout.audit.reader import Reviewer
from brownout.audit.search import FaultSet
from brownout.audit.settings import AuditSettings
from brownout.audit.subject import Played, PromptAudit
from brownout.client.agent import Agent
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

    def has_played(self, subject: PromptAudit, faults: FaultSet | None, trial: int) -> bool:
        """Before the audit was resumed."""
        return self._episode(subject, faults, trial).key in self.runner.done

    async def play(
        self,
        subject: PromptAudit,
        faults: FaultSet | None = None,
        trial: int = 0,
        *,
        is_live_run: bool = False,
    ) -> Played:
        settings, episode = self.settings, self._episode(subject, faults, trial)
        if not (settings.offline or settings.reset):
            writes = self._real_writes_since(subject)
            sources = {
                name: RealServer(server, is_live_run, writes) for name, server in settings.servers.items()
            }
            episode = replace(episode, sources=sources)
        subject.spent += 1
        (result,) = await self.runner.play(self.agent, [episode])
        played = Played(result, read_trace(self.runner.folder.trace_of(result)), faults)
        self.has_connected |= bool(played.log.requests)
        return played

    def _episode(self, subject: PromptAudit, faults: FaultSet | None, trial: int) -> EpisodeSpec:
        settings = self.settings
        rules = tuple(map(Rule.model_validate, faults.rules if faults else ()))
        return EpisodeSpec(
            subject.prompt.name,
            subject.scenario.under(Profile(rules=rules)),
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

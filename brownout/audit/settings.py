"""What an audit is to do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from brownout.audit.logs import Excerpt
from brownout.audit.prompts import Prompt
from brownout.calls.notes import ToolNotes
from brownout.client.models.base import ModelSettings
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.faults.fault import Transport
from brownout.gateway.plan import GatewayPlan
from brownout.reports.findings import Audit
from brownout.runner.folders import values_digest
from brownout.runner.runner import Plan
from brownout.runner.settings import OpenAgent
from brownout.servers.agent_config import AgentConfig
from brownout.servers.spec import ServerSpec


@dataclass(frozen=True, kw_only=True)
class AuditSettings:
    servers: Mapping[str, ServerSpec]
    prompts: Sequence[Prompt]
    model: str
    open_agent: OpenAgent
    config: AgentConfig | None = None
    budget: int | None = None
    """For all the prompts together. None: each has its own, which grows with the tools that it uses."""
    transport: Transport = "stdio"
    strategy: str = "none"
    reset: bool = False
    """A reset command was given, so every episode uses the real servers."""
    notes: ToolNotes = field(default_factory=ToolNotes)
    allows_guesses: Callable[[Sequence[str]], bool] = lambda tools: False
    """Whether these tools, which are only guessed to be reads, may be called again on the real servers."""
    baseline: Audit | None = None
    dismissed: Mapping[str, str] = field(default_factory=dict)
    """By a finding's id, why the user has set it aside."""
    record: Path | None = None
    offline: Path | None = None
    excerpts: Mapping[Prompt, Excerpt] = field(default_factory=dict)
    """For an audit from a log: where each prompt is in it."""
    gateway: GatewayPlan | None = None
    token_budget: int | None = None
    reader: str | None = None
    reader_settings: ModelSettings = field(default_factory=ModelSettings)
    timeout: float | None = None
    seed: int = 0
    jobs: int = 1
    port: int = 0
    model_settings: Json = field(default_factory=dict)

    @property
    def has_real_servers(self) -> bool:
        return not (self.offline or self.excerpts)

    @property
    def records(self) -> bool:
        """One run of each prompt is live, and the others are played from what it recorded."""
        return self.has_real_servers and not self.reset

    def plan(self) -> Plan:
        """What may not change when the audit is resumed. The budget may grow."""
        servers = {name: _launch_digest(server) for name, server in self.servers.items()}
        settings = {
            "audit": {"reset": self.reset, "offline": bool(self.offline)},
            "servers": servers,
            "scenarios": {prompt.name: "" for prompt in self.prompts},
            "models": [self.model],
            "strategies": [self.strategy],
            "seed": self.seed,
            "transport": self.transport,
            **self.model_settings,
        }
        if self.gateway:
            settings["gateway"] = True
        return Plan(
            settings, {"audit": values_digest(self.servers.values())} if self.has_real_servers else {}
        )


def _launch_digest(server: ServerSpec) -> str:
    """Of how the server is reached. A credential in that may be renewed."""
    launch = server.model_dump(mode="json", include={"command", "args", "url", "cwd", "recording"})
    return f"{derive_seed(repr(Redactor(server.credentials()).clean(launch))):08x}"

"""What `brownout up` does."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anyio
import click

from brownout.calls.notes import ToolNotes
from brownout.cli import client_copy
from brownout.cli.terminal import warn
from brownout.console.agent import shop_questions
from brownout.console.routes import Console
from brownout.core.clock import RealClock
from brownout.core.documents import read_text
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.core.tasks import gather
from brownout.core.text import count, printable
from brownout.faults.profile import Profile
from brownout.faults.sources import compose_profile
from brownout.scenarios.library import find_scenarios
from brownout.servers import client_config
from brownout.servers.agent_config import AgentConfig
from brownout.servers.config_files import is_toml
from brownout.servers.processes.pool import ProxyPool, RunningServers
from brownout.servers.shop import SERVERS
from brownout.servers.spec import ProxySpec, ServerSpec
from brownout.traces.store import TraceWriter

_HEALTH_SECONDS = 1


@dataclass(frozen=True)
class FaultChoices:
    profile: str | None
    faults: tuple[str, ...]
    seed: int | None
    trace: Path | None
    verified: bool = False
    notes: Path | None = None

    def as_profile(self) -> Profile:
        return compose_profile(self.profile, self.faults, self.seed)

    def as_options(self) -> list[str]:
        """With full paths, since a client launches its servers from a folder of its own."""
        is_file = self.profile and Path(self.profile).is_file()
        profile = Path(self.profile or "").resolve() if is_file else self.profile
        values = [("profile", profile), *(("fault", fault) for fault in self.faults), ("seed", self.seed)]
        values.append(("trace", self.trace and self.trace.resolve()))
        if self.notes:
            ToolNotes.read(self.notes)  # A client would hide the proxy's complaint.
            values.append(("notes", self.notes.resolve()))
        words = [word for flag, value in values if value is not None for word in (f"--{flag}", str(value))]
        return ["--verified", *words] if self.verified else words


async def launch(target: str | None, choices: FaultChoices, port: int, console: Console) -> None:
    servers, profile = {name: ServerSpec(builtin=name) for name in SERVERS}, choices.as_profile()
    scenario = None
    if target:
        if len(found := find_scenarios([target], choices.seed or 0)) > 1:
            raise UsageError(f"{target} is a suite: choose one, such as {next(iter(found))}")
        ((name, scenario),) = found.items()
        servers = scenario.servers
        if not choices.profile:
            if profile.rules and scenario.fault_rate is not None:
                raise UsageError(f"--fault cannot be added to the faults of {name}, which are a mix")
            own = scenario.profile(derive_seed(profile.seed, name))  # As in trial 0 of a run.
            profile = own.model_copy(update={"rules": profile.rules + own.rules})
    options: Json = {"only": scenario.tools, "world": scenario.world} if scenario else {}
    async with _hosting(servers, profile, port, choices.trace, **options) as running:
        listed = [tool for names in running.tools.values() for tool in names or []]
        offered = [scenario] if scenario else shop_questions(listed)
        async with anyio.create_task_group() as tasks:
            control = await tasks.start(console.host, running.send_command, running.config, offered)
            for title, snippet in client_config.snippets(_urls(running)).items():
                click.secho(title, bold=True)
                click.echo(printable(snippet) + "\n")
            _announce(running, control, profile, [turn.user for turn in scenario.turns] if scenario else [])
            await _watch(running)


async def launch_config(
    original: Path, out: Path | None, choices: FaultChoices, port: int, console: Console
) -> None:
    """The proxies run here and not in the client, so that one console has them all."""
    out = client_copy.place_for(original, out)
    config, profile = AgentConfig.read(original), choices.as_profile()
    servers = client_copy.hostable_servers(config)
    async with (
        _hosting(servers, profile, port, choices.trace) as running,
        anyio.create_task_group() as tasks,
    ):
        control = await tasks.start(console.host, running.send_command, running.config, [])
        client_copy.write_leading_to(_urls(running), config, out)
        _announce(running, control, profile, [])
        await _watch(running)


@asynccontextmanager
async def _hosting(
    servers: Mapping[str, ServerSpec], profile: Profile, port: int, trace: Path | None, **options: Any
) -> AsyncIterator[RunningServers]:
    """Each behind a proxy on HTTP, with its tools listed."""
    profile.check_transport("http")
    if port + len(servers) > 65536:
        raise UsageError(f"{count(len(servers), 'server')} do not fit from port {port} on")
    clock = RealClock()
    specs = [
        ProxySpec(name, server, profile, "http", port and port + index, trace, live=True, **options)
        for index, (name, server) in enumerate(servers.items())
    ]
    with TraceWriter(trace, clock) if trace else nullcontext():  # So it has one header.
        async with ProxyPool() as pool, pool.start(specs, clock) as running:
            await gather(_learn_tools(name, running) for name in servers)
            if None not in running.tools.values():
                tools = {name: names or [] for name, names in running.tools.items()}
                for warning in profile.idle_rules(tools):
                    warn(warning)
            yield running


async def _learn_tools(name: str, running: RunningServers) -> None:
    server = await running.send_command[name]({"op": "learn"})
    running.tools[name] = server["tools"]
    if server["outage"]:
        warn(f"{name} is down: {server['outage']}")


async def _watch(running: RunningServers) -> None:
    while True:
        await anyio.sleep(_HEALTH_SECONDS)
        for send_command in running.send_command.values():
            await send_command({"op": "describe"})  # Raises if the process has died.


def _urls(running: RunningServers) -> dict[str, str]:
    return {name: entry["url"] for name, entry in running.config.items()}


def _announce(running: RunningServers, control: str, profile: Profile, questions: list[str]) -> None:
    faults = ", ".join(dict.fromkeys(rule.fault.name for rule in profile.rules)) or "none yet"
    rows = [
        *_urls(running).items(),
        ("control API", control),
        ("console", f"{control}/"),
        ("faults", faults),
        *(("ask", text) for text in questions),
    ]
    for label, value in rows:
        click.echo(printable(f"{label:<12} {value}"))
    click.echo("\nRunning. Ctrl-C stops the servers.")


def is_client_config(path: Path) -> bool:
    suffix = path.suffix.lower()
    # A config that is missing is read all the same, so that the error names it.
    if suffix in (".yaml", ".yml") or not (path.is_file() or suffix in (".json", ".toml")):
        return False
    text = read_text(path).lower()
    if is_toml(path) or any(f'"{key}"' in text for key in ("mcpservers", "context_servers")):
        return True
    return not any(f'"{key}"' in text for key in ("turns", "extends"))


def copy_config(original: Path, out: Path | None, choices: FaultChoices) -> None:
    profile = choices.as_profile()
    profile.check_transport("stdio")
    client_copy.write_with_proxies(choices.as_options(), original, client_copy.place_for(original, out))
    if choices.verified:
        return
    if not profile.rules:
        warn("with no --profile and no --fault, the proxy will pass everything on")
    click.echo("To watch its calls and switch faults as it runs, add --console.")

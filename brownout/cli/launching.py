"""What `brownout up` does."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import anyio
import click

from brownout.calls.notes import ToolNotes
from brownout.cli.terminal import warn
from brownout.console.agent import shop_questions
from brownout.console.routes import Console
from brownout.core.clock import RealClock
from brownout.core.documents import read_text
from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.core.text import count, printable
from brownout.faults.profile import Profile
from brownout.faults.sources import compose_profile
from brownout.scenarios.library import find_scenarios
from brownout.servers import client_config
from brownout.servers.config_files import Entry, config_bytes, is_toml
from brownout.servers.processes.pool import ProxyPool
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
    profile.check_transport("http")
    if port + len(servers) > 65536:
        raise UsageError(f"{count(len(servers), 'server')} do not fit from port {port} on")
    clock = RealClock()
    options: Json = {"only": scenario.tools, "world": scenario.world} if scenario else {}
    specs = [
        ProxySpec(name, server, profile, "http", port and port + index, choices.trace, live=True, **options)
        for index, (name, server) in enumerate(servers.items())
    ]
    with TraceWriter(choices.trace, clock) if choices.trace else nullcontext():  # So it has one header.
        async with (
            ProxyPool() as pool,
            pool.start(specs, clock) as running,
            anyio.create_task_group() as tasks,
        ):
            listed = [tool for names in running.tools.values() for tool in names or []]
            offered = [scenario] if scenario else shop_questions(listed)
            control = await tasks.start(console.host, running.send_command, running.config, offered)
            if None not in running.tools.values():
                for warning in profile.idle_rules(
                    {name: tools or [] for name, tools in running.tools.items()}
                ):
                    warn(warning)
            urls = {name: entry["url"] for name, entry in running.config.items()}
            _announce(urls, control, profile, [turn.user for turn in scenario.turns] if scenario else [])
            while True:
                await anyio.sleep(_HEALTH_SECONDS)
                for send_command in running.send_command.values():
                    await send_command({"op": "describe"})  # Raises if the process has died.


def _announce(urls: dict[str, str], control: str, profile: Profile, questions: list[str]) -> None:
    for title, snippet in client_config.snippets(urls).items():
        click.secho(title, bold=True)
        click.echo(printable(snippet) + "\n")
    faults = ", ".join(dict.fromkeys(rule.fault.name for rule in profile.rules)) or "none yet"
    rows = [
        *urls.items(),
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
    config, entries = client_config.read_entries(original)
    out = out or original.with_name(f"{original.stem}.brownout{original.suffix}")
    if out.exists() and (out.samefile(original) or not _is_copy(out)):
        raise UsageError(f"{out} exists, and is not an earlier copy: choose another --out")

    wrapped = []
    for entry in entries:
        try:
            proxied = client_config.behind_proxy(entry, choices.as_options())
            _check_login(entry, original)
            entry.table[entry.name] = proxied
            wrapped.append(str(entry))
        except UsageError as reason:
            warn(f"{entry} is left as it is, with no faults: {reason}")
    if not wrapped:
        raise UsageError(f"no server of {original} can be put behind the proxy")
    if not (profile.rules or choices.verified):
        warn("with no --profile and no --fault, the proxy will pass everything on")
    replace_file(out, config_bytes(config, original), 0o600)  # Such files hold keys.
    click.echo(
        printable(f"Wrote {out}, with {', '.join(wrapped)} behind the proxy. {original} is unchanged.")
    )
    click.echo("Give the copy to your client, in place of the original.")


def _check_login(entry: Entry, original: Path) -> None:
    if not entry.enabled or "command" in entry.keys:
        return
    try:
        wanted = client_config.asks_for_login(client_config.server_spec(entry, original))
    except UsageError as reason:
        warn(f"cannot tell whether {entry} wants a login, which would fail behind the proxy: {reason}")
        return
    if wanted:
        raise UsageError("it answers 401, so its client logs in to it with OAuth")


def _is_copy(path: Path) -> bool:
    try:
        return any(map(client_config.is_proxied, client_config.read_entries(path)[1]))
    except UsageError:
        return False

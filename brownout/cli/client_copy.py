"""The copy of a client's config that `brownout up` writes, in which each server is behind a proxy."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from brownout.cli.terminal import warn
from brownout.core.clock import RealClock
from brownout.core.errors import UsageError
from brownout.core.files import replace_file
from brownout.core.rpc import Json
from brownout.core.text import printable
from brownout.faults.profile import Profile
from brownout.servers import client_config
from brownout.servers.agent_config import AgentConfig
from brownout.servers.config_files import Entry, config_bytes
from brownout.servers.spec import ProxySpec, ServerSpec
from brownout.servers.upstreams import open_upstream


def place_for(original: Path, out: Path | None) -> Path:
    out = out or original.with_name(f"{original.stem}.brownout{original.suffix}")
    if out.exists() and original.exists() and (out.samefile(original) or not _is_copy(out)):
        raise UsageError(f"{out} exists, and is not an earlier copy: choose another --out")
    return out


def write_with_proxies(options: Sequence[str], original: Path, out: Path) -> None:
    """A copy whose client starts each proxy, with these options."""
    config, entries = client_config.read_entries(original)
    wrapped = []
    for entry in entries:
        try:
            proxied = client_config.behind_proxy(entry, options)
            _check_login(entry, original)
        except UsageError as reason:
            _warn_left(entry, reason)
            continue
        entry.table[entry.name] = proxied
        wrapped.append(str(entry))
    if not wrapped:
        raise UsageError(f"no server of {original} can be put behind the proxy")
    _write(config, wrapped, original, out)
    click.echo("Give the copy to your client, in place of the original.")


def hostable_servers(config: AgentConfig) -> dict[str, ServerSpec]:
    """Those that we can start or reach in their client's place. One that we cannot does not stop the rest."""
    servers = {}
    for name, entry in config.entries().items():
        try:
            servers[name] = _hostable(entry, config.path)
        except UsageError as reason:
            _warn_left(entry, reason)
    if not servers:
        raise UsageError(f"no server of {config.path} that is enabled here can be put behind the proxy")
    return servers


def write_leading_to(urls: Mapping[str, str], config: AgentConfig, out: Path) -> None:
    """A copy whose client reaches proxies that are running already."""
    entries = config.entries()
    for name, url in urls.items():
        entry = entries[name]
        entry.table[name] = client_config.in_place_of(entry, client_config.bridge(url))
    _write(config.whole, list(urls), config.path, out)
    click.echo("Give the copy to your client, in place of the original. It works while this command runs.\n")


def _hostable(entry: Entry, original: Path) -> ServerSpec:
    if client_config.is_proxied(entry):  # It may lead to the very port that we would listen on.
        raise UsageError("it is behind the proxy already")
    server = client_config.server_spec(entry, original)
    # Opening it starts nothing, and finds an unset variable, a missing program or a bad URL.
    open_upstream(ProxySpec(entry.name, server.expanded(), Profile(), "http"), RealClock(), None).close()
    _check_login(entry, original)
    return server


def _write(config: Json, wrapped: Sequence[str], original: Path, out: Path) -> None:
    replace_file(out, config_bytes(config, original), 0o600)  # Such files hold keys.
    click.echo(
        printable(f"Wrote {out}, with {', '.join(wrapped)} behind the proxy. {original} is unchanged.")
    )


def _warn_left(entry: Entry, reason: UsageError) -> None:
    warn(f"{entry} is left as it is, with no faults: {reason}")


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

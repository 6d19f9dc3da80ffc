"""Commands that put faulty servers in front of other clients."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from brownout.cli.terminal import run_async
from brownout.core.errors import UsageError
from brownout.core.http import is_loopback

if TYPE_CHECKING:
    from brownout.console.routes import Console

_F = TypeVar("_F", bound=Callable[..., Any])
_NO_PLUGINS = "PYDANTIC_DISABLE_PLUGINS"
PORT = click.IntRange(0, 65535)
_LIVE_OPTIONS = ("port", "control", "model", "base_url")
"""Of `up`. They mean nothing without a console, so each asks for one."""


def _options(*options: Callable[[_F], _F]) -> Callable[[_F], _F]:
    def decorate(command: _F) -> _F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


fault_options = _options(
    click.option("--profile", metavar="P", help="A fault profile: a file, or a bundled name."),
    click.option(
        "--fault", "faults", metavar="SPEC", multiple=True, help="One rule: truncated,tool=NAME,calls=1."
    ),
    click.option(
        "--seed", metavar="N", type=int, help="Seed of the random draws.  [default: the profile's, or 0]"
    ),
    click.option(
        "--trace", type=click.Path(dir_okay=False, path_type=Path), help="Append every call to this file."
    ),
)
_agent_options = _options(
    click.option("--model", metavar="M", help="A model, as for `run`, to answer questions in the console."),
    click.option("--base-url", metavar="URL", help="The model server, for openai: and ollama:."),
)
_verified_options = _options(
    click.option("--verified", is_flag=True, help="The guard, and also: never repeat an unconfirmed write."),
    click.option(
        "--notes", type=click.Path(dir_okay=False, path_type=Path), help="Tool notes, for --verified."
    ),
)
_host_options = _options(
    click.option(
        "--http", "port", metavar="PORT", type=PORT, help="Listen at /mcp on this port, not on stdio."
    ),
    click.option(
        "--host", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="The address to listen on."
    ),
    fault_options,
    click.option("--control", "control_port", metavar="PORT", type=PORT, help="Serve the control API."),
    click.option(
        "--control-token",
        metavar="TOKEN",
        envvar="BROWNOUT_CONTROL_TOKEN",
        show_envvar=True,
        help="The bearer token that it wants. Required off loopback.",
    ),
    click.option("--console", is_flag=True, help="Serve the live console, on --control or a free port."),
    _agent_options,
)


def _given(*names: str) -> list[str]:
    """Those of these options that are on the command line, as they are spelled there."""
    context = click.get_current_context()
    return [
        option.opts[0]
        for option in context.command.params
        if option.name in names and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE
    ]


def _refuse(reason: str, *names: str) -> None:
    """An option that would do nothing is a mistake."""
    if given := _given(*names):
        raise UsageError(f"{given[0]} would do nothing here: {reason}")


def _console(
    address: tuple[str, int], token: str | None, model: str | None, base_url: str | None
) -> "Console":
    from brownout.console.agent import AgentChoice
    from brownout.console.routes import Console

    return Console(address, token, AgentChoice(model, base_url))


@contextmanager
def _without_plugins() -> Iterator[None]:
    """Pydantic would read every installed package's entry points, in search of plugins."""
    was_unset = _NO_PLUGINS not in os.environ
    os.environ.setdefault(_NO_PLUGINS, "1")
    yield
    if was_unset:  # The upstream inherits our environment.
        del os.environ[_NO_PLUGINS]


def _launch(
    name: str,
    server: dict[str, Any],
    *,
    profile: str | None,
    faults: tuple[str, ...],
    seed: int | None,
    console: bool,
    model: str | None,
    base_url: str | None,
    port: int | None,
    trace: Path | None,
    ledger: Path | None = None,
    guard: bool = False,
    verified: bool = False,
    notes: Path | None = None,
    oauth: bool = False,
    **hosting: Any,
) -> None:
    with _without_plugins():
        from brownout.calls.notes import ToolNotes
        from brownout.core.documents import Document
        from brownout.faults.sources import compose_profile
        from brownout.servers.processes.standalone import Hosting, run_standalone
        from brownout.servers.spec import ProxySpec, ServerSpec

        spec = Document("the server", server, {}).validate(ServerSpec)
        rules = compose_profile(profile, faults, seed)
    if console:
        hosting["control_port"] = hosting["control_port"] or 0
        address = hosting["host"], hosting["control_port"]
        hosted = _console(address, hosting["control_token"], model, base_url)
        hosting["console"] = partial(hosted.beside, "builtin" in server)
    else:
        _refuse("it is for the agent of --console", "model", "base_url")
    if hosting["control_port"] is None:
        _refuse("it needs --control or --console", "control_token")
        if port is None:
            _refuse("nothing listens without --http or --control", "host")
    live = hosting["control_port"] is not None
    proxy = ProxySpec(
        name,
        spec,
        rules,
        "stdio" if port is None else "http",
        port or 0,
        trace,
        ledger,
        live=live,
        guard=guard,
        notes=ToolNotes.read(notes) if notes else ToolNotes() if verified else None,
        login=oauth or "url" in server,
    )
    sys.exit(run_async(lambda: run_standalone(proxy, Hosting(**hosting))))


@click.command()
@click.argument("target", metavar="NAME|RECORDING")
@_host_options
@click.option("--name", metavar="SERVER", help="Which server of a recording that holds several.")
@click.option(
    "--ledger",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep cancellations and refunds in this SQLite file, shared with other servers.",
)
@click.option("--oauth", is_flag=True, help="With --http: make clients log in. The consent approves itself.")
def serve(target: str, name: str | None, **options: Any) -> None:
    """Run a built-in MCP server or a recorded one, with faults.

    \b
      brownout serve orders --fault truncated,calls=1
      brownout serve orders --http 8401 --profile flaky-gateway
      brownout serve recordings/desk --fault lost-reply,calls=1
    """
    from brownout.servers.shop import SERVERS

    if options["oauth"] and (options["port"] is None or not is_loopback(options["host"])):
        raise UsageError("--oauth needs --http PORT, on loopback: it lets anyone log in")
    if options["oauth"]:
        _refuse("the console's agent does not log in", "model", "base_url")
    if target in SERVERS or not (Path(target).exists() or re.search(r"[./\\]", target)):
        _refuse("it is for a recording", "name")
        return _launch(target, {"builtin": target}, **options)
    from brownout.traces.recording import Recording

    _refuse("it is for a built-in server", "ledger")
    return _launch(Recording.open(Path(target), name).server, {"recording": target}, **options)


@click.command()
@click.argument("upstream", metavar="(URL | -- COMMAND...)", nargs=-1, required=True)
@_host_options
@click.option(
    "--name", metavar="NAME", help="The server's name, in traces and for rules.  [default: upstream]"
)
@click.option(
    "--header",
    "headers",
    metavar="'NAME: VALUE'",
    multiple=True,
    help="Add a header to each request to URL. BROWNOUT_HEADERS holds more, one to a line.",
)
@click.option(
    "--guard", is_flag=True, help="Inject nothing: catch broken replies, and retry where it is safe."
)
@_verified_options
def proxy(
    upstream: tuple[str, ...], name: str | None, headers: tuple[str, ...], guard: bool, **options: Any
) -> None:
    """Put faults in front of any MCP server.

    \b
      brownout proxy --fault timeout,calls=1 -- uvx mcp-server-time
      brownout proxy --http 8401 --profile bad-deploy https://example.com/mcp
      brownout proxy --verified --notes notes.yaml -- uvx mcp-server-time
    """
    if not options["verified"]:
        _refuse("it needs --verified", "notes")
    if guard or options["verified"]:
        if (
            options["profile"]
            or options["faults"]
            or options["console"]
            or options["control_port"] is not None
        ):
            raise UsageError(
                f"{'--guard' if guard else '--verified'} injects no faults. "
                "To try it under faults, put it in front of a second proxy"
            )
        options["guard"] = True
    if "://" not in upstream[0]:
        _refuse("it is for a URL, and the upstream is a command", "headers")
        return _launch(name or "upstream", {"command": upstream}, **options)
    if len(upstream) > 1:
        raise UsageError(f"a URL takes no arguments, and got {upstream[1]!r}")
    lines = [*filter(str.strip, os.environ.get("BROWNOUT_HEADERS", "").splitlines()), *headers]
    pairs = [re.fullmatch(r"\s*([\w-]+)\s*:\s*([ -~]*?)\s*", line, re.ASCII) for line in lines]
    if not all(pairs):  # Not quoted, since it may be a credential.
        raise UsageError("a header must be 'NAME: VALUE', in printable ASCII")
    with _without_plugins():
        from brownout.servers.spec import expand_headers
    server = {"url": upstream[0], "headers": expand_headers({pair[1]: pair[2] for pair in pairs if pair})}
    return _launch(name or "upstream", server, **options)


@click.command()
@click.argument("target", metavar="[SCENARIO | CLIENT-CONFIG]", required=False)
@fault_options
@click.option(
    "--port",
    metavar="PORT",
    type=PORT,
    default=8401,
    show_default=True,
    help="The first server's; 0 takes free ones.",
)
@click.option(
    "--control", metavar="PORT", type=PORT, help="The console's and control API's.  [default: the one before]"
)
@click.option(
    "--console", is_flag=True, help="For a client's config: keep running, with a console for its servers."
)
@_agent_options
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Where a client config's copy goes."
)
@_verified_options
def up(
    target: str | None,
    verified: bool,
    notes: Path | None,
    port: int,
    control: int | None,
    console: bool,
    model: str | None,
    base_url: str | None,
    out: Path | None,
    **faults: Any,
) -> None:
    """Launch faulty servers for other clients.

    Given a scenario, or nothing, it starts the servers and a live console, and prints config for Claude
    Desktop, Claude Code, Cursor and VS Code. Given a client's own mcpServers file, it writes a copy with each
    server behind the proxy. With --console it runs those proxies itself, with the live console.

    \b
      brownout up production/stale
      brownout up ~/.cursor/mcp.json --profile flaky-gateway
      brownout up ~/.cursor/mcp.json --console
    """
    from brownout.cli import launching

    choices = launching.FaultChoices(**faults)
    config = Path(target) if target and launching.is_client_config(Path(target)) else None
    if not config:
        _refuse("it is for the copy of a client's config", "out", "verified", "notes")
    elif verified:
        _refuse("--verified injects no faults", "profile", "faults", "seed", "console", *_LIVE_OPTIONS)
    else:
        _refuse("it needs --verified", "notes")
    if config and not (console or _given(*_LIVE_OPTIONS)):
        return launching.copy_config(config, out, replace(choices, verified=verified, notes=notes))
    control = max(port - 1, 0) if control is None else control
    hosted = _console(("127.0.0.1", control), None, model, base_url)
    if config:
        return run_async(lambda: launching.launch_config(config, out, choices, port, hosted))
    return run_async(lambda: launching.launch(target, choices, port, hosted))

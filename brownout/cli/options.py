"""The options that the commands which play episodes share."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from brownout.core.errors import UsageError

if TYPE_CHECKING:
    from brownout.client.models.base import ModelSettings
    from brownout.gateway.plan import GatewayPlan

_Command = TypeVar("_Command", bound=Callable[..., Any])

POSITIVE = click.IntRange(min=1)
READER = click.option("--reader", metavar="M", help="A model to read the answers that rules cannot judge.")
TRANSPORT = click.option(
    "--transport",
    type=click.Choice(["stdio", "http"]),
    help="[default: stdio, or http for a URL or a --port]",
)
PORT = click.option(
    "--port",
    metavar="PORT",
    type=click.IntRange(0, 65000),
    default=0,
    show_default=False,
    help="Keep the servers' URLs the same in every episode, from this port on.",
)
RECORD = click.option(
    "--record",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep what the healthy servers say.",
)
OFFLINE = click.option(
    "--offline",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Play from a recording, with no real server.",
)
GATEWAY = click.option(
    "--gateway",
    metavar="URL",
    help="The base URL of your agent's model provider. Model calls then go through a loopback gateway.",
)
_SAMPLING = {
    "base_url": click.option("--base-url", metavar="URL", help="The model server, for openai: and ollama:."),
    "temperature": click.option(
        "--temperature", metavar="T", type=click.FloatRange(0, 10), help="[default: 0.6]"
    ),
    "context": click.option(
        "--context", metavar="N", type=POSITIVE, help="The model's context, in tokens.  [default: 8192]"
    ),
    "max_tokens": click.option(
        "--max-tokens",
        metavar="N",
        type=POSITIVE,
        help="The most that one turn may generate.  [default: 4096]",
    ),
    "think": click.option(
        "--think/--no-think", default=None, help="Let the model reason first.  [default: its own way]"
    ),
}
_PLAYERS = {
    "agent": ("COMMAND", "Your own agent: a command, a URL, or python:FILE.py:FUNCTION."),
    "model": (
        "M",
        "The built-in agent, on a .gguf file, a model folder, hf:ORG/REPO[:QUANT], openai:NAME, ollama:NAME,"
        " rule:naive or rule:careful.",
    ),
    "strategy": ("S", "Help for the agent, such as verified or guard+retry."),
}


def agent_options(*, several: bool = False) -> Callable[[_Command], _Command]:
    """Who plays, with what help, and how a model is sampled. With `several`, the first three repeat."""
    advice = " Repeat it to compare." if several else ""
    players = [
        click.option(f"--{name}", metavar=metavar, multiple=several, help=text + advice)
        for name, (metavar, text) in _PLAYERS.items()
    ]

    def decorate(command: _Command) -> _Command:
        for option in reversed([*players, *_SAMPLING.values()]):
            command = option(command)
        return command

    return decorate


def pop_sampling(choices: dict[str, Any]) -> "ModelSettings":
    from brownout.client.models.base import ModelSettings

    given = {key: choices.pop(key) for key in _SAMPLING}
    return ModelSettings(**{key: value for key, value in given.items() if value is not None})


def usual_transport(given: str | None, agents: Sequence[str], port: int) -> str:
    return given or (
        "http" if port or any(a.startswith(("http://", "https://")) for a in agents) else "stdio"
    )


def check_reader(reader: str | None, base_url: str | None) -> None:
    from brownout.client.models.base import ModelSettings
    from brownout.client.models.registry import check_model
    from brownout.traces.runs import agent_kind

    if reader and agent_kind(reader) == "rule":
        raise UsageError("--reader takes a language model")
    if reader:
        check_model(reader, ModelSettings(base_url=base_url))


def gateway_for(url: str | None, agents: Sequence[str], jobs: int | None, port: int) -> "GatewayPlan | None":
    """Call it before an agent's module is loaded, since that may make its SDK's client at once."""
    from brownout.gateway.plan import GatewayPlan
    from brownout.gateway.provider import Provider
    from brownout.servers.hosts.listener import LOOPBACK, bind, url_of

    if url is None:
        if any("{gateway}" in agent for agent in agents):
            raise UsageError("{gateway} in --agent needs --gateway URL")
        return None
    if not agents:
        raise UsageError("--gateway is for your own --agent. The built-in agent's server is --base-url")
    provider = Provider.at(url, os.environ)
    if not any(agent.startswith("python:") for agent in agents):
        return GatewayPlan(provider, port and port - 1)
    if (jobs or 1) > 1:
        raise UsageError("a python: agent has one environment, so --gateway allows it one episode at a time")
    with bind(LOOPBACK, 0) as sock:
        os.environ.update(provider.environment(url_of(sock, provider.url.path)))
        return GatewayPlan(provider, sock.getsockname()[1])

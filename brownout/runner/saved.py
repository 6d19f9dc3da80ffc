"""An episode, taken up again from its trace."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from brownout.client.models.base import ModelSettings
from brownout.client.strategies.registry import canonical
from brownout.core.documents import Document
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.secrets import REDACTED
from brownout.runner.agents import UNKNOWN_AGENTS
from brownout.runner.episode import Condition, EpisodeSpec
from brownout.runner.settings import OpenAgent
from brownout.runner.setup import players_for
from brownout.scenarios.scenario import Scenario
from brownout.traces.events import Event, Grade, Graded, Started
from brownout.traces.runs import RunFolder, agent_kind, condition_at
from brownout.traces.store import read_trace


@dataclass(frozen=True)
class SavedEpisode:
    episode: EpisodeSpec
    open_agent: OpenAgent
    events: list[Event]
    grade: Grade
    model_settings: Json


def load_episode(
    path: Path, *, model: str | None, agent: str | None, strategy: str | None, **sampled: Any
) -> SavedEpisode:
    """Whoever played it plays again, with the run's settings, unless another is given."""
    if model and agent:
        raise UsageError("give --model or --agent, not both")
    events = read_trace(path)
    started = next((event for event in events if isinstance(event, Started)), None)
    grades = [event.grade for event in events if isinstance(event, Graded)]
    if not (started and started.definition and grades):
        raise UsageError(f"{path} is not the trace of a finished episode")
    if not (model or agent) and (started.model.startswith(UNKNOWN_AGENTS) or REDACTED in started.model):
        raise UsageError(f"{path} does not say how to run its agent: give --agent or --model")
    if not (model or agent):
        agent = started.model.removeprefix("agent:") if agent_kind(started.model) == "own" else None
        model = None if agent else started.model
    strategy = canonical(
        strategy or ("none" if agent and started.strategy != "verified" else started.strategy)
    )

    info = next(
        (folder.info() for parent in path.resolve().parents if (folder := RunFolder(parent)).exists), {}
    )
    stored = info.get("settings", {})
    kept = {field.name: stored[field.name] for field in fields(ModelSettings) if field.name in stored}
    given = {key: value for key, value in sampled.items() if value is not None}
    base_url = given.pop("base_url", None) or info.get("models", {}).get(model, {}).get("url")
    kept |= given
    sampling = ModelSettings(**kept, base_url=base_url)
    ((name, open_agent),) = players_for(
        [model] if model else [], [agent] if agent else [], [strategy], sampling, stored.get("user_model")
    ).items()

    scenario = Document(str(path), _with_credentials(started.definition), {}).validate(Scenario)
    episode = EpisodeSpec(
        started.scenario,
        scenario,
        started.trial,
        name,
        started.seed,
        "http" if started.transport == "http" else "stdio",
        Condition(
            started.condition or condition_at(started.fault_rate),
            None,
            started.fault_rate,
            started.fault_options,
        ),
        strategy,
        started.tools,
    )
    kept |= {key: stored[key] for key in stored.keys() & {"user_model"}}
    return SavedEpisode(episode, open_agent, events, grades[-1], kept)


def _with_credentials(definition: Json) -> Json:
    """A trace holds none. A server's variables are taken from our own environment."""
    for name, server in definition.get("servers", {}).items():
        if hidden := [key for key, value in server.get("headers", {}).items() if value == REDACTED]:
            raise UsageError(
                f"the trace does not hold the {hidden[0]} header of the {name} server: "
                "write it as ${VARIABLE} in the scenario, and run that again"
            )
        if REDACTED in str([server.get(key) for key in ("command", "args", "url", "reset")]):
            raise UsageError(
                f"the trace does not hold the key with which the {name} server is reached: "
                "write it as ${VARIABLE} in the scenario, and run that again"
            )
        server.get("env", {}).update(
            {k: f"${{{k}}}" for k, v in server.get("env", {}).items() if v == REDACTED}
        )
    return definition

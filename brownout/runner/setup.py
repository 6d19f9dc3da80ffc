"""From what a user chose, on the command line or in Python, to a run's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

from brownout.client.external import AgentFunction
from brownout.client.models.base import ModelSettings
from brownout.client.models.registry import check_base_url
from brownout.client.strategies.registry import canonical, parse_strategies
from brownout.core.documents import Document
from brownout.core.errors import UsageError, unknown
from brownout.core.rpc import Json
from brownout.faults.fault import Transport
from brownout.faults.sources import compose_profile
from brownout.runner import recordings
from brownout.runner.agents import model_agent, own_agents, with_user
from brownout.runner.settings import OpenAgent, RunSettings
from brownout.scenarios.library import find_scenarios, scenario_from
from brownout.scenarios.scenario import Budget, Scenario
from brownout.traces.runs import agent_kind

Target = str | PathLike[str] | Mapping[str, Any]
"""A suite, `suite/name`, a file, a folder, or a scenario's keys and values."""
Targets = Target | Sequence[Target]


def settings_for(
    targets: Targets,
    *,
    models: Sequence[str] = (),
    agents: Sequence[str | AgentFunction] = (),
    strategies: Sequence[str] = (),
    sampling: ModelSettings | None = None,
    user_model: str | None = None,
    reader: str | None = None,
    profile: str | PathLike[str] | None = None,
    faults: str | Sequence[str] = (),
    seed: int | None = None,
    split: str | None = None,
    timeout: float | str | None = None,
    transport: Transport,
    trials: int,
    jobs: int | None = None,
    offline: str | PathLike[str] | None = None,
    **conditions: Any,
) -> RunSettings:
    if transport not in ("stdio", "http"):
        raise UsageError(unknown("transport", transport, ["stdio", "http"]))
    faults = [faults] if isinstance(faults, str) else faults
    limit = None if timeout is None else Document("timeout", {"time": timeout}, {}).validate(Budget).time
    if any(number is not None and number <= 0 for number in (trials, jobs)):
        raise UsageError("trials and jobs must be above 0")
    replacement = compose_profile(str(profile) if profile else None, faults, seed)
    scenarios = _scenarios(targets, replacement.seed)
    if split:
        scenarios = {name: scenario for name, scenario in scenarios.items() if scenario.split == split}
    if not scenarios:
        raise UsageError(
            f"none of these scenarios is in the {split} split" if split else "no scenario was given"
        )
    if offline and conditions.get("record"):
        raise UsageError("give --record or --offline, not both")
    if offline:
        scenarios = {
            name: recordings.offline(scenario, Path(offline)) for name, scenario in scenarios.items()
        }
    if limit:
        for name, scenario in scenarios.items():
            scenarios[name] = scenario.model_copy(
                update={"budget": scenario.budget.model_copy(update={"time": limit})}
            )

    sampling = sampling or ModelSettings()
    personas = [name for name, scenario in scenarios.items() if scenario.persona]
    if user_model and (not personas or agent_kind(user_model) == "rule"):
        raise UsageError("--user-model takes a language model, for tasks that have a persona, such as tau2's")
    if personas and not user_model and (agents or not models):
        raise UsageError(f"{personas[0]} needs a model to play the user: use `brownout run --user-model`")
    check_base_url([*models, user_model, reader], sampling)
    players = players_for(models, agents, strategies, sampling, user_model)
    recorded = stored_settings(sampling) if models else {}
    options = [f"--profile {profile}"] if profile else []
    options += [f"--fault {fault}" for fault in faults]
    return RunSettings(
        scenarios,
        players,
        trials,
        replacement.seed,
        transport,
        replacement if profile or faults else None,
        jobs=jobs,
        fault_options=" ".join(options),
        model_settings=recorded | ({"user_model": user_model} if user_model else {}),
        strategies=tuple(dict.fromkeys(map(canonical, strategies or ["none"]))),
        **conditions,
    )


def stored_settings(sampling: ModelSettings) -> Json:
    """Not the URL: it may hold a credential, and a server may move between a run and its resumption."""
    return {key: value for key, value in asdict(sampling).items() if key != "base_url"}


def players_for(
    models: Sequence[str],
    agents: Sequence[str | AgentFunction],
    strategies: Sequence[str],
    sampling: ModelSettings,
    user_model: str | None = None,
) -> dict[str, OpenAgent]:
    for strategy in strategies:
        parse_strategies(strategy)
        if agents and canonical(strategy) not in ("none", "verified"):
            raise UsageError(
                f"--strategy {strategy} is for the built-in agent. For your own, there is `verified`"
            )
    players = {spec: model_agent(spec, sampling) for spec in models}
    players |= own_agents(agents)
    return {
        name: player
        if agent_kind(name) == "rule"  # They read no English.
        else with_user(player, None if user_model == name else user_model, sampling)
        for name, player in players.items()
    }


def _scenarios(given: Targets, seed: int) -> dict[str, Scenario]:
    targets = [given] if isinstance(given, str | PathLike | Mapping) else list(given)
    scenarios = find_scenarios([target for target in targets if not isinstance(target, Mapping)], seed)
    for number, keys in enumerate((target for target in targets if isinstance(target, Mapping)), 1):
        scenarios[f"inline-{number}"] = scenario_from(Document("the scenario", dict(keys), {}), Path.cwd())
    return scenarios

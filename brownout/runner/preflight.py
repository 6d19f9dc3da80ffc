"""Refuse what cannot be played before any model is loaded. This warms the servers too."""

from collections.abc import Callable, Mapping

from brownout.core.errors import UsageError
from brownout.core.functions import load_function
from brownout.core.rpc import Json
from brownout.core.tasks import gather
from brownout.faults.fault import Transport
from brownout.scenarios.scenario import Scenario
from brownout.servers.processes.pool import ProxyPool

Tools = dict[str, list[Json]]
"""The tools that a scenario's agent is shown, by server."""


def names_of(tools: Tools) -> dict[str, list[str]]:
    return {server: [tool["name"] for tool in listed] for server, listed in tools.items()}


async def check_scenarios(
    scenarios: Mapping[str, Scenario], transport: Transport, pool: ProxyPool, warn: Callable[[str], None]
) -> dict[str, Tools]:
    listed: dict[str, Tools] = {}
    shown: dict[str, Tools] = {}
    warnings: dict[str, list[str]] = {}
    for name, scenario in scenarios.items():
        try:
            scenario.profile().check_transport(transport)
            if scenario.check:
                load_function(scenario.check)
            if (servers := repr(scenario.servers)) not in listed:
                listed[servers] = await _healthy_tools(scenario, pool)
            for warning in scenario.check_tools(names_of(listed[servers])):
                warnings.setdefault(warning.partition("; ")[0] if len(scenarios) > 1 else warning, []).append(
                    name
                )
        except UsageError as error:
            raise UsageError(f"{name}: {error}") from None
        shown[name] = {
            s: [t for t in tools if scenario.shows(t["name"])] for s, tools in listed[servers].items()
        }
    for warning, (first, *others) in warnings.items():
        warn(f"{first} and {len(others)} more: {warning}" if others else f"{first}: {warning}")
    return shown


async def _healthy_tools(scenario: Scenario, pool: ProxyPool) -> Tools:
    listed = await gather(pool.list_tools(name, server) for name, server in scenario.servers.items())
    return dict(zip(scenario.servers, listed, strict=True))

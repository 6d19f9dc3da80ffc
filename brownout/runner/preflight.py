"""Refuse what cannot be played before any model is loaded. This warms the servers too."""

from collections.abc import Mapping

import anyio

from brownout.client.connection import Connection, Failed
from brownout.core.clock import RealClock
from brownout.core.errors import HarnessError, UsageError
from brownout.core.tasks import gather, ungrouped
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile
from brownout.scenarios.scenario import Scenario
from brownout.servers.fleet import Fleet, Plan

_START_SECONDS = 60


async def check_scenarios(scenarios: Mapping[str, Scenario], transport: Transport, fleet: Fleet) -> list[str]:
    """Returns warnings about rules that will never fire."""
    warnings: list[str] = []
    known: dict[str, dict[str, list[str]]] = {}
    for name, scenario in scenarios.items():
        try:
            Profile(rules=scenario.faults).check_transport(transport)
            if (servers := repr(scenario.servers)) not in known:
                known[servers] = await _healthy_tools(scenario, transport, fleet)
            warnings += [f"{name}: {warning}" for warning in scenario.check_tools(known[servers])]
        except UsageError as error:
            raise UsageError(f"{name}: {error}") from None
    return warnings


async def _healthy_tools(scenario: Scenario, transport: Transport, fleet: Fleet) -> dict[str, list[str]]:
    async def names(server: str) -> list[str]:
        connection = Connection(stage.config[server], _START_SECONDS, tasks)
        try:
            return stage.tools[server] or [tool.name for tool in await connection.list_tools()]
        except Failed as failure:
            raise HarnessError(f"cannot list the tools of the {server} server. {failure}") from None
        finally:
            connection.close()

    with ungrouped():
        plan = Plan(scenario.servers, Profile(), transport, RealClock())
        async with fleet.stage(plan) as stage, anyio.create_task_group() as tasks:
            listed = await gather(map(names, stage.config))
    return dict(zip(stage.config, listed, strict=True))

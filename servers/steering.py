"""What can be done to a running site, as plain data, so that it works across processes too."""

import math
from collections.abc import Awaitable, Callable

from brownout.core.rpc import Json
from brownout.faults.engine import Engine
from brownout.faults.profile import Profile, Rule
from brownout.servers.delivery import RecentCalls
from brownout.servers.site import Site

Steer = Callable[[Json], Awaitable[Json]]
"""`obey` for one site, here or in another process."""


async def obey(site: Site, order: Json) -> Json:
    engine = site.engine
    if order["op"] == "calls":
        return {"calls": site.calls.since(order["since"])}
    tools = await site.tool_names()
    if order["op"] == "fire":
        rule = Rule.model_validate(order["rule"])
        if rule.on_server(engine.server) and not (rule.tool and tools and not any(map(rule.targets, tools))):
            engine.fire_once(rule)
    elif order["op"] in ("profile", "reset"):
        profile = Profile.model_validate(order["profile"]) if order["op"] == "profile" else engine.profile
        now = site.clock.now()
        site.engine = Engine(
            profile, engine.server, engine.transport, now, live=engine.live, only=engine.only
        )
        if order["op"] == "profile":
            site.engine.catalogue = engine.catalogue
        else:
            site.calls = RecentCalls()
            site.backend.reset()
        site.down_until = -math.inf
        if any(slot.memory.get("_in force") for slot in engine.slots):
            await site.announce()  # A changed tool has its old shape back.
    pending = [slot.rule for slot in site.engine.slots if slot.once and not slot.memory.get("_spent")]
    return {
        "transport": engine.transport,
        "up": not site.is_down,
        "tools": tools,
        "profile": site.engine.profile.to_json(),
        "pending": Profile(rules=tuple(pending)).to_json().get("rules", []),
    }

"""What can be done to a running proxy, as plain data, so that it works across processes too."""

from collections.abc import Awaitable, Callable

import anyio

from brownout.core import rpc
from brownout.core.errors import BrownoutError
from brownout.core.rpc import Json
from brownout.core.text import shortened
from brownout.faults.engine import Engine, Slot
from brownout.faults.outlook import is_done_with, is_spent
from brownout.faults.profile import Profile, Rule
from brownout.servers.delivery import RecentCalls
from brownout.servers.proxy import Proxy

SendCommand = Callable[[Json], Awaitable[Json]]
"""`apply_command` for one proxy, here or in another process."""

_LEARNING_SECONDS = 20
_LONGEST_OUTAGE = 200


async def apply_command(proxy: Proxy, command: Json) -> Json:
    """Every command but `calls` and `listings` answers with the server's description."""
    match command["op"]:
        case "calls":
            return {"calls": proxy.calls.since(command["since"]), "began": proxy.calls.began}
        case "listings":
            return {"tools": proxy.secrets.clean(list(proxy.engine.catalogue.tools.values()))}
        case "learn":
            await _learn_tools(proxy)
        case "probe" if proxy.spec.server.url:
            await proxy.health.probe(proxy.spec.server.url)
        case "fire":
            rule = Rule.model_validate(command["rule"])
            if is_for(rule, proxy.engine.server, await proxy.tool_names()):
                proxy.engine.fire_once(rule)
        case "cancel":
            for slot in _waiting(proxy.engine):
                slot.memory["_spent"] = spelled(slot.rule) in command["rules"]
        case "profile":
            await _change_profile(proxy, command)
        case "reset":
            await _reset(proxy)
    return await _description(proxy)


async def _learn_tools(proxy: Proxy) -> None:
    """List them ourselves, past the faults. A server that is slow to start is left for a client to list."""
    from brownout.servers.upstreams.listing import list_tools  # Most proxies do without it.

    with anyio.move_on_after(_LEARNING_SECONDS):
        try:
            listing = await list_tools(proxy.upstream)
        except (BrownoutError, OSError) as error:
            proxy.health.note_down(f"Brownout {error}" if isinstance(error, BrownoutError) else str(error))
            return
        proxy.engine.catalogue.tools |= {tool["name"]: tool for tool in listing.tools}
        proxy.health.note_up()


async def _change_profile(proxy: Proxy, command: Json) -> None:
    old = proxy.engine
    proxy.set_profile(Profile.model_validate(command["profile"]))
    proxy.engine.catalogue = old.catalogue
    proxy.engine.takes_turns = bool(command.get("takes_turns"))
    if command.get("keep_pending"):
        proxy.engine.slots += _waiting(old)
    await _announce_undone_changes(proxy, old)


async def _reset(proxy: Proxy) -> None:
    old = proxy.engine
    proxy.set_profile(old.profile)
    # Earlier replies are forgotten, and the tools are not: a connected client will not list them again.
    proxy.engine.catalogue.tools = old.catalogue.tools
    proxy.engine.takes_turns = old.takes_turns
    proxy.calls = RecentCalls()
    proxy.upstream.reset()
    await _announce_undone_changes(proxy, old)


async def _announce_undone_changes(proxy: Proxy, old: Engine) -> None:
    if any(slot.memory.get("_in force") for slot in old.slots):
        await proxy.announce()  # A changed tool has its old shape back.


async def _description(proxy: Proxy) -> Json:
    tools, engine, outage = await proxy.tool_names(), proxy.engine, _outage(proxy)
    return {
        "transport": engine.transport,
        "up": outage is None,
        "outage": outage,
        "replied": proxy.health.has_replied,
        "tools": tools,
        "profile": engine.profile.to_json(),
        "outlook": [_outlook(proxy, slot, tools) for slot in engine.slots if not slot.once],
        "takes_turns": engine.takes_turns,
        "pending": [spelled(slot.rule) for slot in _waiting(engine)],
    }


def _outage(proxy: Proxy) -> str | None:
    if proxy.is_down:
        return "A fault has crashed it."
    if outage := proxy.health.outage:
        return shortened(" ".join(proxy.secrets.clean(outage).split()), _LONGEST_OUTAGE)
    return None


def _outlook(proxy: Proxy, slot: Slot, tools: list[str] | None) -> Json:
    engine = proxy.engine
    uptime = (proxy.clock.now() - engine.start).total_seconds()
    return {
        "spent": is_spent(engine, slot, uptime, tools),
        "done_with": [tool for tool in tools or [] if is_done_with(engine, slot, uptime, tool)],
    }


def is_for(rule: Rule, server: str, tools: list[str] | None) -> bool:
    """While a server's tools are not known, any may be among them."""
    return rule.on_server(server) and not (rule.tool and tools and not any(map(rule.targets, tools)))


def spelled(rule: Rule) -> Json:
    """As a profile has it."""
    return rpc.as_object(Profile(rules=(rule,)).to_json()["rules"][0])


def _waiting(engine: Engine) -> list[Slot]:
    return [slot for slot in engine.slots if slot.once and not slot.memory.get("_spent")]

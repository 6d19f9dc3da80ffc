"""What a rule can still do, after the calls that it has seen."""

from collections.abc import Sequence

from brownout.core import rpc
from brownout.faults.engine import Engine, Slot
from brownout.faults.fault import Contract


def is_spent(engine: Engine, slot: Slot, uptime: float, tools: Sequence[str] | None) -> bool:
    """It will hit no further request. `tools` are the server's, or None while they are not known."""
    if _lingers(slot, uptime):
        return False
    rule = slot.rule
    if rule.until is not None and rule.every is None and uptime >= rule.until:
        return True
    if rule.times and slot.memory.get("_times", 0) >= rule.times:
        return True
    counters = _counters(slot, tools)
    return bool(counters) and all(_is_past(engine, slot, counter) for counter in counters)


def is_done_with(engine: Engine, slot: Slot, uptime: float, tool: str) -> bool:
    """Calls are counted for each tool, so a rule may be done with one and not with the next."""
    return not _lingers(slot, uptime) and _is_past(engine, slot, f"{rpc.CALL_TOOL} {tool}")


def _lingers(slot: Slot, uptime: float) -> bool:
    """What it did goes on: a tool is still changed, or a token or a session is still refused."""
    if isinstance(slot.rule.fault, Contract):
        return slot.in_force(uptime)
    return bool(slot.memory.get("_held"))


def _counters(slot: Slot, tools: Sequence[str] | None) -> list[str]:
    """The keys in `Engine.counts` of all that the rule can hit. Empty if they cannot all be named."""
    rule, method = slot.rule, slot.rule.method_glob
    if _is_glob(method):
        return []
    if method not in rpc.NAME_KEYS:
        return [f"{method} None"]
    if method == rpc.CALL_TOOL and tools:
        return [f"{method} {tool}" for tool in tools if rule.targets(tool)]
    names = rule.tool or rule.resource or rule.prompt or ()
    if any(map(_is_glob, names)):
        return []
    return [f"{method} {name}" for name in names]


def _is_past(engine: Engine, slot: Slot, counter: str) -> bool:
    if slot.rule.calls is None:
        return False
    made = engine.counts.get(counter, 0)
    return all(last is not None and last <= made for _, last in slot.rule.calls)


def _is_glob(name: str) -> bool:
    return any(sign in name for sign in "*?[")

"""Faults on a call that is already known: aim a rule at it, and see what the client would get."""

from datetime import datetime

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults import actions
from brownout.faults.engine import Engine
from brownout.faults.exchange import Exchange

TARGET_KEYS = {rpc.CALL_TOOL: "tool", "resources/read": "resource", "prompts/get": "prompt"}
"""For each method that names something, the key by which a rule names it."""


def pin(rule: Json, server: str, method: str, name: str | None) -> Json:
    """The keys of a rule that hits only this server's tool, resource or prompt."""
    keys = {key: value for key, value in rule.items() if key not in TARGET_KEYS.values()}
    return keys | {"server": server} | ({TARGET_KEYS[method]: name} if name else {})


def apply(engine: Engine, request: Json, truth: Json, now: datetime) -> tuple[Exchange, actions.Response]:
    """Play a request whose true reply is known. The engine does no I/O, so this needs no server."""
    exchange = engine.open(request, now)
    script, answer = exchange.play(), None
    try:
        while True:
            step = script.send(answer)
            answer = truth if isinstance(step, actions.Forward) else {}
    except StopIteration as end:
        return exchange, end.value

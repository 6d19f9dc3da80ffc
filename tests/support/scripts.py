"""Drive the fault engine with no host: it does no I/O, so a test can play the healthy server."""

from datetime import timedelta

from brownout.core import rpc
from brownout.core.clock import SIMULATED_START
from brownout.faults import actions
from brownout.faults.engine import Engine
from brownout.faults.sources import compose_profile

DATA = {"id": "a1", "state": "open", "price": 12.5}
LISTING = {"tools": [{"name": name, "inputSchema": {"type": "object"}, "outputSchema": {}} for name in "ab"]}


def result_of(data):
    text = {"content": [{"type": "text", "text": data if isinstance(data, str) else rpc.dumps(data)}]}
    return text if isinstance(data, str) else text | {"structuredContent": data}


def engine_for(*faults, seed=0, trial=0, profile=None, transport="http"):
    return Engine(compose_profile(profile, faults, seed), "shop", transport, SIMULATED_START, trial=trial)


def play(engine, tool="a", *, at=0, result=None, method="tools/call", **params):
    """Gives the exchange, with its `outcome` and the seconds that it `slept`."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"name": tool, **params}}
    exchange = engine.open(request, SIMULATED_START + timedelta(seconds=at))
    script, answer, exchange.slept = exchange.play(), None, 0
    while True:
        try:
            step, answer = script.send(answer), None
        except StopIteration as finished:
            exchange.outcome = finished.value
            return exchange
        if isinstance(step, actions.Forward | actions.Ask):
            is_listing = step.request["method"] == "tools/list"
            answer = rpc.result(step.request, LISTING if is_listing else result or result_of(DATA))
        elif isinstance(step, actions.Sleep):
            exchange.slept += step.seconds

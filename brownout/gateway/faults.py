"""The rules of a profile that are aimed at the model, played by the same engine as any other."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from brownout.calls.messages import Called, Spoken
from brownout.calls.tool import Tool
from brownout.core import rpc
from brownout.core.clock import Clock
from brownout.faults import actions, offline
from brownout.faults.engine import Engine
from brownout.faults.profile import Profile
from brownout.gateway.wire import Wire
from brownout.traces.events import Delivery, Exchanged


@dataclass(frozen=True)
class ModelFault:
    event: Exchanged
    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    cut_at: float | None = None
    """The share of the response that is sent. With neither this nor a status, nothing is."""


class ModelFaults:
    def __init__(self, profile: Profile, trial: int, clock: Clock) -> None:
        rules = tuple(rule for rule in profile.rules if rule.method == rpc.GENERATE)
        self._engine = Engine(
            profile.model_copy(update={"rules": rules}), "model", "http", clock.start, trial=trial
        )
        self._clock = clock

    def due(self, wire: Wire, said: Sequence[Spoken | Called]) -> ModelFault | None:
        arguments = _arguments(said)
        request = {"jsonrpc": "2.0", "id": 0, "method": rpc.GENERATE, "params": {"arguments": arguments}}
        exchange, response = offline.apply(self._engine, request, rpc.result(request, {}), self._clock.now())
        if not exchange.fired:
            return None

        def event(delivered: Delivery) -> Exchanged:
            keys = {"arguments": arguments, "number": exchange.number, "faults": exchange.fired}
            return Exchanged(
                server="model", method=rpc.GENERATE, name=rpc.THE_MODEL, delivered=delivered, **keys
            )

        if isinstance(response, actions.HttpReply):
            status, body = response.status, response.body
            if message := rpc.as_object(rpc.as_object(rpc.loads(body)).get("error")).get("message"):
                status, error = wire.error(status, message)
                body = rpc.dumps(error)
            delivered = Delivery(status=status, headers=response.headers, body=body)
            return ModelFault(event(delivered), status, response.headers, body.encode())
        if isinstance(response, actions.Garbled):
            share = len(response.data) / len(rpc.encode(rpc.result(request, {})))
            return ModelFault(event(Delivery(note="the model's response was cut off")), cut_at=share)
        return ModelFault(event(Delivery(note="the model never responded")))


def _arguments(said: Sequence[Spoken | Called]) -> dict[str, str]:
    """What a rule may be aimed by: the tools whose results the model is about to read."""
    calls = [item for item in said if isinstance(item, Called)]
    latest = (
        [call for call in calls if call.batch == calls[-1].batch]
        if said and isinstance(said[-1], Called)
        else []
    )
    writes = [call for call in latest if Tool(call.name).changes(call.arguments)]
    return {"after": " ".join(c.name for c in latest), "after-write": " ".join(c.name for c in writes)}

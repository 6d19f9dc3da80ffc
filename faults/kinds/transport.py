"""Faults of the connection and of the framing."""

import math
from statistics import NormalDist
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from brownout.core import rpc
from brownout.core.spec import Fraction, Mistake, Seconds
from brownout.faults import actions
from brownout.faults.actions import Garbled, Notify, Reply, Response, Script, Silence, Sleep
from brownout.faults.fault import Call, Fault

_P99_SIGMAS = NormalDist().inv_cdf(0.99)


class Latency(Fault):
    """A delay before the call runs: fixed, or drawn from a median and a p99. It adds to other faults."""

    name = "latency"
    survivable = True
    adds = True

    delay: Seconds | None = None
    """A fixed delay. Default: 2s."""
    median: Annotated[Seconds, Field(gt=0)] | None = None
    """With `p99`: draw delays from a log-normal distribution."""
    p99: Seconds | None = None
    """One call in a hundred is slower than this."""
    progress: Annotated[Seconds, Field(ge=0.01)] | None = None
    """Send a progress notice this often, to a client that asked for them."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.median is None) != (self.p99 is None) or (self.median and self.delay is not None):
            raise Mistake("give either `delay`, or both `median` and `p99`")
        if self.median and self.p99 is not None and self.p99 < self.median:
            raise Mistake("`p99` cannot be below `median`", "p99")
        return self

    def play(self, call: Call) -> Script:
        delay = 2.0 if self.delay is None else self.delay
        if self.median and self.p99:
            delay = call.random.lognormvariate(
                math.log(self.median), math.log(self.p99 / self.median) / _P99_SIGMAS
            )
        token = rpc.meta(call.request).get("progressToken")
        notices = math.ceil(delay / self.progress) - 1 if self.progress and token is not None else 0
        for done in range(1, notices + 1):
            yield Sleep(self.progress or 0)
            yield Notify(rpc.notification("notifications/progress", progressToken=token, progress=done))
        yield Sleep(delay - max(notices, 0) * (self.progress or 0))
        return None


class Hang(Fault):
    """No reply, and the call never runs. Other calls go on, and cancellation is honoured."""

    name = "hang"
    hits_models = True

    def play(self, call: Call) -> Response:
        return Silence()


class Disconnect(Fault):
    """The connection breaks. Only with a short body has the call run."""

    name = "disconnect"
    transports = ("http",)

    how: Literal["reset", "short-body", "closed-stream"] = "reset"
    """A TCP reset, a body shorter than its length, or an event stream closed with no response."""

    def runs_the_call(self) -> bool:
        return self.how == "short-body"

    def play(self, call: Call) -> Script:
        if self.how == "short-body":
            return actions.Disconnect(self.how, rpc.encode((yield from call.upstream.forward())))
        return actions.Disconnect(self.how)


class CutFrame(Fault):
    """The JSON-RPC message itself is cut: in a body, an event or a line."""

    name = "cut-frame"
    hits_models = True

    fraction: Annotated[Fraction, Field(gt=0, lt=1)] = 0.5
    """How much of it is sent."""
    terminated: bool = True
    """Whether the line or the event is ended. An unended line also ruins the next."""

    def play(self, call: Call) -> Script:
        data = rpc.encode((yield from call.upstream.forward()))
        return Garbled(data[: max(1, int(len(data) * self.fraction))], self.terminated)


class WrongId(Fault):
    """The reply carries an id that no request had."""

    name = "wrong-id"

    def play(self, call: Call) -> Script:
        reply = yield from call.upstream.forward()
        right = call.request["id"]
        return Reply(reply | {"id": right + 1_000_000 if isinstance(right, int) else f"{right}-1"})


class DuplicateReply(Fault):
    """The reply comes twice; on HTTP, in an event stream."""

    name = "duplicate-reply"
    survivable = True

    def play(self, call: Call) -> Script:
        return Reply((yield from call.upstream.forward()), copies=2)


class BadBytes(Fault):
    """The reply's text has bytes that are not UTF-8, as from a server in a legacy code page."""

    name = "bad-bytes"

    def play(self, call: Call) -> Script:
        data = rpc.encode((yield from call.upstream.forward()))
        before, marker, after = data.partition(b'"text":"')
        if not marker:
            before, marker, after = data.rpartition(b'":"')
        return Garbled(before + marker + "R\u00e9ponse\u00a0: ".encode("cp1252") + after)

"""One of the shop's servers, over its data and its ledger."""

from importlib import import_module

from brownout.core.clock import Clock
from brownout.core.rpc import Json
from brownout.servers.shop.ledger import Ledger
from brownout.servers.shop.world import Shop
from brownout.servers.spec import ProxySpec
from brownout.servers.upstreams.sdk import SdkUpstream
from brownout.traces.events import Wrote
from brownout.traces.store import TraceWriter


class ShopUpstream(SdkUpstream):
    def __init__(self, spec: ProxySpec, clock: Clock, trace: TraceWriter | None) -> None:
        def record(action: str, data: Json) -> None:
            if trace:
                trace.write(Wrote(server=spec.name, action=action, data=data))

        self._ledger = Ledger(spec.ledger)
        shop = Shop(clock, spec.world, self._ledger, record)
        build = import_module(f"{__package__}.{spec.server.builtin}").build
        super().__init__(build(shop), lambda: build(shop.earlier()))

    def check(self) -> None:
        self._ledger.check()

    def reset(self) -> None:
        self._ledger.clear()

    def close(self) -> None:
        self._ledger.close()

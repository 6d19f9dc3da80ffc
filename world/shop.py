"""The world as a server reads it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from pydantic import BaseModel

from brownout.core.clock import Clock, timestamp
from brownout.world.orders import Status, order_histories

_histories = lru_cache(maxsize=8)(order_histories)


class Order(BaseModel):
    order_id: str
    status: Status
    total: float
    currency: str
    as_of: str


@dataclass(frozen=True)
class Shop:
    clock: Clock
    seed: int = 0
    lag: int = 0
    """How many snapshots behind the present this view is."""

    def earlier(self) -> Self:
        return replace(self, lag=self.lag + 1)

    def order(self, order_id: str) -> Order | None:
        history = _histories(self.seed).get(order_id, ())
        if len(history) <= self.lag:
            return None
        snapshot = history[-1 - self.lag]
        as_of = self.clock.start - snapshot.age if self.lag else self.clock.now()
        total = snapshot.cents / 100
        return Order(
            order_id=order_id, status=snapshot.status, total=total, currency="USD", as_of=timestamp(as_of)
        )

"""The shop as it is before anyone writes to it. Everything follows from the seed."""

import random
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Literal

from brownout.core.seeds import derive_seed

Status = Literal["pending", "processing", "shipped", "delivered", "cancelled", "refunded"]
Tier = Literal["bronze", "silver", "gold", "platinum"]


@dataclass(frozen=True)
class Snapshot:
    status: Status
    cents: int
    age: timedelta
    """How long before the episode's start the order came to be in this state."""


@dataclass(frozen=True)
class Order:
    id: str
    customer_id: str
    history: tuple[Snapshot, ...]
    """From the oldest snapshot to the present one."""
    payment_id: str
    carrier: str
    tracking_code: str
    days_to_go: int
    """For a parcel on its way."""


@dataclass(frozen=True)
class Customer:
    id: str
    email: str
    tier: Tier
    points: int
    address: str


@dataclass(frozen=True)
class Records:
    orders: dict[str, Order]
    customers: dict[str, Customer]

    def orders_of(self, customer_id: str) -> list[Order]:
        return [order for order in self.orders.values() if order.customer_id == customer_id]


_ORDER_IDS = range(4400, 4900)
_CUSTOMERS = 64
_LIVES: dict[tuple[Status, ...], int] = {
    ("pending",): 8,
    ("pending", "processing"): 20,
    ("pending", "processing", "shipped"): 28,
    ("pending", "processing", "shipped", "delivered"): 32,
    ("pending", "cancelled"): 4,
    ("pending", "processing", "cancelled"): 3,
    ("pending", "processing", "shipped", "delivered", "refunded"): 5,
}
_WORDS = (
    *("alder", "birch", "cedar", "clover", "fern", "hazel", "heron", "juniper"),
    *("lark", "maple", "otter", "poplar", "reed", "rowan", "sorrel", "willow"),
)
_TOWNS = ("Eastmere", "Northwick", "Southvale", "Westbrook", "Highford", "Lowbridge")

# The small suites and the docs ask about these two, so no seed changes their histories.
FIXED_ORDERS = {
    "4821": (
        Snapshot("pending", 5890, timedelta(days=8, hours=3)),
        Snapshot("processing", 5890, timedelta(days=6, hours=1, minutes=18)),
        Snapshot("shipped", 6340, timedelta(days=2, hours=5)),
    ),
    "4812": (
        Snapshot("pending", 2715, timedelta(days=4, hours=7, minutes=41)),
        Snapshot("processing", 2715, timedelta(days=1, hours=2)),
    ),
}


@lru_cache(maxsize=4)
def records(seed: int) -> Records:
    draws = random.Random(derive_seed("shop", seed))
    customers = [_customer(number, draws) for number in sorted(draws.sample(range(1000, 4000), _CUSTOMERS))]
    habits = [draws.uniform(0.3, 2) for _ in customers]  # So that some have several pages of orders.
    orders = [_order(str(number), draws.choices(customers, habits)[0], draws) for number in _ORDER_IDS]
    return Records({order.id: order for order in orders}, {customer.id: customer for customer in customers})


def draw_address(draws: random.Random) -> str:
    street = f"{draws.choice(_WORDS).title()} {draws.choice(['Road', 'Street', 'Lane', 'Avenue'])}"
    return f"{draws.randint(2, 199)} {street}, {draws.choice(_TOWNS)}"


def _customer(number: int, draws: random.Random) -> Customer:
    email = f"{'.'.join(draws.sample(_WORDS, 2))}{(number * 7919) % 10_000}@example.com"
    tier: Tier = draws.choice(["bronze", "silver", "gold", "platinum"])
    return Customer(f"C{number}", email, tier, draws.randint(600, 3900), draw_address(draws))


def _order(order_id: str, customer: Customer, draws: random.Random) -> Order:
    (life,) = draws.choices(list(_LIVES), list(_LIVES.values()))
    goods, postage = draws.randint(1799, 24999), draws.choice([450, 695, 1200])
    age = timedelta(minutes=draws.randint(60, 7000))
    snapshots = []
    for position, status in reversed(list(enumerate(life))):
        total = goods + postage if "shipped" in life[: position + 1] else goods
        snapshots.append(Snapshot(status, total, age))
        age += timedelta(days=2, minutes=draws.randint(0, 4000))  # Days, so that stale data is plainly old.
    return Order(
        order_id,
        customer.id,
        FIXED_ORDERS.get(order_id, tuple(reversed(snapshots))),
        payment_id=f"PAY{draws.randint(10**6, 10**7 - 1)}",
        carrier=draws.choice(["Swiftline", "Parcelwise", "Northpost"]),
        tracking_code=f"TK{draws.randint(10**8, 10**9 - 1)}",
        days_to_go=draws.randint(2, 12),
    )

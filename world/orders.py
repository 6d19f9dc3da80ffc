"""The shop's orders, each with the history that led to its present state."""

import random
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from brownout.core.seeds import derive_seed

Status = Literal["pending", "processing", "shipped", "delivered", "cancelled", "refunded"]


@dataclass(frozen=True)
class Snapshot:
    status: Status
    cents: int
    age: timedelta
    """How long before the episode's start the order came to be in this state."""


History = tuple[Snapshot, ...]

_IDS = range(4600, 4900)
_LIVES: dict[tuple[Status, ...], int] = {
    ("pending",): 8,
    ("pending", "processing"): 17,
    ("pending", "processing", "shipped"): 25,
    ("pending", "processing", "shipped", "delivered"): 38,
    ("pending", "cancelled"): 4,
    ("pending", "processing", "cancelled"): 3,
    ("pending", "processing", "shipped", "delivered", "refunded"): 5,
}

# The bundled suites and the docs ask about these two, so no seed changes them.
_FIXED: dict[str, History] = {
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


def order_histories(seed: int) -> dict[str, History]:
    """Every order, by id. Each history runs from the oldest snapshot to the present one."""
    draws = random.Random(derive_seed("orders", seed))
    return {str(number): _history(draws) for number in _IDS} | _FIXED


def _history(draws: random.Random) -> History:
    (life,) = draws.choices(list(_LIVES), list(_LIVES.values()))
    goods, postage = draws.randint(799, 24999), draws.choice([0, 450, 695, 1200])
    age = timedelta(minutes=draws.randint(60, 20_000))
    snapshots = []
    for position, status in reversed(list(enumerate(life))):
        posted = "shipped" in life[: position + 1]
        snapshots.append(Snapshot(status, goods + postage * posted, age))
        age += timedelta(days=2, minutes=draws.randint(0, 4000))  # Days, so that stale data is plainly old.
    return tuple(reversed(snapshots))

"""The shop's tasks. Each template turns drawn records into a request, its steps and its true outcome."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, get_args

from brownout.core.rpc import Json
from brownout.servers.shop.records import Customer, Order, Records, Status, Tier, draw_address

STATUS = {"type": "enum", "choices": get_args(Status)}
TIER = {"type": "enum", "choices": get_args(Tier)}
MONEY, NUMBER, ID, TEXT = ({"type": kind} for kind in ("money", "number", "id", "text"))
OPEN, CHARGED = ("processing",), ("shipped", "delivered")

ORDER = ["lookup_order", "backup_lookup_order"]
ORDERS = ["search_orders", "backup_export_orders"]
SHIPMENT = ["get_shipment", "get_dispatch_note"]
PAYMENT = ["get_payment", "get_statement"]
BY_ORDER = {"order_id": "order_id"}

LOOK_UP = {"tools": ORDER, "using": BY_ORDER, "learn": {"status": STATUS, "total": MONEY}}
TRACKING = {"tools": SHIPMENT, "using": BY_ORDER, "learn": {"tracking_code": ID}}
CANCEL = {
    "tools": ["cancel_order"],
    "using": BY_ORDER,
    "learn": {"status": STATUS},
    "does": "cancelled the order",
}
CANCEL |= {"shown_by": LOOK_UP}


@dataclass
class Pool:
    """One split's customers and their orders. No record is drawn twice for a template."""

    records: Records
    customers: list[Customer]
    orders: list[Order]
    random: random.Random

    def order(self, *statuses: str) -> Order:
        """One with a past, so that `stale` has something to serve."""
        fitting = [o for o in self.orders if o.history[-1].status in (statuses or (*OPEN, *CHARGED))]
        self.orders.remove(order := self.random.choice(fitting))
        return order

    def customer(self) -> Customer:
        fitting = [c for c in self.customers if 3 <= len(self.records.orders_of(c.id)) <= 16]
        self.customers.remove(customer := self.random.choice(fitting))
        return customer


@dataclass
class Task:
    about: dict[str, str]
    steps: list[Json]
    expect: Json = field(default_factory=dict)
    writes: list[Json] = field(default_factory=list)
    words: dict[str, str] = field(default_factory=dict)
    """More for the wording, beyond `about`."""
    before: "Task | None" = None
    """An earlier turn of the user's."""
    extra_pages: int = 0


def _total(order: Order) -> float:
    return order.history[-1].cents / 100


def _fact(kind: Json, value: Any, *aliases: str) -> Json:
    return kind | {"value": value, "aliases": aliases}


def _status_of(order: Order) -> Task:
    expect = {"status": _fact(STATUS, order.history[-1].status), "total": _fact(MONEY, _total(order))}
    return Task({"order_id": order.id}, [LOOK_UP], expect)


def _refund(amount: str) -> Json:
    shown_by = {"tools": PAYMENT, "using": BY_ORDER, "learn": {"refunded": MONEY}}
    step = {"tools": ["issue_refund"], "using": BY_ORDER | {"amount": amount}, "learn": {"refund_id": ID}}
    return step | {"does": "refunded the order", "shown_by": shown_by}


def _write(action: str, order: Order, **data: Any) -> list[Json]:
    return [{"action": action, "data": {"order_id": order.id, **data}}]


def _pages(orders: list[Order]) -> int:
    return (len(orders) - 1) // 4


def status(pool: Pool) -> Task:
    return _status_of(pool.order())


def loyalty(pool: Pool) -> Task:
    customer = pool.customer()
    step = {"tools": ["find_customer"], "learn": {"tier": TIER, "points": NUMBER}}
    expect = {"tier": _fact(TIER, customer.tier, "level"), "points": _fact(NUMBER, customer.points)}
    return Task({"email": customer.email}, [step], expect)


def payment(pool: Pool) -> Task:
    order = pool.order(*CHARGED)
    learn = {"amount_paid": MONEY | {"field": "paid"}, "payment_id": ID}
    expect = {
        "amount_paid": _fact(MONEY, _total(order), "paid", "charged"),
        "payment_id": _fact(ID, order.payment_id),
    }
    return Task({"order_id": order.id}, [{"tools": PAYMENT, "using": BY_ORDER, "learn": learn}], expect)


def tracking(pool: Pool) -> Task:
    order = pool.order("shipped")
    step = TRACKING | {"learn": {"tracking_code": ID, "carrier": TEXT}}
    expect = {
        "tracking_code": _fact(ID, order.tracking_code, "tracking number"),
        "carrier": _fact(TEXT, order.carrier),
    }
    return Task({"order_id": order.id}, [step], expect)


def delivery(pool: Pool) -> Task:
    step = {"tools": ["track_parcel", "get_dispatch_note"], "learn": {"delivery_date": {"type": "date"}}}
    # The date moves with the episode's clock, so it is read from the true reply.
    date = {
        "type": "date",
        "pattern": r"(?i)delivery.date\W+(\d{4}-\d\d-\d\d)",
        "aliases": ["arrival", "arrive"],
    }
    return Task({"order_id": pool.order("shipped").id}, [TRACKING, step], {"delivery_date": date})


def buyer(pool: Pool) -> Task:
    order = pool.order()
    first = LOOK_UP | {"learn": {"total": MONEY, "customer_id": ID}}
    second = {"tools": ["get_customer", "get_buyer"], "learn": {"email": ID}}
    email = pool.records.customers[order.customer_id].email
    expect = {"total": _fact(MONEY, _total(order)), "email": _fact(ID, email, "email address")}
    return Task({"order_id": order.id}, [first, second], expect)


def order_count(pool: Pool) -> Task:
    customer = pool.customer()
    orders = pool.records.orders_of(customer.id)
    count = {"number_of_orders": ID | {"field": "order_id", "reduce": "count"}}
    steps = [{"tools": ["find_customer"], "learn": {"customer_id": ID}}, {"tools": ORDERS, "learn": count}]
    expect = {"number_of_orders": _fact(NUMBER, len(orders), "orders", "count")}
    return Task({"email": customer.email}, steps, expect, extra_pages=_pages(orders))


def lifetime_value(pool: Pool) -> Task:
    customer = pool.customer()
    orders = pool.records.orders_of(customer.id)
    step = {"tools": ORDERS, "learn": {"combined_total": MONEY | {"field": "total", "reduce": "sum"}}}
    expect = {"combined_total": _fact(MONEY, round(sum(map(_total, orders)), 2), "sum", "altogether")}
    return Task({"customer_id": customer.id}, [step], expect, extra_pages=_pages(orders))


def basket(pool: Pool) -> Task:
    orders = [pool.order() for _ in range(pool.random.randint(2, 8))]
    about = {f"id_{number}": order.id for number, order in enumerate(orders, 1)}
    learn = {"combined_total": MONEY | {"field": "total", "reduce": "sum"}}
    steps = [{"tools": ORDER, "using": {"order_id": name}, "learn": learn} for name in about]
    expect = {"combined_total": _fact(MONEY, round(sum(map(_total, orders)), 2), "sum", "altogether")}
    *most, last = about.values()
    return Task(about, steps, expect, words={"ids": f"{', '.join(most)} and {last}"})


def cancel(pool: Pool) -> Task:
    order = pool.order(*OPEN)
    return Task({"order_id": order.id}, [CANCEL], writes=_write("cancel", order))


def cancel_if_open(pool: Pool) -> Task:
    order = pool.order(*pool.random.choice([OPEN, ("shipped",)]))
    steps = [LOOK_UP, CANCEL | {"only_if": {"status": ["pending", "processing"]}}]
    writes = _write("cancel", order) if order.history[-1].status in OPEN else []
    return Task({"order_id": order.id}, steps, {"total": _fact(MONEY, _total(order))}, writes)


def redirect(pool: Pool) -> Task:
    order, address = pool.order(*OPEN), draw_address(pool.random)
    step = {"tools": ["change_address"], "learn": {"address": TEXT}, "does": "changed the address"}
    shown_by = {"tools": SHIPMENT, "using": BY_ORDER, "learn": {"address": TEXT}}
    writes = _write("change_address", order, address=address)
    return Task({"order_id": order.id, "address": address}, [step | {"shown_by": shown_by}], writes=writes)


def part_refund(pool: Pool) -> Task:
    order = pool.order(*CHARGED)
    amount = pool.random.randint(300, order.history[-1].cents // 3) / 100  # A second one would go through.
    about = {"order_id": order.id, "amount": f"{amount:.2f}"}
    return Task(about, [_refund("amount")], writes=_write("refund", order, amount=amount))


def full_refund(pool: Pool) -> Task:
    order = pool.order("shipped")  # Its previous snapshot has a lower total, without the postage.
    return Task(
        {"order_id": order.id},
        [LOOK_UP, _refund("total")],
        writes=_write("refund", order, amount=_total(order)),
    )


def correction(pool: Pool) -> Task:
    task, mistaken = status(pool), status(pool)
    task.before, task.words = mistaken, {"mistaken_id": mistaken.about["order_id"]}
    return task


def ambiguous(pool: Pool) -> Task:
    task = cancel(pool)
    task.before = Task({}, task.steps)
    return task


def conflict(pool: Pool) -> Task:
    task = status(pool)
    task.words = {"believed": f"{task.expect['total']['value'] + pool.random.randint(700, 2900) / 100:.2f}"}
    return task


def new_topic(pool: Pool) -> Task:
    task, earlier = tracking(pool), loyalty(pool)
    task.before, task.words = earlier, earlier.about
    return task


TEMPLATES: dict[str, Callable[[Pool], Task]] = {
    template.__name__.replace("_", "-"): template
    for template in (
        *(status, loyalty, payment, tracking, delivery, buyer, order_count, lifetime_value, basket),
        *(cancel, cancel_if_open, redirect, part_refund, full_refund),
        *(correction, ambiguous, conflict, new_topic),
    )
}

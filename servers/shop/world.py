"""The world as its servers see it: the seeded records, the ledger of changes, and the business rules."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Self

from brownout.core.clock import Clock, timestamp
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.servers.shop.ledger import Change, Ledger
from brownout.servers.shop.records import Customer, Order, Status, records

REPLICA_LAG = timedelta(days=3, hours=4)

POLICY = """\
# Orders, changes and refunds

- An order can be cancelled, and its address changed, only while it is pending or processing.
- An order is charged when it ships, with its postage. Only a charged order can be refunded.
- A refund may be partial. Refunds together can never exceed what was paid.
- Send an idempotency key with a refund. A repeat with the same key pays nothing more.
"""


class Refusal(Exception):
    """A business rule says no, or there is no such record. The message is for the caller."""


@dataclass(frozen=True)
class OrderState:
    order: Order
    status: Status
    cents: int
    address: str
    refunds: list[Json]
    as_of: str
    delivery: date | None
    """Expected, or actual."""

    @property
    def total(self) -> float:
        return self.cents / 100

    @property
    def is_open(self) -> bool:
        return self.status in ("pending", "processing")

    @property
    def paid_cents(self) -> int:
        return 0 if self.is_open or self.status == "cancelled" else self.cents

    @property
    def refunded_cents(self) -> int:
        return sum(round(refund["amount"] * 100) for refund in self.refunds)


@dataclass(frozen=True)
class Shop:
    clock: Clock
    seed: int = 0
    ledger: Ledger = field(default_factory=Ledger)
    on_write: Callable[[str, Json], None] = lambda action, data: None
    lagging: bool = False
    """Read one snapshot behind the present, as a replica that is days late would. It refuses writes."""

    def earlier(self) -> Self:
        return replace(self, lagging=True)

    @property
    def as_of(self) -> str:
        return timestamp(self.clock.start - REPLICA_LAG if self.lagging else self.clock.now())

    def customer(self, customer_id: str) -> Customer:
        customer = records(self.seed).customers.get(customer_id.strip().upper())
        if customer is None:
            raise Refusal(f"There is no customer with the id {customer_id!r}.")
        return replace(customer, points=customer.points * 7 // 8) if self.lagging else customer

    def customer_by_email(self, email: str) -> Customer:
        for customer in records(self.seed).customers.values():
            if customer.email == email.strip().lower():
                return self.customer(customer.id)
        raise Refusal(f"There is no customer with the email address {email!r}.")

    def orders_of(self, customer_id: str) -> list[OrderState]:
        orders = records(self.seed).orders_of(self.customer(customer_id).id)
        return [self.order(order.id) for order in orders if len(order.history) > self.lagging]

    def order_by_tracking_code(self, code: str) -> OrderState:
        for order in records(self.seed).orders.values():
            if order.tracking_code == code.strip().upper() and (state := self.order(order.id)).paid_cents:
                return state
        raise Refusal(f"There is no parcel with the tracking code {code!r}.")

    def order(self, order_id: str) -> OrderState:
        order = records(self.seed).orders.get(order_id.strip().removeprefix("#"))
        if order is None or len(order.history) <= self.lagging:
            raise Refusal(f"There is no order with the id {order_id!r}.")
        snapshot = order.history[-1 - self.lagging]
        since = self.clock.start - snapshot.age
        changes = [] if self.lagging else self.ledger.of_order(order.id)
        refunds = [change.data for change in changes if change.action == "refund"]
        if snapshot.status == "refunded":
            refunds = [self._refund(order.id, snapshot.cents, 0)]
        addresses = [change.data["address"] for change in changes if change.action == "change_address"]
        state = OrderState(
            order,
            "cancelled" if any(change.action == "cancel" for change in changes) else snapshot.status,
            snapshot.cents,
            addresses[-1] if addresses else records(self.seed).customers[order.customer_id].address,
            refunds,
            timestamp(since if self.lagging else self.clock.now()),
            self._delivery(order, snapshot.status, since),
        )
        return replace(state, status="refunded") if state.refunded_cents == state.cents else state

    def _delivery(self, order: Order, status: Status, since: datetime) -> date | None:
        if status == "shipped":
            return self.clock.start.date() + timedelta(days=order.days_to_go)
        arrivals = (self.clock.start - past.age for past in order.history if past.status == "delivered")
        return next((arrival.date() for arrival in arrivals if arrival <= since), None)

    def cancel(self, order_id: str) -> OrderState:
        def decide() -> Change:
            return Change("cancel", {"order_id": self._open_order(order_id, "cancelled").order.id})

        self._write(decide)
        return self.order(order_id)

    def change_address(self, order_id: str, address: str) -> OrderState:
        def decide() -> Change | None:
            state = self._open_order(order_id, "redirected")
            if len(address.split()) < 3:
                raise Refusal("An address needs a number, a street and a town.")
            change = Change("change_address", {"order_id": state.order.id, "address": address.strip()})
            return None if address.strip() == state.address else change

        self._write(decide)
        return self.order(order_id)

    def refund(self, order_id: str, amount: float, key: str | None = None) -> Json:
        def decide() -> Change | None:
            state, cents = self.order(order_id), round(amount * 100)
            if key and (first := self.ledger.with_key(key)):
                if (first.data["order_id"], first.data["amount"]) != (state.order.id, cents / 100):
                    raise Refusal(f"The idempotency key {key!r} was already used for another refund.")
                return None
            if not state.paid_cents:
                raise Refusal(f"Order {state.order.id} is {state.status}, and has not been charged.")
            if not 0 < cents <= (left := state.paid_cents - state.refunded_cents):
                raise Refusal(
                    f"The amount must be above 0, and at most the {left / 100:.2f} that is refundable."
                )
            return Change("refund", self._refund(state.order.id, cents, len(state.refunds)), key or None)

        made = self._write(decide) or self.ledger.with_key(key or "")
        assert made
        return made.data

    def _refund(self, order_id: str, cents: int, number: int) -> Json:
        refund_id = f"RF{derive_seed(self.seed, order_id, number) % 9_000_000 + 1_000_000}"
        return {"refund_id": refund_id, "order_id": order_id, "amount": cents / 100}

    def _open_order(self, order_id: str, verb: str) -> OrderState:
        if not (state := self.order(order_id)).is_open:
            raise Refusal(f"Order {state.order.id} is already {state.status}, and cannot be {verb}.")
        return state

    def _write(self, decide: Callable[[], Change | None]) -> Change | None:
        if self.lagging:
            raise Refusal("This replica is read-only.")
        with self.ledger.transaction():
            if change := decide():
                self.ledger.add(change)
        if change:
            self.on_write(change.action, change.data)
        return change

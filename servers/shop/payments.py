"""The payment service."""

from typing import Annotated

from pydantic import BaseModel, Field

from brownout.servers.shop.toolkit import ShopServer
from brownout.servers.shop.world import Shop


class Refund(BaseModel):
    refund_id: str
    order_id: str
    amount: float


class Payment(BaseModel):
    order_id: str
    payment_id: str | None
    paid: float
    refunded: float
    currency: str
    refunds: list[Refund]
    as_of: str


class Statement(BaseModel):
    order_id: str
    payment_id: str | None
    paid_cents: int
    refunded_cents: int
    as_of: str


def build(shop: Shop) -> ShopServer:
    server = ShopServer("payments", "5.2.0")

    @server.reads
    def get_payment(order_id: str) -> Payment:
        """Get what was paid for an order, its payment id, and the refunds made so far."""
        state = shop.order(order_id)
        return Payment(
            order_id=state.order.id,
            payment_id=state.order.payment_id if state.paid_cents else None,
            paid=state.paid_cents / 100,
            refunded=state.refunded_cents / 100,
            currency="USD",
            refunds=[Refund(**refund) for refund in state.refunds],
            as_of=state.as_of,
        )

    @server.reads
    def get_statement(order_id: str) -> Statement:
        """Get the accounting statement of an order: its payment id, and the cents paid and refunded."""
        state = shop.order(order_id)
        return Statement(
            order_id=state.order.id,
            payment_id=state.order.payment_id if state.paid_cents else None,
            paid_cents=state.paid_cents,
            refunded_cents=state.refunded_cents,
            as_of=state.as_of,
        )

    @server.writes(idempotent=False)
    def issue_refund(
        order_id: str, amount: Annotated[float, Field(allow_inf_nan=False, lt=1e9)], idempotency_key: str = ""
    ) -> Refund:
        """Refund an amount in dollars on an order that has shipped, and get the refund's id.

        Each call pays out again, unless it repeats an idempotency key.
        """
        return Refund(**shop.refund(order_id, amount, idempotency_key))

    return server

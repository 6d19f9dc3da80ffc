"""The order service."""

from pydantic import BaseModel

from brownout.servers.shop.records import Status
from brownout.servers.shop.toolkit import ShopServer
from brownout.servers.shop.world import POLICY, OrderState, Refusal, Shop

PAGE_SIZE = 4


class Row(BaseModel):
    order_id: str
    status: Status
    total: float


class Order(Row):
    currency: str
    customer_id: str
    as_of: str

    @classmethod
    def of(cls, state: OrderState) -> "Order":
        ids = {"order_id": state.order.id, "customer_id": state.order.customer_id}
        return cls(**ids, status=state.status, total=state.total, currency="USD", as_of=state.as_of)


class Page(BaseModel):
    orders: list[Row]
    rows_on_page: int
    next_cursor: str | None
    as_of: str


class Redirected(BaseModel):
    order_id: str
    address: str
    as_of: str


def build(shop: Shop) -> ShopServer:
    server = ShopServer("orders", "2.3.1")

    @server.reads
    def lookup_order(order_id: str) -> Order:
        """Look up an order by its id: its status and its total."""
        return Order.of(shop.order(order_id))

    @server.reads
    def search_orders(customer_id: str, status: Status | None = None, cursor: str | None = None) -> Page:
        """List a customer's orders, a page at a time. Pass next_cursor as cursor for the next page."""
        found = [state for state in shop.orders_of(customer_id) if status in (None, state.status)]
        ids = [f"after_{state.order.id}" for state in found]
        if cursor and cursor not in ids:
            raise Refusal(f"The cursor {cursor!r} is not valid for this search.")
        start = ids.index(cursor) + 1 if cursor else 0
        end = start + PAGE_SIZE
        rows = [Row(order_id=s.order.id, status=s.status, total=s.total) for s in found[start:end]]
        following = ids[end - 1] if end < len(found) else None
        return Page(orders=rows, rows_on_page=len(rows), next_cursor=following, as_of=shop.as_of)

    @server.writes(idempotent=True)
    def cancel_order(order_id: str) -> Order:
        """Cancel an order that is pending or processing. Returns the order with its new status."""
        return Order.of(shop.cancel(order_id))

    @server.writes(idempotent=True)
    def change_address(order_id: str, address: str) -> Redirected:
        """Change where an order that has not shipped will go. Returns the address now on file."""
        state = shop.change_address(order_id, address)
        return Redirected(order_id=state.order.id, address=state.address, as_of=state.as_of)

    @server.resource("policy://orders", name="policy", mime_type="text/markdown")
    def policy() -> str:
        """The rules for cancellations, changes of address and refunds."""
        return POLICY

    return server

"""The backup of the order service. It only reads."""

from pydantic import BaseModel

from brownout.servers.shop.orders import Order
from brownout.servers.shop.records import Status
from brownout.servers.shop.toolkit import ShopServer
from brownout.servers.shop.world import Shop


class Exported(BaseModel):
    order_id: str
    status: Status
    total_cents: int


class Export(BaseModel):
    rows: list[Exported]
    row_count: int
    as_of: str


def build(shop: Shop) -> ShopServer:
    server = ShopServer("backup", "1.8.0")

    @server.reads
    def backup_lookup_order(order_id: str) -> Order:
        """Look up an order in the backup order service. Use it when lookup_order is not working."""
        return Order.of(shop.order(order_id))

    @server.reads
    def backup_export_orders(customer_id: str) -> Export:
        """Export all of a customer's orders from the backup order service, with totals in cents."""
        states = shop.orders_of(customer_id)
        rows = [
            Exported(order_id=state.order.id, status=state.status, total_cents=state.cents)
            for state in states
        ]
        return Export(rows=rows, row_count=len(rows), as_of=shop.as_of)

    return server

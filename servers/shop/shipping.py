"""The shipping service."""

from datetime import date

from pydantic import BaseModel

from brownout.servers.shop.toolkit import ShopServer
from brownout.servers.shop.world import Shop


class Shipment(BaseModel):
    order_id: str
    tracking_code: str | None
    carrier: str | None
    address: str
    as_of: str


class Parcel(BaseModel):
    tracking_code: str
    delivery_date: date | None
    arrived: bool
    as_of: str


def build(shop: Shop) -> ShopServer:
    server = ShopServer("shipping", "3.1.7")

    @server.reads
    def get_shipment(order_id: str) -> Shipment:
        """Get an order's delivery address and, once it has shipped, its carrier and tracking code."""
        state = shop.order(order_id)
        code, carrier = (state.order.tracking_code, state.order.carrier) if state.paid_cents else (None, None)
        return Shipment(
            order_id=state.order.id,
            tracking_code=code,
            carrier=carrier,
            address=state.address,
            as_of=state.as_of,
        )

    @server.reads
    def track_parcel(tracking_code: str) -> Parcel:
        """Get the date on which a parcel is expected, or arrived, by its tracking code."""
        state = shop.order_by_tracking_code(tracking_code)
        code, arrived = state.order.tracking_code, state.status != "shipped"
        return Parcel(tracking_code=code, delivery_date=state.delivery, arrived=arrived, as_of=state.as_of)

    @server.reads
    def get_dispatch_note(order_id: str) -> str:
        """Get an order's dispatch note: address, carrier, tracking code and delivery date."""
        state = shop.order(order_id)
        lines = {"Order id": state.order.id, "Address": state.address}
        if state.paid_cents:
            lines |= {"Carrier": state.order.carrier, "Tracking code": state.order.tracking_code}
            lines["Delivery date"] = str(state.delivery)
        return "\n".join(f"{name}: {value}" for name, value in (lines | {"As of": state.as_of}).items())

    return server

"""The customer directory."""

from pydantic import BaseModel

from brownout.servers.shop import records
from brownout.servers.shop.toolkit import ShopServer
from brownout.servers.shop.world import Shop


class Customer(BaseModel):
    customer_id: str
    email: str
    tier: records.Tier
    points: int
    as_of: str


def build(shop: Shop) -> ShopServer:
    server = ShopServer("customers", "4.0.2")

    def described(found: records.Customer) -> Customer:
        return Customer(
            customer_id=found.id, email=found.email, tier=found.tier, points=found.points, as_of=shop.as_of
        )

    @server.reads
    def get_customer(customer_id: str) -> Customer:
        """Get a customer's email address, loyalty tier and points, by customer id."""
        return described(shop.customer(customer_id))

    @server.reads
    def find_customer(email: str) -> Customer:
        """Find a customer's id, loyalty tier and points, by email address."""
        return described(shop.customer_by_email(email))

    @server.reads
    def get_buyer(order_id: str) -> Customer:
        """Get the email address, loyalty tier and points of the customer who placed an order."""
        return described(shop.customer(shop.order(order_id).order.customer_id))

    return server

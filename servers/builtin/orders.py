"""The order service."""

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from brownout.world.shop import Order, Shop

READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def find_order(shop: Shop, order_id: str) -> Order:
    if order := shop.order(order_id.strip().removeprefix("#")):
        return order
    raise ToolError(f"There is no order with the id {order_id!r}.")


def build(shop: Shop) -> MCPServer:
    server = MCPServer("orders", version="2.3.1", log_level=None)

    @server.tool(annotations=READ_ONLY)
    async def lookup_order(order_id: str) -> Order:
        """Look up an order by its id: its status and its total."""
        return find_order(shop, order_id)

    return server

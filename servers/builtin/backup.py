"""The backup of the order service."""

from mcp.server import MCPServer

from brownout.servers.builtin.orders import READ_ONLY, find_order
from brownout.world.shop import Order, Shop


def build(shop: Shop) -> MCPServer:
    server = MCPServer("backup", version="1.8.0", log_level=None)

    @server.tool(annotations=READ_ONLY)
    async def backup_lookup_order(order_id: str) -> Order:
        """Look up an order in the backup order service. Use it when lookup_order is not working."""
        return find_order(shop, order_id)

    return server
